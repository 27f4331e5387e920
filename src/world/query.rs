//! Answers scripts' questions about where entities are.
//!
//! A tag that is asked about often in a tick gets a grid. Scripts log each entity that they move,
//! and the grid files it again before the next answer, so a query sees a write one line earlier.

use std::cell::Cell;
use std::rc::Rc;

use super::World;
use super::columns::Slot;
use super::entities::Entities;
use super::grid::Grid;
use crate::content::{Content, GroupId, TagId};
use crate::geom::Rect;

/// Up to so many questions, or entities, a scan is cheaper than building a grid.
const FEW_QUERIES: u32 = 8;
const FEW_ENTITIES: usize = 32;

/// The entities whose box a script has written, as a ring. Lua writes it in place.
#[repr(C)]
pub struct Moves {
    count: Cell<u32>,
    slots: [Cell<Slot>; Moves::RING],
}

impl Moves {
    pub const RING: usize = 1024;

    /// For a Lua that cannot write it in place.
    #[cfg(web)]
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
    /// First for all entities, then for each tag.
    by_tag: Vec<TagIndex>,
    /// Goes up whenever the engine itself moves entities.
    generation: u64,
}

#[derive(Default)]
struct TagIndex {
    grid: Grid,
    generation: u64,
    queries: u32,
    /// How many moves and slots the grid has seen, if it is built.
    seen: Option<(u32, usize)>,
}

impl Index {
    pub(super) fn forget(&mut self) {
        self.generation += 1;
        self.moves.count.set(0);
    }

    /// An up-to-date grid, or `None` while scanning is cheaper.
    fn grid(&mut self, among: &Among) -> Option<&Grid> {
        if among.count() <= FEW_ENTITIES {
            return None;
        }
        let position = among.tag.map_or(0, |tag| tag as usize + 1);
        if self.by_tag.len() <= position {
            self.by_tag.resize_with(position + 1, TagIndex::default);
        }
        let index = &mut self.by_tag[position];
        let (columns, moves) = (&among.entities.columns, self.moves.count.get());
        let lost_track = |(seen, _)| moves.wrapping_sub(seen) as usize > Moves::RING;
        if index.generation != self.generation || index.seen.is_some_and(lost_track) {
            (index.generation, index.queries, index.seen) = (self.generation, 0, None);
        }
        index.queries = index.queries.saturating_add(1);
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
                index.grid.reset(among.count());
                among.for_each(|slot| index.grid.insert(slot, &columns.rect(slot)));
            }
        }
        index.seen = Some((moves, columns.len()));
        Some(&index.grid)
    }
}

/// The live entities with a tag, or all of them.
struct Among<'a> {
    entities: &'a Entities,
    tag: Option<TagId>,
    groups: Option<&'a [GroupId]>,
}

impl<'a> Among<'a> {
    fn new(entities: &'a Entities, content: &'a Content, tag: Option<TagId>) -> Self {
        let groups =
            tag.map(|tag| content.tags.get_index(tag as usize).map_or(&[][..], |(_, tag)| &tag.bearers));
        Self { entities, tag, groups }
    }

    fn count(&self) -> usize {
        match self.groups {
            Some(groups) => groups.iter().map(|&group| self.entities.count_in(group)).sum(),
            None => self.entities.count(),
        }
    }

    fn includes(&self, slot: Slot) -> bool {
        let columns = &self.entities.columns;
        columns.is_live(slot)
            && self.groups.is_none_or(|groups| groups.contains(&columns.group[slot as usize]))
    }

    fn for_each(&self, visit: impl FnMut(Slot)) {
        match self.groups {
            Some(groups) => self.entities.live_in(groups).for_each(visit),
            None => self.entities.live().for_each(visit),
        }
    }
}

impl World {
    /// What [`Self::all`] or [`Self::in_rect`] last returned.
    pub fn found(&self) -> &[Slot] {
        &self.found
    }

    pub fn count(&self, tag: Option<TagId>) -> usize {
        Among::new(&self.entities, &self.content, tag).count()
    }

    /// In spawn order.
    pub fn all(&mut self, tag: Option<TagId>) -> &[Slot] {
        self.found.clear();
        Among::new(&self.entities, &self.content, tag).for_each(|slot| self.found.push(slot));
        self.found.sort();
        &self.found
    }

    /// Those whose box overlaps `area`, in spawn order.
    pub fn in_rect(&mut self, area: Rect, tag: Option<TagId>) -> &[Slot] {
        let (among, columns) = (Among::new(&self.entities, &self.content, tag), &self.entities.columns);
        self.found.clear();
        let consider = |slot| {
            if columns.rect(slot).overlaps(&area) && columns.is_live(slot) {
                self.found.push(slot);
            }
        };
        match self.index.grid(&among) {
            Some(grid) => grid.visit(&area, consider),
            None => among.for_each(consider),
        }
        self.found.sort_unstable();
        self.found.dedup();
        &self.found
    }

    /// Those whose box comes within `radius` of a point, in spawn order.
    pub fn in_circle(&mut self, [x, y]: [f64; 2], radius: f64, tag: Option<TagId>) -> &[Slot] {
        self.in_rect(Rect::new([x - radius, y - radius], [radius * 2.0; 2]), tag);
        self.found
            .retain(|&slot| self.entities.columns.rect(slot).is_within(radius, &Rect::new([x, y], [0.0; 2])));
        &self.found
    }

    /// Of the visible entities whose box has a point in it, the one that is drawn last.
    pub fn at_point(&mut self, [x, y]: [f64; 2], tag: Option<TagId>) -> Option<Slot> {
        self.in_rect(Rect::new([x, y], [1.0; 2]), tag);
        let columns = &self.entities.columns;
        let depth = |&slot: &Slot| {
            let layer = columns.layer[slot as usize];
            (layer, columns.depth(slot, self.content.settings.layers[layer as usize].sort))
        };
        let is_under =
            |&slot: &Slot| columns.rect(slot).contains([x, y]) && columns.visible[slot as usize] != 0;
        self.found.iter().copied().filter(is_under).max_by_key(depth)
    }

    /// The one whose centre is nearest; of equals, the earliest spawn.
    pub fn nearest(&mut self, [x, y]: [f64; 2], tag: Option<TagId>) -> Option<Slot> {
        let (among, columns) = (Among::new(&self.entities, &self.content, tag), &self.entities.columns);
        let best: Cell<Option<(f64, Slot)>> = Cell::new(None);
        let consider = |slot| {
            let [centre_x, centre_y] = columns.rect(slot).centre();
            let candidate = ((centre_x - x) * (centre_x - x) + (centre_y - y) * (centre_y - y), slot);
            if best.get().is_none_or(|best| candidate < best) && columns.is_live(slot) {
                best.set(Some(candidate));
            }
        };
        if let Some(grid) = self.index.grid(&among) {
            for reach in (3..12).map(|power| f64::from(1 << power)) {
                grid.visit(&Rect::new([x - reach, y - reach], [reach * 2.0; 2]), consider);
                if let Some((_, slot)) = best.get().filter(|&(squared, _)| squared < reach * reach) {
                    return Some(slot);
                }
            }
        }
        among.for_each(consider);
        best.get().map(|(_, slot)| slot)
    }
}
