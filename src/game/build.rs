//! From files to all that a game needs, redoing only what a save has changed.

use std::sync::Arc;

use crate::content::{self, Cache, Content};
use crate::diagnostic::{Diagnostic, Faults, Location};
use crate::files::{Files, Role};
use crate::script::{Program, api};

/// A game whose files have no error. None of its code has run yet.
#[derive(Clone)]
pub struct Build {
    pub files: Files,
    pub content: Arc<Content>,
    pub program: Program,
    pub warnings: Faults,
}

impl Build {
    /// The level that was asked for, or else the game's `start`.
    pub fn first_level(&self, asked_for: Option<&str>) -> Result<usize, Diagnostic> {
        let Some(name) = asked_for else { return Ok(self.content.start as usize) };
        let levels = &self.content.levels;
        levels
            .get_index_of(name)
            .ok_or_else(|| Location::Nowhere.unknown("level", name, content::names(levels)))
    }

    /// The warnings, and all that can be told from the scripts' text.
    pub fn findings(&self) -> Faults {
        let found = crate::check::scripts(&self.content, &self.program);
        self.warnings.iter().cloned().chain(found).collect::<Faults>().sorted()
    }
}

/// It needs no Lua state of the game's, so it can work on another thread.
#[derive(Default)]
pub struct Builder {
    cache: Cache,
    program: Program,
    last: Option<Build>,
}

impl Builder {
    pub fn build(&mut self, files: &Files) -> Result<Build, Faults> {
        let (content, faults) = self.content(files);
        self.add_scripts(files, content, faults)
    }

    fn add_scripts(
        &mut self,
        files: &Files,
        content: Option<Arc<Content>>,
        mut faults: Faults,
    ) -> Result<Build, Faults> {
        self.program = Program::compile(files, &self.program, &mut faults);
        match content {
            Some(content) if !faults.has_errors() => {
                let build =
                    Build { files: files.clone(), content, program: self.program.clone(), warnings: faults };
                Ok(self.last.insert(build).clone())
            }
            _ => Err(faults.sorted()),
        }
    }

    /// All of a game's faults, also those in the scripts of a game whose other files have some.
    pub fn check(files: &Files) -> (Option<Build>, Faults) {
        let mut builder = Self::default();
        let (content, faults) = builder.content(files);
        match builder.add_scripts(files, content.clone(), faults) {
            Ok(build) => (Some(build.clone()), build.findings()),
            Err(mut faults) => {
                faults.extend(content.into_iter().flat_map(|content| {
                    crate::check::scripts(&content, &builder.program)
                        .into_iter()
                        .filter(|found| found.is_error())
                }));
                (None, faults.sorted())
            }
        }
    }

    fn content(&mut self, files: &Files) -> (Option<Arc<Content>>, Faults) {
        let only_scripts_edited = |last: &&Build| {
            let is_in_both = |path: &str| files.get(path).is_some() && last.files.get(path).is_some();
            files
                .changed_since(&last.files)
                .iter()
                .all(|path| Role::of(path) == Some(Role::Script) && is_in_both(path))
        };
        if let Some(last) = self.last.as_ref().filter(only_scripts_edited) {
            return (Some(last.content.clone()), last.warnings.clone());
        }
        let mut faults = Faults::default();
        let content = content::load(files, api::engine_names(), &mut self.cache, &mut faults);
        (content.map(Arc::new), faults)
    }
}
