//! Draws a scene without a GPU. The shaders in `host/gpu` do the same, and a test holds that they agree.
//! The game's own shaders are left out.

use std::collections::HashMap;
use std::sync::Arc;

use image::imageops;

use super::quad::{ADDS, ELLIPSE, HOLE_STEPS, Quad};
use super::{Scene, Style, View};
use crate::content::{Blend, Filter, Image};
use crate::geom::{Color, multiply};

/// The picture at the scene's own size. `between` runs from 0 at the tick before to 1 at this one.
pub fn rasterise(scene: &Scene, images: &[Arc<Image>], filter: Filter, between: f32) -> Image {
    let [red, green, blue, _] = scene.background.premultiplied();
    let mut picture = Image::from_pixel(scene.size[0], scene.size[1], [red, green, blue, 255].into());
    let images: HashMap<_, _> = scene.images(images).collect();
    for batch in &scene.batches {
        let times = batch.resolution(filter);
        let view = batch.view_at(between, filter).finer(times);
        if times > 1 {
            picture = Image::from_fn(scene.size[0] * times, scene.size[1] * times, |x, y| {
                picture[(x / times, y / times)]
            });
        }
        for (style, quads) in batch.runs() {
            for (quad, image) in quads.iter().filter_map(|quad| Some((quad, images.get(&quad.image)?))) {
                draw(&mut picture, quad, style, image, filter, Placing::of(quad, view, filter, between));
            }
        }
        if times > 1 {
            picture = imageops::thumbnail(&picture, scene.size[0], scene.size[1]);
        }
    }
    picture
}

/// Where a quad lands in the world, and how that is seen.
struct Placing {
    view: View,
    pivot: [f32; 2],
    sine: f32,
    cosine: f32,
}

impl Placing {
    fn of(quad: &Quad, view: View, filter: Filter, between: f32) -> Self {
        let pivot = [0, 1].map(|axis| {
            let pivot = super::mix(quad.was_pivot[axis], quad.pivot[axis], between);
            view.snapped(pivot + quad.corner[axis], filter) - quad.corner[axis]
        });
        let shortest_turn = (quad.angle - quad.was_angle + 180.0).rem_euclid(360.0) - 180.0;
        let (sine, cosine) =
            (quad.angle - shortest_turn * (1.0 - between)).rem_euclid(360.0).to_radians().sin_cos();
        Self { view, pivot, sine, cosine }
    }

    fn turned(&self, [x, y]: [f32; 2], direction: f32) -> [f32; 2] {
        [x * self.cosine - y * self.sine * direction, x * self.sine * direction + y * self.cosine]
    }
}

fn draw(picture: &mut Image, quad: &Quad, style: Style, image: &Image, filter: Filter, placing: Placing) {
    let corners = [[0.0, 0.0], [1.0, 0.0], [0.0, 1.0], [1.0, 1.0]]
        .map(|unit| placing.turned([0, 1].map(|axis| quad.corner[axis] + unit[axis] * quad.size[axis]), 1.0));
    let window = placing.view.window(style.clip, [1.0; 2], picture.dimensions().into());
    let covered = |axis: usize| {
        let along = corners.map(|corner| {
            (corner[axis] + placing.pivot[axis] - placing.view.corner[axis]) * placing.view.zoom
        });
        let (low, high) =
            (along.into_iter().fold(f32::MAX, f32::min), along.into_iter().fold(f32::MIN, f32::max));
        (low as u32).max(window[axis])..(high.ceil() as u32).min(window[axis + 2])
    };
    let (tint, effect) = (Color(quad.color).premultiplied(), quad.effect & !ADDS);
    let flash = u8::try_from(effect).unwrap_or(0);
    for y in covered(1) {
        for x in covered(0) {
            let centre = [x, y].map(|pixel| pixel as f32 + 0.5 + super::sample_nudge(filter));
            // Each quad gets the very same point for a pixel, so those that meet leave no gap.
            let point = [0, 1].map(|axis| centre[axis] / placing.view.zoom + placing.view.corner[axis]);
            let local = placing.turned([0, 1].map(|axis| point[axis] - placing.pivot[axis]), -1.0);
            let unit = [0, 1].map(|axis| (local[axis] - quad.corner[axis]) / quad.size[axis]);
            if unit.iter().all(|fraction| (0.0..1.0).contains(fraction)) && is_in_shape(effect, unit) {
                let texel = sample(image, quad.source, unit, filter);
                let mut color: [u8; 4] =
                    std::array::from_fn(|channel| multiply(texel[channel], tint[channel]));
                color = color.map(|channel| channel + multiply(color[3].saturating_sub(channel), flash));
                color[3] *= u8::from(quad.effect & ADDS == 0);
                blend(&mut picture[(x, y)].0, color, style.blend);
            }
        }
    }
}

fn is_in_shape(effect: u16, unit: [f32; 2]) -> bool {
    effect < ELLIPSE || {
        let hole = f32::from(effect - ELLIPSE) / HOLE_STEPS;
        (hole..=1.0).contains(&(unit[0] * 2.0 - 1.0).hypot(unit[1] * 2.0 - 1.0))
    }
}

/// Premultiplied, and never from outside `source`.
fn sample(image: &Image, source: [u16; 4], unit: [f32; 2], filter: Filter) -> [u8; 4] {
    let texel = |point: [f32; 2]| {
        let [x, y] = [0, 1]
            .map(|axis| u32::from(source[axis]) + (point[axis] as u32).min(u32::from(source[axis + 2]) - 1));
        image.get_pixel_checked(x, y).map_or([0; 4], |pixel| Color(pixel.0).premultiplied())
    };
    let point = [0, 1].map(|axis| unit[axis] * f32::from(source[axis + 2]));
    if filter == Filter::Nearest {
        return texel(point);
    }
    let [x, y] = point.map(|along| (along - 0.5).max(0.0));
    let around = [[x, y], [x + 1.0, y], [x, y + 1.0], [x + 1.0, y + 1.0]].map(texel);
    std::array::from_fn(|channel| {
        let row = |left: usize| {
            super::mix(around[left][channel].into(), around[left + 1][channel].into(), x.fract())
        };
        super::mix(row(0), row(2), y.fract()).round() as u8
    })
}

fn blend(under: &mut [u8; 4], over: [u8; 4], blend: Blend) {
    for (channel, under) in under.iter_mut().enumerate() {
        let (own, hidden) = match blend {
            Blend::Multiply if channel < 3 => (multiply(over[channel], *under), over[3]),
            Blend::Screen => (over[channel], over[channel]),
            _ => (over[channel], over[3]),
        };
        *under = own.saturating_add(multiply(*under, 255 - hidden));
    }
}
