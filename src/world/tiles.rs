//! Reads and changes the cells of the level's maps.

use super::World;
use crate::content::{Cell, TileMap};
use crate::geom::Rect;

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
        self.plain_maps().flat_map(move |map| {
            let [columns, rows] = map.cells_around(area);
            let cells = rows.flat_map(move |row| columns.clone().map(move |column| (column, row)));
            cells.flat_map(move |(column, row)| {
                let cell = map.cells[row * map.columns + column];
                let shapes = self.content.tile(cell).into_iter().flat_map(|tile| &tile.shapes);
                shapes
                    .map(move |shape| (cell, shape.area(map, column, row)))
                    .filter(move |(_, part)| part.overlaps(&area))
            })
        })
    }

    /// Those whose tiles have boxes.
    pub(super) fn plain_maps(&self) -> impl Iterator<Item = &TileMap> {
        self.maps.iter().filter(|map| map.lattice.is_none() && !map.cells.is_empty())
    }

    /// Each map that covers a point, with the index of the cell there.
    fn cells_at(&self, point: [f64; 2], layer: Option<u32>) -> impl Iterator<Item = (usize, usize)> {
        let in_layer =
            self.maps.iter().enumerate().filter(move |(_, map)| layer.is_none_or(|id| id == map.layer));
        in_layer.filter_map(move |(index, map)| Some((index, map.cell_at(point)?)))
    }
}
