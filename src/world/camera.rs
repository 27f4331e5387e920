//! The part of the level that the screen shows.

use rand_core::{RngCore, SeedableRng};
use rand_pcg::Pcg32;

use crate::geom::Rect;

#[derive(Clone, Copy, Debug)]
pub struct Pose {
    /// The view's top left.
    pub position: [f64; 2],
    pub zoom: f64,
    /// How far a shake has thrown the picture.
    jolt: [f64; 2],
}

impl Pose {
    /// The top left of the picture of a layer with this parallax, in the layer's own coordinates.
    pub fn corner(&self, parallax: [f64; 2]) -> [f64; 2] {
        [0, 1].map(|axis| (self.position[axis] + self.jolt[axis]) * parallax[axis])
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Camera {
    pub now: Pose,
    /// A tick ago.
    pub was: Pose,
    /// The screen's.
    pub size: [u32; 2],
    /// How far the shake reaches now, and how much less with each tick.
    shake: (f64, f64),
}

impl Camera {
    pub fn new(size: [u32; 2]) -> Self {
        let pose = Pose { position: [0.0; 2], zoom: 1.0, jolt: [0.0; 2] };
        Self { now: pose, was: pose, size, shake: (0.0, 0.0) }
    }

    /// What is seen of a layer with this parallax, shakes aside.
    pub fn view(&self, parallax: [f64; 2]) -> Rect {
        Rect::new(
            [0, 1].map(|axis| self.now.position[axis] * parallax[axis]),
            self.size.map(|side| f64::from(side) / self.now.zoom),
        )
    }

    pub fn shake(&mut self, pixels: f64, ticks: u32) {
        if pixels >= self.shake.0 {
            self.shake = (pixels, pixels / f64::from(ticks));
        }
    }

    /// It takes no numbers from the game's generator, so a shake never changes the game.
    pub(super) fn step_shake(&mut self, tick: u32) {
        let (reach, fading) = self.shake;
        let mut noise = Pcg32::seed_from_u64(tick.into());
        self.now.jolt = [(); 2].map(|()| f64::from(noise.next_u32() as i32) / f64::from(i32::MAX) * reach);
        self.shake.0 = if reach - fading > 1e-9 { reach - fading } else { 0.0 };
    }
}
