//! Where a map's orientation puts its cells and its objects.

use crate::content::import::document::Item;
use crate::content::maps::{Lattice, MOST_CELLS, TileMap};
use crate::content::values::LONGEST_SIDE;
use crate::diagnostic::Diagnostic;
use crate::geom::Rect;

pub struct Geometry {
    pub grid: [u32; 2],
    /// The columns and rows that the file gives it, which an infinite map ignores.
    pub size: [u32; 2],
    pub lattice: Option<Lattice>,
    pub is_isometric: bool,
    /// The top left of the cell 0, 0.
    origin: [f64; 2],
    /// How far a staggered cell reaches into the next column or row.
    slant: f64,
}

impl Geometry {
    pub fn of(map: Item) -> Result<Self, Diagnostic> {
        let (mut grid, size) = (
            map.wholes(["tilewidth", "tileheight"], 1..=LONGEST_SIDE)?,
            map.wholes(["width", "height"], 0..=MOST_CELLS as u32)?,
        );
        let ([w, h], orientation) = (grid.map(f64::from), map.get("orientation"));
        let (mut origin, mut stagger, mut slant) = ([0.0; 2], None, 0.0);
        let steps = match orientation.text() {
            "orthogonal" | "" => None,
            "isometric" => {
                origin[0] = (f64::from(size[1]) * w / 2.0).floor() - w / 2.0;
                Some([[w / 2.0, h / 2.0], [-w / 2.0, h / 2.0]])
            }
            "oblique" => {
                let [across, down] = map.pair(["skewx", "skewy"], 0.0)?;
                origin[0] = across;
                Some([[w, down], [across, h]])
            }
            name @ ("staggered" | "hexagonal") => {
                grid = grid.map(|side| (side & !1).max(2));
                let (axis, mut steps) =
                    (usize::from(map.get("staggeraxis").text() != "x"), grid.map(f64::from));
                let side = if name == "hexagonal" {
                    map.get("hexsidelength").number_or(0.0)?.clamp(0.0, LONGEST_SIDE.into())
                } else {
                    0.0
                };
                slant = ((steps[axis] - side) / 2.0).trunc();
                steps[axis] = slant + side;
                stagger = Some((
                    axis,
                    usize::from(map.get("staggerindex").text() != "even"),
                    steps[1 - axis] / 2.0,
                ));
                Some([[steps[0], 0.0], [0.0, steps[1]]])
            }
            other => {
                return Err(orientation.place().unknown(
                    "orientation",
                    other,
                    ["orthogonal", "isometric", "staggered", "hexagonal", "oblique"],
                ));
            }
        };
        let lattice =
            steps.map(|steps| Lattice { steps, stagger, is_hexagonal: orientation.text() == "hexagonal" });
        Ok(Self { grid, size, lattice, is_isometric: orientation.text() == "isometric", origin, slant })
    }

    /// An object's position, which in a slanted map is measured along its grid.
    pub fn project(&self, point: [f64; 2]) -> [f64; 2] {
        let [w, h] = self.grid.map(f64::from);
        match self.lattice.filter(|lattice| lattice.stagger.is_none()) {
            Some(lattice) if self.is_isometric => {
                let [x, y] = lattice.offset(point.map(|along| along / h));
                [x + self.origin[0] + w / 2.0, y]
            }
            Some(lattice) => lattice.offset([point[0] / w, point[1] / h]),
            None => point,
        }
    }

    /// A map without cells, whose first is the one at `first`.
    pub fn map(&self, layer: u32, first: [i32; 2], size: [usize; 2]) -> TileMap {
        let cell = first.map(f64::from);
        let offset =
            self.lattice.map_or([0, 1].map(|axis| cell[axis] * f64::from(self.grid[axis])), |lattice| {
                lattice.offset(cell)
            });
        let lattice = self.lattice.map(|lattice| Lattice {
            stagger: lattice
                .stagger
                .map(|(axis, parity, shift)| (axis, parity ^ (first[axis] & 1) as usize, shift)),
            ..lattice
        });
        TileMap {
            origin: [0, 1].map(|axis| self.origin[axis] + offset[axis]),
            first,
            lattice,
            ..TileMap::new(layer, self.grid, size, Vec::new())
        }
    }

    /// The pixels that so many cells take.
    pub fn bounds(&self, first: [i32; 2], size: [usize; 2]) -> Rect {
        let (map, grid) = (self.map(0, first, size), self.grid.map(f64::from));
        if let Some((lattice, (axis, _, shift))) =
            self.lattice.and_then(|lattice| Some((lattice, lattice.stagger?)))
        {
            let mut extent = lattice.offset(size.map(|count| count as f64));
            extent[axis] += self.slant;
            extent[1 - axis] += if size[axis] > 1 { shift } else { 0.0 };
            return Rect::new(map.origin, extent);
        }
        let last = size.map(|count| count.max(1) - 1);
        let corners = [[0, 0], [last[0], 0], [0, last[1]], last].map(|[column, row]| map.corner(column, row));
        let around = Rect::around(&corners).unwrap_or_default();
        Rect::new(
            [around.x, around.y].map(f64::trunc),
            [around.w + grid[0], around.h + grid[1]].map(f64::floor),
        )
    }
}
