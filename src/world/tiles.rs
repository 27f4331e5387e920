//! Reads and changes the cells of the level's maps.

use super::World;
use crate::content::{Cell, Shape, Tile, TileMap};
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
        let replaced = target.map(|(map, cell)| std::mem::replace(&mut self.maps[map].cells[cell], tile));
        if replaced.is_some_and(|old| self.content.barriers.at(old) != self.content.barriers.at(tile)) {
            self.clearings.clear();
        }
        replaced.is_some()
    }

    /// Shows each tile's shapes that overlap `area`, each with its box, until one is taken.
    #[inline]
    pub fn find_tile(&self, area: Rect, mut takes: impl FnMut(&Tile, &Shape, Rect) -> bool) -> Option<Cell> {
        for map in self.plain_maps() {
            let [columns, rows] = map.cells_around(area);
            for row in rows {
                for column in columns.clone() {
                    let cell = map.cells[row * map.columns + column];
                    let Some(tile) = self.content.tile(cell) else { continue };
                    let mut parts = tile.shapes.iter().map(|shape| (shape, shape.area(map, column, row)));
                    if parts.any(|(shape, part)| part.overlaps(&area) && takes(tile, shape, part)) {
                        return Some(cell);
                    }
                }
            }
        }
        None
    }

    /// Those whose tiles have boxes.
    pub(super) fn plain_maps(&self) -> impl Iterator<Item = &TileMap> {
        self.maps.iter().filter(|map| map.has_boxes())
    }

    /// Each map that covers a point, with the index of the cell there.
    fn cells_at(&self, point: [f64; 2], layer: Option<u32>) -> impl Iterator<Item = (usize, usize)> {
        let in_layer =
            self.maps.iter().enumerate().filter(move |(_, map)| layer.is_none_or(|id| id == map.layer));
        in_layer.filter_map(move |(index, map)| Some((index, map.cell_at(point)?)))
    }
}
