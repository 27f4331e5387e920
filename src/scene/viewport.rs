//! Fits the game's screen into a window.

use crate::content::{Scaling, Settings};

/// What a game asks of its window.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Presentation {
    pub is_fullscreen: bool,
    pub hides_cursor: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewport {
    /// How much of the world is seen, in the game's pixels.
    pub view: [u32; 2],
    /// Window pixels for each of the game's.
    pub scale: f64,
    /// The top left of the view in the window.
    pub origin: [f64; 2],
}

impl Viewport {
    pub fn fit(settings: &Settings, window: [u32; 2]) -> Self {
        let (size, window) = (settings.size.map(f64::from), window.map(|side| f64::from(side.max(1))));
        let largest = (window[0] / size[0]).min(window[1] / size[1]);
        let scale = match settings.scaling {
            Scaling::Integer if largest >= 1.0 => largest.floor(),
            _ => largest,
        };
        let view = match settings.scaling {
            Scaling::Expand => [0, 1].map(|axis| (window[axis] / scale - 1e-6).ceil().min(size[axis] * 8.0)),
            _ => size,
        };
        let origin = [0, 1].map(|axis| ((window[axis] - view[axis] * scale) / 2.0).max(0.0).floor());
        Self { view: view.map(|side| side as u32), scale, origin }
    }

    /// The size of the view in the window.
    pub fn extent(&self) -> [f64; 2] {
        self.view.map(|side| (f64::from(side) * self.scale).round())
    }

    /// From a point of the window to the game's screen pixels.
    pub fn to_screen(&self, point: [f64; 2]) -> [f64; 2] {
        [0, 1].map(|axis| (point[axis] - self.origin[axis]) / self.scale)
    }
}
