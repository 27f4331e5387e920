//! The world as an ordered list of quads, and a software rasteriser for them.
//!
//! A quad carries its place at two ticks, so the frames between them need no script.

mod canvas;
mod compose;
pub mod font;
mod quad;
mod raster;
mod viewport;

pub use canvas::{Canvas, MOST_QUADS, Surface};
pub use quad::{Look, Quad};
pub use raster::rasterise;
pub use viewport::Viewport;

use crate::content::Filter;
use crate::geom::Color;

/// How far past its centre a pixel is sampled. An edge that runs exactly through
/// centres must fall on the same side for every GPU and for the rasteriser.
pub fn sample_nudge(filter: Filter) -> f32 {
    match filter {
        Filter::Nearest => 1.0 / 128.0,
        Filter::Linear => 1.0 / 256.0,
    }
}

pub struct Scene {
    /// In the game's pixels.
    pub size: [u32; 2],
    pub background: Color,
    /// From back to front: each layer, then what the game and the level drew, then the UI.
    pub batches: Vec<Batch>,
    gatherings: Vec<compose::Gathering>,
}

impl Scene {
    pub fn blank(size: [u32; 2]) -> Self {
        Self { size, background: Color::BLACK, batches: Vec::new(), gatherings: Vec::new() }
    }
}

#[derive(Clone, Copy)]
pub struct View {
    /// Its top left.
    pub corner: [f32; 2],
    pub zoom: f32,
}

impl Default for View {
    fn default() -> Self {
        Self { corner: [0.0; 2], zoom: 1.0 }
    }
}

impl View {
    /// With sharp pixels, everything is rounded to so many steps for each of the world's pixels; 0 if it is
    /// not. A whole number, so that tiles stay where they are, and meet without seams.
    pub fn steps(&self, filter: Filter) -> f32 {
        match filter {
            Filter::Nearest => self.zoom.floor().max(1.0),
            Filter::Linear => 0.0,
        }
    }

    fn snapped(&self, position: f32, filter: Filter) -> f32 {
        let steps = self.steps(filter);
        if steps > 0.0 { (position * steps + 0.5).floor() / steps } else { position }
    }
}

/// Quads that are seen through one view.
#[derive(Default)]
pub struct Batch {
    pub view: View,
    /// A tick ago.
    pub was_view: View,
    pub quads: Vec<Quad>,
}

impl Batch {
    /// The view is interpolated and rounded just as the quads are, so that nothing shimmers.
    pub fn view_at(&self, between: f32, filter: Filter) -> View {
        let view = View { zoom: mix(self.was_view.zoom, self.view.zoom, between), ..self.view };
        View {
            corner: [0, 1].map(|axis| {
                view.snapped(mix(self.was_view.corner[axis], view.corner[axis], between), filter)
            }),
            ..view
        }
    }

    /// Left, top, right and bottom of all that is seen between the two ticks, with a pixel to spare.
    fn bounds(&self, size: [u32; 2]) -> [f32; 4] {
        let (now, was, zoom) =
            (self.view.corner, self.was_view.corner, self.view.zoom.min(self.was_view.zoom));
        let [left, top] = [0, 1].map(|axis| now[axis].min(was[axis]) - 1.0);
        let [right, bottom] = [0, 1].map(|axis| now[axis].max(was[axis]) + size[axis] as f32 / zoom + 1.0);
        [left, top, right, bottom]
    }
}

/// Exactly `to` at 1, and exactly either when they are the same.
fn mix(from: f32, to: f32, fraction: f32) -> f32 {
    to + (from - to) * (1.0 - fraction)
}
