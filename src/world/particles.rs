//! The particles that are in the air. Nothing meets them, and they take no numbers from the game's generator.
//!
//! A particle only holds how it set off: where it is follows from its age, so a tick does not touch it.
//! Those that set off together share that age, and the longest lives come first, so the dead fall off the end.

use rand_core::{RngCore, SeedableRng};
use rand_pcg::Pcg32;

use crate::content::{Content, MOST_PARTICLES};
use crate::geom::Color;

#[derive(Clone, Copy)]
pub struct Particle {
    pub start: [f32; 2],
    pub velocity: [f32; 2],
    /// One over its lifetime.
    pub aging: f32,
    pub turn: f32,
    pub spin: f32,
    pub scale: f32,
}

/// What a script says of a burst.
#[derive(Clone, Copy)]
pub struct Emission {
    pub kind: u32,
    pub at: [f64; 2],
    pub count: u32,
    /// Added to each one's direction.
    pub angle: f64,
    pub tint: Color,
}

pub struct Burst {
    pub emission: Emission,
    /// Seconds, now and a tick ago.
    pub ages: [f64; 2],
    pub particles: Vec<Particle>,
}

pub struct Bursts {
    /// Oldest first.
    pub all: Vec<Burst>,
    count: usize,
    random: Pcg32,
    /// Kept to save allocating for each burst.
    spare: Vec<Vec<Particle>>,
}

impl Default for Bursts {
    fn default() -> Self {
        Self { all: Vec::new(), count: 0, random: Pcg32::seed_from_u64(0), spare: Vec::new() }
    }
}

/// A list that could hold more is freed, so that memory follows what is in the air.
const LARGEST_SPARE: usize = 64;

impl Bursts {
    pub fn count(&self) -> usize {
        self.count
    }

    pub fn emit(&mut self, content: &Content, emission: Emission) {
        let Some((_, kind)) = content.particles.get_index(emission.kind as usize) else { return };
        let count = (emission.count as usize).min(MOST_PARTICLES as usize - self.count);
        if count == 0 {
            return;
        }
        let mut between = |[from, to]: [f64; 2]| {
            from + (to - from) * f64::from(self.random.next_u32()) / f64::from(u32::MAX)
        };
        let (shortest, longest) =
            (kind.lifetime[0].min(kind.lifetime[1]), kind.lifetime[0].max(kind.lifetime[1]));
        let mut particles = self.spare.pop().unwrap_or_default();
        particles.extend((0..count).map(|index| {
            // One from each slice of the range, which leaves them in order.
            let lifetime =
                longest - (longest - shortest) * (index as f64 + between([0.0, 1.0])) / count as f64;
            let (angle, speed) = ((emission.angle + between(kind.angle)) as f32, between(kind.speed) as f32);
            let (sine, cosine) = angle.to_radians().sin_cos();
            Particle {
                start: [0, 1].map(|axis| (emission.at[axis] + between([-0.5, 0.5]) * kind.area[axis]) as f32),
                velocity: [cosine * speed, sine * speed],
                aging: lifetime.recip() as f32,
                turn: between(kind.turn) as f32 + if kind.aligned { angle } else { 0.0 },
                spin: between(kind.spin) as f32,
                scale: between(kind.scale) as f32,
            }
        }));
        self.count += count;
        self.all.push(Burst { emission, ages: [0.0; 2], particles });
    }

    pub(super) fn step(&mut self, content: &Content, dt: f64, pace: f64) {
        self.count = 0;
        self.all.retain_mut(|burst| {
            let pace = if content.particles[burst.emission.kind as usize].unpausable { 1.0 } else { pace };
            burst.ages = [burst.ages[0] + dt * pace, burst.ages[0]];
            while burst.particles.pop_if(|last| burst.ages[0] as f32 * last.aging > 1.0 - 1e-6).is_some() {}
            self.count += burst.particles.len();
            if burst.particles.is_empty() && burst.particles.capacity() <= LARGEST_SPARE {
                self.spare.push(std::mem::take(&mut burst.particles));
            }
            !burst.particles.is_empty()
        });
    }

    pub(super) fn clear(&mut self) {
        self.all.clear();
        self.count = 0;
    }

    pub(super) fn renumber(&mut self, old: &Content, new: &Content) {
        self.all.retain_mut(|burst| {
            let id = new.particles.get_index_of(&old.particles.keys()[burst.emission.kind as usize]);
            id.map(|id| burst.emission.kind = id as u32).is_some()
        });
        self.count = self.all.iter().map(|burst| burst.particles.len()).sum();
    }
}
