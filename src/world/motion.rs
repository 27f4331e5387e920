//! Moves entities by their rates, and applies the level's edges.

use super::World;
use super::bodies::ON_FLAT;
use super::columns::{CHUNK, Columns, Slot};
use super::events::{Event, Wall};
use super::walls::Obstacle;
use crate::content::Edges;
use crate::geom::{Rect, Side};

impl World {
    pub fn step_motion(&mut self) {
        self.settle_newcomers();
        self.entities.purge_groups();
        self.integrate(|columns| (&mut columns.vy, &columns.gravity, &[]));
        self.apply_drag();
        self.at_edges(Edges::Bounce, |axis, slot, dt| axis.bounce(slot, dt));

        // Bodies and solids find their own way, and then everything else moves in one pass.
        self.move_bodies();
        self.integrate(|columns| (&mut columns.x, &columns.vx, &columns.body));
        self.integrate(|columns| (&mut columns.y, &columns.vy, &columns.body));
        self.integrate(|columns| (&mut columns.angle, &columns.spin, &[]));
        let columns = &mut self.entities.columns;
        for &(slot, [x, y]) in &self.settled {
            (columns.x[slot as usize], columns.y[slot as usize]) = (x, y);
        }
        self.keep_apart();
        self.at_edges(Edges::Stop, |axis, slot, _| axis.stop(slot));
        self.at_edges(Edges::Wrap, |axis, slot, _| axis.wrap(slot));

        self.events.sort_unstable();
        self.index.forget();
    }

    /// Adds a tick's worth of one column to another, but where a third, if it is not empty, has a flag.
    fn integrate(&mut self, pick: impl Fn(&mut Columns) -> (&mut [f64], &[f64], &[u8])) {
        let (dt, pace) = (self.dt(), self.time.pace());
        let (values, rates, exempt) = pick(&mut self.entities.columns);
        advance(values, rates, exempt, dt * pace);
        for (group, _) in (0..).zip(&self.content.groups).filter(|(_, group)| group.unpausable && pace != 1.0)
        {
            let (members, columns) = self.entities.members_and_columns(group);
            let (values, rates, exempt) = pick(columns);
            for slot in members.iter().map(|&slot| slot as usize).filter(|&slot| exempt.get(slot) != Some(&1))
            {
                values[slot] += rates[slot] * dt * (1.0 - pace);
            }
        }
    }

    fn apply_drag(&mut self) {
        for (id, group) in (0..).zip(&self.content.groups).filter(|(_, group)| group.drag > 0.0) {
            let kept = 1.0 / (1.0 + group.drag * self.dt_of(group));
            let (members, columns) = self.entities.members_and_columns(id);
            for slot in members.iter().map(|&slot| slot as usize) {
                (columns.vx[slot], columns.vy[slot]) = (columns.vx[slot] * kept, columns.vy[slot] * kept);
            }
        }
    }

    /// Applies a rule on both axes to each entity with these `edges`, and reports the walls that it meets.
    fn at_edges(&mut self, edges: Edges, rule: impl Fn(&mut Axis, usize, f64) -> Side) {
        let (bounds, first_event) = (self.bounds(), self.events.len());
        for (id, group) in (0..).zip(&self.content.groups).filter(|(_, group)| group.edges == edges) {
            let dt = self.dt_of(group);
            let (members, columns) = self.entities.members_and_columns(id);
            for (number, mut axis) in
                Axis::both(columns, &bounds).into_iter().enumerate().filter(|_| dt > 0.0)
            {
                for &slot in members {
                    let side = rule(&mut axis, slot as usize, dt);
                    if side != Side::Within {
                        self.events.push(Event::wall(
                            slot,
                            Wall::ahead(number, side == Side::After),
                            Obstacle::Edge,
                        ));
                    }
                }
            }
        }
        let columns = &mut self.entities.columns;
        for event in self.events[first_event..]
            .iter()
            .filter(|event| edges == Edges::Stop && event.other == Wall::Below as u32)
        {
            columns.ground[event.slot as usize] = columns.body[event.slot as usize] * ON_FLAT;
        }
    }
}

/// Most chunks have no flag, and are vectorised.
fn advance(values: &mut [f64], rates: &[f64], exempt: &[u8], dt: f64) {
    let mut exempt = exempt.chunks(CHUNK);
    for (values, rates) in values.chunks_mut(CHUNK).zip(rates.chunks(CHUNK)) {
        let (pairs, flags) = (values.iter_mut().zip(rates), exempt.next().unwrap_or_default());
        match usize::from(flags.iter().sum::<u8>()) {
            0 => pairs.for_each(|(value, rate)| *value += rate * dt),
            all if all == flags.len() => {}
            _ => pairs.zip(flags).for_each(|((value, rate), flag)| *value += rate * dt * f64::from(1 - flag)),
        }
    }
}

/// Whether an entity is wholly outside the level and not heading back.
#[inline(always)]
pub(super) fn has_left(columns: &Columns, slot: Slot, bounds: &Rect) -> bool {
    let rect = columns.rect(slot);
    if rect.overlaps(bounds) {
        return false;
    }
    let leaves = |side, velocity: f64| match side {
        Side::Before => velocity <= 0.0,
        Side::After => velocity >= 0.0,
        Side::Within => false,
    };
    let slot = slot as usize;
    leaves(Side::of(rect.x - bounds.x, rect.w, bounds.w), columns.vx[slot])
        || leaves(Side::of(rect.y - bounds.y, rect.h, bounds.h), columns.vy[slot])
}

/// The columns of one axis, and the level's bounds along it.
struct Axis<'a> {
    position: &'a mut [f64],
    was: &'a mut [f64],
    velocity: &'a mut [f64],
    length: &'a [f64],
    start: f64,
    extent: f64,
}

impl<'a> Axis<'a> {
    fn both(columns: &'a mut Columns, bounds: &Rect) -> [Self; 2] {
        let Columns { x, y, was_x, was_y, vx, vy, w, h, .. } = columns;
        [
            Self { position: x, was: was_x, velocity: vx, length: w, start: bounds.x, extent: bounds.w },
            Self { position: y, was: was_y, velocity: vy, length: h, start: bounds.y, extent: bounds.h },
        ]
    }

    fn bounce(&mut self, slot: usize, dt: f64) -> Side {
        let velocity = self.velocity[slot];
        let next = self.position[slot] + velocity * dt - self.start;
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
        let furthest = self.start + (self.extent - self.length[slot]).max(0.0);
        let (position, velocity) = (&mut self.position[slot], &mut self.velocity[slot]);
        if *position < self.start {
            (*position, *velocity) = (self.start, velocity.max(0.0));
            Side::Before
        } else if *position > furthest {
            (*position, *velocity) = (furthest, velocity.min(0.0));
            Side::After
        } else {
            Side::Within
        }
    }

    fn wrap(&mut self, slot: usize) -> Side {
        let (position, length, velocity) =
            (self.position[slot] - self.start, self.length[slot], self.velocity[slot]);
        let leaving = match Side::of(position, length, self.extent) {
            Side::Before => position + length < 0.0 && velocity <= 0.0,
            Side::After => velocity >= 0.0,
            Side::Within => false,
        };
        if leaving {
            let wrapped = (position + length).rem_euclid(self.extent + length) - length;
            self.position[slot] = self.start + wrapped;
            self.was[slot] += wrapped - position;
        }
        Side::Within
    }
}
