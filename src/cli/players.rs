//! Finds the player that a game is packed into.

use std::fs;
use std::path::PathBuf;

use etcetera::BaseStrategy;

use crate::diagnostic::Diagnostic;
use crate::ship;

const VERSION: &str = env!("CARGO_PKG_VERSION");

/// Beside `hotcel`, or else where `dist/players.sh` puts them.
fn folders() -> impl Iterator<Item = PathBuf> {
    let own = std::env::current_exe()
        .and_then(fs::canonicalize)
        .ok()
        .and_then(|own| Some(own.parent()?.to_owned()));
    let users = etcetera::base_strategy::choose_native_strategy()
        .map(|system| system.data_dir().join("hotcel-players"));
    own.into_iter().chain(users)
}

/// Its path, and its bytes. `hotcel` is itself a player for its own system, only a larger one.
pub fn find(target: &str) -> Result<(PathBuf, Vec<u8>), Diagnostic> {
    let is_own = target == std::env::consts::OS;
    let name = match target {
        "windows" => "hotcel-player.exe",
        "web" => "hotcel-player.wasm",
        _ if is_own => "hotcel-player",
        _ => "hotcel-player-linux",
    };
    let mut why = format!(
        "there is no `{name}` beside Hotcel or in {}",
        folders().last().unwrap_or_default().display()
    );
    for path in
        folders().map(|folder| folder.join(name)).chain(std::env::current_exe().ok().filter(|_| is_own))
    {
        let Ok(bytes) = fs::read(&path) else { continue };
        match ship::version_of(&bytes) {
            Some(VERSION) => return Ok((path, bytes)),
            other => {
                why =
                    format!("{} is of version {}, not {VERSION}", path.display(), other.unwrap_or("unknown"))
            }
        }
    }
    let hint = format!("in the source of Hotcel {VERSION}, run: dist/players.sh {target}");
    Err(Diagnostic::general(format!("there is no player for {target}: {why}")).with_hint(hint))
}
