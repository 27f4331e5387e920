//! Moves entities by their rates, and applies the level's edges.

use super::World;
use super::columns::{Columns, Slot};
use super::events::{Event, Wall};
use crate::content::Edges;
use crate::geom::Side;

impl World {
    pub fn step_motion(&mut self) {
        self.settle_newcomers();
        self.entities.purge_groups();
        let dt = self.dt();
        let columns = &mut self.entities.columns;
        advance(&mut columns.vy, &columns.gravity, dt);
        self.at_edges(Edges::Bounce, |axis, slot| axis.bounce(slot, dt));

        let columns = &mut self.entities.columns;
        advance(&mut columns.x, &columns.vx, dt);
        advance(&mut columns.y, &columns.vy, dt);
        advance(&mut columns.angle, &columns.spin, dt);
        self.at_edges(Edges::Stop, |axis, slot| axis.stop(slot));
        self.at_edges(Edges::Wrap, |axis, slot| axis.wrap(slot));

        self.events.sort_unstable();
        self.index.forget();
    }

    /// Applies a rule on both axes to each entity with these `edges`, and reports the walls that it meets.
    fn at_edges(&mut self, edges: Edges, rule: impl Fn(&mut Axis, usize) -> Side) {
        let size = self.level().size;
        for (group, _) in (0..).zip(&self.content.groups).filter(|(_, group)| group.edges == edges) {
            let (members, columns) = self.entities.members_and_columns(group);
            let walls = [[Wall::Left, Wall::Right], [Wall::Above, Wall::Below]];
            for (mut axis, [before, after]) in Axis::both(columns, size).into_iter().zip(walls) {
                for &slot in members {
                    match rule(&mut axis, slot as usize) {
                        Side::Before => self.events.push(Event::wall(slot, before)),
                        Side::After => self.events.push(Event::wall(slot, after)),
                        Side::Within => {}
                    }
                }
            }
        }
    }
}

fn advance(values: &mut [f64], rates: &[f64], dt: f64) {
    for (value, rate) in values.iter_mut().zip(rates) {
        *value += rate * dt;
    }
}

/// Whether an entity is wholly outside the level and not heading back.
#[inline]
pub(super) fn has_left(columns: &Columns, slot: Slot, [width, height]: [f64; 2]) -> bool {
    let leaves = |side, velocity: f64| match side {
        Side::Before => velocity <= 0.0,
        Side::After => velocity >= 0.0,
        Side::Within => false,
    };
    let (rect, slot) = (columns.rect(slot), slot as usize);
    leaves(Side::of(rect.x, rect.w, width), columns.vx[slot])
        || leaves(Side::of(rect.y, rect.h, height), columns.vy[slot])
}

/// The columns of one axis, and the level's extent along it.
struct Axis<'a> {
    position: &'a mut [f64],
    was: &'a mut [f64],
    velocity: &'a mut [f64],
    length: &'a [f64],
    extent: f64,
}

impl<'a> Axis<'a> {
    fn both(columns: &'a mut Columns, [width, height]: [f64; 2]) -> [Self; 2] {
        let Columns { x, y, was_x, was_y, vx, vy, w, h, .. } = columns;
        [
            Self { position: x, was: was_x, velocity: vx, length: w, extent: width },
            Self { position: y, was: was_y, velocity: vy, length: h, extent: height },
        ]
    }

    fn bounce(&mut self, slot: usize, dt: f64) -> Side {
        let velocity = self.velocity[slot];
        let next = self.position[slot] + velocity * dt;
        let side = if next < 0.0 && velocity < 0.0 {
            Side::Before
        } else if next + self.length[slot] > self.extent && velocity > 0.0 {
            Side::After
        } else {
            return Side::Within;
        };
        self.velocity[slot] = -velocity;
        side
    }

    fn stop(&mut self, slot: usize) -> Side {
        let furthest = (self.extent - self.length[slot]).max(0.0);
        let (position, velocity) = (&mut self.position[slot], &mut self.velocity[slot]);
        if *position < 0.0 {
            (*position, *velocity) = (0.0, velocity.max(0.0));
            Side::Before
        } else if *position > furthest {
            (*position, *velocity) = (furthest, velocity.min(0.0));
            Side::After
        } else {
            Side::Within
        }
    }

    fn wrap(&mut self, slot: usize) -> Side {
        let (position, length, velocity) = (self.position[slot], self.length[slot], self.velocity[slot]);
        let leaving = match Side::of(position, length, self.extent) {
            Side::Before => position + length < 0.0 && velocity <= 0.0,
            Side::After => velocity >= 0.0,
            Side::Within => false,
        };
        if leaving {
            self.position[slot] = (position + length).rem_euclid(self.extent + length) - length;
            self.was[slot] += self.position[slot] - position;
        }
        Side::Within
    }
}
