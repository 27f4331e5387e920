//! How the `ui` widgets look and sound.

use super::animation::Sprite;
use super::fonts::Font;
use super::names::{Named, look_up};
use super::sounds::Sound;
use super::toml::{At, table};
use super::values::{Offset, Table, Value, Whole};
use crate::diagnostic::Faults;
use crate::geom::Color;

table! {
    pub struct UiTable {
        /// How many times finer than the world `draw_ui` is drawn. Its coordinates stay the same. Default: 1.
        resolution: Whole<1, 8>,
        /// Of widgets. Default: the game's.
        font: At<String>,
        /// Of text.
        color: Color,
        /// Of what has the focus, and of titles.
        accent: Color,
        /// Of what is disabled, and of placeholders.
        dim: Color,
        /// Of menus that have no `panel` sprite, and of grooves and text fields.
        background: Color,
        /// The nine-slice sprite behind a menu.
        panel: At<String>,
        /// The nine-slice sprite behind a widget.
        button: At<String>,
        /// The same, while it has the focus.
        focused: At<String>,
        /// Pixels between a menu's edge and its widgets. Default: 8.
        padding: Offset,
        /// Pixels between widgets. Default: 2.
        spacing: Offset,
        /// Played as the focus or a value moves.
        move_sound: At<String>,
        /// Played as something is chosen.
        accept_sound: At<String>,
    }
}

/// The keys that were written, for the widgets' Lua.
pub fn load(
    table: &UiTable,
    sprites: &Named<Sprite>,
    sounds: &Named<Sound>,
    fonts: &Named<Font>,
    faults: &mut Faults,
) -> Table {
    fn checked<T>(
        named: &Named<T>,
        what: &str,
        name: &Option<At<String>>,
        faults: &mut Faults,
    ) -> Option<Value> {
        let name = name.as_ref()?;
        faults.note(look_up(named, what, name)).map(|_| Value::Text(name.value.clone()))
    }
    let color = |color: Option<Color>| color.map(|color| Value::Text(color.to_string()));
    let pixels = |pixels: Option<Offset>| pixels.map(|pixels| Value::Number(pixels.0.into()));
    let keys = [
        ("font", checked(fonts, "font", &table.font, faults)),
        ("color", color(table.color)),
        ("accent", color(table.accent)),
        ("dim", color(table.dim)),
        ("background", color(table.background)),
        ("panel", checked(sprites, "sprite", &table.panel, faults)),
        ("button", checked(sprites, "sprite", &table.button, faults)),
        ("focused", checked(sprites, "sprite", &table.focused, faults)),
        ("padding", pixels(table.padding)),
        ("spacing", pixels(table.spacing)),
        ("move_sound", checked(sounds, "sound", &table.move_sound, faults)),
        ("accept_sound", checked(sounds, "sound", &table.accept_sound, faults)),
    ];
    keys.into_iter().filter_map(|(key, value)| Some((key.to_owned(), value?))).collect()
}
