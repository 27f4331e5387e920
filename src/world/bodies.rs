//! Moves bodies against walls, and solids that carry and push them.

use super::World;
use super::columns::{Slot, list_flagged};
use super::events::{Event, Wall, What};
use super::walls::{Obstacle, SKIN, Stop, Walls};
use crate::geom::Rect;

/// A slope is climbed this far at a time, so that no wall beyond it is hopped.
const STRIDE: f64 = 2.0;
const MOST_STRIDES: usize = 4096;
/// How near a floor counts as standing on it.
pub const FOOTING: f64 = 1e-3;

/// What the `ground` column holds.
pub const IN_AIR: u8 = 0;
pub const ON_FLAT: u8 = 1;
pub const ON_SLOPE: u8 = 2;

impl Walls<'_> {
    /// Moves a box sideways, and up any slope that it meets.
    #[inline(always)]
    fn walk(&self, rect: &mut Rect, distance: f64) -> Option<Stop> {
        let goal = rect.x + distance;
        let stop = self.sweep(rect, 0, distance)?;
        if stop.gradient > 0.0 { self.climb(rect, goal, stop) } else { Some(stop) }
    }

    fn climb(&self, rect: &mut Rect, goal: f64, mut stop: Stop) -> Option<Stop> {
        for _ in 0..MOST_STRIDES {
            let (before, stride) = (*rect, (goal - rect.x).clamp(-STRIDE, STRIDE));
            self.sweep(rect, 1, -stride.abs() * stop.gradient - SKIN);
            self.sweep(rect, 0, stride);
            self.sweep(rect, 1, before.y - rect.y);
            if (rect.x - before.x).abs() < SKIN * 8.0 {
                return (stride.abs() >= SKIN * 8.0).then_some(stop);
            }
            stop = self.sweep(rect, 0, goal - rect.x)?;
            if stop.gradient == 0.0 {
                break;
            }
        }
        Some(stop)
    }

    /// Moves a box across and then up or down. Returns what stopped it on each axis.
    #[inline(always)]
    fn travel(&self, rect: &mut Rect, [across, down]: [f64; 2], ground: &mut u8) -> [Option<Stop>; 2] {
        let sideways = if across == 0.0 { None } else { self.walk(rect, across) };
        // On the way down a slope it keeps its footing, where falling would have it hop.
        if *ground != IN_AIR && down >= 0.0 && across != 0.0 && self.world.content.steepest_slope > 0.0 {
            let mut lower = *rect;
            let floor = self.sweep(&mut lower, 1, across.abs() * self.world.content.steepest_slope + FOOTING);
            if floor.is_some_and(|floor| floor.gradient > 0.0 || *ground == ON_SLOPE) {
                *rect = lower;
            }
        }
        let vertical = if down == 0.0 { None } else { self.sweep(rect, 1, down) };
        let floor = if down == 0.0 {
            self.sweep(&mut rect.clone(), 1, FOOTING)
        } else {
            vertical.filter(|_| down > 0.0)
        };
        *ground = floor.map_or(IN_AIR, |floor| if floor.gradient > 0.0 { ON_SLOPE } else { ON_FLAT });
        [sideways, vertical]
    }
}

impl World {
    #[inline(always)]
    fn put(&mut self, slot: Slot, rect: Rect) {
        let columns = &mut self.entities.columns;
        (columns.x[slot as usize], columns.y[slot as usize]) = (rect.x, rect.y);
        if columns.solid[slot as usize] != 0 {
            self.index.moves.note(slot);
            self.index_solids(0);
        }
    }

    /// Moves an entity now, as a body would, and returns what stopped it.
    pub fn move_by(&mut self, slot: Slot, step: [f64; 2]) -> Option<Obstacle> {
        self.survey_walls(1);
        let (mut rect, mut ground) =
            (self.entities.columns.rect(slot), self.entities.columns.ground[slot as usize]);
        let [sideways, vertical] = self.walls([slot; 2]).travel(&mut rect, step, &mut ground);
        self.entities.columns.ground[slot as usize] = ground;
        self.put(slot, rect);
        sideways.or(vertical).map(|stop| stop.obstacle)
    }

    /// Shifts an entity during the motion step, and a body only as far as walls allow.
    pub(super) fn nudge(&mut self, slot: Slot, [across, down]: [f64; 2]) {
        let mut rect = self.entities.columns.rect(slot);
        if self.entities.columns.body[slot as usize] == 0 {
            (rect.x, rect.y) = (rect.x + across, rect.y + down);
        } else {
            self.walls([slot; 2]).travel(&mut rect, [across, down], &mut IN_AIR.clone());
        }
        self.put(slot, rect);
    }

    /// What would stop [`Self::move_by`].
    pub fn probe(&mut self, slot: Slot, step: [f64; 2]) -> Option<Obstacle> {
        let (rect, ground) = (self.entities.columns.rect(slot), self.entities.columns.ground[slot as usize]);
        let obstacle = self.move_by(slot, step);
        self.entities.columns.ground[slot as usize] = ground;
        self.put(slot, rect);
        obstacle
    }

    /// Takes the step of each body and solid, and leaves in `settled` where each solid has ended.
    #[inline(never)]
    pub(super) fn move_bodies(&mut self) {
        let mut bodies = std::mem::take(&mut self.bodies);
        list_flagged(&self.entities.columns.body, &mut bodies);
        self.settled.clear();
        if let Some(&last) = bodies.last() {
            self.survey_walls(bodies.len());
            self.move_solids();
            self.clearings.resize(last as usize + 1, Default::default());
            let mut waiting = &bodies[..];
            while let [slot, rest @ ..] = self.move_in_clearings(waiting) {
                // One that has met a wall has not left its clearing that way.
                if !self.move_body(*slot) {
                    self.find_clearing(*slot);
                }
                waiting = rest;
            }
        }
        self.bodies = bodies;
    }

    /// Returns whether it was stopped sideways.
    #[inline(always)]
    fn move_body(&mut self, slot: Slot) -> bool {
        let (columns, index) = (&self.entities.columns, slot as usize);
        let group = self.group_of(slot);
        let (dt, bounce) = (self.dt_of(group), group.bounce);
        let (mut rect, mut ground) = (columns.rect(slot), columns.ground[index]);
        let velocity = [columns.vx[index], columns.vy[index]];
        let stops = if dt > 0.0 {
            self.walls([slot; 2]).travel(&mut rect, velocity.map(|rate| rate * dt), &mut ground)
        } else {
            [None; 2]
        };
        self.put(slot, rect);

        let columns = &mut self.entities.columns;
        columns.ground[index] = ground;
        let pulls = [0.0, columns.gravity[index] * dt];
        for (axis, rates) in [&mut columns.vx, &mut columns.vy].into_iter().enumerate() {
            let Some(stop) = stops[axis] else { continue };
            rates[index] = rebound(velocity[axis], bounce, pulls[axis]);
            self.events.push(Event::wall(slot, Wall::ahead(axis, velocity[axis] > 0.0), stop.obstacle));
        }
        stops[0].is_some()
    }

    /// A solid's step counts from the start of the tick, so one that a script or a tween moves carries too.
    fn move_solids(&mut self) {
        let mut goals = std::mem::take(&mut self.settled);
        for &slot in self.solids.slots.iter().filter(|&&slot| self.entities.columns.body[slot as usize] == 0)
        {
            let (columns, index) = (&self.entities.columns, slot as usize);
            let dt = self.dt_of(self.group_of(slot));
            let goal = [columns.x[index] + columns.vx[index] * dt, columns.y[index] + columns.vy[index] * dt];
            if goal != [columns.was_x[index], columns.was_y[index]] {
                goals.push((slot, goal));
            }
        }
        for &(slot, _) in &goals {
            let columns = &self.entities.columns;
            self.put(
                slot,
                Rect {
                    x: columns.was_x[slot as usize],
                    y: columns.was_y[slot as usize],
                    ..columns.rect(slot)
                },
            );
        }
        for (slot, goal) in &mut goals {
            *goal = [0, 1].map(|axis| self.move_solid(*slot, axis, goal[axis]));
        }
        self.settled = goals;
    }

    /// A body that cannot give way is crushed, and holds the solid back. Returns where the solid ends.
    fn move_solid(&mut self, solid: Slot, axis: usize, goal: f64) -> f64 {
        let mut area = self.entities.columns.rect(solid);
        let (wanted, start) = (goal - area.start(axis), area.start(axis));
        let direction = wanted.signum();
        let one_way = self.group_of(solid).one_way;
        let pushes = !one_way || axis == 1 && wanted < 0.0;
        // How far the solid goes before it meets a body, if it does.
        let gap_to = |rect: &Rect| {
            let gap = match direction > 0.0 {
                true => rect.start(axis) - start - area.length(axis),
                false => start - rect.start(axis) - rect.length(axis),
            };
            (pushes && share(rect, &area, 1 - axis) && gap >= -SKIN * 4.0 && gap < wanted.abs())
                .then_some(gap)
        };
        let rides = |rect: &Rect| share(rect, &area, 0) && (rect.bottom() - area.y).abs() < FOOTING;
        let mut moved = std::mem::take(&mut self.solids.passengers);
        if wanted == 0.0 {
            self.found.clear();
        } else {
            let reach = wanted.abs() + 1.0;
            self.in_rect(
                Rect::new([area.x - reach, area.y - reach], [area.w + reach * 2.0, area.h + reach * 2.0]),
                None,
            );
        }
        moved.extend(
            self.found.iter().filter(|&&slot| self.entities.columns.body[slot as usize] != 0).filter_map(
                |&body| {
                    let rect = self.entities.columns.rect(body);
                    gap_to(&rect).map(Some).or(rides(&rect).then_some(None)).map(|gap| (body, gap))
                },
            ),
        );

        let mut distance = wanted.abs();
        for (body, gap) in moved.iter().filter_map(|&(body, gap)| Some((body, gap?))) {
            let mut rect = self.entities.columns.rect(body);
            let from = rect.start(axis);
            if self.walls([body, solid]).sweep(&mut rect, axis, (wanted.abs() - gap) * direction).is_some()
                && !one_way
            {
                distance = distance.min(gap + (rect.start(axis) - from).abs());
                self.events.push(Event::between(What::Crush, body, solid));
            }
        }
        for (body, gap) in moved.drain(..) {
            let mut rect = self.entities.columns.rect(body);
            if distance > gap.unwrap_or(0.0) {
                self.walls([body, solid]).sweep(&mut rect, axis, (distance - gap.unwrap_or(0.0)) * direction);
                self.index.moves.note(body);
                self.put(body, rect);
            }
        }
        self.solids.passengers = moved;
        *area.start_mut(axis) = if distance < wanted.abs() { start + distance * direction } else { goal };
        self.put(solid, area);
        area.start(axis)
    }
}

/// One that a tick's `pull` undoes within two ticks would only be a tremble.
#[inline(always)]
pub fn rebound(velocity: f64, bounce: f64, pull: f64) -> f64 {
    if (velocity * bounce).abs() > pull.abs() * 2.0 { -velocity * bounce } else { 0.0 }
}

/// Whether two boxes have more than a skin of one axis in common.
fn share(a: &Rect, b: &Rect, axis: usize) -> bool {
    a.start(axis) + SKIN < b.start(axis) + b.length(axis)
        && b.start(axis) + SKIN < a.start(axis) + a.length(axis)
}
