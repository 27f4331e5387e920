//! Keeps the members of a crowd from standing on each other.

use std::ops::ControlFlow;

use super::World;
use super::columns::Slot;
use super::grid::Grid;
use crate::geom::Rect;

/// Heeding only a few neighbours keeps a pile of thousands linear, and it still spreads.
const MOST_NEIGHBOURS: u32 = 8;
/// The share of an overlap that both give way by, each time that one of them looks. Any more, and a packed crowd trembles.
const GIVE: f64 = 0.17;

#[derive(Default)]
pub struct Crowd {
    grid: Grid,
    /// Each member's slot, centre and radius, close together in memory.
    members: Vec<(Slot, [f64; 2], f64)>,
    pushes: Vec<[f64; 2]>,
}

impl World {
    /// Pushes are worked out from where all stood before any.
    pub(super) fn keep_apart(&mut self) {
        let mut crowd = std::mem::take(&mut self.crowd);
        crowd.members.clear();
        for (id, group) in (0..).zip(&self.content.groups).filter(|(_, group)| self.dt_of(group) > 0.0) {
            if let Some(radius) = group.keep_apart {
                let members = self.entities.members(id).iter();
                crowd
                    .members
                    .extend(members.map(|&slot| (slot, self.entities.columns.rect(slot).centre(), radius)));
            }
        }
        // In a pile, each tick heeds other neighbours.
        let turn = (self.time.tick() as usize).wrapping_mul(7919) % crowd.members.len().max(1);
        crowd.members.rotate_left(turn);
        crowd.pushes.clear();
        crowd.pushes.resize(crowd.members.len(), [0.0; 2]);
        let square = |[x, y]: [f64; 2], radius: f64| Rect::new([x - radius, y - radius], [radius * 2.0; 2]);
        crowd.grid.reset(crowd.members.len(), 0.0);
        (0..)
            .zip(&crowd.members)
            .for_each(|(index, &(_, centre, radius))| crowd.grid.insert(index, &square(centre, radius)));

        for (own, &(slot, centre, radius)) in crowd.members.iter().enumerate() {
            let mut neighbours = 0;
            let _ = crowd.grid.visit_until(&square(centre, radius), |other| {
                let (_, other_centre, other_radius) = crowd.members[other as usize];
                let (away, room) =
                    ([centre[0] - other_centre[0], centre[1] - other_centre[1]], radius + other_radius);
                let squared = away[0] * away[0] + away[1] * away[1];
                if squared < room * room && other as usize != own {
                    let distance = squared.sqrt();
                    let is_in_line = away.contains(&0.0);
                    let direction = [0, 1].map(|axis| {
                        away[axis] / distance.max(f64::MIN_POSITIVE)
                            + if is_in_line { any_direction(slot)[axis] } else { 0.0 }
                    });
                    // Both give way, so that the crowd as a whole goes nowhere.
                    for (axis, push) in
                        direction.map(|part| part * (room - distance) * GIVE).into_iter().enumerate()
                    {
                        crowd.pushes[own][axis] += push;
                        crowd.pushes[other as usize][axis] -= push;
                    }
                    neighbours += 1;
                }
                if neighbours < MOST_NEIGHBOURS { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            });
        }
        for (&(slot, _, radius), push) in
            crowd.members.iter().zip(&crowd.pushes).filter(|(_, push)| **push != [0.0; 2])
        {
            self.nudge(slot, push.map(|part| part.clamp(-radius, radius)));
        }
        self.crowd = crowd;
    }
}

/// For those on one spot, or queued along a wall, who would never step aside: another way for each, the same in every run.
fn any_direction(slot: Slot) -> [f64; 2] {
    [0.754_877_666_246_692_7, 0.569_840_290_998_053_2]
        .map(|step: f64| (f64::from(slot + 1) * step).fract() - 0.5)
}
