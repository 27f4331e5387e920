//! Real folders, and the built binary.

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use tempfile::TempDir;

pub const ROOT: &str = env!("CARGO_MANIFEST_DIR");
/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(30);

pub struct Folder(TempDir);

impl Folder {
    pub fn empty() -> Self {
        Self(tempfile::Builder::new().prefix("a gamé ").tempdir().unwrap())
    }

    pub fn new(fixture: &str) -> Self {
        let folder = Self::empty();
        super::files(fixture).iter().for_each(|(path, bytes)| folder.write(path, bytes));
        folder
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn join(&self, path: &str) -> PathBuf {
        self.path().join(path)
    }

    pub fn write(&self, path: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.join(path).parent().unwrap()).unwrap();
        fs::write(self.join(path), contents).unwrap();
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.join(path)).unwrap()
    }

    #[track_caller]
    pub fn edit(&self, path: &str, from: &str, to: &str) {
        assert!(self.read(path).contains(from), "{path} has no {from:?}");
        self.write(path, self.read(path).replacen(from, to, 1));
    }

    /// `hotcel` with these words, in this folder, without a display.
    pub fn command(&self, words: &str) -> Command {
        self.program(Path::new(env!("CARGO_BIN_EXE_hotcel")), words)
    }

    pub fn program(&self, program: &Path, words: &str) -> Command {
        let mut command = Command::new(program);
        command.args(shell_words::split(words).unwrap()).current_dir(self.path());
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env("XDG_DATA_HOME", self.join(".data"));
        command
    }

    pub fn hotcel(&self, words: &str) -> Finished {
        Finished::of(&mut self.command(words))
    }
}

#[derive(Debug)]
pub struct Finished {
    pub status: Option<i32>,
    pub out: String,
    pub err: String,
}

impl Finished {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
        let [out, err] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
        Self { status: output.status.code(), out, err }
    }

    #[track_caller]
    pub fn with_status(self, status: i32) -> Self {
        assert_eq!(self.status, Some(status), "{}{}", self.out, self.err);
        self
    }
}

/// A process, with both of its streams gathered into one log. It is killed when dropped.
pub struct Running {
    pub child: Child,
    log: Arc<Mutex<String>>,
    /// How much of the log has been waited past.
    seen: usize,
}

impl Running {
    pub fn start(command: &mut Command) -> Self {
        let mut child = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap_or_else(|error| panic!("{command:?}: {error}"));
        let log = Arc::new(Mutex::new(String::new()));
        let streams: [Box<dyn Read + Send>; 2] =
            [Box::new(child.stdout.take().unwrap()), Box::new(child.stderr.take().unwrap())];
        for stream in streams {
            let log = log.clone();
            std::thread::spawn(move || {
                BufReader::new(stream)
                    .lines()
                    .map_while(Result::ok)
                    .for_each(|line| *log.lock().unwrap() += &format!("{line}\n"));
            });
        }
        Self { child, log, seen: 0 }
    }

    pub fn type_line(&mut self, line: &str) {
        writeln!(self.child.stdin.as_mut().unwrap(), "{line}").unwrap();
    }

    pub fn log(&self) -> String {
        self.log.lock().unwrap().clone()
    }

    /// Waits for some text after what was last waited for.
    #[track_caller]
    pub fn wait_for(&mut self, text: &str) {
        let found = eventually(|| self.log()[self.seen..].find(text));
        self.seen += found.unwrap_or_else(|| panic!("never saw {text:?} in:\n{}", self.log())) + text.len();
    }

    /// Waits for some text anywhere, since the two streams keep no order between them.
    #[track_caller]
    pub fn wait_for_count(&self, text: &str, count: usize) {
        eventually(|| (self.log().matches(text).count() >= count).then_some(()));
        assert_eq!(self.log().matches(text).count(), count, "{text:?} in:\n{}", self.log());
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

pub fn eventually<T>(mut attempt: impl FnMut() -> Option<T>) -> Option<T> {
    let started = Instant::now();
    loop {
        match attempt() {
            None if started.elapsed() < PATIENCE => std::thread::sleep(Duration::from_millis(10)),
            outcome => return outcome,
        }
    }
}
