//! The command line: one file for each command.

mod check;
mod new;
mod pack;
mod players;
mod render;
mod run;
mod serve;
mod test;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use crate::diagnostic::{Diagnostic, spelling};
use crate::files::{FOLDERS, SETTINGS};
use crate::host::launch::{self, Outcome};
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
    /// Make the one file that players get, for Linux, Windows or the web
    Pack(pack::Pack),
    /// Play a game in a browser on this computer
    Serve(serve::Serve),
    /// Draw an image, Aseprite, Tiled or LDtk file as a game would
    Render(render::Render),
    /// Print a script that completes Hotcel's commands in a shell
    Completions { shell: clap_complete::Shell },
}

pub fn main() -> ExitCode {
    launch::packed().unwrap_or_else(|| {
        let arguments = Arguments::parse();
        launch::exit_code(match arguments.command.unwrap_or(Command::Run(arguments.run)) {
            Command::Run(command) => command.run(),
            Command::New(command) => command.run(),
            Command::Check(command) => command.run(),
            Command::Test(command) => command.run(),
            Command::Render(command) => command.run(),
            Command::Pack(command) => command.run(),
            Command::Serve(command) => command.run(),
            Command::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Arguments::command(), "hotcel", &mut script);
                terminal::print(&script);
                Ok(ExitCode::SUCCESS)
            }
        })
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
