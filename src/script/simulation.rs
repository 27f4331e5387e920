//! All that scripts can reach outside Lua. It holds no Lua values.

use std::sync::Arc;

use super::fault::Fault;
use super::random::Random;
use crate::content::Content;
use crate::save::Store;
use crate::scene::{Canvas, Presentation, Shading};
use crate::sound::Outbox;
use crate::world::World;

/// No borrow of it spans a call into Lua.
pub struct Simulation {
    pub world: World,
    pub canvas: Canvas,
    pub shading: Shading,
    pub presentation: Presentation,
    /// What `print` has written since it was last taken.
    pub printed: Vec<u8>,
    pub quit: bool,
    pub saves: Store,
    pub sounds: Outbox,
    pub profile: super::Profile,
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
            profile: Default::default(),
            answer: Vec::new(),
            world: World::new(content),
            canvas: Canvas::default(),
            shading: Shading::default(),
            presentation: Presentation::default(),
            printed: Vec::new(),
            quit: false,
            random: Random::new(seed),
            faults: Vec::new(),
            stack_base: 0,
        }
    }

    pub fn begin_drawing(&mut self) {
        self.canvas.clear();
        self.shading.own.retain(|&id, _| self.world.entities.with_id(id).is_some());
    }
}
