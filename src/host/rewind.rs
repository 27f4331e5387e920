//! Going back, and looping a stretch of play.
//!
//! Scrubbing and a loop's repeats only show stills. To go on from an earlier tick, or to play a loop with a change,
//! a follower plays up to there and takes the running game's place.

use std::sync::Arc;

use super::follower::{Arrival, Follower, Order, SharedJournal};
use crate::devtools::tools::Transport;
use crate::diagnostic::Diagnostic;
use crate::files::Files;
use crate::game::{Command, Game};
use crate::timeline::{Deed, Edit, Entry, Replay, Still, Stills};

/// One to take over, and a spare.
const FOLLOWERS: usize = 2;
/// A game whose scripts hold more has no follower until it needs one.
const MOST_LUA_BYTES: usize = 24 << 20;
const TICKS_BETWEEN_ORDERS: u64 = 20;

pub struct Rewind {
    journal: SharedJournal,
    pub stills: Stills,
    /// The earliest tick that can be gone to. No follower is past it.
    first: u64,
    /// The tick that is shown, unless that is the last.
    cursor: Option<u64>,
    followers: Vec<Follower>,
    wanted_followers: usize,
    journey: Option<Journey>,
    loop_start: Option<u64>,
    looping: Option<Loop>,
}

/// A follower on its way to take over.
struct Journey {
    follower: Follower,
    /// The last tick that stays, and the last that there will be.
    ticks: [u64; 2],
    length: usize,
    tail: Vec<Entry>,
}

struct Loop {
    ticks: [u64; 2],
    /// Its input, as it was first played.
    entries: Vec<Entry>,
    /// Those given since. They are run as it begins.
    commands: Vec<Command>,
    is_stale: bool,
    earlier_pass: Vec<Arc<Still>>,
}

impl Rewind {
    pub fn new(journal: SharedJournal) -> Self {
        let (stills, first, cursor, followers, wanted_followers, journey, loop_start, looping) =
            Default::default();
        Self { journal, stills, first, cursor, followers, wanted_followers, journey, loop_start, looping }
    }

    fn last(&self) -> u64 {
        self.journal.read().ticks()
    }

    pub fn shown(&self) -> u64 {
        self.cursor.unwrap_or_else(|| self.last())
    }

    /// The picture to show, unless that is the running game's.
    pub fn still(&self) -> Option<&Arc<Still>> {
        self.stills.at(self.cursor?)
    }

    /// Whether the running game must stay as it is.
    pub fn holds_the_game(&self) -> bool {
        self.journey.is_some() || self.looping.is_some()
    }

    pub fn is_on_its_way(&self) -> bool {
        self.journey.is_some() || self.looping.as_ref().is_some_and(|looping| looping.is_stale)
    }

    /// How far the follower that is furthest behind has yet to go.
    pub fn lag(&self) -> u64 {
        self.followers.iter().map(|follower| self.first.saturating_sub(follower.ticks())).max().unwrap_or(0)
    }

    pub fn after_tick(&mut self, game: &mut Game) {
        let tick = self.last();
        self.stills.add(game, tick);
        self.first = self.first.max(tick.saturating_sub(Stills::window(game.content())));
        if tick.is_multiple_of(TICKS_BETWEEN_ORDERS) {
            self.wanted_followers = if game.lua_memory() > MOST_LUA_BYTES { 0 } else { FOLLOWERS };
            self.lead_followers();
        }
    }

    fn lead_followers(&mut self) {
        self.followers.resize_with(self.wanted_followers, || Follower::start(self.journal.clone()));
        self.followers.iter().for_each(|follower| follower.order(Order::Trail(self.first)));
    }

    pub fn scrub(&mut self, tick: u64) {
        let [first, last] =
            self.looping.as_ref().map_or([self.first.max(1), self.last()], |looping| looping.ticks);
        if self.journey.is_none() || self.looping.is_some() {
            self.cursor =
                Some(tick.max(first).min(last)).filter(|&tick| tick < last || self.looping.is_some());
        }
    }

    /// Goes on from the tick that is shown, with the files as they are now.
    pub fn resume(&mut self, files: &Files) {
        if let Some(tick) = self.cursor.filter(|_| !self.holds_the_game()) {
            self.set_off([tick; 2], files, Vec::new());
        }
    }

    fn set_off(&mut self, ticks: [u64; 2], files: &Files, rest: Vec<Entry>) {
        let length = self.journal.read().length_at(ticks[0]);
        let edit = Some(Edit::between(&self.journal.read().files_at(length), files))
            .filter(|edit| !edit.0.is_empty());
        let tail: Vec<Entry> = edit.map(|edit| Deed::Edit(edit).into()).into_iter().chain(rest).collect();
        self.followers.sort_by_key(Follower::ticks);
        let follower = self.followers.pop().unwrap_or_else(|| Follower::start(self.journal.clone()));
        follower.order(Order::Arrive(length, tail.clone()));
        self.journey = Some(Journey { follower, ticks, length, tail });
    }

    /// Marks the loop's start, then its end, and then ends it.
    pub fn mark_loop(&mut self) {
        let shown = self.shown();
        if self.looping.take().is_some() {
            self.cursor = None;
        } else if let Some(start) =
            self.loop_start.take().map(|start| start.max(self.first)).filter(|&start| start != shown)
        {
            let (ticks, journal) = ([start.min(shown), start.max(shown)], self.journal.read());
            let is_kept = |entry: &&Entry| {
                !matches!(entry, Entry::Check(_)) && !matches!(entry.deed(), Some(Deed::Edit(_)))
            };
            let entries = journal.entries()[journal.length_at(ticks[0])..journal.length_at(ticks[1])]
                .iter()
                .filter(is_kept)
                .cloned()
                .collect();
            self.looping = Some(Loop {
                ticks,
                entries,
                commands: Vec::new(),
                is_stale: false,
                earlier_pass: Vec::new(),
            });
            self.cursor = Some(ticks[0]);
        } else if self.journey.is_none() {
            self.loop_start = Some(shown);
        }
    }

    pub fn play_loop(&mut self, ticks: u32) {
        if let Some(Loop { ticks: [first, last], .. }) = self.looping {
            self.cursor =
                Some(first + 1 + (self.shown() + u64::from(ticks) + last - first * 2 - 1) % (last - first));
        }
    }

    /// If there is a loop, changes its commands, and has it played again with those and the latest files.
    pub fn revise_loop(&mut self, change: impl FnOnce(&mut Vec<Command>)) -> bool {
        let Some(looping) = &mut self.looping else { return false };
        change(&mut looping.commands);
        looping.is_stale = true;
        true
    }

    /// Gives the game that is to take over, once there is one. After an error it cannot go back any more.
    pub fn poll(&mut self, files: &Files) -> Result<Option<Replay>, Diagnostic> {
        if let Some(failed) = self.followers.iter().position(Follower::is_finished) {
            self.followers.swap_remove(failed).finish()?;
        }
        if let Some(looping) =
            self.looping.as_mut().filter(|looping| looping.is_stale && self.journey.is_none())
        {
            looping.is_stale = false;
            let commands = looping.commands.iter().map(|command| Deed::Command(command.clone()).into());
            let (ticks, rest) = (looping.ticks, commands.chain(looping.entries.clone()).collect());
            self.set_off(ticks, files, rest);
        }
        let Some(Journey { follower, ticks, length, tail }) =
            self.journey.take_if(|journey| journey.follower.is_finished())
        else {
            return Ok(None);
        };
        let Arrival { replay, stills } = follower.finish()?;
        match &mut self.looping {
            Some(looping) => {
                let [old, new] = [&self.stills, &stills].map(|stills| stills.between(ticks[0] + 1, ticks[1]));
                if !old.clone().map(|still| &still.marks).eq(new.map(|still| &still.marks)) {
                    looping.earlier_pass = old.cloned().collect();
                }
            }
            None => {
                (self.cursor, self.loop_start) = (None, self.loop_start.filter(|&start| start <= ticks[1]))
            }
        }
        self.journal.write().rewrite(length, tail);
        self.stills.rewrite(ticks[0], stills);
        self.lead_followers();
        Ok(Some(replay))
    }

    pub fn transport(&self, selected: Option<u64>) -> Transport {
        let mark_in = |still: &Arc<Still>| still.marks.iter().find(|mark| Some(mark.id) == selected).copied();
        let trails = self.looping.as_ref().map(|Loop { ticks, earlier_pass, .. }| {
            [
                earlier_pass.iter().filter_map(mark_in).collect(),
                self.stills.between(ticks[0], ticks[1]).filter_map(mark_in).collect(),
            ]
        });
        Transport {
            span: [self.first, self.last()],
            shown: self.shown(),
            stretch: self.looping.as_ref().map_or([self.loop_start, None], |looping| looping.ticks.map(Some)),
            progress: self
                .journey
                .as_ref()
                .map(|journey| journey.follower.ticks() as f64 / journey.ticks[1].max(1) as f64),
            trails: trails.unwrap_or_default(),
            ..Transport::default()
        }
    }
}
