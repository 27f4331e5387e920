//! `hotcel run`.

use std::collections::HashSet;

use super::{GameFolder, Outcome};
use crate::devtools::tools::Tools;
use crate::files::folder::Folder;
use crate::game::Builder;
use crate::host::launch::{Origin, play};
use crate::host::{Options, Update, Watcher};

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
                Origin::Folder(None, Tools::show),
                self.options,
            );
        }
        let watcher = Watcher::start(root);
        let Ok(Update::Built(first)) = watcher.updates.recv() else {
            unreachable!("a watcher begins with a build")
        };
        play(first, Origin::Folder(Some(watcher), Tools::show), self.options)
    }
}
