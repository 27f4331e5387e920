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
    cache: Arc<Cache>,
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

    /// Whether those files differ from its own only in the text of scripts.
    pub(super) fn has_content_of(&self, files: &Files) -> bool {
        let is_in_both = |path: &str| files.get(path).is_some() && self.files.get(path).is_some();
        files
            .changed_since(&self.files)
            .iter()
            .all(|path| Role::of(path) == Some(Role::Script) && is_in_both(path))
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
    cache: Arc<Cache>,
    program: Program,
    last: Option<Build>,
}

impl Builder {
    /// One that shares what has been decoded for a build.
    pub fn after(build: &Build) -> Self {
        Self { cache: build.cache.clone(), program: build.program.clone(), last: Some(build.clone()) }
    }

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
                let build = Build {
                    files: files.clone(),
                    content,
                    program: self.program.clone(),
                    warnings: faults,
                    cache: self.cache.clone(),
                };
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
        if let Some(last) = self.last.as_ref().filter(|last| last.has_content_of(files)) {
            return (Some(last.content.clone()), last.warnings.clone());
        }
        let mut faults = Faults::default();
        let content = content::load(files, api::engine_names(), Arc::make_mut(&mut self.cache), &mut faults);
        (content.map(Arc::new), faults)
    }
}
