//! Decides how many ticks real time has made due.

use std::time::{Duration, Instant};

/// After a longer stall, such as a dragged window, the game slows down and does not leap.
const MOST_CATCH_UP: f64 = 0.1;

pub struct Clock {
    last: Instant,
    /// Ticks that are due, with the fraction of the next.
    owed: f64,
}

impl Default for Clock {
    /// The first tick is due at once.
    fn default() -> Self {
        Self { last: Instant::now(), owed: 1.0 }
    }
}

impl Clock {
    pub fn take_due(&mut self, tick_rate: f64) -> u32 {
        let elapsed = std::mem::replace(&mut self.last, Instant::now());
        self.owed += (self.last - elapsed).as_secs_f64().min(MOST_CATCH_UP.max(1.0 / tick_rate)) * tick_rate;
        let due = self.owed.floor();
        self.owed -= due;
        due as u32
    }

    /// Makes a tick due now, so that a save shows at once.
    pub fn hurry(&mut self) {
        (self.last, self.owed) = (Instant::now(), 1.0);
    }

    /// How far it is from the last tick to the next, from 0 to 1.
    pub fn between(&self) -> f32 {
        self.owed as f32
    }

    pub fn until_next(&self, tick_rate: f64) -> Duration {
        Duration::from_secs_f64((1.0 - self.owed).max(0.0) / tick_rate).saturating_sub(self.last.elapsed())
    }
}
