//! Looks into the scripts for the console, the inspector and replays.

use std::collections::BTreeMap;

use super::Scripts;
use crate::world::Slot;

/// By name, each value as Lua would write it.
pub type Fields = BTreeMap<String, String>;

/// Where a tick's time has gone.
#[derive(Clone, Default)]
pub struct Profile {
    /// Gives seconds since any moment. Without one, nothing is timed.
    pub stopwatch: Option<fn() -> f64>,
    /// Seconds, since they were last taken.
    pub phases: Vec<(&'static str, f64)>,
    pub scripts: BTreeMap<String, f64>,
    /// The routes that scripts have asked for.
    pub routes: Vec<Vec<[f64; 2]>>,
    phase_began: f64,
    lap_began: f64,
}

impl Profile {
    pub fn begin(&mut self) {
        self.phase_began = self.stopwatch.map_or(0.0, |stopwatch| stopwatch());
        self.lap_began = self.phase_began;
    }

    pub fn end_phase(&mut self, name: &'static str) {
        if self.stopwatch.is_some() {
            let began = self.phase_began;
            self.begin();
            self.phases.push((name, self.phase_began - began));
        }
    }

    pub(super) fn lap(&mut self, script: String) {
        let now = self.stopwatch.map_or(0.0, |stopwatch| stopwatch());
        *self.scripts.entry(script).or_default() += now - std::mem::replace(&mut self.lap_began, now);
    }
}

/// Numbers that compare equal, and all NaNs, come out alike.
pub fn digest_bytes(number: f64) -> [u8; 8] {
    if number.is_nan() { [0xff; 8] } else { (number + 0.0).to_le_bytes() }
}

pub(super) fn digested(seed: f64, bytes: &[u8]) -> f64 {
    let mut hasher = crc32fast::Hasher::new_with_initial(seed as u32);
    hasher.update(bytes);
    hasher.finalize().into()
}

impl Scripts {
    /// Of the game's own fields, and of its random numbers.
    pub fn digest(&self) -> u32 {
        let of_fields: f64 = self.call("digest", Ok(()));
        digested(of_fields, &digest_bytes(self.sim.borrow().random.peek())) as u32
    }

    /// Runs a line, with an entity as `it`. Gives its values, or its error.
    pub fn command(&self, line: &str, subject: Option<Slot>) -> Result<String, String> {
        let (answer, failed): (mlua::BString, bool) = self.call("command", Ok((line, subject)));
        if failed { Err(answer.to_string()) } else { Ok(answer.to_string()) }
    }

    pub fn completions(&self, line: &str, subject: Option<Slot>) -> Vec<String> {
        let lines: Vec<mlua::BString> = self.call("completions", Ok((line, subject)));
        lines.iter().map(ToString::to_string).collect()
    }

    /// The game's own, and the engine's.
    pub fn fields_of(&self, slot: Slot) -> [Fields; 2] {
        type Raw = BTreeMap<mlua::BString, mlua::BString>;
        let fields: [Raw; 2] = self.call::<(Raw, Raw)>("fields_of", Ok(slot)).into();
        fields.map(|raw| raw.iter().map(|(name, value)| (name.to_string(), value.to_string())).collect())
    }

    pub fn is_timed(&self) -> bool {
        self.sim.borrow().profile.stopwatch.is_some()
    }

    pub fn time_with(&self, stopwatch: Option<fn() -> f64>) {
        self.sim.borrow_mut().profile = Profile { stopwatch, ..Profile::default() };
        self.call("profile", Ok(stopwatch.is_some()))
    }

    /// The lines that the JIT has given up on, each with its reason.
    pub fn uncompiled(&self) -> Vec<String> {
        self.call("uncompiled", Ok(()))
    }

    /// Whether a guard has ever stopped a callback, which it would not do at the same point again.
    pub fn has_been_stopped(&self) -> bool {
        self.vm.guard().has_tripped()
    }
}
