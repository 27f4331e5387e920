//! What is wrong with a game, as data: where, what, and what to do about it.
//!
//! Making one is marked cold, so that the code around it is built for size.

mod render;
pub mod spelling;

use std::ops::Range;
use std::sync::Arc;

pub use render::{render, render_in_color};

/// A text file of the game.
#[derive(Debug, PartialEq, Eq)]
pub struct Source {
    /// From the game's folder, with forward slashes.
    pub path: String,
    pub text: String,
}

/// A stretch of a text file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    pub source: Arc<Source>,
    pub span: Range<usize>,
}

impl Place {
    pub fn new(source: &Arc<Source>, span: Range<usize>) -> Self {
        let start = source.text.floor_char_boundary(span.start);
        let end = source.text.ceil_char_boundary(span.end).max(start);
        Self { source: source.clone(), span: start..end }
    }

    /// A line (from 1) without its indentation; the last line if there are fewer.
    pub fn line(source: &Arc<Source>, number: usize) -> Self {
        let mut span = 0..0;
        let mut start = 0;
        for line in source.text.split_inclusive('\n').take(number) {
            let first = start + line.len() - line.trim_start().len();
            span = if line.trim().is_empty() { start..start } else { first..first + line.trim().len() };
            start += line.len();
        }
        Self::new(source, span)
    }

    pub fn text(&self) -> &str {
        &self.source.text[self.span.clone()]
    }

    /// Where it starts, both counted from 1, the column in characters.
    pub fn line_and_column(&self) -> (usize, usize) {
        let before = &self.source.text[..self.span.start];
        let line_start = before.rfind('\n').map_or(0, |newline| newline + 1);
        (before.matches('\n').count() + 1, before[line_start..].chars().count() + 1)
    }

    #[cold]
    #[inline(never)]
    pub fn error(&self, message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(Location::Text(self.clone()), message)
    }

    #[cold]
    #[inline(never)]
    pub fn unknown<'a>(
        &self,
        what: &str,
        name: &str,
        known: impl IntoIterator<Item = &'a str>,
    ) -> Diagnostic {
        Location::Text(self.clone()).unknown(what, name, known)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Location {
    /// The game as a whole, or the machine that it runs on.
    Nowhere,
    /// A file without lines, such as an image.
    File(String),
    Text(Place),
}

impl Location {
    #[cold]
    #[inline(never)]
    pub fn error(&self, message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(self.clone(), message)
    }

    /// The error for a name that is none of `known`, with the nearest of them.
    #[cold]
    #[inline(never)]
    pub fn unknown<'a>(
        &self,
        what: &str,
        name: &str,
        known: impl IntoIterator<Item = &'a str>,
    ) -> Diagnostic {
        let mut diagnostic = self.error(format!("unknown {what} `{name}`"));
        diagnostic.hint = spelling::hint(name, known);
        diagnostic
    }

    pub fn path(&self) -> Option<&str> {
        match self {
            Location::Nowhere => None,
            Location::File(path) => Some(path),
            Location::Text(place) => Some(&place.source.path),
        }
    }

    pub fn place(&self) -> Option<&Place> {
        match self {
            Location::Text(place) => Some(place),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Error,
    Warning,
}

/// One fault. It is boxed so that a `Result` that carries it stays small.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Details {
    pub severity: Severity,
    pub location: Location,
    pub message: String,
    pub hint: Option<String>,
    /// Another place that has a part in it, with a label.
    pub related: Option<(Place, String)>,
    /// For an error in a running script: the Lua stack and the entity's fields.
    pub notes: Vec<String>,
}

impl std::ops::Deref for Diagnostic {
    type Target = Details;

    fn deref(&self) -> &Details {
        &self.0
    }
}

impl std::ops::DerefMut for Diagnostic {
    fn deref_mut(&mut self) -> &mut Details {
        &mut self.0
    }
}

impl Diagnostic {
    #[cold]
    #[inline(never)]
    pub fn new(location: Location, message: impl Into<String>) -> Self {
        Self(Box::new(Details {
            severity: Severity::Error,
            location,
            message: message.into(),
            hint: None,
            related: None,
            notes: Vec::new(),
        }))
    }

    #[cold]
    #[inline(never)]
    pub fn general(message: impl Into<String>) -> Self {
        Self::new(Location::Nowhere, message)
    }

    #[cold]
    #[inline(never)]
    pub fn in_file(path: &str, message: impl Into<String>) -> Self {
        Self::new(Location::File(path.to_owned()), message)
    }

    #[cold]
    #[inline(never)]
    pub fn with_hint(mut self, hint: impl Into<String>) -> Self {
        self.hint = Some(hint.into());
        self
    }

    #[cold]
    #[inline(never)]
    pub fn with_related(mut self, place: &Place, label: impl Into<String>) -> Self {
        self.related = Some((place.clone(), label.into()));
        self
    }

    pub fn into_warning(mut self) -> Self {
        self.severity = Severity::Warning;
        self
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}

/// The faults found so far. Readers add to it and go on, so that all are reported at once.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Faults(Vec<Diagnostic>);

impl Faults {
    #[cold]
    #[inline(never)]
    pub fn push(&mut self, diagnostic: Diagnostic) {
        self.0.push(diagnostic);
    }

    /// The value, or `None` once its error has been noted.
    pub fn note<T>(&mut self, result: Result<T, Diagnostic>) -> Option<T> {
        result.map_err(|diagnostic| self.push(diagnostic)).ok()
    }

    pub fn has_errors(&self) -> bool {
        self.iter().any(Diagnostic::is_error)
    }

    /// Errors first, then by file and position, each once.
    pub fn sorted(mut self) -> Self {
        self.0.sort_by_cached_key(|fault| {
            let start = fault.location.place().map(|place| place.span.start);
            (fault.severity, fault.location.path().map(str::to_owned), start)
        });
        self.0.dedup();
        self
    }
}

impl std::ops::Deref for Faults {
    type Target = [Diagnostic];

    fn deref(&self) -> &[Diagnostic] {
        &self.0
    }
}

impl From<Diagnostic> for Faults {
    fn from(diagnostic: Diagnostic) -> Self {
        Self(vec![diagnostic])
    }
}

impl FromIterator<Diagnostic> for Faults {
    fn from_iter<I: IntoIterator<Item = Diagnostic>>(faults: I) -> Self {
        Self(faults.into_iter().collect())
    }
}

impl Extend<Diagnostic> for Faults {
    fn extend<I: IntoIterator<Item = Diagnostic>>(&mut self, faults: I) {
        self.0.extend(faults);
    }
}

impl IntoIterator for Faults {
    type Item = Diagnostic;
    type IntoIter = std::vec::IntoIter<Diagnostic>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}
