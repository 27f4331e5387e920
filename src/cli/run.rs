//! `hotcel run`, and the command line of a packed game.

use std::collections::HashSet;

use clap::Parser;

use super::{GameFolder, Outcome};
use crate::diagnostic::{Diagnostic, Faults};
use crate::files::Files;
use crate::files::folder::Folder;
use crate::game::{Build, Builder};
use crate::host::{Options, Player, Update, Watcher, headless, window};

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
        if self.options.headless && self.options.ticks.is_some() {
            let files = Folder::new(root).read(&HashSet::new());
            return play(files.and_then(|files| Builder::default().build(&files)), None, self.options);
        }
        let watcher = Watcher::start(root);
        let Ok(Update::Built(first)) = watcher.updates.recv() else {
            unreachable!("a watcher begins with a build")
        };
        play(first, Some(watcher), self.options)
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
    play(files.map_err(Faults::from).and_then(|files| Builder::default().build(&files)), None, options)
}

fn play(first: Result<Build, Faults>, watcher: Option<Watcher>, options: Options) -> Outcome {
    if let Ok(build) = &first {
        build.first_level(options.level.as_deref())?;
    }
    let mut player = Player::new(first, watcher, options);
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
