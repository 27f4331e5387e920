//! The one thing that is ever drawn.

use crate::content::{Frame, ImageId, Sprite};
use crate::geom::Color;

use super::font;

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
    /// 0 for the whole rectangle. Otherwise the ellipse inside it, with a hole whose size runs
    /// from none at 1 to all of it at `u16::MAX`.
    pub shape: u16,
}

/// How a sprite is shown.
#[derive(Clone, Copy)]
pub struct Look {
    /// Negative to flip.
    pub scale: [f32; 2],
    pub angle: f32,
    pub color: Color,
}

impl Look {
    pub const PLAIN: Look = Look { scale: [1.0; 2], angle: 0.0, color: Color::WHITE };
}

impl Quad {
    /// A sprite at a time in its animation, placed by its top left.
    #[inline]
    pub fn sprite_from(sprite: &Sprite, top_left: [f32; 2], ms: f64, look: Look) -> Self {
        let pivot = [0, 1].map(|axis| top_left[axis] + sprite.anchor[axis] * sprite.size[axis]);
        Self::sprite(&sprite.frames[sprite.frame_at(ms)], pivot, look)
    }

    /// A frame of a sprite whose anchor is at `pivot`.
    #[inline]
    pub fn sprite(frame: &Frame, pivot: [f32; 2], look: Look) -> Self {
        Self {
            pivot,
            was_pivot: pivot,
            corner: [0, 1].map(|axis| frame.corner[axis] * look.scale[axis]),
            size: [0, 1].map(|axis| frame.size[axis] * look.scale[axis]),
            angle: look.angle,
            was_angle: look.angle,
            source: frame.source,
            color: look.color.0,
            image: frame.image,
            shape: 0,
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
            source: font::WHITE_PIXEL,
            color: color.0,
            image: font::IMAGE,
            shape: 0,
        }
    }

    /// No part of it is further than this from its pivot.
    pub fn radius(&self) -> f32 {
        let [across, down] =
            [0, 1].map(|axis| self.corner[axis].abs().max((self.corner[axis] + self.size[axis]).abs()));
        across + down
    }
}
