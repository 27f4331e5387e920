//! The part of the level that the screen shows.

use crate::geom::Rect;

#[derive(Clone, Copy, Debug, Default)]
pub struct Camera {
    /// The view's top left.
    pub position: [f64; 2],
    /// Where it was a tick ago.
    pub was: [f64; 2],
    pub size: [u32; 2],
}

impl Camera {
    /// What is seen of a layer with this parallax, in the layer's own coordinates.
    pub fn view(&self, parallax: [f64; 2]) -> Rect {
        Rect::new([0, 1].map(|axis| self.position[axis] * parallax[axis]), self.size.map(f64::from))
    }

    /// The top left of that view a tick ago.
    pub fn previous_corner(&self, parallax: [f64; 2]) -> [f64; 2] {
        [0, 1].map(|axis| self.was[axis] * parallax[axis])
    }
}
