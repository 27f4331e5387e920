//! Draws a scene without a GPU. The shaders in `host/gpu` do the same, and a test holds that they agree.
//! The game's own shaders are left out.

use std::collections::HashMap;
use std::sync::Arc;

use image::imageops;

use super::quad::{ADDS, ELLIPSE, HOLE_STEPS, Quad};
use super::{Scene, Style, View};
use crate::content::{Blend, Filter, Image};

/// Premultiplied, from 0 to 1. The picture itself is not, so that faint pixels keep their colour.
type Light = [f32; 4];

fn light_of(color: [u8; 4]) -> Light {
    let [red, green, blue, alpha] = color.map(|channel| f32::from(channel) / 255.0);
    [red * alpha, green * alpha, blue * alpha, alpha]
}

/// The picture at the scene's own size. `between` runs from 0 at the tick before to 1 at this one.
pub fn rasterise(scene: &Scene, images: &[Arc<Image>], filter: Filter, between: f32) -> Image {
    let mut picture = Image::from_pixel(scene.size[0], scene.size[1], scene.background.0.into());
    let images: HashMap<_, _> = scene.images(images).collect();
    for batch in &scene.batches {
        let times = batch.resolution(filter);
        if times > 1 {
            picture = Image::from_fn(scene.size[0] * times, scene.size[1] * times, |x, y| {
                picture[(x / times, y / times)]
            });
        }
        for (style, quads) in batch.runs() {
            let view = batch.view_at(&style, between, filter).finer(times);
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
    let (tint, effect) = (light_of(quad.color), quad.effect & !ADDS);
    let flash = f32::from(u8::try_from(effect).unwrap_or(0)) / 255.0;
    for y in covered(1) {
        for x in covered(0) {
            let centre = [x, y].map(|pixel| pixel as f32 + 0.5 + super::sample_nudge(filter));
            // Each quad gets the very same point for a pixel, so those that meet leave no gap.
            let point = [0, 1].map(|axis| centre[axis] / placing.view.zoom + placing.view.corner[axis]);
            let local = placing.turned([0, 1].map(|axis| point[axis] - placing.pivot[axis]), -1.0);
            let unit = [0, 1].map(|axis| (local[axis] - quad.corner[axis]) / quad.size[axis]);
            if unit.iter().all(|fraction| (0.0..1.0).contains(fraction)) && is_in_shape(effect, unit) {
                let texel = sample(image, quad.source, unit, filter);
                let mut color: Light = std::array::from_fn(|channel| texel[channel] * tint[channel]);
                color = color.map(|channel| channel + (color[3] - channel) * flash);
                color[3] *= f32::from(quad.effect & ADDS == 0);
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

/// Never from outside `source`.
fn sample(image: &Image, source: [u16; 4], unit: [f32; 2], filter: Filter) -> Light {
    let texel = |point: [f32; 2]| {
        let [x, y] = [0, 1]
            .map(|axis| u32::from(source[axis]) + (point[axis] as u32).min(u32::from(source[axis + 2]) - 1));
        image.get_pixel_checked(x, y).map_or([0.0; 4], |pixel| light_of(pixel.0))
    };
    let point = [0, 1].map(|axis| unit[axis] * f32::from(source[axis + 2]));
    if filter == Filter::Nearest {
        return texel(point);
    }
    let [x, y] = point.map(|along| (along - 0.5).max(0.0));
    let around = [[x, y], [x + 1.0, y], [x, y + 1.0], [x + 1.0, y + 1.0]].map(texel);
    std::array::from_fn(|channel| {
        let row = |left: usize| super::mix(around[left][channel], around[left + 1][channel], x.fract());
        super::mix(row(0), row(2), y.fract())
    })
}

fn blend(pixel: &mut [u8; 4], over: Light, blend: Blend) {
    let under = light_of(*pixel);
    let mixed: Light = std::array::from_fn(|channel| match blend {
        Blend::Multiply if channel < 3 => {
            under[channel] * (over[channel] + 1.0 - over[3]) + over[channel] * (1.0 - under[3])
        }
        Blend::Screen => over[channel] + under[channel] * (1.0 - over[channel]),
        _ => over[channel] + under[channel] * (1.0 - over[3]),
    });
    // Light that is added to nothing has to show too.
    let alpha = mixed.into_iter().fold(0.0, f32::max).min(1.0);
    if alpha > 0.0 {
        *pixel = [mixed[0] / alpha, mixed[1] / alpha, mixed[2] / alpha, alpha]
            .map(|level| (level * 255.0 + 0.5) as u8);
    }
}
