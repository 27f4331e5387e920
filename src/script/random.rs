//! The game's random numbers, and noise.

use fastnoise_lite::FastNoiseLite;
use rand_core::{RngCore, SeedableRng};
use rand_pcg::Pcg64Mcg;

fn fraction_of(bits: u64) -> f64 {
    (bits >> 11) as f64 / (1u64 << 53) as f64
}

/// A separate generator's number at some count. So its whole state is two numbers, which a save can hold.
pub fn nth_fraction(seed: f64, count: f64) -> f64 {
    let scrambled = |bits| Pcg64Mcg::seed_from_u64(bits).next_u64();
    fraction_of(scrambled(scrambled((seed + 0.0).to_bits()).wrapping_add(count as u64)))
}

/// From 0 to 1.
pub fn noise([x, y, z]: [f64; 3], seed: f64) -> f64 {
    let mut noise = FastNoiseLite::with_seed((nth_fraction(seed, 0.0) * f64::from(i32::MAX)) as i32);
    noise.set_frequency(Some(1.0));
    let value = if z.is_nan() { noise.get_noise_2d(x, y) } else { noise.get_noise_3d(x, y, z) };
    (f64::from(value) / 2.0 + 0.5).clamp(0.0, 1.0)
}

pub struct Random {
    seed: u64,
    current: Pcg64Mcg,
    set_aside: Vec<Pcg64Mcg>,
}

impl Random {
    pub fn new(seed: u64) -> Self {
        Self { seed, current: Pcg64Mcg::seed_from_u64(seed), set_aside: Vec::new() }
    }

    /// From 0 up to, not including, 1.
    pub fn fraction(&mut self) -> f64 {
        fraction_of(self.current.next_u64())
    }

    /// The next fraction, which is not taken.
    pub fn peek(&self) -> f64 {
        fraction_of(self.current.clone().next_u64())
    }

    pub fn reseed(&mut self, seed: u64) {
        self.current = Pcg64Mcg::seed_from_u64(seed);
    }

    /// Gives a file's top level numbers of its own, so that it comes out the same on every reload.
    pub fn enter_file(&mut self, path: &str) {
        let seed = path
            .bytes()
            .fold(self.seed, |seed, byte| Pcg64Mcg::seed_from_u64(seed ^ u64::from(byte)).next_u64());
        self.set_aside.push(self.current.clone());
        self.reseed(seed);
    }

    pub fn leave_file(&mut self) {
        if let Some(outer) = self.set_aside.pop() {
            self.current = outer;
        }
    }
}
