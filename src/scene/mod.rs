//! The world as an ordered list of quads, and a software rasteriser for them.
//!
//! A quad carries its place at two ticks, so the frames between them need no script.

mod canvas;
mod compose;
mod gathering;
mod maps;
mod particles;
mod quad;
mod raster;
mod style;
pub mod text;
mod viewport;

use std::sync::Arc;

pub use canvas::{Canvas, MOST_QUADS, Surface};
pub use quad::{Look, Quad};
pub use raster::rasterise;
pub use style::{Material, Shading, Style, UniformSets, Uniforms};
pub use viewport::{Presentation, Viewport};

use crate::content::{Filter, Image, ImageId};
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
    /// The screen's shader.
    pub material: Option<Material>,
    pub uniforms: UniformSets,
    pub glyph_pages: Vec<Arc<Image>>,
    /// The game's time, a tick ago and now.
    seconds: [f32; 2],
    gatherings: Vec<gathering::Gathering>,
}

impl Scene {
    pub fn blank(size: [u32; 2]) -> Self {
        let (batches, material, uniforms, glyph_pages, seconds, gatherings) = Default::default();
        Self { size, background: Color::BLACK, batches, material, uniforms, glyph_pages, seconds, gatherings }
    }

    pub fn without_quads(&self) -> Self {
        let batches = self.batches.iter().map(|batch| Batch {
            quads: Vec::new(),
            styles: batch.styles.clone(),
            ..*batch
        });
        let (uniforms, glyph_pages) = (self.uniforms.clone(), self.glyph_pages.clone());
        Self { batches: batches.collect(), uniforms, glyph_pages, gatherings: Vec::new(), ..*self }
    }

    pub fn quad_count(&self) -> usize {
        self.batches.iter().map(|batch| batch.quads.len()).sum()
    }

    pub fn seconds_at(&self, between: f32) -> f32 {
        mix(self.seconds[0], self.seconds[1], between)
    }

    /// Every image that its quads may name, given the game's.
    pub fn images<'a>(&'a self, games: &'a [Arc<Image>]) -> impl Iterator<Item = (ImageId, &'a Arc<Image>)> {
        let pages = self.glyph_pages.iter().enumerate().map(|(number, page)| (text::page_id(number), page));
        [(text::built_in::IMAGE, text::built_in::image())].into_iter().chain(pages).chain((0..).zip(games))
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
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

    /// The same view, on a picture with so many times the pixels each way.
    pub fn finer(self, times: u32) -> Self {
        Self { zoom: self.zoom * times as f32, ..self }
    }

    /// Left, top, right and bottom of the pixels that a clip leaves of a picture, which has `times` as many as the view.
    pub fn window(&self, clip: Option<[f32; 4]>, times: [f32; 2], size: [u32; 2]) -> [u32; 4] {
        let clip = clip.unwrap_or([f32::MIN, f32::MIN, f32::MAX, f32::MAX]);
        std::array::from_fn(|side| {
            let axis = side % 2;
            (((clip[side] - self.corner[axis]) * self.zoom * times[axis]).round() as u32).min(size[axis])
        })
    }

    fn snapped(&self, position: f32, filter: Filter) -> f32 {
        let steps = self.steps(filter);
        if steps > 0.0 { (position * steps + 0.5).floor() / steps } else { position }
    }
}

/// Quads that are seen through one view.
#[derive(Default)]
pub struct Batch {
    /// A tick ago, and now.
    pub views: [View; 2],
    pub quads: Vec<Quad>,
    /// Each style, with the first quad that has it. Before the first, they have the plain one.
    pub styles: Vec<(usize, Style)>,
    /// The shader that the whole is drawn through.
    pub material: Option<Material>,
    /// How many times finer than the game's its pixels are, if that is above 1.
    pub fineness: u32,
}

impl Batch {
    pub fn runs(&self) -> impl Iterator<Item = (Style, &[Quad])> {
        let starts = [(0, Style::default())].into_iter().chain(self.styles.iter().copied());
        let ends = self.styles.iter().map(|(start, _)| *start).chain([self.quads.len()]);
        starts
            .zip(ends)
            .map(|((start, style), end)| (style, &self.quads[start..end]))
            .filter(|(_, quads)| !quads.is_empty())
    }

    /// A smooth game is drawn at the window's resolution anyway.
    pub fn resolution(&self, filter: Filter) -> u32 {
        if filter == Filter::Nearest { self.fineness.max(1) } else { 1 }
    }

    /// Gives a style to the quads from `first` on.
    fn restyle(&mut self, first: usize, style: Style) {
        if self.styles.last().map_or(Style::default(), |(_, last)| *last) != style {
            self.styles.push((first, style));
        }
    }

    /// The view is interpolated and rounded just as the quads are, so that nothing shimmers.
    pub fn view_at(&self, style: &Style, between: f32, filter: Filter) -> View {
        let [was, now] = style.views.unwrap_or(self.views);
        let view = View { zoom: mix(was.zoom, now.zoom, between), ..now };
        View {
            corner: [0, 1].map(|axis| view.snapped(mix(was.corner[axis], now.corner[axis], between), filter)),
            ..view
        }
    }
}

/// Left, top, right and bottom of all that is seen between two ticks, with a pixel to spare.
fn bounds([was, now]: [View; 2], size: [u32; 2]) -> [f32; 4] {
    let [left, top] = [0, 1].map(|axis| now.corner[axis].min(was.corner[axis]) - 1.0);
    let [right, bottom] = [0, 1].map(|axis| {
        now.corner[axis].max(was.corner[axis]) + size[axis] as f32 / now.zoom.min(was.zoom) + 1.0
    });
    [left, top, right, bottom]
}

/// Exactly `to` at 1, and exactly either when they are the same.
fn mix(from: f32, to: f32, fraction: f32) -> f32 {
    to + (from - to) * (1.0 - fraction)
}
