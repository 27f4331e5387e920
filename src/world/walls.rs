//! What stops a body: solid tiles and solid entities, and how far a box can go before it meets one.

use super::World;
use super::columns::{Slot, list_flagged};
use super::index::{Among, Index};
use crate::content::{Barriers, Cell, Tile, TileMap};
use crate::geom::Rect;

/// Overlaps smaller than this are rounding, so a box slides along joints without snagging.
pub const SKIN: f64 = 1e-6;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Obstacle {
    Edge,
    Tile(Cell),
    Entity(Slot),
}

/// What a sweep met first.
#[derive(Clone, Copy)]
pub struct Stop {
    pub obstacle: Obstacle,
    /// Where its near side is, along the sweep's axis.
    pub at: f64,
    /// If that side is a slope's face: how far it rises for each pixel across.
    pub gradient: f64,
}

/// The solid entities.
#[derive(Default)]
pub struct Solids {
    pub slots: Vec<Slot>,
    /// Whether the index has them in a grid.
    is_indexed: bool,
    /// The bodies that one is moving: each with the gap to it, unless it rides.
    pub passengers: Vec<(Slot, Option<f64>)>,
}

impl World {
    /// Brings [`Self::walls`] up to date, for about so many sweeps.
    pub(super) fn survey_walls(&mut self, sweeps: usize) {
        if std::mem::take(&mut self.entities.columns.solids_changed) {
            list_flagged(&self.entities.columns.solid, &mut self.solids.slots);
        }
        self.index_solids(sweeps);
    }

    pub(super) fn index_solids(&mut self, sweeps: usize) {
        let among = Among::solids(&self.entities, &self.solids.slots);
        self.solids.is_indexed = self.index.grid(&among, sweeps).is_some();
    }

    #[inline(always)]
    pub(super) fn walls(&self, ignored: [Slot; 2]) -> Walls<'_> {
        Walls { world: self, ignored }
    }

    #[inline]
    pub(super) fn solids_near(&self, area: &Rect, visit: impl FnMut(Slot)) {
        self.solids.near(area, &self.index, &self.entities.columns.solid, visit);
    }
}

impl Solids {
    /// Visits those that overlap an area, and some others, and some twice.
    #[inline]
    pub fn near(&self, area: &Rect, index: &Index, is_solid: &[u8], mut visit: impl FnMut(Slot)) {
        if self.is_indexed {
            index.grid_of_solids().visit(area, |slot| {
                if is_solid[slot as usize] != 0 {
                    visit(slot);
                }
            });
        } else {
            self.slots.iter().copied().for_each(visit);
        }
    }
}

pub struct Walls<'a> {
    pub world: &'a World,
    /// The entity that is moving, and one that is pushing it.
    ignored: [Slot; 2],
}

impl Walls<'_> {
    /// Moves a box along one axis as far as it can go, at any speed. What it is already inside does not stop it.
    #[inline(always)]
    pub fn sweep(&self, rect: &mut Rect, axis: usize, distance: f64) -> Option<Stop> {
        let mut sweep = Sweep::new(rect, axis, distance);
        for map in self.world.plain_maps() {
            self.sweep_map(map, &mut sweep);
        }
        if !self.world.solids.slots.is_empty() {
            self.sweep_entities(&mut sweep);
        }
        let (start, length) = (rect.start(axis), rect.length(axis));
        *rect.start_mut(axis) = match sweep.stop {
            None => start + distance,
            Some(stop) if distance < 0.0 => stop.at,
            Some(stop) => start_before(stop.at, length),
        };
        sweep.stop
    }

    #[inline(always)]
    fn sweep_map(&self, map: &TileMap, sweep: &mut Sweep) {
        let ([near, far], earlier_room) = (sweep.ends(), sweep.room);
        let lines = map.cells_between(sweep.axis, if near < far { [near, far] } else { [far, near] });
        let sides = map.cells_between(1 - sweep.axis, sweep.sides);
        for step in 0..lines.len() * usize::from(!sides.is_empty()) {
            let line = if sweep.direction > 0.0 { lines.start + step } else { lines.end - 1 - step };
            for side in sides.clone() {
                let [column, row] = if sweep.axis == 0 { [line, side] } else { [side, line] };
                let cell = map.cells[row * map.columns + column];
                if self.world.content.barriers.at(cell) != Barriers::OPEN {
                    let tile = &self.world.content.tiles[usize::from(cell) - 1];
                    for shape in &tile.shapes {
                        sweep.meet_tile(tile, cell, shape.area(map, column, row), shape.slope);
                    }
                }
            }
            // Nothing in a later line of cells can be nearer.
            if sweep.room != earlier_room {
                break;
            }
        }
    }

    fn sweep_entities(&self, sweep: &mut Sweep) {
        self.world.solids_near(&sweep.area(), |slot| {
            if !self.ignored.contains(&slot) && (!self.world.group_of(slot).one_way || sweep.is_downward()) {
                sweep.meet(Obstacle::Entity(slot), &self.world.entities.columns.rect(slot), 0.0);
            }
        });
    }
}

/// Where something of this length starts if it ends at a wall, and by no rounding in it.
#[inline(always)]
pub fn start_before(wall: f64, length: f64) -> f64 {
    if wall - length + length > wall { (wall - length).next_down() } else { wall - length }
}

struct Sweep {
    axis: usize,
    /// 1 or -1.
    direction: f64,
    /// The box's leading side,
    front: f64,
    /// and its extent across the way that it goes, less the skin.
    sides: [f64; 2],
    /// How far it can go, by what has been met so far.
    room: f64,
    stop: Option<Stop>,
}

impl Sweep {
    #[inline(always)]
    fn new(rect: &Rect, axis: usize, distance: f64) -> Self {
        let (start, breadth) = (rect.start(1 - axis), rect.length(1 - axis));
        let skin = if breadth < SKIN * 2.0 { breadth / 2.0 } else { SKIN };
        // Which way a body goes is anyone's guess, so no branch depends on it.
        let direction = 1f64.copysign(distance + 0.0);
        let front = rect.start(axis) + rect.length(axis) * ((direction + 1.0) / 2.0);
        Self {
            axis,
            direction,
            front,
            sides: [start + skin, start + breadth - skin],
            room: distance.abs(),
            stop: None,
        }
    }

    /// Where its leading side sets out from, less the skin, and where it would end.
    #[inline(always)]
    fn ends(&self) -> [f64; 2] {
        [self.front - SKIN * self.direction, self.front + self.room * self.direction]
    }

    fn is_downward(&self) -> bool {
        self.axis == 1 && self.direction > 0.0
    }

    fn area(&self) -> Rect {
        let along = (self.front.min(self.front + self.room * self.direction) - SKIN, self.room + SKIN * 2.0);
        let across = (self.sides[0], self.sides[1] - self.sides[0]);
        let (x, y) = if self.axis == 0 { (along, across) } else { (across, along) };
        Rect::new([x.0, y.0], [x.1, y.1])
    }

    #[inline(always)]
    fn meet(&mut self, obstacle: Obstacle, area: &Rect, gradient: f64) {
        let (axis, cross) = (self.axis, 1 - self.axis);
        let at = if self.direction > 0.0 { area.start(axis) } else { area.start(axis) + area.length(axis) };
        let is_in_line =
            area.start(cross) <= self.sides[1] && self.sides[0] < area.start(cross) + area.length(cross);
        let gap = (at - self.front) * self.direction;
        // Of two that are as near, a slope is what leads on, and otherwise the earlier spawn counts.
        let wins_a_tie = |other: Stop| {
            gradient > 0.0
                || matches!((obstacle, other.obstacle), (Obstacle::Entity(new), Obstacle::Entity(old)) if new < old)
        };
        let is_nearer = gap < self.room || gap == self.room && self.stop.is_some_and(wins_a_tie);
        if is_in_line && gap >= -SKIN * 4.0 && is_nearer {
            (self.room, self.stop) = (gap, Some(Stop { obstacle, at, gradient }));
        }
    }

    #[inline(always)]
    fn meet_tile(&mut self, tile: &Tile, cell: Cell, area: Rect, slope: Option<[f64; 2]>) {
        match slope {
            _ if tile.one_way && !self.is_downward() => {}
            None => self.meet(Obstacle::Tile(cell), &area, 0.0),
            Some(heights) => self.meet_slope(Obstacle::Tile(cell), area, heights.map(|share| share * area.h)),
        }
    }

    /// To a box on one course, a slope is the box around the part of it that lies on that course.
    fn meet_slope(&mut self, obstacle: Obstacle, mut area: Rect, [left, right]: [f64; 2]) {
        let (rise, bottom) = ((right - left) / area.w, area.bottom());
        let height_at = |x: f64| left + rise * (x - area.x).clamp(0.0, area.w);
        if self.axis == 1 {
            let height = height_at(self.sides[0] - SKIN).max(height_at(self.sides[1] + SKIN));
            (area.y, area.h) = (bottom - height, height);
            return self.meet(obstacle, &area, if self.is_downward() { rise.abs() } else { 0.0 });
        }
        let feet = bottom - (self.sides[1] + SKIN);
        let (near, far) = if self.direction > 0.0 { (left, right) } else { (right, left) };
        if near > feet + SKIN {
            (area.y, area.h) = (bottom - near, near);
            self.meet(obstacle, &area, 0.0);
        } else if far > feet + SKIN {
            let clear = ((feet - near) / rise.abs()).max(0.0);
            // A box that is on the face is a hair past where it begins.
            let face = if self.direction > 0.0 { area.x + clear } else { area.right() - clear };
            let is_on_face =
                (self.front - face) * self.direction > 0.0 && height_at(self.front) <= feet + SKIN * 4.0;
            let face = Rect::new([if is_on_face { self.front } else { face }, bottom - far], [0.0, far]);
            self.meet(obstacle, &face, rise.abs());
        }
    }
}
