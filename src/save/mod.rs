//! What a game has stored, as data. The host reads it in before the game starts, and takes writes from an outbox.

mod format;

use std::collections::BTreeMap;

pub use format::{DEEPEST, Unreadable, Value, decode, encode};

/// A slot's name becomes a file's, at up to three characters for each of these bytes.
pub const LONGEST_NAME: usize = 64;

/// The slot of the player's options, which no game can name.
pub const PREFERENCES: &str = "";

/// A slot, in a message.
pub fn title(slot: &str) -> String {
    if slot == PREFERENCES { "the options file".into() } else { format!("the save `{slot}`") }
}

/// What went wrong with a slot's file, for the game to tell the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trouble {
    /// The last save could not be read, and this is the one before it.
    Recovered,
    /// Nothing could be read.
    Damaged,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Slot {
    pub value: Option<Value>,
    pub trouble: Option<Trouble>,
}

#[derive(Clone, Debug, Default)]
pub struct Store {
    pub slots: BTreeMap<String, Slot>,
    /// The slots that have been written since the host last looked, as their files' bytes.
    outbox: BTreeMap<String, Vec<u8>>,
}

impl Store {
    pub fn write(&mut self, name: &str, value: Value) {
        self.outbox.insert(name.to_owned(), encode(&value));
        self.slots.insert(name.to_owned(), Slot { value: Some(value), trouble: None });
    }

    pub fn take_writes(&mut self) -> BTreeMap<String, Vec<u8>> {
        std::mem::take(&mut self.outbox)
    }
}
