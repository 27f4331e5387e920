//! Kinds of particle: how they start out, and how they look over their life.

use super::animation::Sprite;
use super::names::{Declared, Named, look_up, read_each};
use super::settings::Settings;
use super::shaders::Blend;
use super::toml::{At, table};
use super::values::{NotNegative, Pair, Positive, Whole};
use crate::diagnostic::Faults;
use crate::geom::Color;

/// In the world at once. Further ones are left out.
pub const MOST_PARTICLES: u32 = 1_000_000;
const STAGES: usize = 64;

table! {
    /// A kind of particle. Where a key takes two numbers, each particle gets one between them.
    pub struct ParticlesTable {
        /// Default: a white pixel.
        sprite: At<String>,
        /// They are drawn over its entities. Default: "main", or without one the front layer.
        layer: At<String>,
        blend: Blend,
        /// How many a burst has. Default: 10.
        count: Whole<0, MOST_PARTICLES>,
        /// How many a stream makes in a second. Default: 30.
        rate: NotNegative,
        /// Seconds. Default: 1.
        lifetime: Pair<Positive>,
        /// Pixels a second. Default: 0.
        speed: Pair<f64>,
        /// The direction that it sets off in, in degrees. Default: [0, 360].
        angle: Pair<f64>,
        /// The width and height of the box that they start in. Default: 0.
        area: Pair<NotNegative>,
        /// Pixels a second added to its downward speed each second.
        gravity: f64,
        /// How quickly it loses speed: at 1, about two thirds in a second.
        drag: NotNegative,
        /// Degrees that its sprite starts turned by.
        turn: Pair<f64>,
        /// Its sprite is also turned to the direction that it sets off in.
        aligned: bool,
        /// Degrees a second.
        spin: Pair<f64>,
        /// Default: 1.
        scale: Pair<NotNegative>,
        /// Multiply its scale, evenly over its life.
        sizes: Vec<NotNegative>,
        /// Multiply its colours, evenly over its life. End on a clear one to fade out.
        colors: Vec<Color>,
        /// They go on at full pace, whatever `world.time_scale` is.
        unpausable: bool,
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Particles {
    pub sprite: Option<u32>,
    pub layer: u32,
    pub blend: Blend,
    pub count: u32,
    pub rate: f64,
    pub lifetime: [f64; 2],
    pub speed: [f64; 2],
    pub angle: [f64; 2],
    pub area: [f64; 2],
    pub gravity: f64,
    pub drag: f64,
    pub turn: [f64; 2],
    pub aligned: bool,
    pub spin: [f64; 2],
    pub scale: [f64; 2],
    /// Its size and colour at even steps of its life.
    pub stages: Vec<(f32, Color)>,
    pub largest_size: f32,
    pub unpausable: bool,
}

pub fn load(
    declared: &Declared<ParticlesTable>,
    settings: &Settings,
    sprites: &Named<Sprite>,
    faults: &mut Faults,
) -> Named<Particles> {
    read_each(declared, |table| {
        let range = |pair: Option<Pair<f64>>| pair.map_or([0.0; 2], |pair| pair.0);
        let layer =
            table.layer.as_ref().and_then(|name| faults.note(look_up(&settings.layers, "layer", name)));
        let (sizes, colors) =
            (table.sizes.as_deref().unwrap_or_default(), table.colors.as_deref().unwrap_or_default());
        let stages = (0..STAGES).map(|stage| {
            let life = stage as f64 / (STAGES - 1) as f64;
            let channel = |channel: usize| {
                along(colors, life, |color| color.0[channel].into()).map_or(255, |level| level.round() as u8)
            };
            (along(sizes, life, |size| size.0).unwrap_or(1.0) as f32, Color(std::array::from_fn(channel)))
        });
        Particles {
            sprite: table.sprite.as_ref().and_then(|name| faults.note(look_up(sprites, "sprite", name))),
            layer: layer.unwrap_or(settings.default_layer()),
            blend: table.blend.unwrap_or_default(),
            count: table.count.map_or(10, |count| count.0),
            rate: table.rate.map_or(30.0, |rate| rate.0),
            lifetime: table.lifetime.map_or([1.0; 2], |pair| pair.0.map(|seconds| seconds.0)),
            speed: range(table.speed),
            angle: table.angle.map_or([0.0, 360.0], |pair| pair.0),
            area: table.area.map_or([0.0; 2], |pair| pair.0.map(|side| side.0)),
            gravity: table.gravity.unwrap_or(0.0),
            drag: table.drag.map_or(0.0, |rate| rate.0),
            turn: range(table.turn),
            aligned: table.aligned.unwrap_or(false),
            spin: range(table.spin),
            scale: table.scale.map_or([1.0; 2], |pair| pair.0.map(|scale| scale.0)),
            stages: stages.collect(),
            largest_size: sizes.iter().map(|size| size.0 as f32).fold(1.0, f32::max),
            unpausable: table.unpausable.unwrap_or(false),
        }
    })
}

/// The number at a share of the way through evenly spaced stops.
fn along<T>(stops: &[T], share: f64, number: impl Fn(&T) -> f64) -> Option<f64> {
    let position = share * stops.len().checked_sub(1)? as f64;
    let [before, after] = [position.floor(), position.ceil()].map(|index| number(&stops[index as usize]));
    Some(before + (after - before) * position.fract())
}
