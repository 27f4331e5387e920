//! Keeps a game's generated editor files fresh.

use std::path::Path;
use std::{fs, io};

use crate::content::Content;
use crate::devtools::editor;

/// Writes only in a game whose editor settings ask for the files, and only those that differ.
pub fn refresh(root: &Path, content: &Content) -> io::Result<()> {
    let settings = fs::read_to_string(root.join(editor::LUA_SETTINGS));
    if !settings.is_ok_and(|settings| settings.contains(editor::FOLDER)) {
        return Ok(());
    }
    fs::create_dir_all(root.join(editor::FOLDER))?;
    for (path, text) in editor::generated(content) {
        let path = root.join(path);
        if !fs::read_to_string(&path).is_ok_and(|old| old == text) {
            fs::write(path, text)?;
        }
    }
    Ok(())
}
