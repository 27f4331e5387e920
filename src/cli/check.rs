//! `hotcel check`.

use std::collections::HashSet;
use std::path::Path;
use std::process::ExitCode;

use serde::Serialize;

use super::{GameFolder, Outcome};
use crate::diagnostic::{Diagnostic, Faults, Place, Severity};
use crate::files::folder::Folder;
use crate::game::{Build, Builder, Game, Start};
use crate::host::{editor_files, terminal, watchdog};

#[derive(clap::Args)]
pub struct Check {
    #[command(flatten)]
    game: GameFolder,
    /// With json, an array of findings on standard output, for editors
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Json,
}

impl Check {
    pub fn run(self) -> Outcome {
        let root = self.game.path()?;
        let (build, faults) = examine(root);
        if let Some(build) = build {
            // A game in a read-only folder can still be checked.
            let _ = editor_files::refresh(root, &build.content);
        }
        match self.format {
            Format::Text => {
                terminal::report(&faults);
                let errors = faults.iter().filter(|fault| fault.is_error()).count();
                terminal::say(match (errors, faults.len() - errors) {
                    (0, 0) => "no faults found".to_owned(),
                    (errors, warnings) => {
                        format!("{}, {}", counted(errors, "error"), counted(warnings, "warning"))
                    }
                });
            }
            Format::Json => {
                let findings: Vec<Finding> = faults.iter().map(Finding::from).collect();
                terminal::print(format!("{:#}\n", serde_json::json!(findings)).as_bytes());
            }
        }
        Ok(ExitCode::from(u8::from(faults.has_errors())))
    }
}

/// Reads every file, and runs the scripts' top levels, but enters no level.
pub fn examine(root: &Path) -> (Option<Build>, Faults) {
    let (build, mut faults) = match Folder::new(root).read(&HashSet::new()) {
        Ok(files) => Builder::check(&files),
        Err(faults) => (None, faults),
    };
    if let Some(Err(on_loading)) =
        build.clone().map(|build| Game::load(build, &Start::default(), watchdog::watch))
    {
        let line_of = |fault: &Diagnostic| {
            fault.location.place().map(|place| (place.source.path.clone(), place.line_and_column().0))
        };
        let found: Vec<_> = faults.iter().filter(|fault| fault.is_error()).map(line_of).collect();
        faults.extend(on_loading.into_iter().filter(|fault| !found.contains(&line_of(fault))));
    }
    (build, faults.sorted())
}

pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Lines and columns count from 1, and the end is just past the last character.
#[derive(Serialize)]
struct Finding<'a> {
    severity: Severity,
    file: Option<&'a str>,
    line: Option<usize>,
    column: Option<usize>,
    end_line: Option<usize>,
    end_column: Option<usize>,
    message: &'a str,
    hint: Option<&'a str>,
}

impl<'a> From<&'a Diagnostic> for Finding<'a> {
    fn from(fault: &'a Diagnostic) -> Self {
        let place = fault.location.place();
        let (line, column) = place.map(Place::line_and_column).unzip();
        let (end_line, end_column) = place
            .map(|place| Place::new(&place.source, place.span.end..place.span.end).line_and_column())
            .unzip();
        let (file, message, hint) = (fault.location.path(), fault.message.as_str(), fault.hint.as_deref());
        Self { severity: fault.severity, file, line, column, end_line, end_column, message, hint }
    }
}
