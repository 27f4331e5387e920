//! Keeps a grid of the entities with a tag, or of the solid ones, while it is worth keeping.
//!
//! A tag that is asked about often in a tick gets a grid. Scripts log each entity that they move,
//! and the grid files it again before the next answer, so a query sees a write one line earlier.

use std::cell::Cell;
use std::rc::Rc;

use super::columns::{CHUNK, Slot};
use super::entities::Entities;
use super::grid::Grid;
use crate::content::{Content, GroupId, TagId};
use crate::geom::Rect;

/// Up to so many questions, or entities, a scan is cheaper than building a grid.
const FEW_QUERIES: usize = 24;
const FEW_ENTITIES: usize = 16;

/// The entities whose box a script has written, as a ring. Lua writes it in place.
#[repr(C)]
pub struct Moves {
    count: Cell<u32>,
    slots: [Cell<Slot>; Moves::RING],
}

impl Moves {
    pub const RING: usize = 1024;

    pub fn note(&self, slot: Slot) {
        self.slots[self.count.replace(self.count.get().wrapping_add(1)) as usize % Self::RING].set(slot);
    }
}

impl Default for Moves {
    fn default() -> Self {
        Self { count: Cell::new(0), slots: std::array::from_fn(|_| Cell::new(0)) }
    }
}

#[derive(Default)]
pub struct Index {
    pub moves: Rc<Moves>,
    /// First for the solid entities, then for all, then for each tag.
    by_tag: Vec<TagIndex>,
    /// Goes up whenever the engine itself moves entities.
    generation: u64,
}

#[derive(Default)]
struct TagIndex {
    grid: Grid,
    generation: u64,
    queries: usize,
    /// How many moves and slots the grid has seen, if it is built.
    seen: Option<(u32, usize)>,
}

impl Index {
    pub(super) fn forget(&mut self) {
        self.generation += 1;
        self.moves.count.set(0);
    }

    /// As [`Self::grid`] last left it.
    pub(super) fn grid_of_solids(&self) -> &Grid {
        &self.by_tag[0].grid
    }

    /// An up-to-date grid for so many questions, or `None` while scanning is cheaper.
    pub(super) fn grid(&mut self, among: &Among, queries: usize) -> Option<&Grid> {
        if among.count() <= FEW_ENTITIES {
            return None;
        }
        let position = match among.who {
            Who::Solid(_) => 0,
            Who::All => 1,
            Who::Tagged(tag, _) => tag as usize + 2,
        };
        if self.by_tag.len() <= position {
            self.by_tag.resize_with(position + 1, TagIndex::default);
        }
        let index = &mut self.by_tag[position];
        let (columns, moves) = (&among.entities.columns, self.moves.count.get());
        let lost_track = |(seen, _)| moves.wrapping_sub(seen) as usize > Moves::RING;
        if index.generation != self.generation || index.seen.is_some_and(lost_track) {
            (index.generation, index.queries, index.seen) = (self.generation, 0, None);
        }
        index.queries += queries;
        match index.seen {
            Some((seen_moves, seen_slots)) if !index.grid.is_crowded() => {
                let mut last = None;
                let moved = (seen_moves..moves).map(|at| self.moves.slots[at as usize % Moves::RING].get());
                for slot in moved.chain(seen_slots as Slot..columns.len() as Slot) {
                    if last.replace(slot) != Some(slot) && among.includes(slot) {
                        index.grid.insert(slot, &columns.rect(slot));
                    }
                }
            }
            _ if index.queries <= FEW_QUERIES => return None,
            _ => {
                index.grid.reset(among.count(), 0.0);
                among.for_each(|slot| index.grid.insert(slot, &columns.rect(slot)));
            }
        }
        index.seen = Some((moves, columns.len()));
        Some(&index.grid)
    }
}

/// Some of the live entities.
pub struct Among<'a> {
    entities: &'a Entities,
    who: Who<'a>,
}

#[derive(Clone, Copy)]
enum Who<'a> {
    Solid(&'a [Slot]),
    All,
    Tagged(TagId, &'a [GroupId]),
}

impl<'a> Among<'a> {
    /// Those with a tag, or all of them.
    pub fn new(entities: &'a Entities, content: &'a Content, tag: Option<TagId>) -> Self {
        let bearers = |tag| content.tags.get_index(tag as usize).map_or(&[][..], |(_, tag)| &tag.bearers);
        Self { entities, who: tag.map_or(Who::All, |tag| Who::Tagged(tag, bearers(tag))) }
    }

    pub fn solids(entities: &'a Entities, slots: &'a [Slot]) -> Self {
        Self { entities, who: Who::Solid(slots) }
    }

    pub fn count(&self) -> usize {
        match self.who {
            Who::Solid(slots) => slots.len(),
            Who::All => self.entities.count(),
            Who::Tagged(_, groups) => groups.iter().map(|&group| self.entities.count_in(group)).sum(),
        }
    }

    fn includes(&self, slot: Slot) -> bool {
        let columns = &self.entities.columns;
        columns.is_live(slot)
            && match self.who {
                Who::Solid(_) => columns.solid[slot as usize] != 0,
                Who::All => true,
                Who::Tagged(_, groups) => groups.contains(&columns.group[slot as usize]),
            }
    }

    /// Visits those whose box meets an area, which may shrink meanwhile, and some others.
    pub fn scan(&self, area: impl Fn() -> Rect, mut visit: impl FnMut(Slot)) {
        let columns = &self.entities.columns;
        if self.count() * 4 < columns.len() {
            return self.for_each(visit);
        }
        for first in (0..columns.len()).step_by(CHUNK) {
            let (slots, area) = (first..columns.len().min(first + CHUNK), area());
            let [x, y, w, h] =
                [&columns.x, &columns.y, &columns.w, &columns.h].map(|column| &column[slots.clone()]);
            let meets = |index: usize| {
                (x[index] <= area.right())
                    & (y[index] <= area.bottom())
                    & (x[index] + w[index] >= area.x)
                    & (y[index] + h[index] >= area.y)
            };
            if (0..slots.len()).fold(0, |count, index| count + u64::from(meets(index))) > 0 {
                let met = (0..slots.len()).filter(|&index| meets(index)).map(|index| (first + index) as Slot);
                met.filter(|&slot| self.includes(slot)).for_each(&mut visit);
            }
        }
    }

    pub fn for_each(&self, visit: impl FnMut(Slot)) {
        match self.who {
            Who::Solid(slots) => slots.iter().copied().for_each(visit),
            Who::All => self.entities.live().for_each(visit),
            Who::Tagged(_, groups) => self.entities.live_in(groups).for_each(visit),
        }
    }
}
