//! Hotcel's own messages go to standard error, and the game's to standard output.
//!
//! A closed pipe is ignored: the game goes on without a reader.

use std::io::Write;

use crate::diagnostic::{self, Diagnostic};

pub fn report(diagnostics: &[Diagnostic]) {
    let _ = anstream::stderr().write_all(diagnostic::render_in_color(diagnostics).as_bytes());
}

pub fn say(line: impl std::fmt::Display) {
    let _ = anstream::stderr().write_all(format!("{line}\n").as_bytes());
}

pub fn print(bytes: &[u8]) {
    if !bytes.is_empty() {
        let mut out = std::io::stdout().lock();
        let _ = out.write_all(bytes).and_then(|()| out.flush());
    }
}
