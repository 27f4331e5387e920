//! One layer's entity quads while they are gathered, and their order.

use super::{Batch, Quad, Style};
use crate::content::Sort;
use crate::world::{Columns, Slot};

#[derive(Default)]
pub struct Gathering {
    /// The entity of each quad after the layer's tiles.
    pub owners: Vec<Slot>,
    /// Left, top, right and bottom of what can be seen between the two ticks.
    pub bounds: [f32; 4],
    pub may_be_unsorted: bool,
    /// Those of them that have a style, by their position in `owners`.
    styled: Vec<(u32, Style)>,
    // Kept to save allocating each frame.
    /// A depth, a slot and a position in `owners`, as one number, which sorts twice as fast.
    order: Vec<u128>,
    unsorted: Vec<Quad>,
}

impl Gathering {
    pub fn begin(&mut self, bounds: [f32; 4]) {
        self.owners.clear();
        self.styled.clear();
        (self.may_be_unsorted, self.bounds) = (false, bounds);
    }

    /// Notes whose the next few quads are.
    #[inline(always)]
    pub fn claim(&mut self, owner: Slot, count: usize, style: Style) {
        for _ in 0..count {
            if style != Style::default() {
                self.styled.push((self.owners.len() as u32, style));
            }
            self.owners.push(owner);
        }
    }

    pub fn sort(&mut self, batch: &mut Batch, columns: &Columns, sort: Sort) {
        if sort == Sort::Spawn && !self.may_be_unsorted && self.styled.is_empty() {
            return;
        }
        let quads = &mut batch.quads;
        self.order.clear();
        // Sprites come in spawn order, and so mostly do the drawings after them. Merged, they seldom need sorting.
        let sprite_count = self.owners.chunk_by(|a, b| a <= b).next().map_or(0, <[Slot]>::len);
        let key = |index: usize| u128::from(self.owners[index]) << 32 | index as u128;
        let mut sprites = (0..sprite_count).map(key).peekable();
        for drawing in (sprite_count..self.owners.len()).map(key) {
            self.order.extend(std::iter::from_fn(|| sprites.next_if(|&sprite| sprite < drawing)));
            self.order.push(drawing);
        }
        self.order.extend(sprites);
        let sort_by = |order: &mut [u128], depth: fn((u64, u64, Slot)) -> u64| {
            for key in order.iter_mut() {
                *key = u128::from(depth(columns.depth((*key >> 32) as Slot, sort))) << 64
                    | u128::from(*key as u64);
            }
            order.sort_unstable();
        };
        if self.may_be_unsorted {
            sort_by(&mut self.order, |(z, ..)| z);
        }
        if sort == Sort::Y {
            self.order
                .chunk_by_mut(|a, b| a >> 64 == b >> 64)
                .for_each(|level| sort_by(level, |(_, bottom, _)| bottom));
        }
        let indices = self.order.iter().map(|&key| key as u32);
        let tile_count = quads.len() - self.owners.len();
        self.unsorted.clear();
        self.unsorted.extend_from_slice(&quads[tile_count..]);
        for (quad, index) in quads[tile_count..].iter_mut().zip(indices.clone()) {
            *quad = self.unsorted[index as usize];
        }
        for (position, index) in (tile_count..).zip(indices).take_while(|_| !self.styled.is_empty()) {
            let found = self.styled.binary_search_by_key(&index, |(index, _)| *index);
            batch.restyle(position, found.map_or(Style::default(), |found| self.styled[found].1));
        }
    }
}
