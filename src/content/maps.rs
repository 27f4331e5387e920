//! A grid of tiles, where its cells are, and the loose pictures that go with it.

use std::ops::Range;
use std::sync::Arc;

use super::shaders::Blend;
use super::tiles::{Cell, Picture};
use crate::geom::{Color, Rect, floor};

pub const MOST_CELLS: usize = 8192 * 8192;

#[derive(Clone, Debug, PartialEq)]
pub struct TileMap {
    pub layer: u32,
    pub grid: [u32; 2],
    pub columns: usize,
    pub rows: usize,
    /// Row by row.
    pub cells: Vec<Cell>,
    /// The top left of the first cell, before any stagger.
    pub origin: [f64; 2],
    /// The first cell's column and row as its editor counts them.
    pub first: [i32; 2],
    /// `None` for a plain grid, the only kind that has solid tiles.
    pub lattice: Option<Lattice>,
    pub look: Arc<MapLook>,
}

/// Cells that are not in plain rows and columns.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lattice {
    /// From a cell to the one in the next column, and in the next row.
    pub steps: [[f64; 2]; 2],
    /// Every other column (axis 0) or row, from the first or the second, is moved along itself by so much.
    pub stagger: Option<(usize, usize, f64)>,
    pub is_hexagonal: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct MapLook {
    pub is_visible: bool,
    /// Whether it is drawn over its layer's entities.
    pub is_in_front: bool,
    pub tint: Color,
    pub blend: Blend,
    /// In place of its layer's: how far it moves with the camera, and where the view's centre is when it has not moved.
    pub parallax: Option<([f64; 2], [f64; 2])>,
    /// Whether columns, and rows, are drawn from the last to the first.
    pub backward: [bool; 2],
    pub decals: Vec<Decal>,
    /// What decals are cut to.
    pub clip: Option<Rect>,
    pub role: MapRole,
}

/// `hotcel render` draws only a level's scenery.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MapRole {
    Scenery,
    Objects,
    Background,
}

/// A picture that is in no cell.
#[derive(Clone, Debug, PartialEq)]
pub struct Decal {
    pub picture: Picture,
    pub at: [f32; 2],
    pub repeats: [bool; 2],
}

impl Default for MapLook {
    fn default() -> Self {
        Self {
            is_visible: true,
            is_in_front: false,
            tint: Color::WHITE,
            blend: Blend::Normal,
            parallax: None,
            backward: [false; 2],
            decals: Vec::new(),
            clip: None,
            role: MapRole::Scenery,
        }
    }
}

impl Lattice {
    /// From the first cell's top left to a cell's, or with fractions, to a point.
    pub fn offset(&self, [column, row]: [f64; 2]) -> [f64; 2] {
        [0, 1].map(|axis| column * self.steps[0][axis] + row * self.steps[1][axis])
    }

    fn column_and_row(&self, [x, y]: [f64; 2]) -> [f64; 2] {
        let [[a, b], [c, d]] = self.steps;
        [x * d - y * c, y * a - x * b].map(|part| part / (a * d - b * c))
    }
}

impl TileMap {
    pub fn new(layer: u32, grid: [u32; 2], [columns, rows]: [usize; 2], cells: Vec<Cell>) -> Self {
        Self {
            layer,
            grid,
            columns,
            rows,
            cells,
            origin: [0.0; 2],
            first: [0; 2],
            lattice: None,
            look: Arc::default(),
        }
    }

    /// Whether its tiles can be solid, or touched.
    pub fn has_boxes(&self) -> bool {
        self.lattice.is_none() && !self.cells.is_empty()
    }

    /// In a plain grid, the columns (axis 0) or rows that a stretch of the level touches.
    #[inline]
    pub fn cells_between(&self, axis: usize, [low, high]: [f64; 2]) -> Range<usize> {
        let (count, size) = ([self.columns, self.rows][axis] as i32, f64::from(self.grid[axis]));
        let within = |cell: f64| (cell as i32).clamp(0, count) as usize;
        within((low - self.origin[axis]) / size)..within((high - self.origin[axis]) / size + 1.0)
    }

    /// Columns and rows that hold every cell that an area touches.
    pub fn cells_around(&self, area: Rect) -> [Range<usize>; 2] {
        let Some(lattice) = &self.lattice else {
            return [0, 1].map(|axis| {
                self.cells_between(axis, [area.start(axis), area.start(axis) + area.length(axis)])
            });
        };
        let [left, top] =
            [0, 1].map(|axis| area.start(axis) - self.origin[axis] - f64::from(self.grid[axis]) * 1.5);
        let [right, bottom] = [area.right() - self.origin[0], area.bottom() - self.origin[1]];
        let corners = [[left, top], [right, top], [left, bottom], [right, bottom]]
            .map(|corner| lattice.column_and_row(corner));
        [(0, self.columns), (1, self.rows)].map(|(axis, count)| {
            let [low, high] = [f64::min, f64::max]
                .map(|pick| corners.iter().map(|corner| corner[axis]).reduce(pick).unwrap_or(0.0));
            (low as usize).min(count)..((high + 1.0) as usize).min(count)
        })
    }

    /// The top left of the box round a cell.
    #[inline]
    pub fn corner(&self, column: usize, row: usize) -> [f64; 2] {
        let cell = [column as f64, row as f64];
        let mut offset =
            self.lattice.map_or([0, 1].map(|axis| cell[axis] * f64::from(self.grid[axis])), |lattice| {
                lattice.offset(cell)
            });
        if let Some((axis, parity, shift)) = self.lattice.and_then(|lattice| lattice.stagger) {
            offset[1 - axis] += if [column, row][axis] % 2 == parity { shift } else { 0.0 };
        }
        [0, 1].map(|axis| self.origin[axis] + offset[axis])
    }

    /// The index of the cell that has a point in it.
    #[inline]
    pub fn cell_at(&self, point: [f64; 2]) -> Option<usize> {
        let grid = self.grid.map(f64::from);
        let Some(lattice) = self.lattice else {
            let [column, row] = [0, 1]
                .map(|axis| usize::try_from(floor((point[axis] - self.origin[axis]) / grid[axis])).ok());
            return Some(
                row.filter(|&row| row < self.rows)? * self.columns
                    + column.filter(|&column| column < self.columns)?,
            );
        };
        let [columns, rows] = self.cells_around(Rect::new(point, [0.0; 2]));
        let near =
            rows.flat_map(|row| columns.clone().map(move |column| (column, row))).map(|(column, row)| {
                let [across, down] = [0, 1]
                    .map(|axis| ((point[axis] - self.corner(column, row)[axis]) / grid[axis] - 0.5).abs());
                let distance =
                    if lattice.is_hexagonal { across * across + down * down } else { across + down };
                (distance, row * self.columns + column)
            });
        near.min_by(|a, b| a.0.total_cmp(&b.0))
            .filter(|(distance, _)| *distance <= if lattice.is_hexagonal { 0.314 } else { 0.5 })
            .map(|(_, index)| index)
    }
}
