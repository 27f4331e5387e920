//! Plays a recording in place of the player's input.

use std::iter::Peekable;

use super::Player;
use crate::game::Build;
use crate::host::terminal;
use crate::timeline::{Drift, Entry, Reader, Step};
use crate::world::InputFrame;

pub struct Playback {
    entries: Peekable<std::vec::IntoIter<Entry>>,
    reader: Reader,
    pub has_ended: bool,
    pub has_drifted: bool,
}

impl Playback {
    pub fn new(entries: Vec<Entry>, first: &Build) -> Self {
        Self {
            entries: entries.into_iter().peekable(),
            reader: Reader::new(first),
            has_ended: false,
            has_drifted: false,
        }
    }

    pub fn next_input(&mut self) -> Option<InputFrame> {
        self.entries.find_map(|entry| match self.reader.read(&entry) {
            Some(Step::Tick(input)) => Some(*input),
            _ => None,
        })
    }

    /// What comes before the next tick.
    fn next_step(&mut self) -> Option<Step> {
        loop {
            let entry = self.entries.next_if(|entry| *entry != Entry::Tick)?;
            if let Some(step) = self.reader.read(&entry) {
                return Some(step);
            }
        }
    }
}

impl Player {
    /// Checks the last tick, and does what the maker did after it.
    pub(super) fn play_between_ticks(&mut self) {
        while let Some(step) = self.playback.as_mut().and_then(Playback::next_step) {
            match step {
                Step::Check(expected) => self.check(&expected),
                Step::Reload(built) => self.apply_build(built),
                Step::RestartLevel => self.restart_level(),
                Step::Command(command) => self.run_command(command),
                Step::Tick(_) => {}
            }
        }
        if let (Some(playback), Some(game)) = (&mut self.playback, &self.game)
            && playback.entries.peek().is_none()
            && !std::mem::replace(&mut playback.has_ended, true)
        {
            terminal::say(format!(
                "replayed {} ticks; the state's digest is {:08x}",
                playback.reader.ticks,
                game.digest()
            ));
        }
    }

    fn check(&mut self, expected: &Entry) {
        if let (Some(playback), Some(game)) = (&mut self.playback, &self.game)
            && !playback.has_drifted
            && *expected != Entry::check_of(game)
        {
            playback.has_drifted = true;
            let error = Drift(playback.reader.ticks).error();
            terminal::report(std::slice::from_ref(&error));
            self.show_notice(error.message.clone());
        }
    }
}
