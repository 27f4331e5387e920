//! From a first build and the flags to a game that is being played.

use std::path::Path;
use std::process::ExitCode;

use clap::Parser;

use super::{Options, Player, Watcher, headless, terminal, window};
use crate::devtools::tools::ShowTools;
use crate::diagnostic::{Diagnostic, Faults};
use crate::files::{self, pack};
use crate::game::{Build, Builder};
use crate::ship;
use crate::timeline::Recording;

/// An error is a mistake in how the command was called, not in the game.
pub type Outcome = Result<ExitCode, Diagnostic>;

pub fn exit_code(outcome: Outcome) -> ExitCode {
    outcome.unwrap_or_else(|wrong_call| {
        terminal::report(&[wrong_call]);
        ExitCode::from(2)
    })
}

/// Plays the game.
#[derive(Parser)]
struct Packed {
    #[command(flatten)]
    options: Options,
    /// Print the licences of the libraries in this game
    #[arg(long)]
    licenses: bool,
}

/// Plays the game that this executable carries, if it carries one.
pub fn packed() -> Option<ExitCode> {
    std::hint::black_box(ship::MARK);
    let (files, Packed { options, licenses }) = (pack::embedded()?, Packed::parse());
    if licenses {
        terminal::print(ship::notices().as_bytes());
        return Some(ExitCode::SUCCESS);
    }
    Some(exit_code(play(
        files.map_err(Faults::from).and_then(|files| Builder::default().build(&files)),
        Origin::Pack,
        options,
    )))
}

pub enum Origin {
    Folder(Option<Watcher>, ShowTools),
    Pack,
}

fn read_recording(path: &Path, first: Option<&Build>, origin: &Origin) -> Result<Recording, Diagnostic> {
    let shown = path.display().to_string();
    let recording = Recording::decode(
        &shown,
        &files::folder::read_limited(path)
            .map_err(|error| Diagnostic::in_file(&shown, format!("cannot be read: {error}")))?,
    )?;
    if recording.has_code() && matches!(origin, Origin::Pack) {
        return Err(Diagnostic::in_file(
            &shown,
            "this recording has edits or commands in it, which a packed game does not take",
        ));
    }
    if first.is_some_and(|build| !recording.fits(&build.files)) {
        terminal::report(&[Diagnostic::in_file(
            &shown,
            "the game's files have changed since this was recorded",
        )
        .into_warning()]);
    }
    Ok(recording)
}

pub fn play(first: Result<Build, Faults>, origin: Origin, options: Options) -> Outcome {
    if let Ok(build) = &first {
        build.first_level(options.level.as_deref())?;
    }
    let recording = match options
        .replay
        .as_ref()
        .map(|path| read_recording(path, first.as_ref().ok(), &origin))
        .transpose()
    {
        Err(fault) if options.replay.as_ref().is_some_and(|path| path.is_file()) => {
            terminal::report(&[fault]);
            return Ok(ExitCode::FAILURE);
        }
        read => read?,
    };
    let (mut player, show_tools) = match origin {
        Origin::Folder(watcher, show_tools) => {
            (Player::new(first, watcher, options, recording), Some(show_tools))
        }
        Origin::Pack => (Player::new(first, None, Options { is_packed: true, ..options }, recording), None),
    };
    if player.is_live() && player.options.ticks.is_none() {
        player.listen();
    }
    if player.options.headless {
        return Ok(headless::play(player));
    } else if player.is_over() {
        return Ok(player.finish());
    }
    window::play(player, show_tools).map_err(|reason| {
        let words = std::env::args_os().map(|word| word.to_string_lossy().into_owned());
        let command = shell_words::join(words);
        let hint =
            format!("to play without a window: {command} --headless --ticks 600 --screenshot shot.png");
        Diagnostic::general(reason).with_hint(hint)
    })
}
