//! All that scripts can reach outside Lua. It holds no Lua values.

use std::sync::Arc;

use rand_core::{RngCore, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::fault::Fault;
use crate::content::Content;
use crate::save::Store;
use crate::scene::Canvas;
use crate::sound::Outbox;
use crate::world::World;

/// No borrow of it spans a call into Lua.
pub struct Simulation {
    pub world: World,
    pub canvas: Canvas,
    /// What `print` has written since it was last taken.
    pub printed: Vec<u8>,
    pub quit: bool,
    pub saves: Store,
    pub sounds: Outbox,
    /// The last answer that had several numbers.
    pub(super) answer: Vec<f64>,
    pub(super) random: Random,
    pub(super) faults: Vec<Fault>,
    /// An address on the stack, from when Rust last called Lua.
    pub(super) stack_base: usize,
}

impl Simulation {
    pub fn new(content: Arc<Content>, seed: u64, saves: Store) -> Self {
        Self {
            saves,
            sounds: Outbox::default(),
            answer: Vec::new(),
            world: World::new(content),
            canvas: Canvas::default(),
            printed: Vec::new(),
            quit: false,
            random: Random { seed, current: Pcg64Mcg::seed_from_u64(seed), set_aside: Vec::new() },
            faults: Vec::new(),
            stack_base: 0,
        }
    }
}

pub(super) struct Random {
    seed: u64,
    current: Pcg64Mcg,
    set_aside: Vec<Pcg64Mcg>,
}

impl Random {
    /// From 0 up to, not including, 1.
    pub fn fraction(&mut self) -> f64 {
        (self.current.next_u64() >> 11) as f64 / (1u64 << 53) as f64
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
