//! Keeps a game's saves in the player's data folder, so that no kill or full disk loses the last good one.

use std::collections::BTreeSet;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;
use percent_encoding::percent_decode_str;

use super::{disk, terminal};
use crate::save::{self, Slot, Store, Trouble, Unreadable};

const CURRENT: &str = "save";
const PREVIOUS: &str = "previous";
const PREFERENCES_STEM: &str = "options";

pub struct SaveFolder(PathBuf);

impl SaveFolder {
    /// Nothing is made until something is saved.
    pub fn of_game(id: &str) -> io::Result<Self> {
        let system = etcetera::base_strategy::choose_native_strategy().map_err(io::Error::other)?;
        Ok(Self(system.data_dir().join("hotcel").join(id)))
    }

    pub fn load(&self) -> Store {
        let files = fs::read_dir(&self.0)
            .into_iter()
            .flatten()
            .flatten()
            .filter_map(|entry| entry.file_name().into_string().ok());
        let names: BTreeSet<String> = files
            .filter_map(|file| {
                let stem = file.strip_suffix(CURRENT)?.strip_suffix('.')?;
                let name =
                    if stem == PREFERENCES_STEM { save::PREFERENCES } else { stem.strip_prefix("slot-")? };
                Some(percent_decode_str(name).decode_utf8().ok()?.into_owned())
            })
            .collect();
        let mut store = Store::default();
        store.slots.extend(names.into_iter().map(|name| (name.clone(), self.load_slot(&name))));
        store
    }

    fn load_slot(&self, name: &str) -> Slot {
        let read = |ending| {
            fs::read(self.file(name, ending)).map_or(Err(Unreadable::Damaged), |bytes| save::decode(&bytes))
        };
        let why = match read(CURRENT) {
            Ok(value) => return Slot { value: Some(value), trouble: None },
            Err(Unreadable::Damaged) => "cannot be read",
            Err(Unreadable::Newer) => "is from a later version",
        };
        terminal::say(format!("{} {why}; it will be set aside, not overwritten", save::title(name)));
        let value = read(PREVIOUS).ok();
        Slot { trouble: Some(if value.is_some() { Trouble::Recovered } else { Trouble::Damaged }), value }
    }

    /// The slot's file is a whole save at every moment.
    pub fn write(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        fs::create_dir_all(&self.0)?;
        let (current, new) = (self.file(name, CURRENT), self.written_aside(bytes)?);
        match fs::read(&current) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => {}
            Err(error) => return Err(error),
            Ok(old) => {
                let mut unused = (1..)
                    .map(|number| self.file(name, &format!("unreadable-{number}")))
                    .filter(|path| !path.exists());
                let keep_as =
                    if save::decode(&old).is_ok() { Some(self.file(name, PREVIOUS)) } else { unused.next() };
                self.written_aside(&old)?.persist(keep_as.unwrap_or_default())?;
            }
        }
        new.persist(current)?;
        Ok(())
    }

    /// Returns where it is, in words that have no user's name in them.
    pub fn write_report(&self, log: &str, recording: Option<&[u8]>) -> io::Result<String> {
        disk::replace(&self.0.join("error.log"), log.as_bytes())?;
        recording.map(|bytes| disk::replace(&self.0.join("error.replay"), bytes)).transpose()?;
        let home = if cfg!(web) {
            "this browser's storage"
        } else if cfg!(windows) {
            "%APPDATA%"
        } else {
            "your data folder"
        };
        Ok(format!(
            "{home}, under hotcel/{}: error.log and error.replay",
            self.0.file_name().unwrap_or_default().display()
        ))
    }

    fn written_aside(&self, bytes: &[u8]) -> io::Result<tempfile::NamedTempFile> {
        let mut file = tempfile::NamedTempFile::new_in(&self.0)?;
        file.write_all(bytes)?;
        file.as_file().sync_all()?;
        Ok(file)
    }

    /// Capitals are escaped too, since some systems do not tell them apart. No name is a path or a device.
    fn file(&self, name: &str, ending: &str) -> PathBuf {
        let escape = |byte: u8| match byte {
            b'a'..=b'z' | b'0'..=b'9' | b'_' | b'-' => char::from(byte).to_string(),
            _ => percent_encoding::percent_encode_byte(byte).to_owned(),
        };
        let stem = match name {
            save::PREFERENCES => PREFERENCES_STEM.into(),
            _ => format!("slot-{}", name.bytes().map(escape).collect::<String>()),
        };
        Path::join(&self.0, format!("{stem}.{ending}"))
    }
}
