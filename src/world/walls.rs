//! What stops a body: solid tiles and solid entities, and how far a box can go before it meets one.

use super::columns::{Columns, Slot};
use super::grid::Grid;
use crate::content::{Cell, Content, Tile, TileMap};
use crate::geom::Rect;

/// Overlaps smaller than this are rounding, so a box slides along joints without snagging.
pub const SKIN: f64 = 1e-6;
/// With more solid entities than this, a grid is cheaper than a scan.
const FEW_SOLIDS: usize = 16;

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
    grid: Grid,
    has_grid: bool,
}

impl Solids {
    /// A grid is worth building only for `many_sweeps`.
    pub fn gather(&mut self, columns: &Columns, many_sweeps: bool) {
        self.slots.clear();
        self.slots.extend(flagged(&columns.solid));
        self.has_grid = many_sweeps && self.slots.len() > FEW_SOLIDS;
        if self.has_grid {
            self.grid.reset(self.slots.len());
            self.slots.iter().for_each(|&slot| self.grid.insert(slot, &columns.rect(slot)));
        }
    }

    pub fn moved(&mut self, slot: Slot, columns: &Columns) {
        if self.has_grid {
            self.grid.insert(slot, &columns.rect(slot));
        }
    }
}

/// The slots whose flag is set. Most chunks have none, which one vectorised test tells.
pub fn flagged(column: &[u8]) -> impl Iterator<Item = Slot> {
    let chunks = (0..)
        .step_by(64)
        .zip(column.chunks(64))
        .filter(|(_, chunk)| chunk.iter().fold(0, |any, flag| any | flag) != 0);
    chunks
        .flat_map(|(first, chunk)| (first..).zip(chunk).filter(|&(_, &flag)| flag != 0).map(|(slot, _)| slot))
}

pub struct Walls<'a> {
    pub content: &'a Content,
    pub maps: &'a [TileMap],
    pub columns: &'a Columns,
    pub solids: &'a Solids,
    /// The entity that is moving, and one that is pushing it.
    pub ignored: [Slot; 2],
}

impl Walls<'_> {
    /// Moves a box along one axis as far as it can go, at any speed. What it is already inside does not stop it.
    #[inline(always)]
    pub fn sweep(&self, rect: &mut Rect, axis: usize, distance: f64) -> Option<Stop> {
        let mut sweep = Sweep::new(rect, axis, distance);
        for map in self.maps.iter().filter(|map| map.lattice.is_none()) {
            self.sweep_map(map, &mut sweep);
        }
        if !self.solids.slots.is_empty() {
            self.sweep_entities(&mut sweep);
        }
        let (start, length) = (rect.start(axis), rect.length(axis));
        *rect.start_mut(axis) = match sweep.stop {
            None => start + distance,
            Some(stop) if distance < 0.0 => stop.at,
            Some(stop) if stop.at - length + length > stop.at => (stop.at - length).next_down(),
            Some(stop) => stop.at - length,
        };
        sweep.stop
    }

    #[inline(always)]
    fn sweep_map(&self, map: &TileMap, sweep: &mut Sweep) {
        let (axis, cross) = (sweep.axis, 1 - sweep.axis);
        let along = [sweep.front - SKIN * sweep.direction, sweep.front + sweep.room * sweep.direction];
        let lines = map.cells_between(axis, if along[0] < along[1] { along } else { [along[1], along[0]] });
        let sides = map.cells_between(cross, sweep.sides);
        let place = |line: usize, side: usize| if axis == 0 { [line, side] } else { [side, line] };
        if lines.is_empty() || sides.is_empty() {
            return;
        }
        // Most steps are short and meet nothing. Four corners tell, without a branch to mispredict.
        let is_solid = |[column, row]: [usize; 2]| {
            self.content.solid_cells[usize::from(map.cells[row * map.columns + column])]
        };
        let is_solid_across =
            |line| is_solid(place(line, sides.start)) | is_solid(place(line, sides.end - 1));
        if !((lines.len() > 2)
            | (sides.len() > 2)
            | is_solid_across(lines.start)
            | is_solid_across(lines.end - 1))
        {
            return;
        }
        let earlier_room = sweep.room;
        for step in 0..lines.len() {
            let line = if sweep.direction > 0.0 { lines.start + step } else { lines.end - 1 - step };
            for [column, row] in sides.clone().map(|side| place(line, side)).filter(|&place| is_solid(place))
            {
                let cell = map.cells[row * map.columns + column];
                let tile = &self.content.tiles[usize::from(cell) - 1];
                for shape in &tile.shapes {
                    sweep.meet_tile(tile, cell, shape.area(map, column, row), shape.slope);
                }
            }
            // Nothing in a later line of cells can be nearer.
            if sweep.room != earlier_room {
                return;
            }
        }
    }

    fn sweep_entities(&self, sweep: &mut Sweep) {
        let swept = sweep.area();
        let meet = |slot: Slot| {
            let one_way = self.content.groups[self.columns.group[slot as usize] as usize].one_way;
            if !self.ignored.contains(&slot) && (!one_way || sweep.is_downward()) {
                sweep.meet(Obstacle::Entity(slot), &self.columns.rect(slot), 0.0);
            }
        };
        if self.solids.has_grid {
            self.solids.grid.visit(&swept, meet)
        } else {
            self.solids.slots.iter().copied().for_each(meet)
        }
    }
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
        let skin = SKIN.min(breadth / 2.0);
        let (direction, front) = if distance < 0.0 {
            (-1.0, rect.start(axis))
        } else {
            (1.0, rect.start(axis) + rect.length(axis))
        };
        Self {
            axis,
            direction,
            front,
            sides: [start + skin, start + breadth - skin],
            room: distance.abs(),
            stop: None,
        }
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
        let gap = (at - self.front) * self.direction;
        let is_in_line =
            area.start(cross) <= self.sides[1] && self.sides[0] < area.start(cross) + area.length(cross);
        // Where a slope and a block are as near, the slope is what leads on.
        let is_nearer = gap < self.room || gap == self.room && gradient > 0.0 && self.stop.is_some();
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
