//! The broad phase: finds the entities that may overlap a box.
//!
//! There are grids of cells 16, 64, 256... pixels wide. An entity is filed in the finest one whose
//! cells are at least its size, so it is in at most four cells whatever its size. Cells share
//! one hash table, so the world has no bounds.

use std::ops::ControlFlow;

use super::columns::Slot;
use crate::geom::{Rect, floor};

const FINEST_CELL: f64 = 16.0;
const SCALES: usize = 12;
const END: u32 = u32::MAX;

#[derive(Default)]
pub struct Grid {
    /// The first entry of each bucket.
    buckets: Vec<u32>,
    entries: Vec<Entry>,
    scales: [Scale; SCALES],
    /// A bit for each scale that has members.
    used: u32,
    margin: f64,
}

#[derive(Default)]
struct Scale {
    members: Vec<Slot>,
    /// Left, top, right and bottom of them all.
    bounds: [f64; 4],
}

struct Entry {
    cell: Cell,
    slot: Slot,
    next: u32,
    /// Whether this is the entity's first column, and its first row.
    first: [bool; 2],
}

#[derive(Clone, Copy, PartialEq)]
struct Cell {
    column: i32,
    row: i32,
    scale: u8,
}

impl Grid {
    /// Empties it, and sizes it for about `count` entities. Each is filed a `margin` further left and up as well,
    /// so that a look-up of that size takes one cell. That pays where look-ups far outnumber entities.
    pub fn reset(&mut self, count: usize, margin: f64) {
        self.margin = margin.min(FINEST_CELL);
        self.buckets.clear();
        self.buckets.resize((count * 4).next_power_of_two(), END);
        self.entries.clear();
        self.scales.iter_mut().for_each(|scale| scale.members.clear());
        self.used = 0;
    }

    /// Whether so much has been added that look-ups have slowed.
    pub fn is_crowded(&self) -> bool {
        self.entries.len() > self.buckets.len() * 3
    }

    pub fn insert(&mut self, slot: Slot, rect: &Rect) {
        let scale =
            (0..SCALES - 1).find(|&scale| rect.w.max(rect.h) <= cell_size(scale)).unwrap_or(SCALES - 1);
        let Scale { members, bounds } = &mut self.scales[scale];
        let own = [rect.x, rect.y, rect.right(), rect.bottom()];
        *bounds = match members.is_empty() {
            true => own,
            false => {
                [bounds[0].min(own[0]), bounds[1].min(own[1]), bounds[2].max(own[2]), bounds[3].max(own[3])]
            }
        };
        members.push(slot);
        self.used |= 1 << scale;
        // The last scale takes what is too large for any cell, and is only ever scanned.
        if scale == SCALES - 1 {
            return;
        }
        let [left, top, right, bottom] =
            cells_under([own[0] - self.margin, own[1] - self.margin, own[2], own[3]], scale);
        for row in top..bottom + 1 {
            for column in left..right + 1 {
                let cell = Cell { column, row, scale: scale as u8 };
                let bucket = self.bucket(cell);
                let next = std::mem::replace(&mut self.buckets[bucket], self.entries.len() as u32);
                self.entries.push(Entry { cell, slot, next, first: [column == left, row == top] });
            }
        }
    }

    /// Visits each entity that overlaps `area`, and some that are near, once for each insertion.
    #[inline(always)]
    pub fn visit(&self, area: &Rect, mut visit: impl FnMut(Slot)) {
        let _ = self.visit_until(area, |slot| {
            visit(slot);
            ControlFlow::Continue(())
        });
    }

    #[inline(always)]
    pub fn visit_until(
        &self,
        area: &Rect,
        mut visit: impl FnMut(Slot) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let mut unvisited = self.used;
        while unvisited != 0 {
            let scale = unvisited.trailing_zeros() as usize;
            unvisited &= unvisited - 1;
            let [left, top, right, bottom] = self.scales[scale].bounds;
            if (area.x <= right) & (area.y <= bottom) & (area.right() >= left) & (area.bottom() >= top) {
                self.visit_scale(area, scale, &mut visit)?;
            }
        }
        ControlFlow::Continue(())
    }

    #[inline(always)]
    fn visit_scale(
        &self,
        area: &Rect,
        scale: usize,
        visit: &mut impl FnMut(Slot) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let members = &self.scales[scale].members;
        let [across, down] =
            [area.w, area.h].map(|length| if length > self.margin { length - self.margin } else { 0.0 });
        let [left, top, right, bottom] = cells_under([area.x, area.y, area.x + across, area.y + down], scale);
        let cell_count = (i64::from(right) - i64::from(left) + 1) * (i64::from(bottom) - i64::from(top) + 1);
        if scale == SCALES - 1 || cell_count > members.len() as i64 {
            return members.iter().copied().try_for_each(visit);
        }
        for row in top..bottom + 1 {
            for column in left..right + 1 {
                let cell = Cell { column, row, scale: scale as u8 };
                let mut next = self.buckets[self.bucket(cell)];
                while let Some(entry) = self.entries.get(next as usize) {
                    // Of the cells that the two share, only the top left one counts.
                    if entry.cell == cell
                        && (entry.first[0] || column == left)
                        && (entry.first[1] || row == top)
                    {
                        visit(entry.slot)?;
                    }
                    next = entry.next;
                }
            }
        }
        ControlFlow::Continue(())
    }

    fn bucket(&self, cell: Cell) -> usize {
        // Neighbours in a row stay neighbours in memory.
        let row = (cell.row as u32).wrapping_add(u32::from(cell.scale) << 20).wrapping_mul(0x9E37_79B1);
        (cell.column as u32).wrapping_add(row >> 8) as usize & (self.buckets.len() - 1)
    }
}

const fn cell_size(scale: usize) -> f64 {
    FINEST_CELL * (1u32 << (2 * scale)) as f64
}

/// From left, top, right and bottom in pixels to the same in cells.
#[inline(always)]
fn cells_under([left, top, right, bottom]: [f64; 4], scale: usize) -> [i32; 4] {
    const CELLS_A_PIXEL: [f64; SCALES] = {
        let (mut all, mut scale) = ([0.0; SCALES], 0);
        while scale < SCALES {
            (all[scale], scale) = (1.0 / cell_size(scale), scale + 1);
        }
        all
    };
    let cell = |edge: f64| floor(edge * CELLS_A_PIXEL[scale]).clamp(-1 << 30, 1 << 30) as i32;
    [cell(left), cell(top), cell(right), cell(bottom)]
}
