//! Takes the window's events in the order that they came, and hands them to the player.

use macroquad::miniquad::{EventHandler, KeyCode, KeyMods, MouseButton};

use super::Player;
use crate::content::Buttons;
use crate::scene::Viewport;

/// What miniquad gives for a notch to the right, and for one up.
pub fn wheel_units(is_wayland: bool) -> [f64; 2] {
    match std::env::consts::OS {
        _ if cfg!(web) => [-120.0, 120.0],
        "windows" => [120.0; 2],
        "macos" => [-10.0, 10.0],
        _ if is_wayland => [10.0; 2],
        _ => [-1.0, 1.0],
    }
}

pub struct Events<'a> {
    pub player: &'a mut Player,
    pub viewport: Viewport,
    pub wheel_units: [f64; 2],
}

impl Events<'_> {
    /// On X11 no release comes for a button that is let go outside the window, so a drag ends at its edge.
    pub fn release_lost_buttons(&mut self) {
        for button in [MouseButton::Left, MouseButton::Right, MouseButton::Middle] {
            if !macroquad::input::is_mouse_button_down(button) {
                self.release(button);
            }
        }
    }

    fn release(&mut self, button: MouseButton) {
        self.player.tools.pointer.is_down &= button != MouseButton::Left;
        self.player.input.keys().release(mouse_buttons(button));
    }
}

impl EventHandler for Events<'_> {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    /// `repeat` is not to be trusted: on X11, a key that was let go in another window looks like one.
    fn key_down_event(&mut self, key: KeyCode, modifiers: KeyMods, _repeat: bool) {
        let (buttons, is_live) = (key_buttons(key), self.player.is_live());
        let (name, is_repeat) = (
            buttons.each().next().map_or("", |(_, name)| name),
            self.player.input.keys().held.meets(buttons),
        );
        if !(is_live && self.player.tools.press(name, modifiers.shift, is_repeat)) {
            self.player.input.keys().press(buttons);
        }
    }

    fn key_up_event(&mut self, key: KeyCode, _: KeyMods) {
        self.player.input.keys().release(key_buttons(key));
    }

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        self.player.tools.pointer.at = [x.into(), y.into()];
        self.player.input.mouse = self.viewport.to_screen([x.into(), y.into()]);
    }

    fn mouse_button_down_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.mouse_motion_event(x, y);
        #[cfg(windows)]
        super::display::win32::capture_mouse(true);
        if button == MouseButton::Left {
            self.player.tools.pointer.press();
        }
        if !self.player.tools.is_open {
            self.player.input.keys().press(mouse_buttons(button));
        }
    }

    fn mouse_button_up_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.mouse_motion_event(x, y);
        self.release(button);
        #[cfg(windows)]
        super::display::win32::capture_mouse(false);
    }

    /// This is also how a loss of focus arrives, after which no releases do.
    fn window_minimized_event(&mut self) {
        self.player.input.keys().release_all();
        self.player.input.is_unfocused = true;
    }

    fn window_restored_event(&mut self) {
        self.player.input.is_unfocused = false;
    }

    fn mouse_wheel_event(&mut self, right: f32, up: f32) {
        let notches = [f64::from(right) / self.wheel_units[0], f64::from(up) / self.wheel_units[1]];
        match self.player.tools.is_open {
            true => self.player.tools.pointer.wheel += notches[1],
            false => self.player.input.turn_wheel(notches),
        }
    }

    /// AltGr arrives as Ctrl with Alt, and does type.
    fn char_event(&mut self, character: char, modifiers: KeyMods, _repeat: bool) {
        let is_a_key = character.is_control() || ('\u{e000}'..='\u{f8ff}').contains(&character);
        if !is_a_key
            && !modifiers.logo
            && (modifiers.alt || !modifiers.ctrl)
            && !self.player.tools.type_character(character)
        {
            self.player.input.typed.push(character);
        }
    }
}

fn mouse_buttons(button: MouseButton) -> Buttons {
    let name = match button {
        MouseButton::Left => "mouse:left",
        MouseButton::Right => "mouse:right",
        MouseButton::Middle => "mouse:middle",
        MouseButton::Unknown => "",
    };
    Buttons::named(name).unwrap_or_default()
}

/// Most of our names are miniquad's, without the capitals and with underscores.
fn key_buttons(key: KeyCode) -> Buttons {
    let theirs = format!("{key:?}").to_lowercase().replace("control", "ctrl").replace("accent", "");
    let theirs = theirs.strip_prefix("key").unwrap_or(&theirs);
    Buttons::names().find(|ours| ours.replace('_', "") == theirs).and_then(Buttons::named).unwrap_or_default()
}
