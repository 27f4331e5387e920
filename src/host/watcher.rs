//! Turns saves into builds, on a thread of its own.
//!
//! Events are only hints. When a burst has settled the folder is read again, and what differs from
//! the last reading is the save.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

use notify::event::{AccessKind, AccessMode, ModifyKind};
use notify::{Event, EventKind, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher as _};

use super::{checker, terminal};
use crate::diagnostic::Faults;
use crate::files::folder::Folder;
use crate::files::{FOLDERS, Files, Role, path_from};
use crate::game::{Build, Builder};

/// The quiet that ends the save of one file,
const AFTER_ONE: Duration = Duration::from_millis(3);
/// and of several, as in a checkout.
const AFTER_MANY: Duration = Duration::from_millis(50);
/// For a file that is empty, missing or still open, which is how many editors begin a save.
const PATIENCE: Duration = Duration::from_millis(500);
/// An error may only mean that the rest of the save has not landed yet.
const BEFORE_AN_ERROR: Duration = Duration::from_millis(100);
/// On some file systems no events come at all.
const BACKSTOP: Duration = Duration::from_secs(1);
/// A file that is written without pause must not hold back all others.
const LONGEST_BURST: Duration = Duration::from_secs(3);

pub enum Update {
    Built(Result<Build, Faults>),
    /// What `hotcel check` would say of the last build. It follows later, so as not to delay it.
    Findings(Faults),
}

/// The thread ends when this is dropped.
pub struct Watcher {
    pub root: PathBuf,
    pub updates: Receiver<Update>,
    _alive: Arc<()>,
}

impl Watcher {
    /// The first update is the folder as it is now.
    pub fn start(root: &Path) -> Self {
        let (sender, updates) = mpsc::channel();
        let (root, alive) = (root.canonicalize().unwrap_or(root.to_owned()), Arc::new(()));
        let (is_wanted, watched) = (Arc::downgrade(&alive), root.clone());
        let thread = super::workers::roomy_thread("watcher");
        let spawned = thread.spawn(move || {
            let mut watch = Watch::new(&watched, sender);
            watch.publish();
            while is_wanted.strong_count() > 0 {
                watch.wait_for_event(BACKSTOP);
                watch.publish();
            }
        });
        spawned.expect("the system refused a thread");
        Self { root, updates, _alive: alive }
    }
}

struct Watch {
    folder: Folder,
    builder: Builder,
    notifier: Option<RecommendedWatcher>,
    events: Receiver<notify::Result<Event>>,
    updates: Sender<Update>,
    checker: Sender<Build>,
    last: Option<Result<Files, Faults>>,
    /// Since the last reading.
    touched: HashSet<PathBuf>,
    /// Written to and not yet closed, where the system tells of closing.
    open: HashSet<PathBuf>,
    /// Whether more may have changed than what was touched.
    needs_scan: bool,
}

impl Watch {
    fn new(root: &Path, updates: Sender<Update>) -> Self {
        let (sender, events) = mpsc::channel();
        // With the default mask, our own reading would look like a save.
        let config =
            notify::Config::default().with_event_kinds(EventKindMask::CORE | EventKindMask::ACCESS_CLOSE);
        let notifier = RecommendedWatcher::new(sender, config).and_then(|mut notifier| {
            notifier.watch(root, RecursiveMode::NonRecursive)?;
            Ok(notifier)
        });
        let notifier = notifier.inspect_err(|error| {
            terminal::say(format!("saves will be seen within a second, not at once: {error}"))
        });
        let (folder, builder, touched, open) =
            (Folder::new(root), Builder::default(), HashSet::new(), HashSet::new());
        let mut watch = Self {
            folder,
            builder,
            notifier: notifier.ok(),
            events,
            checker: checker::start(root.to_owned(), updates.clone()),
            updates,
            last: None,
            touched,
            open,
            needs_scan: false,
        };
        FOLDERS.iter().for_each(|name| watch.watch_folder(&root.join(name)));
        watch
    }

    /// One that does not exist yet is watched when it appears.
    fn watch_folder(&mut self, path: &Path) {
        let _ = self.notifier.as_mut().map(|notifier| notifier.watch(path, RecursiveMode::Recursive));
    }

    /// Returns whether something that matters happened in time.
    fn wait_for_event(&mut self, timeout: Duration) -> bool {
        let deadline = Instant::now() + timeout;
        loop {
            let left = deadline.saturating_duration_since(Instant::now());
            match self.events.recv_timeout(left) {
                Ok(Ok(event)) if self.take_note(&event) => return true,
                Ok(_) if !left.is_zero() => {}
                Err(RecvTimeoutError::Disconnected) => std::thread::sleep(left),
                _ => return false,
            }
            if left.is_zero() {
                return false;
            }
        }
    }

    fn take_note(&mut self, event: &Event) -> bool {
        let closed = event.kind == EventKind::Access(AccessKind::Close(AccessMode::Write));
        let mut matters = event.need_rescan();
        self.needs_scan |= matters;
        for path in event.paths.iter().filter(|_| closed || !event.kind.is_access()) {
            let in_game = path_from(self.folder.root(), path);
            if FOLDERS.contains(&in_game.as_str()) {
                self.watch_folder(path);
            }
            let may_be_folder = FOLDERS.iter().any(|folder| in_game.starts_with(folder))
                && (path.extension().is_none() || path.is_dir());
            (matters, self.needs_scan) = (matters || may_be_folder, self.needs_scan || may_be_folder);
            if Role::of(&in_game).is_some() {
                matters = true;
                self.touched.insert(path.clone());
                match event.kind {
                    EventKind::Modify(ModifyKind::Data(_)) if cfg!(target_os = "linux") => {
                        self.open.insert(path.clone())
                    }
                    _ => self.open.remove(path),
                };
            }
        }
        matters
    }

    /// Reads the folder once nothing more is being saved.
    fn read_settled(&mut self) -> Result<Files, Faults> {
        let started = Instant::now();
        loop {
            let quiet = match self.touched.len() {
                _ if !self.open.is_empty() => PATIENCE,
                _ if self.last.is_none() => Duration::ZERO,
                0 | 1 => AFTER_ONE,
                _ => AFTER_MANY,
            };
            let is_early = started.elapsed() < LONGEST_BURST;
            if is_early && self.wait_for_event(quiet) {
                continue;
            }
            let only_files_changed =
                !self.touched.is_empty() && !self.needs_scan && matches!(self.last, Some(Ok(_)));
            let quick = only_files_changed.then(|| self.folder.read_only(&self.touched)).flatten();
            let files = quick.map_or_else(|| self.folder.read(&self.touched), Ok);
            let extra = if self.looks_unfinished(&files) { PATIENCE } else { Duration::ZERO };
            if !(is_early && self.wait_for_event(extra)) {
                self.touched.clear();
                self.open.clear();
                self.needs_scan = false;
                return files;
            }
        }
    }

    /// An empty file is valid TOML and valid Lua, so it would apply, and delete what it declared.
    fn looks_unfinished(&self, files: &Result<Files, Faults>) -> bool {
        let (Ok(files), Some(Ok(last))) = (files, &self.last) else { return false };
        files.changed_since(last).iter().any(|path| files.get(path).is_none_or(|bytes| bytes.is_empty()))
    }

    fn publish(&mut self) {
        let (files, built) = loop {
            let files = self.read_settled();
            if self.last.as_ref() == Some(&files) {
                return;
            }
            let built = files.clone().and_then(|files| self.builder.build(&files));
            if built.is_ok() || self.last.is_none() || !self.wait_for_event(BEFORE_AN_ERROR) {
                break (files, built);
            }
        };
        self.last = Some(files);
        let _ = self.updates.send(Update::Built(built.clone()));
        if let Ok(build) = built {
            let _ = self.checker.send(build);
        }
    }
}
