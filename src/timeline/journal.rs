//! All that has come to a game from outside, in order.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::changes::{self, Change};
use crate::files::{Bytes, Files};
use crate::game::{Build, Command, Game, Start};
use crate::world::InputFrame;

/// About a day of play at 60 ticks a second.
pub(super) const MOST_ENTRIES: usize = 16_000_000;
/// More than come between one tick and the next.
const SPARE_ENTRIES: usize = 10_000;

/// Recordings hold these by position, so new ones go at the end.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Entry {
    Tick,
    /// The low bytes of the digest, after a tick.
    Check([u8; 2]),
    /// It holds from the next tick on.
    Input(Change),
    Deed(Box<Deed>),
}

/// Something that a maker did between two ticks.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Deed {
    Edit(Edit),
    RestartLevel,
    Command(Command),
}

/// Each file's new bytes, or `None` if it was deleted.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Edit(pub BTreeMap<String, Option<Bytes>>);

impl Edit {
    pub fn between(before: &Files, after: &Files) -> Self {
        Self(
            after
                .changed_since(before)
                .into_iter()
                .map(|path| (path.clone(), after.get(&path).cloned()))
                .collect(),
        )
    }

    pub fn apply(&self, files: &mut Files) {
        for (path, bytes) in &self.0 {
            match bytes {
                Some(bytes) => files.insert(path, bytes.clone()),
                None => files.remove(path),
            }
        }
    }
}

impl Entry {
    pub fn check_of(game: &Game) -> Self {
        Self::Check((game.digest() as u16).to_le_bytes())
    }

    pub fn deed(&self) -> Option<&Deed> {
        if let Self::Deed(deed) = self { Some(deed) } else { None }
    }
}

impl From<Deed> for Entry {
    fn from(deed: Deed) -> Self {
        Self::Deed(deed.into())
    }
}

#[derive(Clone)]
pub struct Journal {
    pub start: Start,
    pub first: Build,
    entries: Vec<Entry>,
    // As they are after the last entry.
    ticks: u64,
    input: InputFrame,
    files: Files,
    edited_bytes: usize,
}

impl Journal {
    pub fn new(start: Start, first: Build) -> Self {
        let (entries, ticks, input, edited_bytes) = Default::default();
        Self { start, files: first.files.clone(), first, entries, ticks, input, edited_bytes }
    }

    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    pub fn ticks(&self) -> u64 {
        self.ticks
    }

    pub fn files(&self) -> &Files {
        &self.files
    }

    /// Of all the versions of files that it holds.
    pub fn edited_bytes(&self) -> usize {
        self.edited_bytes
    }

    /// Whether its recording would soon be too long to open.
    pub fn is_full(&self) -> bool {
        self.entries.len() > MOST_ENTRIES - SPARE_ENTRIES
    }

    pub fn add_tick(&mut self, input: &InputFrame) {
        if *input != self.input {
            changes::between(&self.input.clone(), input, |change| self.add(Entry::Input(change)));
        }
        self.add(Entry::Tick);
    }

    pub fn add(&mut self, entry: Entry) {
        match (&entry, entry.deed()) {
            (Entry::Tick, _) => {
                self.ticks += 1;
                self.input.latch();
            }
            (Entry::Input(change), _) => change.apply(&mut self.input),
            (_, Some(Deed::Edit(edit))) => {
                edit.apply(&mut self.files);
                self.edited_bytes += edit.0.values().flatten().map(|bytes| bytes.len()).sum::<usize>();
            }
            _ => {}
        }
        self.entries.push(entry);
    }

    /// How many entries there are up to the end of a tick, with its check.
    pub fn length_at(&self, tick: u64) -> usize {
        let mut ends =
            (1..).zip(&self.entries).filter(|(_, entry)| matches!(entry, Entry::Tick)).map(|(end, _)| end);
        let end =
            tick.checked_sub(1).map_or(0, |before| ends.nth(before as usize).unwrap_or(self.entries.len()));
        end + usize::from(matches!(self.entries.get(end), Some(Entry::Check(_))))
    }

    /// The files as they were after so many entries.
    pub fn files_at(&self, length: usize) -> Files {
        let mut files = self.first.files.clone();
        for deed in self.entries[..length].iter().filter_map(Entry::deed) {
            if let Deed::Edit(edit) = deed {
                edit.apply(&mut files);
            }
        }
        files
    }

    /// Keeps so many entries, and goes on with others.
    pub fn rewrite(&mut self, length: usize, tail: Vec<Entry>) {
        let old = std::mem::replace(self, Self::new(self.start.clone(), self.first.clone()));
        old.entries.into_iter().take(length).chain(tail).for_each(|entry| self.add(entry));
    }
}
