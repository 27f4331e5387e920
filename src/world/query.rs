//! Answers scripts' questions about where entities are.

use std::cell::Cell;

use super::World;
use super::columns::Slot;
use super::index::Among;
use crate::content::TagId;
use crate::geom::Rect;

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
        self.found.sort_unstable();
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
        match self.index.grid(&among, 1) {
            Some(grid) => grid.visit(&area, consider),
            None => among.scan(|| area, consider),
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
        if let Some(grid) = self.index.grid(&among, 1) {
            for reach in (3..12).map(|power| f64::from(1 << power)) {
                grid.visit(&Rect::new([x - reach, y - reach], [reach * 2.0; 2]), consider);
                if let Some((_, slot)) = best.get().filter(|&(squared, _)| squared < reach * reach) {
                    return Some(slot);
                }
            }
        }
        let reach = || {
            best.get().map_or(f64::MAX / 4.0, |(squared, _)| squared.sqrt().min(f64::MAX / 8.0) * 1.001 + 1.0)
        };
        among.scan(|| Rect::new([x - reach(), y - reach()], [reach() * 2.0; 2]), consider);
        best.get().map(|(_, slot)| slot)
    }
}
