//! Lines and routes through the level.

use pathfinding::directed::astar::astar;

use super::World;
use super::walls::Obstacle;
use crate::content::{TagId, TileMap};
use crate::geom::{Rect, floor};

/// A straight step and a diagonal one, in whole numbers so that every machine finds the same route.
const STEP_COSTS: [i64; 2] = [10, 14];
/// About how many a route looks at.
const MANY_CELLS: usize = 1000;
/// The straight steps in turn, and then the one between each and the next.
const STEPS: [[i64; 2]; 8] = [[1, 0], [0, 1], [-1, 0], [0, -1], [1, 1], [-1, 1], [-1, -1], [1, -1]];

/// No guard can stop a search, so it stops by itself at so many cells.
pub const MOST_SEARCHED: usize = 2_000_000;
pub struct TooFar;

#[derive(Clone, Copy, Debug)]
pub struct Hit {
    /// How far along the ray, from 0 to 1.
    pub share: f64,
    pub normal: [f64; 2],
    pub obstacle: Obstacle,
}

struct Ray {
    from: [f64; 2],
    step: [f64; 2],
}

impl Ray {
    /// The shares at which the whole line enters and leaves a box, and the side that it enters by.
    fn span(&self, area: &Rect) -> Option<(f64, f64, [f64; 2])> {
        let (mut enters, mut leaves, mut normal) = (f64::NEG_INFINITY, f64::INFINITY, [0.0; 2]);
        for axis in 0..2 {
            let sides = [area.start(axis), area.start(axis) + area.length(axis)];
            if self.step[axis] == 0.0 {
                (sides[0]..sides[1]).contains(&self.from[axis]).then_some(())?;
                continue;
            }
            let [a, b] = sides.map(|side| (side - self.from[axis]) / self.step[axis]);
            if a.min(b) > enters {
                (enters, normal) = (a.min(b), [0.0; 2]);
                normal[axis] = -self.step[axis].signum();
            }
            leaves = leaves.min(a.max(b));
        }
        (enters < leaves).then_some((enters, leaves, normal))
    }

    /// What it starts inside is not hit. With a `slope`, the box is solid only below that line.
    fn hit(&self, obstacle: Obstacle, area: &Rect, slope: Option<[f64; 2]>) -> Option<Hit> {
        let (mut share, leaves, mut normal) = self.span(area)?;
        if let Some([left, right]) = slope {
            let rise = (right - left) * area.h / area.w;
            let above = area.bottom() - left * area.h - rise * (self.from[0] - area.x) - self.from[1];
            let closing = self.step[1] + rise * self.step[0];
            if above > closing * share {
                share = Some(above / closing).filter(|&meets| closing > 0.0 && meets < leaves)?;
                normal = [-rise, -1.0].map(|part| part / (rise * rise + 1.0).sqrt());
            }
        }
        (0.0..=1.0).contains(&share).then_some(Hit { share, normal, obstacle })
    }
}

impl World {
    /// The first solid tile, solid entity or entity with the tag that lies between two points.
    pub fn raycast(&mut self, from: [f64; 2], to: [f64; 2], tag: Option<TagId>) -> Option<Hit> {
        let ray = Ray { from, step: [to[0] - from[0], to[1] - from[1]] };
        let around = Rect::new(
            [0, 1].map(|axis| from[axis].min(to[axis]) - 1.0),
            ray.step.map(|step| step.abs() + 2.0),
        );
        match tag {
            Some(_) => drop(self.in_rect(around, tag)),
            None => self.found.clear(),
        }
        self.survey_walls(1);
        let mut found = std::mem::take(&mut self.found);
        self.solids_near(&around, |slot| {
            found.extend(Some(slot).filter(|_| !self.group_of(slot).one_way || ray.step[1] > 0.0));
        });
        found.sort_unstable();
        self.found = found;
        let entities = self
            .found
            .iter()
            .filter_map(|&slot| ray.hit(Obstacle::Entity(slot), &self.entities.columns.rect(slot), None));
        let tiles = self.plain_maps().filter_map(|map| self.cast_through(map, &ray));
        tiles.chain(entities).min_by(|a, b| a.share.total_cmp(&b.share))
    }

    /// Visits the cells that the ray crosses, in order.
    fn cast_through(&self, map: &TileMap, ray: &Ray) -> Option<Hit> {
        let (grid, counts) = (map.grid.map(f64::from), [map.columns as i64, map.rows as i64]);
        let (enters, ..) =
            ray.span(&Rect::new(map.origin, [0, 1].map(|axis| grid[axis] * counts[axis] as f64)))?;
        let mut share = enters.max(0.0);
        let mut cell = [0, 1].map(|axis| {
            floor((ray.from[axis] - map.origin[axis] + ray.step[axis] * share) / grid[axis])
                .min(counts[axis] - 1)
                .max(0)
        });
        while share <= 1.0 && (0..2).all(|axis| (0..counts[axis]).contains(&cell[axis])) {
            let [column, row] = cell.map(|index| index as usize);
            let content = map.cells[row * map.columns + column];
            let tile = self.content.tile(content).filter(|tile| tile.solid);
            let hit = tile.and_then(|tile| {
                let hits = tile.shapes.iter().filter_map(|shape| {
                    ray.hit(Obstacle::Tile(content), &shape.area(map, column, row), shape.slope)
                });
                hits.filter(|hit| !tile.one_way || hit.normal[1] < 0.0)
                    .min_by(|a, b| a.share.total_cmp(&b.share))
            });
            if hit.is_some() {
                return hit;
            }
            let exits = [0, 1].map(|axis| match ray.step[axis] {
                0.0 => f64::INFINITY,
                step => {
                    ((cell[axis] + i64::from(step > 0.0)) as f64 * grid[axis] + map.origin[axis]
                        - ray.from[axis])
                        / step
                }
            });
            let axis = usize::from(exits[1] < exits[0]);
            (share, cell[axis]) = (exits[axis], cell[axis] + ray.step[axis].signum() as i64);
        }
        None
    }

    /// The centres of the cells on a shortest route round what is solid, without the first cell. The cells are
    /// those of the first map that has the start in it. A diagonal step never cuts a corner.
    pub fn path(
        &mut self,
        from: [f64; 2],
        to: [f64; 2],
        diagonals: bool,
    ) -> Result<Option<Vec<[f64; 2]>>, TooFar> {
        self.survey_walls(MANY_CELLS);
        let mut searched = 0;
        let route = self.search(from, to, diagonals, &mut searched);
        if searched > MOST_SEARCHED { Err(TooFar) } else { Ok(route) }
    }

    fn search(
        &self,
        from: [f64; 2],
        to: [f64; 2],
        diagonals: bool,
        searched: &mut usize,
    ) -> Option<Vec<[f64; 2]>> {
        let map = self.plain_maps().find(|map| map.cell_at(from).is_some())?;
        let grid = map.grid.map(f64::from);
        let [start, goal] =
            [from, to].map(|point| [0, 1].map(|axis| floor((point[axis] - map.origin[axis]) / grid[axis])));
        let area = |cell: [i64; 2]| {
            Rect::new([0, 1].map(|axis| map.origin[axis] + cell[axis] as f64 * grid[axis]), grid)
        };
        // A solid that is at either end is the walker or its goal.
        let is_taken = |cell: Rect| {
            let mut is_taken = false;
            self.solids_near(&cell, |slot| {
                let solid = self.entities.columns.rect(slot);
                is_taken |= solid.overlaps(&cell) && !solid.contains(from) && !solid.contains(to);
            });
            is_taken
        };
        let is_open = |cell: [i64; 2]| {
            (cell[0] as usize) < map.columns
                && (cell[1] as usize) < map.rows
                && self.find_tile(area(cell), |tile, _, _| tile.solid).is_none()
                && (cell == goal || !is_taken(area(cell)))
        };
        let neighbours = |&[column, row]: &[i64; 2]| {
            let mut open = [false; STEPS.len()];
            for (index, [across, down]) in STEPS.into_iter().enumerate().take(if diagonals { 8 } else { 4 }) {
                let cuts_a_corner = index >= 4 && !(open[index - 4] && open[(index - 3) % 4]);
                open[index] = !cuts_a_corner && is_open([column + across, row + down]);
            }
            (0..STEPS.len())
                .filter(move |&index| open[index])
                .map(move |index| ([column + STEPS[index][0], row + STEPS[index][1]], STEP_COSTS[index / 4]))
        };
        let least_left = |cell: &[i64; 2]| {
            let [across, down] = [0, 1].map(|axis| (cell[axis] - goal[axis]).abs());
            let saved = if diagonals { across.min(down) * (STEP_COSTS[0] * 2 - STEP_COSTS[1]) } else { 0 };
            (across + down) * STEP_COSTS[0] - saved
        };
        let ends = |cell: &[i64; 2]| {
            *searched += 1;
            *cell == goal || *searched > MOST_SEARCHED
        };
        let (cells, _) = is_open(goal).then(|| astar(&start, neighbours, least_left, ends))??;
        Some(cells[1..].iter().map(|&cell| area(cell).centre()).collect())
    }
}
