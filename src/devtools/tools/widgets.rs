//! Panels and buttons that answer to the mouse.

use crate::devtools::page::{LETTER, LINE, PLAIN, Page, VEIL, YELLOW};
use crate::geom::{Color, Rect};

const PLATE: Color = Color([255, 255, 255, 28]);

/// In the window's pixels.
#[derive(Clone, Copy, Default)]
pub struct Pointer {
    pub at: [f64; 2],
    pub is_down: bool,
    /// Where the last press began, and whether that was since the last frame.
    pub pressed_at: [f64; 2],
    pub is_fresh: bool,
    /// Notches up, since the last frame.
    pub wheel: f64,
}

impl Pointer {
    pub fn press(&mut self) {
        (self.pressed_at, self.is_down, self.is_fresh) = (self.at, true, true);
    }
}

pub struct Widgets {
    pub page: Page,
    /// In the page's units.
    pub pointer: Pointer,
    is_claimed: bool,
}

impl Widgets {
    pub fn new(page: Page, pointer: &mut Pointer) -> Self {
        let [at, pressed_at] =
            [pointer.at, pointer.pressed_at].map(|point| point.map(|pixels| pixels / page.scale));
        let own = Pointer { at, pressed_at, ..*pointer };
        (pointer.is_fresh, pointer.wheel) = (false, 0.0);
        Self { page, pointer: own, is_claimed: false }
    }

    pub fn panel(&mut self, area: Rect) {
        self.page.fill(area, VEIL);
        self.is_claimed |= self.is_pressed(area);
    }

    pub fn is_pressed(&self, area: Rect) -> bool {
        self.pointer.is_fresh && area.contains(self.pointer.pressed_at)
    }

    /// Whether a press that began there lasts.
    pub fn is_held(&self, area: Rect) -> bool {
        (self.pointer.is_down || self.pointer.is_fresh) && area.contains(self.pointer.pressed_at)
    }

    /// Moves `at` on to where the next one goes.
    pub fn button(&mut self, at: &mut [f64; 2], label: &str, is_on: bool) -> bool {
        let area = Rect::new(*at, [(label.len() as f64 + 1.0) * LETTER, LINE]);
        self.page.fill(area, if area.contains(self.pointer.at) { PLAIN.faded(0.25) } else { PLATE });
        self.page.text(label, [at[0] + LETTER / 2.0, at[1]], if is_on { YELLOW } else { PLAIN });
        at[0] += area.w + LETTER / 2.0;
        self.is_pressed(area)
    }

    /// A press on no panel.
    pub fn unclaimed_press(&self) -> Option<[f64; 2]> {
        (self.pointer.is_fresh && !self.is_claimed).then_some(self.pointer.pressed_at)
    }
}
