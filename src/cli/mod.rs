//! The command line: one file for each command.

mod check;
mod new;
mod pack;
mod render;
mod run;
mod test;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use crate::diagnostic::{Diagnostic, spelling};
use crate::files::{self, FOLDERS, SETTINGS};
use crate::host::terminal;

/// A 2D game runtime. A game is a folder: TOML declares things, and Lua gives them behaviour.
///
/// Without a command, plays the game in DIR. Exit status: 0, 1 for a fault in the game, 2 for a wrong call.
#[derive(Parser)]
#[command(name = "hotcel", version, args_conflicts_with_subcommands = true)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    run: run::Run,
}

#[derive(Subcommand)]
enum Command {
    /// Play a game, and reload what is saved. F5 restarts the level, Shift+F5 the game
    Run(run::Run),
    /// Make a game that runs, set up for editors
    New(new::New),
    /// Report every fault that can be found without playing
    Check(check::Check),
    /// Run a game's tests, without a window
    Test(test::Test),
    /// Make the one executable that players get
    Pack(pack::Pack),
    /// Draw an image, Aseprite, Tiled or LDtk file as a game would
    Render(render::Render),
}

/// A mistake in how the command was called, not in the game.
type Outcome = Result<ExitCode, Diagnostic>;

pub fn main() -> ExitCode {
    let outcome = match files::pack::embedded() {
        Some(files) => run::packed(files),
        None => {
            let arguments = Arguments::parse();
            match arguments.command.unwrap_or(Command::Run(arguments.run)) {
                Command::Run(command) => command.run(),
                Command::New(command) => command.run(),
                Command::Check(command) => command.run(),
                Command::Test(command) => command.run(),
                Command::Render(command) => command.run(),
                Command::Pack(command) => command.run(),
            }
        }
    };
    outcome.unwrap_or_else(|wrong_call| {
        terminal::report(&[wrong_call]);
        ExitCode::from(2)
    })
}

#[derive(clap::Args)]
struct GameFolder {
    /// The game's folder
    #[arg(default_value = ".")]
    dir: PathBuf,
}

impl GameFolder {
    /// A folder that has only lost its `game.toml` still counts: that is a fault in the game.
    fn path(&self) -> Result<&Path, Diagnostic> {
        if [SETTINGS].iter().chain(&FOLDERS).any(|name| self.dir.join(name).exists()) {
            return Ok(&self.dir);
        }
        let shown = self.dir.display().to_string();
        let commands = Arguments::command();
        let hint = match spelling::nearest(&shown, commands.get_subcommands().map(clap::Command::get_name)) {
            Some(command) => spelling::did_you_mean(&format!("hotcel {command}")),
            None if self.dir.is_file() => "give the game's folder, not one of its files".into(),
            None => "`hotcel new DIR` makes a game, and `hotcel --help` lists the commands".into(),
        };
        Err(Diagnostic::general(format!("there is no game in `{shown}`: it has no {SETTINGS}"))
            .with_hint(hint))
    }
}
