//! Reads a game's folder, and reads again only the files that may have changed.

use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use walkdir::WalkDir;

use super::{Bytes, FOLDERS, Files, Role, SETTINGS, is_hidden, path_from, same_bytes};
use crate::diagnostic::{Diagnostic, Faults};

pub(super) const LARGEST_FILE: u64 = 256 << 20;

pub struct Folder {
    root: PathBuf,
    has_tests: bool,
    last_read: BTreeMap<String, (Stamp, Bytes)>,
}

/// A file's time of change and length.
type Stamp = (Option<SystemTime>, u64);

impl Folder {
    pub fn new(root: &Path) -> Self {
        Self { root: root.to_owned(), has_tests: false, last_read: BTreeMap::new() }
    }

    pub fn with_tests(root: &Path) -> Self {
        Self { has_tests: true, ..Self::new(root) }
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    /// The last reading, with only these files read again. `None` if any is new or unreadable.
    pub fn read_only(&mut self, touched: &HashSet<PathBuf>) -> Option<Files> {
        for on_disk in touched {
            let path = path_from(&self.root, on_disk);
            *self.last_read.get_mut(&path)? = self.read_file(&path, on_disk, true).ok()?;
        }
        let mut files = Files::default();
        self.last_read.iter().for_each(|(path, (_, bytes))| files.insert(path, bytes.clone()));
        Some(files)
    }

    /// Reads every file that has a role. Those in `touched` are read even if their stamp is
    /// the same, since two saves can fall within the file system's clock step.
    pub fn read(&mut self, touched: &HashSet<PathBuf>) -> Result<Files, Faults> {
        let mut files = Files::default();
        let mut faults = Faults::default();
        let mut read = BTreeMap::new();
        for (path, on_disk) in self.list(&mut faults) {
            match self.read_file(&path, &on_disk, touched.contains(&on_disk)) {
                Ok((stamp, bytes)) => {
                    files.insert(&path, bytes.clone());
                    read.insert(path, (stamp, bytes));
                }
                Err(error) if error.kind() == std::io::ErrorKind::NotFound => {}
                Err(error) => faults.push(Diagnostic::in_file(&path, format!("cannot be read: {error}"))),
            }
        }
        self.last_read = read;
        if faults.is_empty() { Ok(files) } else { Err(faults) }
    }

    fn list(&self, faults: &mut Faults) -> Vec<(String, PathBuf)> {
        let mut found = vec![(SETTINGS.to_owned(), self.root.join(SETTINGS))];
        for folder in FOLDERS.into_iter().chain(self.has_tests.then_some(super::TESTS)) {
            let walk = WalkDir::new(self.root.join(folder)).follow_links(true).into_iter();
            for entry in walk.filter_entry(|entry| !is_hidden(&entry.file_name().to_string_lossy())) {
                match entry {
                    Ok(entry) if entry.file_type().is_file() => {
                        found.push((path_from(&self.root, entry.path()), entry.into_path()));
                    }
                    Ok(_) => {}
                    // A dangling link, such as Emacs's lock, or a link back to a parent, holds no file.
                    Err(error)
                        if error.io_error().is_none_or(|io| io.kind() == std::io::ErrorKind::NotFound) => {}
                    Err(error) => {
                        faults.push(Diagnostic::in_file(folder, format!("cannot be read: {error}")))
                    }
                }
            }
        }
        found.retain(|(path, _)| Role::of(path).is_some());
        found
    }

    fn read_file(&self, path: &str, on_disk: &Path, touched: bool) -> std::io::Result<(Stamp, Bytes)> {
        let metadata = fs::metadata(on_disk)?;
        let stamp = (metadata.modified().ok(), metadata.len());
        let known = self.last_read.get(path);
        if let Some((_, bytes)) = known.filter(|(known, _)| *known == stamp && !touched) {
            return Ok((stamp, bytes.clone()));
        }
        let bytes = read_limited(on_disk)?;
        // Keeping the old allocation makes later comparisons free.
        let unchanged = known.map(|(_, old)| old).filter(|old| same_bytes(old, &bytes));
        Ok((stamp, unchanged.cloned().unwrap_or(bytes)))
    }
}

pub fn read_limited(on_disk: &Path) -> std::io::Result<Bytes> {
    match fs::metadata(on_disk)? {
        metadata if !metadata.is_file() => Err(std::io::Error::other("it is not a file")),
        metadata if metadata.len() > LARGEST_FILE => {
            Err(std::io::Error::other(format!("it is larger than {} MB", LARGEST_FILE >> 20)))
        }
        _ => Ok(fs::read(on_disk)?.into()),
    }
}
