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

/// The lines of standard input that have something on them, until it ends.
pub fn lines() -> std::sync::mpsc::Receiver<String> {
    // A shell's background job that reads the terminal is stopped, unless it ignores this.
    #[cfg(all(unix, not(web)))]
    // SAFETY: no handler is set.
    unsafe {
        libc::signal(libc::SIGTTIN, libc::SIG_IGN)
    };
    let (sender, lines) = std::sync::mpsc::sync_channel(64);
    std::thread::spawn(move || {
        let typed = std::io::stdin().lines().map_while(Result::ok);
        typed.filter(|line| !line.trim().is_empty()).try_for_each(|line| sender.send(line))
    });
    lines
}
