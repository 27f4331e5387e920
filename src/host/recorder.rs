//! Keeps the file of `--record` up to date, so that a kill loses only the last moments.

use std::path::PathBuf;
use std::sync::mpsc::{SyncSender, sync_channel};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use super::disk;
use super::follower::SharedJournal;
use crate::diagnostic::Diagnostic;
use crate::timeline::Recording;

const INTERVAL: Duration = Duration::from_millis(500);
/// A long recording is written less often, so that writing takes at most one part in this many.
const REST: u32 = 20;

pub struct Recorder {
    path: PathBuf,
    journals: SyncSender<SharedJournal>,
    thread: JoinHandle<()>,
    last_offer: Instant,
}

impl Recorder {
    pub fn start(path: PathBuf) -> Self {
        let ((journals, offers), own_path) = (sync_channel(0), path.clone());
        let thread = std::thread::spawn(move || {
            for journal in offers {
                let started = Instant::now();
                // The last write tells of any trouble.
                let _ = write(&own_path, &journal);
                std::thread::park_timeout(started.elapsed() * REST);
            }
        });
        Self { path, journals, thread, last_offer: Instant::now() }
    }

    pub fn offer(&mut self, journal: &SharedJournal) {
        if self.last_offer.elapsed() > INTERVAL && self.journals.try_send(journal.clone()).is_ok() {
            self.last_offer = Instant::now();
        }
    }

    pub fn finish(self, journal: &SharedJournal) -> Result<(), Diagnostic> {
        drop(self.journals);
        self.thread.thread().unpark();
        let _ = self.thread.join();
        write(&self.path, journal).map_err(|why| disk::unwritten(&self.path, why))
    }
}

fn write(path: &std::path::Path, journal: &SharedJournal) -> std::io::Result<()> {
    let copy = journal.read().clone();
    disk::replace(path, &Recording::encode(&copy))
}
