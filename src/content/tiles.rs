//! What fills the cells of maps.

use std::sync::Arc;

use super::animation::{Reel, Sprite};
use super::maps::TileMap;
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

#[derive(Clone, Debug, PartialEq)]
pub struct Tile {
    /// What scripts know it by. A tile that is turned has the same as the upright one.
    pub name: String,
    pub picture: Option<Picture>,
    pub solid: bool,
    pub one_way: bool,
    /// Never empty.
    pub shapes: Vec<Shape>,
    pub tags: Vec<String>,
}

/// A sprite as a map shows it.
#[derive(Clone, Debug, PartialEq)]
pub struct Picture {
    pub sprite: Arc<Sprite>,
    /// Where its anchor is, from the cell's top left.
    pub pivot: [f32; 2],
    /// Negative where it is flipped.
    pub scale: [f32; 2],
    pub angle: f32,
    pub opacity: f32,
}

/// A part of a cell that a tile takes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shape {
    /// It is cut to the cell.
    pub part: Rect,
    /// Its height at the left and at the right, as shares of its part's.
    pub slope: Option<[f64; 2]>,
}

const WHOLE: Rect = Rect { x: 0.0, y: 0.0, w: f64::MAX, h: f64::MAX };

impl Default for Tile {
    fn default() -> Self {
        Self {
            name: String::new(),
            picture: None,
            solid: false,
            one_way: false,
            shapes: vec![Shape { part: WHOLE, slope: None }],
            tags: Vec::new(),
        }
    }
}

/// How each [`Cell`] stops bodies. Every number has an entry, so that a look-up needs no check.
#[derive(Clone, Debug, PartialEq)]
pub struct Barriers(Box<[u8; 1 << Cell::BITS]>);

impl Barriers {
    pub const OPEN: u8 = 0;
    /// It fills its cell, and is solid from every side.
    pub const BLOCK: u8 = 1;
    pub const SHAPED: u8 = 2;

    pub fn of(tiles: &Named<Tile>) -> Self {
        let mut barriers = Box::new([Self::OPEN; 1 << Cell::BITS]);
        for (barrier, tile) in barriers[1..].iter_mut().zip(tiles.values()).filter(|(_, tile)| tile.solid) {
            let is_block = !tile.one_way && tile.shapes == [Shape { part: WHOLE, slope: None }];
            *barrier = if is_block { Self::BLOCK } else { Self::SHAPED };
        }
        Self(barriers)
    }

    #[inline(always)]
    pub fn at(&self, cell: Cell) -> u8 {
        self.0[usize::from(cell)]
    }
}

impl Picture {
    /// With the sprite's top left on the cell's.
    pub fn of(sprite: Arc<Sprite>) -> Self {
        Self {
            pivot: [0, 1].map(|axis| sprite.anchor[axis] * sprite.size[axis]),
            sprite,
            scale: [1.0; 2],
            angle: 0.0,
            opacity: 1.0,
        }
    }

    /// No part of it is further than this from the cell's top left, along either axis.
    #[inline]
    pub fn reach(&self) -> f32 {
        self.sprite.radius * self.scale[0].abs().max(self.scale[1].abs())
            + self.pivot[0].abs().max(self.pivot[1].abs())
    }
}

impl Shape {
    /// If these corners make a box, or a floor that slopes from one of its sides to the other.
    pub fn of_polygon(points: &[[f64; 2]]) -> Option<Self> {
        // Corners that are drawn by hand are a little off.
        let (part, near) = (Rect::around(points)?, |a: f64, b: f64| (a - b).abs() < 0.5);
        let side = |x: f64| {
            let ys = || points.iter().filter(|point| near(point[0], x)).map(|point| point[1]);
            ys().any(|y| near(y, part.bottom()))
                .then(|| (part.bottom() - ys().fold(f64::MAX, f64::min)) / part.h)
        };
        let heights = [side(part.x)?, side(part.right())?];
        points.iter().all(|point| near(point[0], part.x) || near(point[0], part.right())).then(|| Self {
            part,
            slope: Some(heights).filter(|[left, right]| !near(left * part.h, right * part.h)),
        })
    }

    pub fn mirrored(self, cell_width: f64) -> Self {
        let w = self.part.w.min(cell_width - self.part.x);
        Self {
            part: Rect { x: cell_width - self.part.x - w, w, ..self.part },
            slope: self.slope.map(|[left, right]| [right, left]),
        }
    }

    /// Its box in the level, which never leaves its cell.
    #[inline]
    pub fn area(&self, map: &TileMap, column: usize, row: usize) -> Rect {
        let ([w, h], part) = (map.grid.map(f64::from), self.part);
        let [x, y] = [part.x.clamp(0.0, w), part.y.clamp(0.0, h)];
        Rect::new(
            [map.origin[0] + column as f64 * w + x, map.origin[1] + row as f64 * h + y],
            [part.right().clamp(x, w) - x, part.bottom().clamp(y, h) - y],
        )
    }

    /// How far it rises for each pixel across, on a map.
    pub fn gradient(&self, map: &TileMap) -> f64 {
        let area = self.area(map, 0, 0);
        self.slope
            .filter(|_| area.w > 0.0)
            .map_or(0.0, |[left, right]| (right - left).abs() * area.h / area.w)
    }
}

pub fn load(declared: &Declared<TileTable>, reels: &Named<Reel>, faults: &mut Faults) -> Named<Tile> {
    if let Some((_, one_too_many)) = declared.get_index(Cell::MAX.into()) {
        faults.push(one_too_many.place.error(format!("a game has at most {} tiles", Cell::MAX)));
    }
    let mut tiles = read_each(declared, |table| {
        let sprite = table.sprite.as_ref().and_then(|name| faults.note(look_up(reels, "sprite", name)));
        Tile {
            picture: sprite.map(|id| Picture::of(Arc::new(Sprite::new(&reels[id as usize])))),
            ..without_picture(table, faults)
        }
    });
    tiles.iter_mut().for_each(|(name, tile)| tile.name = name.clone());
    tiles
}

pub fn without_picture(table: &TileTable, faults: &mut Faults) -> Tile {
    let (one_way, slope) =
        (table.one_way.unwrap_or(false), table.slope.map(|heights| heights.map(|height| height.0)));
    if slope.is_some_and(|heights| heights.iter().any(|&height| height > 1.0)) {
        faults.push(table.header.place.error("a `slope`'s heights are shares of the tile's, from 0 to 1"));
    }
    let part = table.r#box.map_or(WHOLE, |[x, y, w, h]| Rect { x: x.0, y: y.0, w: w.0, h: h.0 });
    Tile {
        solid: table.solid.unwrap_or(one_way || slope.is_some()),
        one_way,
        shapes: vec![Shape { part, slope }],
        tags: table.tags.clone().unwrap_or_default(),
        ..Tile::default()
    }
}
