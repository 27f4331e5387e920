//! Works out where a burst's particles are, and how they look.

use super::quad::{Look, Quad};
use crate::content::{Content, Particles};
use crate::geom::Color;
use crate::world::Burst;

/// After some seconds: what a particle's starting velocity is multiplied by, and how far it has fallen.
fn travel(kind: &Particles, seconds: f64) -> (f32, f32) {
    if kind.drag < 1e-4 {
        return (seconds as f32, (kind.gravity * seconds * seconds / 2.0) as f32);
    }
    let carried = -(-kind.drag * seconds).exp_m1() / kind.drag;
    (carried as f32, (kind.gravity * (seconds - carried) / kind.drag) as f32)
}

/// `sees` is asked about the circle that the whole burst is in.
pub fn add(burst: &Burst, content: &Content, sees: impl Fn([f32; 2], f32) -> bool, quads: &mut Vec<Quad>) {
    let kind = &content.particles[burst.emission.kind as usize];
    let sprite = kind.sprite.map(|id| &content.sprites[id as usize]);
    let ([age, was_age], [(carried, fallen), (was_carried, was_fallen)]) =
        (burst.ages.map(|age| age as f32), burst.ages.map(|age| travel(kind, age)));
    let largest = |range: [f64; 2]| range[0].abs().max(range[1].abs()) as f32;
    let size = sprite.map_or(1.0, |sprite| sprite.radius) * largest(kind.scale) * kind.largest_size;
    let reach = largest(kind.speed) * carried + largest(kind.area) + size + (fallen - was_fallen).abs();
    if !sees([burst.emission.at[0] as f32, burst.emission.at[1] as f32 + fallen], reach) {
        return;
    }

    let model = match sprite {
        Some(sprite) => {
            Quad::sprite(&sprite.frames[sprite.frame_at(burst.ages[0] * 1000.0)], [0.0; 2], Look::PLAIN)
        }
        None => Quad { corner: [-0.5; 2], ..Quad::solid([0.0; 2], [1.0; 2], Color::WHITE) },
    };
    let (model, first, stages) = (model.blended(kind.blend), quads.len(), kind.stages.len());
    quads.extend(burst.particles.iter().map(|particle| {
        let (size, color) =
            kind.stages[((age * particle.aging * stages as f32) as u8 as usize).min(stages - 1)];
        let ([x, y], [vx, vy], scale) = (particle.start, particle.velocity, particle.scale * size);
        Quad {
            pivot: [x + vx * carried, y + vy * carried + fallen],
            was_pivot: [x + vx * was_carried, y + vy * was_carried + was_fallen],
            corner: model.corner.map(|pixels| pixels * scale),
            size: model.size.map(|pixels| pixels * scale),
            angle: particle.turn + particle.spin * age,
            was_angle: particle.turn + particle.spin * was_age,
            color: color.0,
            ..model
        }
    }));
    if burst.emission.tint != Color::WHITE {
        for quad in &mut quads[first..] {
            quad.color = Color(quad.color).tinted(burst.emission.tint).0;
        }
    }
}
