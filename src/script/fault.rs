//! Turns an error in a running script into a diagnostic.

use mlua::{FromLua, Lua, Table, Value};

use super::program::Program;
use super::vm::{ENGINE_CHUNK, memory_message};
use crate::content::Limits;
use crate::diagnostic::{Diagnostic, Place};

/// An error as the engine's Lua caught it.
pub struct Fault {
    message: String,
    /// The game's own frames, innermost first.
    frames: Vec<Frame>,
    /// The entity's fields, in words.
    owner: Option<String>,
}

struct Frame {
    path: String,
    line: usize,
    /// Where its function begins.
    defined: usize,
}

impl FromLua for Fault {
    fn from_lua(value: Value, lua: &Lua) -> mlua::Result<Self> {
        let table = Table::from_lua(value, lua)?;
        let frames = table.get::<Vec<Table>>("frames")?.into_iter().map(|frame| {
            Ok(Frame { path: frame.get("path")?, line: frame.get("line")?, defined: frame.get("defined")? })
        });
        let text = |key| {
            Ok::<_, mlua::Error>(
                table.get::<Option<mlua::LuaString>>(key)?.map(|text| text.to_string_lossy()),
            )
        };
        Ok(Self {
            message: text("message")?.unwrap_or_default(),
            frames: frames.collect::<mlua::Result<_>>()?,
            owner: text("owner")?,
        })
    }
}

impl Fault {
    /// An error that came with no stack.
    pub fn bare(message: String) -> Self {
        Self { message, frames: Vec::new(), owner: None }
    }

    pub fn into_diagnostic(self, program: &Program, limits: Limits) -> Diagnostic {
        let (named, message) = split_position(&self.message, program);
        let (message, hint) = match message.split_once(HINT) {
            Some((message, hint)) => (message.to_owned(), Some(hint.to_owned())),
            None if message == "not enough memory" => (memory_message(limits.memory_mb), None),
            None if message == "stack overflow" => {
                (message.to_owned(), Some("does a function call itself without end?".into()))
            }
            None => (message.to_owned(), None),
        };
        let place =
            named.or_else(|| self.frames.iter().find_map(|frame| program.line(&frame.path, frame.line)));
        let mut diagnostic = match &place {
            Some(place) => place.error(message),
            None => Diagnostic::general(message),
        };
        diagnostic.hint = hint;
        diagnostic.notes.extend(self.stack(program).into_iter().chain(self.owner));
        diagnostic
    }

    fn stack(&self, program: &Program) -> Option<String> {
        let lines: Vec<String> = self.frames.iter().map(|frame| frame.describe(program)).collect();
        let runs = lines.chunk_by(|a, b| a == b).map(|run| match run {
            [line] => line.clone(),
            _ => format!("{} (many times)", run[0]),
        });
        (!lines.is_empty()).then(|| format!("stack:\n{}", runs.collect::<Vec<_>>().join("\n")))
    }
}

/// Between an engine error's message and its hint.
const HINT: &str = "\n\thint: ";

impl Frame {
    fn describe(&self, program: &Program) -> String {
        let script = program.by_path(&self.path);
        let function =
            script.and_then(|script| script.outline.functions.iter().find(|f| f.line == self.defined));
        let name = function.map_or("the top level", |function| &function.label);
        format!("  {}:{} in {name}", self.path, self.line)
    }
}

/// Takes off the `file:line: ` that Lua puts before a message, as often as rethrowing has added one.
fn split_position<'a>(message: &'a str, program: &Program) -> (Option<Place>, &'a str) {
    let split = message.split_once(": ").and_then(|(position, rest)| {
        let (file, line) = position.rsplit_once(':')?;
        Some((file, line.parse().ok()?, rest))
    });
    match split {
        Some((file, _, rest)) if file.starts_with(&ENGINE_CHUNK[1..]) => split_position(rest, program),
        Some((file, line, rest)) => match program.line(file, line) {
            Some(place) => {
                let (inner, rest) = split_position(rest, program);
                (inner.or(Some(place)), rest)
            }
            None => (None, message),
        },
        None => (None, message),
    }
}
