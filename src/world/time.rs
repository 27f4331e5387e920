//! The world's time, which scripts can slow or stop, beside the game's, which they cannot.

use super::World;
use crate::content::Group;

/// Each counts ticks. The first is the world's, and the second the game's, for what is unpausable.
pub type Clocks = [u32; 2];

pub struct Time {
    pub scale: f64,
    /// Whether the options menu is holding the world still.
    pub is_held: bool,
    /// The game's tick up to which a hit-stop lasts.
    pub stopped_until: u32,
    pub(super) clocks: Clocks,
    /// The same, but they move on in the tick's animation step.
    pub(super) animation: Clocks,
    /// The part of a tick that the world's clock has yet to count.
    pub fraction: f64,
    is_in_hit_stop: bool,
}

impl Default for Time {
    fn default() -> Self {
        Self {
            scale: 1.0,
            is_held: false,
            stopped_until: 0,
            clocks: [0; 2],
            animation: [0; 2],
            fraction: 0.0,
            is_in_hit_stop: false,
        }
    }
}

impl Time {
    pub fn tick(&self) -> u32 {
        self.clocks[1]
    }

    pub fn clocks(&self) -> Clocks {
        self.clocks
    }

    pub fn is_in_hit_stop(&self) -> bool {
        self.is_in_hit_stop
    }

    /// Not counting a hit-stop.
    pub fn is_paused(&self) -> bool {
        self.is_held || self.scale == 0.0
    }

    /// How fast the world goes now: 0 while it is stopped.
    pub fn pace(&self) -> f64 {
        if self.is_in_hit_stop || self.is_held { 0.0 } else { self.scale }
    }

    pub(super) fn advance(&mut self) {
        self.clocks[1] += 1;
        self.is_in_hit_stop = self.tick() <= self.stopped_until;
        self.fraction += self.pace();
        let whole = (self.fraction + 1e-9).floor();
        (self.clocks[0], self.fraction) =
            (self.clocks[0].saturating_add(whole as u32), self.fraction - whole);
    }

    /// A new level starts at the usual pace.
    pub(super) fn unpause(&mut self) {
        (self.scale, self.stopped_until, self.is_in_hit_stop) = (1.0, 0, false);
    }
}

impl World {
    /// The length of a tick.
    pub fn dt(&self) -> f64 {
        self.tick_seconds
    }

    /// The same, as a group's entities live it.
    #[inline]
    pub(super) fn dt_of(&self, group: &Group) -> f64 {
        if group.unpausable { self.dt() } else { self.dt() * self.time.pace() }
    }
}
