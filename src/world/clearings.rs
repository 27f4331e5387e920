//! Each body remembers an open part of the maps around it, and the floor beneath that.
//!
//! Nearly every step stays in it, and takes a few comparisons. The sweeps in `bodies.rs` take every other step, and
//! would end these in the same place. A clearing is a fact about the maps alone, so it holds until a tile changes.

use std::ops::Range;

use super::World;
use super::bodies::{FOOTING, IN_AIR, ON_FLAT, ON_SLOPE, rebound};
use super::columns::{Columns, Slot};
use super::events::{Event, Wall};
use super::walls::{Obstacle, SKIN, start_before};
use crate::content::{Barriers, TileMap};
use crate::geom::{Rect, floor};

/// How many columns, and rows, a clearing reaches beyond its body.
const REACH: [usize; 2] = [12, 4];
/// A body that covers more cells is left to the sweeps.
const MOST_CELLS: usize = 64;

/// The default holds nothing.
#[derive(Clone, Copy, Default)]
pub struct Clearing {
    /// Left, top, right and bottom. No solid tile is in it.
    open: [f64; 4],
    /// From left to right, where whole blocks lie under it. There is nothing else under it.
    floor: [f64; 2],
    /// The floor's map, and its first cell there.
    map: u32,
    first_cell: u32,
    cells_a_pixel: f64,
}

const NO_FLOOR: [f64; 2] = [f64::INFINITY, f64::NEG_INFINITY];
const EVERYWHERE: Clearing = Clearing {
    open: [f64::MIN, f64::MIN, f64::MAX, f64::MAX],
    floor: NO_FLOOR,
    map: 0,
    first_cell: 0,
    cells_a_pixel: 0.0,
};

impl Clearing {
    fn in_map(map: &TileMap, barriers: &Barriers, rect: &Rect, is_rising: bool) -> Option<Self> {
        let sides = [rect.x + SKIN, rect.y + SKIN, rect.right() - SKIN, rect.bottom() - SKIN];
        let cell_of =
            |side: usize| floor((sides[side] - map.origin[side % 2]) / f64::from(map.grid[side % 2]));
        let (mut columns, mut rows) = (cell_of(0)..cell_of(2) + 1, cell_of(1)..cell_of(3) + 1);
        let barrier = |column: i64, row: i64| {
            let is_inside = (column as usize) < map.columns && (row as usize) < map.rows;
            if is_inside {
                barriers.at(map.cells[row as usize * map.columns + column as usize])
            } else {
                Barriers::OPEN
            }
        };
        let is_open = |columns: Range<i64>, rows: Range<i64>| {
            rows.into_iter().all(|row| columns.clone().all(|column| barrier(column, row) == Barriers::OPEN))
        };
        let count = (columns.end - columns.start).saturating_mul(rows.end - rows.start);
        if columns.is_empty()
            || !(1..=MOST_CELLS as i64).contains(&count)
            || !is_open(columns.clone(), rows.clone())
        {
            return None;
        }
        grow(&mut rows, [is_rising, true], REACH[1], |row| is_open(columns.clone(), row..row + 1));

        let under = |column: i64| barrier(column, rows.end);
        let first_block = columns.clone().find(|&column| under(column) == Barriers::BLOCK);
        let mut blocks = first_block.map_or(0..0, |column| column..column + 1);
        let reach = (columns.end - columns.start) as usize + REACH[0];
        grow(&mut blocks, [first_block.is_some(); 2], reach, |column| under(column) == Barriers::BLOCK);
        let is_known = |column: i64| under(column) == Barriers::OPEN || blocks.contains(&column);
        let has_floor = first_block.is_some() && columns.clone().all(is_known);
        grow(&mut columns, [true; 2], REACH[0], |column| {
            is_open(column..column + 1, rows.clone()) && (!has_floor || is_known(column))
        });

        let edge = |axis: usize, line: i64| map.origin[axis] + line as f64 * f64::from(map.grid[axis]);
        Some(Self {
            open: [edge(0, columns.start), edge(1, rows.start), edge(0, columns.end), edge(1, rows.end)],
            floor: if has_floor { [edge(0, blocks.start), edge(0, blocks.end)] } else { NO_FLOOR },
            map: 0,
            first_cell: if has_floor {
                (rows.end as usize * map.columns + blocks.start as usize) as u32
            } else {
                0
            },
            cells_a_pixel: f64::from(map.grid[0]).recip(),
        })
    }

    /// What two have in common, with the higher floor.
    fn and(self, other: Self) -> Self {
        let [[left, top, right, bottom], theirs] = [self.open, other.open];
        let higher = if bottom < theirs[3] { self } else { other };
        Self {
            open: [left.max(theirs[0]), top.max(theirs[1]), right.min(theirs[2]), bottom.min(theirs[3])],
            floor: if bottom == theirs[3] { NO_FLOOR } else { higher.floor },
            ..higher
        }
    }
}

/// Adds up to so many lines at a range's start, or its end, for as long as they fit.
fn grow(range: &mut Range<i64>, [at_start, at_end]: [bool; 2], most: usize, fits: impl Fn(i64) -> bool) {
    let limits = range.start - most as i64..range.end + most as i64;
    while at_start && range.start > limits.start && fits(range.start - 1) {
        range.start -= 1;
    }
    while at_end && range.end < limits.end && fits(range.end) {
        range.end += 1;
    }
}

impl World {
    /// Finds the clearing that a body is in, if there is one.
    pub(super) fn find_clearing(&mut self, body: Slot) {
        let (rect, is_rising) =
            (self.entities.columns.rect(body), self.entities.columns.vy[body as usize] < 0.0);
        let mut maps = (0..).zip(&self.maps).filter(|(_, map)| map.has_boxes());
        let found = maps.try_fold(EVERYWHERE, |so_far, (index, map)| {
            Some(so_far.and(Clearing {
                map: index,
                ..Clearing::in_map(map, &self.content.barriers, &rect, is_rising)?
            }))
        });
        self.clearings[body as usize] = found.unwrap_or_default();
    }

    /// Moves these bodies, up to the first whose step is not within its clearing. Returns that one and the rest.
    #[inline(never)]
    pub(super) fn move_in_clearings<'a>(&mut self, bodies: &'a [Slot]) -> &'a [Slot] {
        let (content, dts) = (&*self.content, [self.dt() * self.time.pace(), self.dt()]);
        // With one length, the loop has one bound to check.
        let (clearings, count) = (&self.clearings[..], self.entities.columns.len());
        let Columns { x, y, w, h, vx, vy, gravity, ground, solid, group, .. } = &mut self.entities.columns;
        let (x, y, vy, ground) = (&mut x[..count], &mut y[..count], &mut vy[..count], &mut ground[..count]);
        let (w, h, vx, gravity, group) =
            (&w[..count], &h[..count], &vx[..count], &gravity[..count], &group[..count]);
        let (has_solids, has_slopes) = (!self.solids.slots.is_empty(), content.steepest_slope > 0.0);

        for (done, &body) in bodies.iter().enumerate() {
            let slot = body as usize;
            let (clearing, declared) = (&clearings[slot], &content.groups[group[slot] as usize]);
            let (rect, dt) = (Rect { x: x[slot], y: y[slot], w: w[slot], h: h[slot] }, dts[declared.clock()]);
            let (across, down) = (vx[slot] * dt, vy[slot] * dt);
            let reach = if down == 0.0 { FOOTING } else { down };
            let ([left, top, right, bottom], [floor_left, floor_right]) = (clearing.open, clearing.floor);
            let fits = |room: f64, step: f64| room >= if step > 0.0 { step } else { 0.0 };
            let (room_below, sole) = (bottom - rect.bottom(), rect.x + across + SKIN);
            let lands = room_below < reach;
            let fits_across = fits(rect.x - left, -across) && fits(right - rect.right(), across);
            if !(fits_across && fits(rect.y - top, -down) && room_below >= 0.0 && dt > 0.0)
                || lands && !(sole + SKIN < floor_right && rect.right() + across - SKIN >= floor_left)
                // One that leaves a floor may be stepping down onto a slope.
                || has_slopes && (ground[slot] == ON_SLOPE || !lands && ground[slot] != IN_AIR)
            {
                return &bodies[done..];
            }
            if has_solids {
                let margin = across.abs() * content.steepest_slope.max(1.0) + reach.abs() + FOOTING;
                let near = Rect::new(
                    [rect.x - margin, rect.y - margin],
                    [rect.w + margin * 2.0, rect.h + margin * 2.0],
                );
                let mut meets_one = solid[slot] != 0;
                self.solids.near(&near, &self.index, solid, |other| {
                    let other = other as usize;
                    meets_one |= near.overlaps(&Rect { x: x[other], y: y[other], w: w[other], h: h[other] });
                });
                if meets_one {
                    return &bodies[done..];
                }
            }
            (x[slot], ground[slot]) = (rect.x + across, if lands { ON_FLAT } else { IN_AIR });
            if lands && down > 0.0 {
                let column = ((sole - floor_left) * clearing.cells_a_pixel) as u8;
                let tile = self.maps[clearing.map as usize].cells
                    [clearing.first_cell as usize + usize::from(column)];
                (y[slot], vy[slot]) =
                    (start_before(bottom, rect.h), rebound(vy[slot], declared.bounce, gravity[slot] * dt));
                self.events.push(Event::wall(body, Wall::Below, Obstacle::Tile(tile)));
            } else {
                y[slot] = rect.y + down;
            }
        }
        &[]
    }
}
