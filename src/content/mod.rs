//! Turns a game's files into validated sprites, kinds and levels. Nothing after this knows TOML.

mod animation;
mod buttons;
mod decoder;
pub mod fields;
mod fonts;
mod groups;
mod images;
mod import;
mod keys;
mod kinds;
mod languages;
mod levels;
mod load;
mod maps;
mod names;
mod particles;
pub mod rewrite;
mod settings;
mod shaders;
mod sounds;
mod sprites;
mod theme;
mod tiles;
mod toml;
mod transitions;
mod values;

use std::collections::BTreeSet;
use std::sync::Arc;

pub use animation::{Frame, Sprite};
pub use buttons::{Binding, Buttons};
pub use fonts::{Bitmap, Face, Font, Glyph};
pub use groups::Group;
pub use images::{Image, ImageId, png_of};
pub use keys::{Edges, Keys, POSITION, SIZE};
pub use kinds::{Blueprint, GroupId, KindId, Tag, TagId};
pub use levels::{Level, Placement};
pub use load::{Cache, load};
pub use maps::{MapRole, TileMap};
pub use names::{Named, names};
pub use particles::{MOST_PARTICLES, Particles};
pub use settings::{Filter, Layer, Limits, MASTER_BUS, Scaling, Settings, Sort};
pub use shaders::{Blend, Shader, Uniform};
pub use sounds::{Clip, Sound};
pub use tiles::{Barriers, Cell, Picture, Shape, Tile};
pub use transitions::Transition;
pub use values::{Table, Value};

/// Everything that a game declares. A thing's id is its position, and holds for one load only.
#[derive(Clone, Debug, PartialEq)]
pub struct Content {
    pub settings: Settings,
    /// The first level.
    pub start: u32,
    /// The game's own script.
    pub script: Option<String>,
    pub images: Vec<Arc<Image>>,
    pub sprites: Named<Sprite>,
    /// A sprite.
    icon: Option<u32>,
    pub has_sprite_hitboxes: bool,
    pub sounds: Named<Sound>,
    pub fonts: Named<Font>,
    pub shaders: Named<Shader>,
    pub particles: Named<Particles>,
    pub transitions: Named<Transition>,
    /// Each one's phrases, the game's own language first.
    pub languages: Named<Table>,
    /// The keys of `[ui]`.
    pub theme: Table,
    pub tiles: Named<Tile>,
    /// The furthest that any tile's picture lies from its cell's top left.
    pub tile_reach: f32,
    pub barriers: Barriers,
    /// The most that any tile rises for each pixel across.
    pub steepest_slope: f64,
    /// In order of name.
    pub kinds: Named<Arc<Blueprint>>,
    /// Where each is declared.
    pub kind_places: Named<crate::diagnostic::Place>,
    pub groups: Vec<Group>,
    pub tags: Named<Tag>,
    /// Never empty: a game without levels has one with no name.
    pub levels: Named<Level>,
    pub data: Table,
}

impl Content {
    #[inline]
    pub fn tile(&self, cell: Cell) -> Option<&Tile> {
        self.tiles.get_index(usize::from(cell).wrapping_sub(1)).map(|(_, tile)| tile)
    }

    /// The first frame of the game's icon, fitted into a square.
    pub fn icon(&self, side: u32) -> Option<Image> {
        use image::imageops::{self, FilterType};
        let frame = &self.sprites[self.icon? as usize].frames[0];
        let [x, y, w, h] = frame.source.map(u32::from);
        let part = imageops::crop_imm(&*self.images[usize::from(frame.image)], x, y, w, h).to_image();
        let [width, height] = [w, h].map(|length| (length * side / w.max(h)).max(1));
        let (mut icon, filter) =
            (Image::new(side, side), if width < w { FilterType::Triangle } else { FilterType::Nearest });
        imageops::replace(
            &mut icon,
            &imageops::resize(&part, width, height, filter),
            ((side - width) / 2).into(),
            ((side - height) / 2).into(),
        );
        Some(icon)
    }

    /// The scripts that give entities their behaviour.
    pub fn entity_scripts(&self) -> BTreeSet<&str> {
        self.groups.iter().filter_map(|group| group.script.as_deref()).collect()
    }

    /// The names that scripts can use, under the name of their type in the API.
    pub fn name_lists(&self) -> [(&'static str, Vec<&str>); 17] {
        [
            ("Sprite", names(&self.sprites).collect()),
            ("Sound", names(&self.sounds).collect()),
            ("Bus", names(&self.settings.buses).collect()),
            ("Layer", names(&self.settings.layers).collect()),
            (
                "Tile",
                self.tiles
                    .values()
                    .map(|tile| tile.name.as_str())
                    .collect::<BTreeSet<_>>()
                    .into_iter()
                    .collect(),
            ),
            ("Kind", names(&self.kinds).collect()),
            ("Level", names(&self.levels).collect()),
            ("Action", names(&self.settings.actions).collect()),
            ("Tag", names(&self.tags).collect()),
            ("Font", names(&self.fonts).collect()),
            ("Shader", names(&self.shaders).collect()),
            ("Particle", names(&self.particles).collect()),
            ("Transition", names(&self.transitions).collect()),
            ("Language", names(&self.languages).collect()),
            ("Phrase", self.languages.values().take(1).flat_map(Table::keys).map(String::as_str).collect()),
            ("Blend", Blend::ALL.iter().map(|blend| blend.name()).collect()),
            ("Button", Buttons::names().collect()),
        ]
    }

    /// The game's script, then the levels'.
    pub fn director_scripts(&self) -> impl Iterator<Item = &str> {
        let of_levels = self.levels.values().filter_map(|level| level.script.as_deref());
        self.script.as_deref().into_iter().chain(of_levels)
    }
}

/// The JSON Schema of each kind of TOML file, under the name of the file that editors get it in.
pub fn schemas() -> [(&'static str, schemars::Schema); 3] {
    let generator = || schemars::generate::SchemaSettings::draft07().into_generator();
    [
        ("game", generator().into_root_schema_for::<settings::SettingsFile>()),
        ("assets", generator().into_root_schema_for::<load::DeclarationsFile>()),
        ("level", generator().into_root_schema_for::<levels::LevelFile>()),
    ]
}
