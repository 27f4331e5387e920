//! `hotcel pack`.

use std::error::Error;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use super::check::{counted, examine};
use super::{GameFolder, Outcome};
use crate::diagnostic::Diagnostic;
use crate::files::{Files, pack};
use crate::host::{disk, terminal};

#[derive(clap::Args)]
pub struct Pack {
    #[command(flatten)]
    game: GameFolder,
    /// The executable to write
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// The system that it is for, which must be this one
    #[arg(long, value_parser = [std::env::consts::OS])]
    target: Option<String>,
}

impl Pack {
    pub fn run(self) -> Outcome {
        let (build, faults) = examine(self.game.path()?);
        terminal::report(&faults);
        let Some(build) = build.filter(|_| !faults.has_errors()) else {
            terminal::say("nothing was packed, as the game has errors");
            return Ok(ExitCode::FAILURE);
        };
        let shown = self.output.display();
        let size = write(&build.files, &self.output)
            .map_err(|error| Diagnostic::general(format!("cannot write `{shown}`: {error}")))?;
        terminal::say(format!(
            "packed {} into {shown} ({:.1} MB)",
            counted(build.files.iter().count(), "file"),
            size as f64 / 1e6
        ));
        Ok(ExitCode::SUCCESS)
    }
}

/// Replaces `output` in one step, so that a failure leaves an earlier pack whole. Returns the size.
fn write(files: &Files, output: &Path) -> Result<usize, Box<dyn Error>> {
    let player = std::env::current_exe()?;
    if output.is_dir() {
        return Err("it is a folder; give the name of the file to make".into());
    }
    if output.canonicalize().is_ok_and(|output| player.canonicalize().is_ok_and(|player| output == player)) {
        return Err("it is Hotcel itself".into());
    }
    if output.canonicalize().is_ok_and(|output| files.iter().any(|(path, _)| output.ends_with(path))) {
        return Err("it is one of the game's own files".into());
    }
    let packed = pack::embed(&fs::read(&player)?, files)?;
    disk::replace(output, &packed)?;
    if output.is_file() {
        fs::set_permissions(output, fs::metadata(player)?.permissions())?;
    }
    Ok(packed.len())
}
