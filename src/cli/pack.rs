//! `hotcel pack`.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use super::check::{counted, examine};
use super::{GameFolder, Outcome, players};
use crate::diagnostic::Diagnostic;
use crate::files::pack;
use crate::game::Build;
use crate::host::{disk, terminal};
use crate::ship::{self, Failure, Site};

/// It tells how far it is after each so many.
const BYTES_A_REPORT: usize = 32 << 20;

#[derive(clap::Args)]
pub struct Pack {
    #[command(flatten)]
    game: GameFolder,
    /// The file to write: an executable, or for the web a zip
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// The system that it is for
    #[arg(long, default_value = std::env::consts::OS, value_parser = targets())]
    target: String,
}

fn targets() -> Vec<&'static str> {
    indexmap::IndexSet::from(["linux", "windows", "web", std::env::consts::OS]).into_iter().collect()
}

impl Pack {
    pub fn run(self) -> Outcome {
        let Some(build) = sound_build(self.game.path()?) else { return Ok(ExitCode::FAILURE) };
        let (shown, (player_path, player)) = (self.output.display(), players::find(&self.target)?);
        let written = self.write(&build, &player_path, player);
        let size =
            written.map_err(|error| Diagnostic::general(format!("cannot write `{shown}`: {error}")))?;
        terminal::say(format!(
            "packed {} into {shown} ({:.1} MB)",
            counted(build.files.iter().count(), "file"),
            size as f64 / 1e6
        ));
        Ok(ExitCode::SUCCESS)
    }

    /// Returns the size.
    fn write(&self, build: &Build, player_path: &Path, player: Vec<u8>) -> Result<usize, Failure> {
        if let Ok(output) = self.output.canonicalize() {
            if output.is_dir() {
                return Err("it is a folder; give the name of the file to make".into());
            } else if [player_path, &std::env::current_exe()?]
                .iter()
                .any(|own| own.canonicalize().is_ok_and(|own| own == output))
            {
                return Err("it is Hotcel itself".into());
            } else if build.files.iter().any(|(path, _)| output.ends_with(path)) {
                return Err("it is one of the game's own files".into());
            }
        }
        let packed = match self.target.as_str() {
            "web" => pack::zip_up(
                site(build, player_path, player)?.iter().map(|(path, bytes)| (*path, &bytes[..])),
            )?,
            _ => ship::executable(&player, archive(build)?, &build.content)?,
        };
        disk::replace(&self.output, &packed)?;
        #[cfg(unix)]
        if self.target != "web" && self.output.is_file() {
            fs::set_permissions(&self.output, std::os::unix::fs::PermissionsExt::from_mode(0o755))?;
        }
        Ok(packed.len())
    }
}

/// Tells of its faults, and gives `None` if any is an error.
pub fn sound_build(root: &Path) -> Option<Build> {
    let (build, faults) = examine(root);
    terminal::report(&faults);
    build.filter(|_| !faults.has_errors()).or_else(|| {
        terminal::say("nothing was packed, as the game has errors");
        None
    })
}

pub fn site(build: &Build, player_path: &Path, player: Vec<u8>) -> Result<Site, Failure> {
    let script = player_path.with_extension("js");
    let script = fs::read(&script).map_err(|error| format!("{}: {error}", script.display()))?;
    Ok(ship::site([player, script], archive(build)?, &build.content))
}

fn archive(build: &Build) -> Result<Vec<u8>, Failure> {
    let (total, mut done) = (build.files.iter().map(|(_, bytes)| bytes.len()).sum::<usize>(), 0);
    let files = build.files.iter().map(|(path, bytes)| {
        if (done + bytes.len()) / BYTES_A_REPORT > done / BYTES_A_REPORT {
            terminal::say(format!("packing: {} of {} MB", done >> 20, total >> 20));
        }
        done += bytes.len();
        (path, &bytes[..])
    });
    Ok(pack::zip_up(files)?)
}
