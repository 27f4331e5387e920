//! What fills the cells of maps.

use super::animation::Sprite;
use super::levels::TileMap;
use super::names::{Declared, Named, look_up, read_each};
use super::toml::{At, table};
use super::values::NotNegative;
use crate::diagnostic::Faults;
use crate::geom::Rect;

table! {
    /// What fills a cell of a map.
    pub struct TileTable {
        /// What it shows, from the cell's top left.
        sprite: At<String>,
        /// Whether it stops bodies. Default: false, unless it is `one_way` or has a `slope`.
        solid: bool,
        /// It only stops what comes down on it.
        one_way: bool,
        /// A floor whose height, as a share of its box's, runs from the first number at the left to the second at the right.
        slope: [NotNegative; 2],
        /// The part of the cell that it takes: x, y, width and height. Default: all of it.
        r#box: [NotNegative; 4],
        /// What `touches_tile` knows it by, besides its name.
        tags: Vec<String>,
    }
}

/// A tile's position among the tiles, plus 1; 0 is an empty cell.
pub type Cell = u16;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tile {
    pub sprite: Option<u32>,
    pub solid: bool,
    pub one_way: bool,
    /// Its height at the left and at the right, as shares of its box's.
    pub slope: Option<[f64; 2]>,
    /// Within the cell.
    pub part: Option<Rect>,
    pub tags: Vec<String>,
}

impl Tile {
    /// Its box in the level, which never leaves its cell.
    #[inline]
    pub fn area(&self, map: &TileMap, column: usize, row: usize) -> Rect {
        let [w, h] = map.grid.map(f64::from);
        let cell = Rect { x: column as f64 * w, y: row as f64 * h, w, h };
        self.part.map_or(cell, |part| {
            let [x, y] = [part.x.min(w), part.y.min(h)];
            Rect { x: cell.x + x, y: cell.y + y, w: part.w.min(w - x), h: part.h.min(h - y) }
        })
    }

    /// How far it rises for each pixel across, on a map.
    pub fn gradient(&self, map: &TileMap) -> f64 {
        let area = self.area(map, 0, 0);
        self.slope
            .filter(|_| area.w > 0.0)
            .map_or(0.0, |[left, right]| (right - left).abs() * area.h / area.w)
    }
}

pub fn load(declared: &Declared<TileTable>, sprites: &Named<Sprite>, faults: &mut Faults) -> Named<Tile> {
    if let Some((_, one_too_many)) = declared.get_index(Cell::MAX.into()) {
        faults.push(one_too_many.place.error(format!("a game has at most {} tiles", Cell::MAX)));
    }
    read_each(declared, |table| read(table, sprites, faults))
}

fn read(table: &TileTable, sprites: &Named<Sprite>, faults: &mut Faults) -> Tile {
    let (one_way, slope) =
        (table.one_way.unwrap_or(false), table.slope.map(|heights| heights.map(|height| height.0)));
    if slope.is_some_and(|heights| heights.iter().any(|&height| height > 1.0)) {
        faults.push(table.header.place.error("a `slope`'s heights are shares of the tile's, from 0 to 1"));
    }
    Tile {
        sprite: table.sprite.as_ref().and_then(|name| faults.note(look_up(sprites, "sprite", name))),
        solid: table.solid.unwrap_or(one_way || slope.is_some()),
        one_way,
        slope,
        part: table.r#box.map(|[x, y, w, h]| Rect { x: x.0, y: y.0, w: w.0, h: h.0 }),
        tags: table.tags.clone().unwrap_or_default(),
    }
}
