//! The maker's tools in the window. They show the game, and answer with wishes for the player to carry out.

mod console;
mod graph;
mod inspector;
mod outlines;
mod transport;
mod widgets;

pub use console::Tone;
pub use inspector::Rewrite;
pub use transport::Transport;

use super::page::Page;
use crate::game::{Command, Game};
use crate::scene::{Scene, Viewport};
use crate::timeline::Mark;
use outlines::{Lens, Toggles};
use widgets::{Pointer, Widgets};

/// For each step of the tools' size.
const WINDOW_HEIGHT: u32 = 500;

#[derive(Clone, Debug, PartialEq)]
pub enum Wish {
    RestartLevel,
    RestartGame,
    PauseOrResume,
    Step(i64),
    Scrub(u64),
    ChangeSpeed,
    MarkLoop,
    Screenshot,
    Gif,
    Command(Command),
    Rewrite(Result<Rewrite, String>),
}

/// What the window shows.
pub struct Sight<'a> {
    pub game: &'a mut Game,
    /// If it is an earlier tick, its scene and its entities.
    pub past: Option<(&'a Scene, &'a [Mark])>,
    pub viewport: Viewport,
    pub transport: Transport,
    /// Seconds that the processor gave to the last frame.
    pub frame_seconds: f64,
}

/// [`Tools::show`]. Only the maker's commands name it, so the linker leaves the panels out of packed games.
pub type ShowTools = fn(&mut Tools, Sight, &mut Scene) -> f64;

#[derive(Default)]
pub struct Tools {
    pub is_open: bool,
    pub pointer: Pointer,
    pub wishes: Vec<Wish>,
    pub console: console::Console,
    inspector: inspector::Inspector,
    graph: graph::Graph,
    toggles: Toggles,
}

impl Tools {
    pub fn selected(&self) -> Option<u64> {
        self.inspector.selected
    }

    /// Returns whether the key is kept from the game.
    pub fn press(&mut self, key: &str, shift: bool, is_repeat: bool) -> bool {
        let wish = match (key, shift) {
            ("f7", _) => Wish::Step(-1),
            ("f8", _) => Wish::Step(1),
            _ if self.is_typing() && key != "f1" => {
                self.console.press(key);
                return true;
            }
            _ if is_repeat => return false,
            ("f1", _) => {
                (self.is_open, self.console.has_focus) = (!self.is_open, false);
                return false;
            }
            ("f5", false) => Wish::RestartLevel,
            ("f5", true) => Wish::RestartGame,
            ("f6", _) => Wish::PauseOrResume,
            ("f9", _) => Wish::ChangeSpeed,
            ("f10", _) => Wish::MarkLoop,
            ("f12", false) => Wish::Screenshot,
            ("f12", true) => Wish::Gif,
            _ => return false,
        };
        self.wishes.push(wish);
        false
    }

    /// Returns whether it is kept from the game.
    pub fn type_character(&mut self, character: char) -> bool {
        let is_taken = self.is_typing() || self.is_open && character == '`';
        if self.is_typing() {
            self.console.type_character(character);
        }
        self.console.has_focus |= is_taken;
        is_taken
    }

    fn is_typing(&self) -> bool {
        self.is_open && self.console.has_focus
    }

    /// Draws one frame, and takes its input. Returns how many of the window's pixels it covers at the bottom.
    pub fn show(&mut self, sight: Sight, overlay: &mut Scene) -> f64 {
        let Sight { game, past, viewport, transport, frame_seconds } = sight;
        let page = Page::new(overlay.size, (overlay.size[1] / WINDOW_HEIGHT).max(1).into());
        let mut ui = Widgets::new(page, &mut self.pointer);
        let mut bottom = ui.page.size[1];
        if self.is_open || !transport.is_plain_play() {
            let marks = past.map_or_else(|| Mark::all(game), |(_, marks)| marks.to_vec());
            let scene = past.map_or_else(|| game.scene().without_quads(), |(scene, _)| scene.without_quads());
            let lens = Lens { scene: &scene, viewport, scale: ui.page.scale };
            let profile = game.take_profile();
            if self.is_open {
                self.toggles.outline(&mut ui.page, &lens, &marks, past.is_none().then_some(&*game), &profile);
            }
            outlines::follow(&mut ui.page, &lens, &marks, self.inspector.selected, &transport.trails);
            bottom = transport.show(&mut ui, self.is_open.then_some(&mut self.toggles), &mut self.wishes);
            if self.is_open {
                let lines = self.console.take_entered(game, self.inspector.selected);
                self.wishes.extend(lines.into_iter().map(|line| self.inspector.command(line)));
                bottom = self.console.show(&mut ui, bottom);
                self.graph.add(profile, frame_seconds);
                if game.faults().is_empty() || past.is_some() {
                    self.graph.show(&mut ui, game, bottom);
                    self.inspector.show(
                        &mut ui,
                        (game, past.is_some()),
                        bottom,
                        &mut self.console,
                        &mut self.wishes,
                    );
                }
                if let Some(point) = ui.unclaimed_press() {
                    self.inspector.select(lens.under(&marks, point));
                }
            }
        }
        let covered = (ui.page.size[1] - bottom) * ui.page.scale;
        ui.page.add_to(overlay);
        covered
    }
}
