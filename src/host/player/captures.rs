//! Screenshots and GIFs that the maker asks for by a key.

use std::path::Path;

use super::Player;
use crate::content::png_of;
use crate::devtools::animation;
use crate::game::Game;
use crate::host::disk;

const CAPTURES: &str = "captures";

impl Player {
    pub(super) fn save_screenshot(&mut self) {
        let still =
            self.rewind.as_ref().and_then(|rewind| rewind.still()).map(|still| animation::picture_of(still));
        if let Some(picture) = still.or_else(|| self.game.as_mut().map(Game::screenshot)) {
            self.capture("png", move |bytes| {
                *bytes = png_of(&picture);
                Ok(())
            });
        }
    }

    /// Encodes on another thread, into the first name that is free.
    pub(super) fn capture(
        &mut self,
        extension: &str,
        encode: impl FnOnce(&mut Vec<u8>) -> Encoded + Send + 'static,
    ) {
        let Some(root) = self.watcher.as_ref().map(|watcher| watcher.root.clone()) else { return };
        let names =
            (self.captures_begun + 1..).map(|number| (number, format!("{CAPTURES}/{number:03}.{extension}")));
        let Some((number, name)) = { names }.find(|(_, name)| !root.join(name).exists()) else { return };
        self.captures_begun = number;
        self.captures.push(std::thread::spawn(move || {
            write_encoded(&root.join(&name), encode)
                .map_or_else(|error| format!("cannot write {name}: {error}"), |()| format!("saved {name}"))
        }));
    }
}

type Encoded = Result<(), Box<dyn std::error::Error>>;

pub(super) fn write_encoded(path: &Path, encode: impl FnOnce(&mut Vec<u8>) -> Encoded) -> Encoded {
    let mut bytes = Vec::new();
    encode(&mut bytes)?;
    Ok(disk::replace(path, &bytes)?)
}
