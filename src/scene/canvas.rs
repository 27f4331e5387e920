//! What scripts draw in a tick.

use std::ops::Range;

use super::font::{self, TextStyle};
use super::quad::{Look, Quad};
use crate::content::Sprite;
use crate::geom::{Color, Rect};
use crate::world::Slot;

/// A loop that draws without end is stopped here, before it takes all memory.
pub const MOST_QUADS: usize = 4_000_000;

/// Where drawing goes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Surface {
    /// In the world, over an entity's sprite.
    Entity(Slot),
    /// In the world, over all layers.
    #[default]
    World,
    /// In screen pixels, over everything.
    Screen,
}

#[derive(Default)]
pub struct Canvas {
    pub(super) quads: Vec<Quad>,
    /// Which of them are whose.
    pub(super) strokes: Vec<(Surface, Range<usize>)>,
    surface: Surface,
}

impl Canvas {
    pub fn clear(&mut self) {
        self.quads.clear();
        self.strokes.clear();
    }

    pub fn is_full(&self) -> bool {
        self.quads.len() >= MOST_QUADS
    }

    /// Ends the drawing on the present surface, and turns to another.
    pub fn turn_to(&mut self, surface: Surface) {
        let start = self.strokes.last().map_or(0, |(_, range)| range.end);
        if start < self.quads.len() {
            self.strokes.push((self.surface, start..self.quads.len()));
        }
        self.surface = surface;
    }

    #[inline]
    pub fn sprite(&mut self, sprite: &Sprite, top_left: [f64; 2], seconds: f64, look: Look) {
        self.quads.push(Quad::sprite_from(
            sprite,
            top_left.map(|pixels| pixels as f32),
            seconds * 1000.0,
            look,
        ));
    }

    pub fn text(&mut self, text: &str, at: [f64; 2], style: TextStyle) {
        let room = MOST_QUADS.saturating_sub(self.quads.len());
        let text = &text[..text.floor_char_boundary(room)];
        font::lay_out(text, at.map(|pixels| pixels as f32), style, &mut self.quads);
    }

    /// Filled, or with an `outline` of that thickness inside its edge.
    pub fn rect(&mut self, rect: Rect, outline: Option<f64>, color: Color) {
        let (x, y) = (rect.x.min(rect.right()), rect.y.min(rect.bottom()));
        let (w, h) = (rect.w.abs(), rect.h.abs());
        let mut fill = |x: f64, y: f64, w: f64, h: f64| {
            self.quads.push(Quad::solid([x as f32, y as f32], [w as f32, h as f32], color));
        };
        match outline.filter(|thickness| thickness * 2.0 < w.min(h)) {
            None => fill(x, y, w, h),
            Some(thickness) => {
                fill(x, y, w, thickness);
                fill(x, y + h - thickness, w, thickness);
                fill(x, y + thickness, thickness, h - thickness * 2.0);
                fill(x + w - thickness, y + thickness, thickness, h - thickness * 2.0);
            }
        }
    }

    pub fn circle(&mut self, [x, y]: [f64; 2], radius: f64, outline: Option<f64>, color: Color) {
        let hole = outline.map_or(0.0, |thickness| (1.0 - thickness / radius).clamp(0.0, 1.0));
        let square =
            Quad::solid([(x - radius) as f32, (y - radius) as f32], [(radius * 2.0) as f32; 2], color);
        self.quads.push(Quad { shape: 1 + (hole * f64::from(u16::MAX - 1)) as u16, ..square });
    }

    /// Covers the pixels at both ends.
    pub fn line(&mut self, from: [f64; 2], to: [f64; 2], width: f64, color: Color) {
        let [across, down] = [to[0] - from[0], to[1] - from[1]];
        let angle = down.atan2(across).to_degrees() as f32;
        // An odd width is centred on a pixel, and an even one between pixels.
        let centre = from.map(|pixels| (pixels + (width / 2.0).fract()) as f32);
        let bar = Quad::solid(centre, [(across.hypot(down) + width) as f32, width as f32], color);
        self.quads.push(Quad { corner: [(-width / 2.0) as f32; 2], angle, was_angle: angle, ..bar });
    }
}
