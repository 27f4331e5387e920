//! Writes a file in one step, so that a failure leaves the old one whole.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use crate::diagnostic::Diagnostic;

/// A link, and the old file's permissions, stay.
pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let old = fs::metadata(path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return fs::write(path, bytes);
    }
    let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    let folder = path.parent().ok_or(io::ErrorKind::InvalidInput)?;
    fs::create_dir_all(folder)?;
    let mut file = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    file.write_all(bytes)?;
    old.map(|old| file.as_file().set_permissions(old.permissions())).transpose()?;
    file.persist(path)?;
    Ok(())
}

/// For a file that a command was asked to write.
pub fn unwritten(path: &Path, why: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::general(format!("cannot write {}: {why}", path.display()))
}
