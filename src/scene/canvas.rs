//! What scripts draw in a tick.

use std::ops::Range;

use super::quad::{ELLIPSE, HOLE_STEPS, Look, Quad};
use super::style::{Material, Style};
use super::text::{Ink, Setting, Typesetter};
use crate::content::{Blend, Sprite};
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

/// Some quads that go to one surface in one style.
pub(super) struct Stroke {
    pub surface: Surface,
    pub style: Style,
    pub quads: Range<usize>,
}

#[derive(Default)]
pub struct Canvas {
    pub typesetter: Typesetter,
    pub(super) quads: Vec<Quad>,
    pub(super) strokes: Vec<Stroke>,
    surface: Surface,
    blend: Blend,
    shader: Option<u32>,
    /// Each lies inside the one before.
    clips: Vec<[f32; 4]>,
}

impl Canvas {
    pub fn clear(&mut self) {
        self.quads.clear();
        self.strokes.clear();
        self.typesetter.tidy();
    }

    pub fn into_quads(self) -> Vec<Quad> {
        self.quads
    }

    pub fn surface(&self) -> Surface {
        self.surface
    }

    pub fn is_full(&self) -> bool {
        self.quads.len().max(self.clips.len()) >= MOST_QUADS
    }

    fn end_stroke(&mut self) {
        let quads = self.strokes.last().map_or(0, |stroke| stroke.quads.end)..self.quads.len();
        if quads.is_empty() {
            return;
        }
        if self.blend == Blend::Add {
            self.quads[quads.clone()].iter_mut().for_each(|quad| *quad = quad.blended(self.blend));
        }
        let style = Style {
            material: self.shader.map(Material::shared),
            clip: self.clips.last().copied(),
            ..Style::default()
        };
        self.strokes.push(Stroke { surface: self.surface, style: style.blended(self.blend), quads });
    }

    /// Ends the drawing on the present surface, and turns to another, with no blend, shader or clip.
    pub fn turn_to(&mut self, surface: Surface) {
        self.end_stroke();
        (self.surface, self.blend, self.shader) = (surface, Blend::Normal, None);
        self.clips.clear();
    }

    pub fn set_blend(&mut self, blend: Blend) {
        self.end_stroke();
        self.blend = blend;
    }

    pub fn set_shader(&mut self, shader: Option<u32>) {
        self.end_stroke();
        self.shader = shader;
    }

    pub fn clip(&mut self, rect: Rect) {
        self.end_stroke();
        let outer = self.clips.last().copied().unwrap_or([f32::MIN, f32::MIN, f32::MAX, f32::MAX]);
        let sides = [rect.x, rect.y, rect.right(), rect.bottom()];
        self.clips.push(std::array::from_fn(|side| {
            (sides[side] as f32).max(outer[side % 2]).min(outer[side % 2 + 2])
        }));
    }

    /// Returns whether there was a clip.
    pub fn unclip(&mut self) -> bool {
        self.end_stroke();
        self.clips.pop().is_some()
    }

    /// Stretches a sprite over a rectangle, all but its borders.
    pub fn panel(&mut self, sprite: &Sprite, rect: Rect, seconds: f64, color: Color) {
        let frame = sprite.shown_at(|| seconds * 1000.0);
        let [columns, rows] = [0, 1].map(|axis| {
            let (first, last, whole) =
                (sprite.nine_slice[axis], sprite.nine_slice[axis + 2], frame.source[axis + 2]);
            let (start, length) = (rect.start(axis), rect.length(axis));
            let squeeze = (length / f64::from(first + last)).min(1.0);
            // On whole pixels, so that the slices meet.
            let edges = [
                start,
                start + f64::from(first) * squeeze,
                start + length - f64::from(last) * squeeze,
                start + length,
            ]
            .map(|at| at.round() as f32);
            let cuts = [0, first, whole - last, whole].map(|cut| frame.source[axis] + cut);
            [0, 1, 2].map(|slice| {
                (edges[slice], edges[slice + 1] - edges[slice], cuts[slice], cuts[slice + 1] - cuts[slice])
            })
        });
        for ((y, h, top, height), (x, w, left, width)) in
            rows.into_iter().flat_map(|row| columns.map(|column| (row, column)))
        {
            if w > 0.0 && h > 0.0 && width > 0 && height > 0 {
                self.quads.push(Quad {
                    image: frame.image,
                    source: [left, top, width, height],
                    ..Quad::solid([x, y], [w, h], color)
                });
            }
        }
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

    pub fn text(&mut self, text: &str, at: [f64; 2], setting: Setting, ink: Ink) {
        self.typesetter.lay_out(text, setting);
        self.typesetter.print(at.map(|pixels| pixels as f32), ink, &mut self.quads);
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
        self.quads.push(Quad { effect: ELLIPSE + (hole as f32 * HOLE_STEPS) as u16, ..square });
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
