//! Plays a journal's entries into a game.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Deed, Entry};
use crate::diagnostic::{Diagnostic, Faults};
use crate::files::Files;
use crate::game::{Build, Builder, Command, Game, Start};
use crate::script::Pulse;
use crate::sound::Lasting;
use crate::world::InputFrame;

/// What an entry asks of a game.
pub enum Step {
    Tick(Box<InputFrame>),
    /// The entry that the game must give in return.
    Check(Entry),
    Reload(Result<Build, Faults>),
    RestartLevel,
    Command(Command),
}

/// Turns entries back into whole frames of input and whole builds.
pub struct Reader {
    pub ticks: u64,
    input: InputFrame,
    files: Files,
    builder: Builder,
}

impl Reader {
    pub fn new(first: &Build) -> Self {
        Self {
            ticks: 0,
            input: InputFrame::default(),
            files: first.files.clone(),
            builder: Builder::after(first),
        }
    }

    pub fn read(&mut self, entry: &Entry) -> Option<Step> {
        Some(match entry {
            Entry::Input(change) => {
                change.apply(&mut self.input);
                return None;
            }
            Entry::Tick => {
                self.ticks += 1;
                Step::Tick(self.input.latch().into())
            }
            Entry::Check(_) => Step::Check(entry.clone()),
            Entry::Deed(deed) => match &**deed {
                Deed::Edit(edit) => {
                    edit.apply(&mut self.files);
                    Step::Reload(self.builder.build(&self.files))
                }
                Deed::RestartLevel => Step::RestartLevel,
                Deed::Command(command) => Step::Command(command.clone()),
            },
        })
    }
}

/// The tick after which a game was first seen not to be as it had been.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Drift(pub u64);

impl Drift {
    pub fn error(self) -> Diagnostic {
        Diagnostic::general(format!("the replay has drifted: tick {} is the first that differs", self.0))
    }
}

/// A game of its own, whose printing, sounds and saves go nowhere.
pub struct Replay {
    pub game: Game,
    /// Why the last save was not applied.
    pub refused: Faults,
    /// The last command that was run at each tick, and what it gave.
    pub answers: BTreeMap<u64, Result<String, String>>,
    /// What would be heard if it took over now.
    pub sounds: Lasting,
    reader: Reader,
}

impl Replay {
    pub fn new(start: &Start, first: &Build, watch: impl FnOnce(&Arc<Pulse>)) -> Result<Self, Faults> {
        let mut game = Game::load(first.clone(), start, watch)?;
        game.start();
        let mut replay = Self {
            game,
            refused: Faults::default(),
            answers: BTreeMap::new(),
            sounds: Lasting::default(),
            reader: Reader::new(first),
        };
        replay.mute();
        Ok(replay)
    }

    pub fn ticks(&self) -> u64 {
        self.reader.ticks
    }

    pub fn play(&mut self, entry: &Entry) -> Result<(), Drift> {
        match self.reader.read(entry) {
            None => return Ok(()),
            Some(Step::Check(expected)) if expected != Entry::check_of(&self.game) => {
                return Err(Drift(self.ticks()));
            }
            Some(Step::Check(_)) => {}
            Some(Step::Tick(input)) => self.game.tick(*input),
            Some(Step::Reload(built)) => {
                self.refused = built.and_then(|build| self.game.reload(build)).err().unwrap_or_default()
            }
            Some(Step::RestartLevel) => self.game.restart_level(),
            Some(Step::Command(command)) => {
                drop(self.answers.insert(self.reader.ticks, self.game.command(&command)))
            }
        }
        self.mute();
        Ok(())
    }

    fn mute(&mut self) {
        self.game.take_printed();
        self.game.take_saves();
        self.sounds.extend(self.game.take_sounds());
    }
}
