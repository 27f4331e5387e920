//! The one thing that is ever drawn.

use crate::content::{Blend, Frame, ImageId, Sprite};
use crate::geom::Color;

use super::text::built_in;

/// A textured, tinted rectangle. The GPU takes these as they are, one for each instance.
#[derive(Clone, Copy, Debug, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Quad {
    /// The point that it turns about.
    pub pivot: [f32; 2],
    /// The same a tick ago.
    pub was_pivot: [f32; 2],
    /// From the pivot to the corner that shows the source's top left, before turning.
    pub corner: [f32; 2],
    /// Negative where it is flipped.
    pub size: [f32; 2],
    /// In degrees, clockwise.
    pub angle: f32,
    pub was_angle: f32,
    /// x, y, width and height in the image.
    pub source: [u16; 4],
    /// Not premultiplied.
    pub color: [u8; 4],
    pub image: ImageId,
    /// Below [`ELLIPSE`], the whole rectangle, turned so far to white. From there to [`ADDS`], the ellipse inside
    /// it, with a hole that grows from nothing to all of it. With that bit set, it adds its light.
    pub effect: u16,
}

pub(super) const ELLIPSE: u16 = 256;
pub(super) const ADDS: u16 = 1 << 15;
pub(super) const HOLE_STEPS: f32 = (ADDS - 1 - ELLIPSE) as f32;

/// How a sprite is shown.
#[derive(Clone, Copy)]
pub struct Look {
    /// Negative to flip.
    pub scale: [f32; 2],
    pub angle: f32,
    pub color: Color,
    /// How far it is turned to white.
    pub flash: u8,
}

impl Look {
    pub const PLAIN: Look = Look { scale: [1.0; 2], angle: 0.0, color: Color::WHITE, flash: 0 };
}

impl Quad {
    /// A sprite at a time in its animation, placed by its top left.
    #[inline]
    pub fn sprite_from(sprite: &Sprite, top_left: [f32; 2], ms: f64, look: Look) -> Self {
        let pivot = [0, 1].map(|axis| top_left[axis] + sprite.anchor[axis] * sprite.size[axis]);
        Self::sprite(sprite.shown_at(|| ms), pivot, look)
    }

    /// A frame of a sprite whose anchor is at `pivot`.
    #[inline(always)]
    pub fn sprite(frame: &Frame, pivot: [f32; 2], look: Look) -> Self {
        Self {
            pivot,
            was_pivot: pivot,
            corner: [frame.corner[0] * look.scale[0], frame.corner[1] * look.scale[1]],
            size: [frame.size[0] * look.scale[0], frame.size[1] * look.scale[1]],
            angle: look.angle,
            was_angle: look.angle,
            source: frame.source,
            color: look.color.0,
            image: frame.image,
            effect: look.flash.into(),
        }
    }

    /// A rectangle of one colour.
    pub fn solid(top_left: [f32; 2], size: [f32; 2], color: Color) -> Self {
        Self {
            pivot: top_left,
            was_pivot: top_left,
            corner: [0.0; 2],
            size,
            angle: 0.0,
            was_angle: 0.0,
            source: built_in::WHITE_PIXEL,
            color: color.0,
            image: built_in::IMAGE,
            effect: 0,
        }
    }

    /// The other blends are a matter of its [`super::Style`].
    #[inline]
    pub fn blended(self, blend: Blend) -> Self {
        Self { effect: self.effect | if blend == Blend::Add { ADDS } else { 0 }, ..self }
    }

    /// No part of it is further than this from its pivot.
    pub fn radius(&self) -> f32 {
        let [across, down] =
            [0, 1].map(|axis| self.corner[axis].abs().max((self.corner[axis] + self.size[axis]).abs()));
        across + down
    }
}
