//! A journal as a file: a line with the format's version, and then gzip of postcard.
//!
//! It does not hold the game, only a digest of its files, and the versions of those that were edited during play.

use std::io::{Read, Write};

use serde::{Deserialize, Serialize};

use super::journal::MOST_ENTRIES;
use super::{Deed, Edit, Entry, Journal};
use crate::diagnostic::Diagnostic;
use crate::files::{Files, Role};
use crate::game::Start;
use crate::save::{self, Slot, Store, Trouble};

const HEADING: &str = "hotcel recording ";
const VERSION: u32 = 1;
const MOST_BYTES: u64 = 256 << 20;

pub struct Recording {
    pub start: Start,
    pub entries: Vec<Entry>,
    /// Of the files as they were at its end.
    files_digest: u32,
    /// From those files to the ones that it began with.
    undo: Edit,
}

/// The entries follow it.
#[derive(Serialize, Deserialize)]
struct Head {
    level: Option<String>,
    seed: u64,
    time: u64,
    utc_offset: i32,
    /// Each slot's name, its file, and whether there was trouble with it.
    saves: Vec<(String, Option<Vec<u8>>, bool)>,
    files_digest: u32,
    undo: Edit,
}

/// Tests are left out, as a packed game has none.
fn digest(files: &Files) -> u32 {
    let mut hasher = crc32fast::Hasher::new();
    for (path, bytes) in
        files.iter().filter(|(path, _)| !matches!(files.role_of(path), Some(Role::Test | Role::TestData)))
    {
        [path.as_bytes(), &(bytes.len() as u64).to_le_bytes(), bytes]
            .iter()
            .for_each(|part| hasher.update(part));
    }
    hasher.finalize()
}

impl Recording {
    pub fn is_one(bytes: &[u8]) -> bool {
        bytes.starts_with(HEADING.as_bytes())
    }

    pub fn encode(journal: &Journal) -> Vec<u8> {
        let Start { ref level, seed, time, utc_offset, ref saves, interprets: _ } = journal.start;
        let saves = saves.slots.iter().map(|(name, slot)| {
            (name.clone(), slot.value.as_ref().map(save::encode), slot.trouble.is_some())
        });
        let head = Head {
            level: level.clone(),
            seed,
            time,
            utc_offset,
            saves: saves.collect(),
            files_digest: digest(journal.files()),
            undo: Edit::between(journal.files(), &journal.first.files),
        };
        let write = || {
            let body = journal
                .entries()
                .iter()
                .try_fold(postcard::to_stdvec(&head)?, |bytes, entry| postcard::to_extend(entry, bytes))?;
            let mut packer = flate2::write::GzEncoder::new(
                format!("{HEADING}{VERSION}\n").into_bytes(),
                Default::default(),
            );
            packer.write_all(&body)?;
            Ok::<_, Box<dyn std::error::Error>>(packer.finish()?)
        };
        write().expect("writing to memory does not fail")
    }

    pub fn decode(path: &str, bytes: &[u8]) -> Result<Self, Diagnostic> {
        let refuse = |why: &str| Diagnostic::in_file(path, why);
        let mut parts = bytes.splitn(2, |byte| *byte == b'\n');
        let version = parts
            .next()
            .and_then(|line| str::from_utf8(line).ok()?.strip_prefix(HEADING)?.trim().parse::<u32>().ok());
        match version {
            None => Err(refuse("this is not a recording").with_hint("`hotcel run --record FILE` makes one")),
            Some(VERSION) => Self::unpack(parts.next().unwrap_or_default())
                .ok_or_else(|| refuse("this recording is damaged or cut short")),
            Some(other) => Err(refuse(&format!(
                "this recording is in format {other}, and this version of Hotcel reads {VERSION}"
            ))),
        }
    }

    fn unpack(packed: &[u8]) -> Option<Self> {
        let (mut body, mut entries) = (Vec::new(), Vec::new());
        flate2::bufread::GzDecoder::new(packed)
            .take(MOST_BYTES)
            .read_to_end(&mut body)
            .ok()
            .filter(|&length| (length as u64) < MOST_BYTES)?;
        let (Head { level, seed, time, utc_offset, saves: slots, files_digest, undo }, mut rest) =
            postcard::take_from_bytes(&body).ok()?;
        while !rest.is_empty() {
            let entry;
            (entry, rest) = postcard::take_from_bytes(rest).ok().filter(|_| entries.len() < MOST_ENTRIES)?;
            entries.push(
                Some(entry)
                    .filter(|entry| !matches!(entry, Entry::Input(change) if !change.is_possible()))?,
            );
        }
        let mut saves = Store::default();
        for (name, file, had_trouble) in slots {
            let value = file.map(|bytes| save::decode(&bytes)).transpose().ok()?;
            let trouble =
                had_trouble.then_some(if value.is_some() { Trouble::Recovered } else { Trouble::Damaged });
            saves.slots.insert(name, Slot { value, trouble });
        }
        Some(Self {
            start: Start { level, seed, time, utc_offset, saves, interprets: false },
            entries,
            files_digest,
            undo,
        })
    }

    pub fn fits(&self, files: &Files) -> bool {
        digest(files) == self.files_digest
    }

    /// The files that it began with, given those that it ended with.
    pub fn first_files(&self, last: &Files) -> Files {
        let mut files = last.clone();
        self.undo.apply(&mut files);
        files
    }

    /// Whether it has more than a player can do: edits, or the console's commands.
    pub fn has_code(&self) -> bool {
        !self.undo.0.is_empty()
            || self.entries.iter().filter_map(Entry::deed).any(|deed| *deed != Deed::RestartLevel)
    }
}
