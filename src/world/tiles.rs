//! Reads and changes the cells of the level's maps.

use super::World;
use crate::content::{Cell, TileMap};
use crate::geom::{Rect, floor};

impl World {
    /// The front tile at a point, in one layer or in any.
    pub fn tile_at(&self, point: [f64; 2], layer: Option<u32>) -> Cell {
        let filled = self.cells_at(point, layer).filter(|&(map, cell)| self.maps[map].cells[cell] != 0);
        let front = filled.max_by_key(|&(map, _)| self.maps[map].layer);
        front.map_or(0, |(map, cell)| self.maps[map].cells[cell])
    }

    /// Replaces the tile that [`Self::tile_at`] finds, or else fills the front map's cell.
    /// Returns whether any map covers the point.
    pub fn set_tile(&mut self, point: [f64; 2], layer: Option<u32>, tile: Cell) -> bool {
        let rank = |&(map, cell): &(usize, usize)| (self.maps[map].cells[cell] != 0, self.maps[map].layer);
        let target = self.cells_at(point, layer).max_by_key(rank);
        target.map(|(map, cell)| self.maps[map].cells[cell] = tile).is_some()
    }

    /// The tiles whose box overlaps `area`, each with that box.
    pub fn tiles_in(&self, area: Rect) -> impl Iterator<Item = (Cell, Rect)> {
        self.maps.iter().flat_map(move |map| {
            let [columns, rows] = [0, 1].map(|axis| {
                map.cells_between(axis, [area.start(axis), area.start(axis) + area.length(axis)])
            });
            let cells = rows.flat_map(move |row| columns.clone().map(move |column| (column, row)));
            cells.filter_map(move |(column, row)| {
                let cell = map.cells[row * map.columns + column];
                Some((cell, self.content.tile(cell)?.area(map, column, row)))
                    .filter(|(_, part)| part.overlaps(&area))
            })
        })
    }

    /// Each map that covers a point, with the index of the cell there.
    fn cells_at(&self, point: [f64; 2], layer: Option<u32>) -> impl Iterator<Item = (usize, usize)> {
        let in_layer =
            self.maps.iter().enumerate().filter(move |(_, map)| layer.is_none_or(|id| id == map.layer));
        in_layer.filter_map(move |(index, map)| Some((index, cell_at(map, point)?)))
    }
}

pub(super) fn cell_at(map: &TileMap, point: [f64; 2]) -> Option<usize> {
    let [column, row] =
        [0, 1].map(|axis| usize::try_from(floor(point[axis] / f64::from(map.grid[axis]))).ok());
    Some(row.filter(|&row| row < map.rows)? * map.columns + column.filter(|&column| column < map.columns)?)
}
