//! `hotcel test`.

use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use image::codecs::png::{CompressionType, FilterType, PngEncoder};

use super::{GameFolder, Outcome};
use crate::content::Image;
use crate::devtools::testing::{self, Runner, Verdict};
use crate::diagnostic::Diagnostic;
use crate::files::folder::Folder;
use crate::files::{self, Bytes};
use crate::game::Builder;
use crate::host::{disk, terminal, watchdog, workers};
use crate::timeline::Recording;

const RECORDING: &str = "replay";

#[derive(clap::Args)]
pub struct Test {
    #[command(flatten)]
    game: GameFolder,
    /// Only the tests that have this in their file's name or their own
    #[arg(long, value_name = "TEXT", default_value = "", hide_default_value = true)]
    only: String,
    /// Store what is drawn as the right picture, wherever a test looks at the screen
    #[arg(long)]
    update: bool,
    /// Write each Lua test's input into this folder, as a recording
    #[arg(long, value_name = "FOLDER")]
    record: Option<PathBuf>,
}

enum Job<'a> {
    /// Its file, and its name.
    Lua(&'a str, String),
    Replay(Bytes),
}

impl Test {
    pub fn run(self) -> Outcome {
        let root = self.game.path()?;
        let build = match Folder::with_tests(root)
            .read(&HashSet::new())
            .and_then(|files| Builder::default().build(&files))
        {
            Ok(build) => build,
            Err(faults) => {
                terminal::report(&faults);
                return Ok(ExitCode::FAILURE);
            }
        };
        let (runner, mut tally) = (
            Runner {
                build: &build,
                updates: self.update,
                records: self.record.is_some(),
                watch: watchdog::watch,
            },
            [0; 2],
        );
        let mut conclude = |title: &str, verdict| tally[usize::from(!conclude(root, title, verdict))] += 1;
        let mut jobs = Vec::new();
        let paths: Vec<_> = testing::test_files(&build.files).collect();
        workers::in_order(
            &paths,
            |path| runner.list(path),
            |&path, listed| match listed {
                Err(faults) => conclude(path, Verdict { faults, ..Verdict::default() }),
                Ok(names) => jobs
                    .extend(names.into_iter().map(|name| (format!("{path}: {name}"), Job::Lua(path, name)))),
            },
        );
        jobs.extend(recordings(root).into_iter().map(|(path, bytes)| (path, Job::Replay(bytes))));
        jobs.retain(|(title, _)| title.contains(&self.only));
        let run = |(title, job): &(String, Job)| match job {
            Job::Lua(path, name) => runner.run(path, name),
            Job::Replay(bytes) => runner.replay(title, bytes),
        };
        workers::in_order(&jobs, run, |(title, job), verdict| match job {
            Job::Lua(_, name) => conclude(title, self.keep_recording(name, verdict)),
            Job::Replay(_) => conclude(title, verdict),
        });
        match tally {
            [0, 0] if !self.only.is_empty() => {
                return Err(Diagnostic::general(format!("no test has `{}` in its name", self.only)));
            }
            [0, 0] => terminal::say("there are no tests in `tests/`"),
            [passed, failed] => terminal::print(format!("{passed} passed, {failed} failed\n").as_bytes()),
        }
        Ok(ExitCode::from(u8::from(tally[1] > 0)))
    }

    fn keep_recording(&self, test: &str, mut verdict: Verdict) -> Verdict {
        if let Some((folder, bytes)) = self.record.as_ref().zip(verdict.recording.take()) {
            let path =
                folder.join(format!("{}.{RECORDING}", test.replace(|c: char| !c.is_alphanumeric(), "_")));
            verdict.faults.note(disk::replace(&path, &bytes).map_err(|why| disk::unwritten(&path, why)));
        }
        verdict
    }
}

/// Those in `tests/`, whatever they are called. One that is named as a recording counts even if it is damaged.
fn recordings(root: &Path) -> BTreeMap<String, Bytes> {
    let paths = fs::read_dir(root.join("tests")).into_iter().flatten().flatten().map(|entry| entry.path());
    let files = paths
        .filter_map(|path| Some((files::path_from(root, &path), files::folder::read_limited(&path).ok()?)));
    let is_named_so = |path: &str| [RECORDING, "rec", "recording"].contains(&files::extension(path).as_str());
    files
        .filter(|(path, bytes)| !path.contains("/.") && (Recording::is_one(bytes) || is_named_so(path)))
        .collect()
}

/// Tells of one test, and returns whether it has passed.
fn conclude(root: &Path, title: &str, mut verdict: Verdict) -> bool {
    for (path, picture) in verdict.pictures {
        let stored = store(&root.join(&path), picture.as_ref());
        verdict
            .faults
            .note(stored.map_err(|error| Diagnostic::in_file(&path, format!("cannot be written: {error}"))));
    }
    let has_passed = verdict.faults.is_empty();
    terminal::print(&verdict.printed);
    terminal::print(format!("{} {title}\n", if has_passed { "ok    " } else { "FAILED" }).as_bytes());
    terminal::report(&verdict.faults);
    has_passed
}

/// As small as it can be, since it is kept with the game's source.
fn store(path: &Path, picture: Option<&Image>) -> image::ImageResult<()> {
    let Some(picture) = picture else {
        path.exists().then(|| fs::remove_file(path)).transpose()?;
        return Ok(());
    };
    let mut bytes = Vec::new();
    picture.write_with_encoder(PngEncoder::new_with_quality(
        &mut bytes,
        CompressionType::Best,
        FilterType::NoFilter,
    ))?;
    Ok(disk::replace(path, &bytes)?)
}
