//! Checks builds and describes them to editors, on a thread of its own, so that no save waits for that.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{self, Sender};
use std::time::Duration;

use super::{Update, editor_files, workers};
use crate::content::Content;
use crate::game::Build;

/// Lets the game have the processor first.
const HEAD_START: Duration = Duration::from_millis(100);

/// Of the builds that it is sent in a row, only the last is checked. The thread ends with the sender.
pub fn start(root: PathBuf, updates: Sender<Update>) -> Sender<Build> {
    let (sender, builds) = mpsc::channel::<Build>();
    let spawned = workers::roomy_thread("checker").spawn(move || {
        let mut described: Option<Arc<Content>> = None;
        while let Ok(first) = builds.recv() {
            std::thread::sleep(HEAD_START);
            let build = builds.try_iter().last().unwrap_or(first);
            let _ = updates.send(Update::Findings(build.findings()));
            if !described.replace(build.content.clone()).is_some_and(|old| Arc::ptr_eq(&old, &build.content))
            {
                // A game in a read-only folder still plays.
                let _ = editor_files::refresh(&root, &build.content);
            }
        }
    });
    spawned.expect("the system refused a thread");
    sender
}
