//! Keeps the running game in step with its journal, and lets a follower take its place.

use super::Player;
use crate::game::{Build, Game};
use crate::host::rewind::Rewind;
use crate::host::terminal;
use crate::timeline::{Deed, Replay};

impl Player {
    /// Whether a loop, or a follower on its way, needs the game to stay as it is.
    pub fn is_held(&self) -> bool {
        self.rewind.as_ref().is_some_and(Rewind::holds_the_game)
    }

    /// Journals something that the maker does, and does it.
    pub(super) fn act(&mut self, deed: Deed, run: impl FnOnce(&mut Game)) {
        self.journal.iter().for_each(|journal| journal.write().add(deed.clone().into()));
        let stay =
            self.game.as_ref().filter(|_| deed != Deed::RestartLevel).map_or(0, |game| game.faults().len());
        self.with_game_past(stay, run);
    }

    pub(super) fn take_over(&mut self, Replay { game, refused, sounds, mut answers, .. }: Replay) {
        if let Some(start) =
            self.transport().stretch[0].filter(|_| std::mem::take(&mut self.awaits_an_answer))
        {
            answers.remove(&start).into_iter().for_each(|answer| self.tell(answer));
        }
        self.speakers.reset();
        if !self.options.headless {
            self.speakers.play(game.content(), sounds.0);
        }
        (self.game, self.playback) = (Some(game), None);
        if !refused.is_empty() {
            self.refuse(refused);
        }
        self.with_game(|_| {});
        self.clock.hurry();
        self.catch_up_with_files();
    }

    /// After saves that came while the game was held.
    pub(super) fn catch_up_with_files(&mut self) {
        let is_behind = |latest: &Build| {
            self.journal.as_ref().is_some_and(|journal| *journal.read().files() != latest.files)
        };
        if let Some(latest) = self.latest.clone().filter(is_behind).filter(|_| self.playback.is_none()) {
            self.apply_build(Ok(latest));
        }
    }

    pub(super) fn close_a_full_journal(&mut self) {
        let Some(journal) = self.journal.take_if(|journal| journal.read().is_full()) else { return };
        if let Some(recorder) = self.recorder.take() {
            match recorder.finish(&journal) {
                Ok(()) => {
                    self.announce(format!("the recording is full, and ends at tick {}", self.ticks_played))
                }
                Err(fault) => terminal::report(&[fault]),
            }
        }
        self.give_up_history("it has been played for too long");
    }

    pub(super) fn give_up_history(&mut self, why: &str) {
        if self.rewind.take().is_some() {
            self.announce(format!("there is no going back until the game is restarted (Shift+F5): {why}"));
            self.catch_up_with_files();
        }
        self.journal.take_if(|_| self.recorder.is_none());
    }
}
