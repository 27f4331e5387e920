//! The pictures of the last ticks, for scrubbing, loops and GIFs.

use std::collections::VecDeque;
use std::sync::Arc;

use crate::content::Content;
use crate::game::Game;
use crate::scene::Scene;

const SECONDS: u64 = 30;
/// For all of them. A game with more to show has a still of only some of its ticks.
const MOST_BYTES: f64 = 40e6;
/// Packing more would hold a frame up.
const MOST_QUADS: usize = 40_000;
const MOST_MARKS: usize = 4096;

/// Where an entity was.
#[derive(Clone, Copy, Debug, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Mark {
    pub id: u64,
    /// x, y, width and height, in its layer.
    pub area: [f32; 4],
    pub layer: u64,
}

impl Mark {
    /// Those on the screen, in spawn order.
    pub fn all(game: &Game) -> Vec<Self> {
        let world = game.world();
        let columns = &world.entities.columns;
        let marks =
            world.entities.live().filter(|&slot| !world.is_offscreen(slot)).take(MOST_MARKS).map(|slot| {
                let area = columns.rect(slot);
                Self {
                    id: columns.id[slot as usize] as u64,
                    area: [area.x, area.y, area.w, area.h].map(|pixels| pixels as f32),
                    layer: columns.layer[slot as usize].into(),
                }
            });
        marks.collect()
    }
}

pub struct Still {
    pub tick: u64,
    pub content: Arc<Content>,
    pub marks: Vec<Mark>,
    /// Without its quads,
    frame: Scene,
    /// which are here, packed, for each batch.
    quads: Vec<Box<[u8]>>,
}

impl Still {
    pub fn scene(&self) -> Scene {
        let mut scene = self.frame.without_quads();
        for (batch, packed) in
            scene.batches.iter_mut().zip(&self.quads).filter(|(_, packed)| !packed.is_empty())
        {
            batch.quads = bytemuck::pod_collect_to_vec(
                &lz4_flex::block::decompress_size_prepended(packed).unwrap_or_default(),
            );
        }
        scene
    }

    fn bytes(&self) -> usize {
        let of_batches =
            self.frame.batches.iter().map(|batch| size_of_val(batch) + size_of_val(&batch.styles[..]));
        size_of::<Self>()
            + size_of_val(&self.marks[..])
            + of_batches.chain(self.quads.iter().map(|packed| packed.len())).sum::<usize>()
    }
}

#[derive(Clone, Default)]
pub struct Stills {
    /// By rising tick.
    kept: VecDeque<Arc<Still>>,
    /// Bytes that have been taken beyond the share of the ticks so far.
    debt: f64,
}

impl Stills {
    /// How many ticks back they reach.
    pub fn window(content: &Content) -> u64 {
        SECONDS * u64::from(content.settings.tick_rate)
    }

    /// Call it after each tick.
    pub fn add(&mut self, game: &mut Game, tick: u64) {
        let window = Self::window(game.content());
        while self.kept.front().is_some_and(|oldest| oldest.tick + window < tick) {
            self.kept.pop_front();
        }
        self.debt = (self.debt - MOST_BYTES / window as f64).max(0.0);
        if self.debt > 0.0 || game.scene().quad_count() > MOST_QUADS {
            return;
        }
        let pack = |quads: &[_]| {
            if quads.is_empty() {
                Box::default()
            } else {
                lz4_flex::block::compress_prepend_size(bytemuck::cast_slice(quads))[..].into()
            }
        };
        let quads = game.scene().batches.iter().map(|batch| pack(&batch.quads)).collect();
        let still = Still {
            tick,
            content: game.content().clone(),
            marks: Mark::all(game),
            frame: game.scene().without_quads(),
            quads,
        };
        self.debt += still.bytes() as f64;
        self.kept.push_back(still.into());
    }

    /// The last that is not after a tick, or else the first.
    pub fn at(&self, tick: u64) -> Option<&Arc<Still>> {
        self.kept.get(self.kept.partition_point(|still| still.tick <= tick).saturating_sub(1))
    }

    pub fn between(&self, first: u64, last: u64) -> impl Iterator<Item = &Arc<Still>> + Clone {
        self.kept.iter().filter(move |still| (first..=last).contains(&still.tick))
    }

    /// Forgets those after a tick, and goes on with others.
    pub fn rewrite(&mut self, tick: u64, tail: Stills) {
        self.kept.retain(|still| still.tick <= tick);
        self.kept.extend(tail.kept);
    }
}
