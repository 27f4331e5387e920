//! `hotcel run`, and the command line of a packed game.

use std::collections::HashSet;
use std::path::Path;
use std::process::ExitCode;

use clap::Parser;

use super::{GameFolder, Outcome};
use crate::diagnostic::{Diagnostic, Faults};
use crate::files::folder::Folder;
use crate::files::{self, Files};
use crate::game::{Build, Builder};
use crate::host::{Options, Player, Update, Watcher, headless, terminal, window};
use crate::timeline::Recording;

#[derive(clap::Args)]
pub struct Run {
    #[command(flatten)]
    game: GameFolder,
    #[command(flatten)]
    options: Options,
}

impl Run {
    pub fn run(self) -> Outcome {
        let root = self.game.path()?;
        if self.options.is_a_batch() {
            let files = Folder::new(root).read(&HashSet::new());
            return play(
                files.and_then(|files| Builder::default().build(&files)),
                Origin::Folder(None),
                self.options,
            );
        }
        let watcher = Watcher::start(root);
        let Ok(Update::Built(first)) = watcher.updates.recv() else {
            unreachable!("a watcher begins with a build")
        };
        play(first, Origin::Folder(Some(watcher)), self.options)
    }
}

/// Plays the game.
#[derive(Parser)]
struct Packed {
    #[command(flatten)]
    options: Options,
}

pub fn packed(files: Result<Files, Diagnostic>) -> Outcome {
    let options = Packed::parse().options;
    play(
        files.map_err(Faults::from).and_then(|files| Builder::default().build(&files)),
        Origin::Pack,
        options,
    )
}

enum Origin {
    Folder(Option<Watcher>),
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

fn play(first: Result<Build, Faults>, origin: Origin, options: Options) -> Outcome {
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
    let watcher = if let Origin::Folder(watcher) = origin { watcher } else { None };
    let mut player = Player::new(first, watcher, options, recording);
    if player.is_live() && player.options.ticks.is_none() {
        player.listen();
    }
    if player.options.headless {
        return Ok(headless::play(player));
    } else if player.is_over() {
        return Ok(player.finish());
    }
    window::play(player).map_err(|reason| {
        let words = std::env::args_os().map(|word| word.to_string_lossy().into_owned());
        let command = shell_words::join(words);
        let hint =
            format!("to play without a window: {command} --headless --ticks 600 --screenshot shot.png");
        Diagnostic::general(reason).with_hint(hint)
    })
}
