//! Stops a callback that runs for too long.

use std::sync::{Arc, Weak};
use std::time::Duration;

use super::terminal;
use crate::diagnostic::Diagnostic;
use crate::script::Pulse;

/// Time is counted in these, not read from a clock, so that a suspended process is not blamed.
const POLL: Duration = Duration::from_millis(50);
/// How much longer a library call gets, as it cannot be interrupted.
const GRACE: Duration = Duration::from_secs(3);

/// Watches until the game is dropped. A browser has no threads, and a watchdog of its own.
pub fn watch(pulse: &Arc<Pulse>) {
    let pulse = Arc::downgrade(pulse);
    if !cfg!(web) {
        std::thread::spawn(move || keep_watch(&pulse));
    }
}

fn keep_watch(pulse: &Weak<Pulse>) -> Option<()> {
    let (mut callback, mut running_for) = (None, Duration::ZERO);
    let (mut hook_calls, mut unheeded_for) = (0, Duration::ZERO);
    loop {
        std::thread::sleep(POLL);
        let pulse = pulse.upgrade()?;
        let now = pulse.callback();
        if std::mem::replace(&mut callback, now) != now {
            (running_for, unheeded_for) = (Duration::ZERO, Duration::ZERO);
            continue;
        }
        running_for += POLL;
        if let Some(callback) = callback.filter(|_| running_for >= pulse.allowed()) {
            let heeded = pulse.interrupt(callback);
            unheeded_for = if std::mem::replace(&mut hook_calls, heeded) == heeded {
                unheeded_for + POLL
            } else {
                Duration::ZERO
            };
            if unheeded_for >= GRACE {
                give_up(&pulse, running_for);
            }
        }
    }
}

fn give_up(pulse: &Pulse, running_for: Duration) -> ! {
    // SAFETY: Lua has not run an instruction for seconds, and the process ends here.
    let position =
        unsafe { pulse.stuck_at() }.map_or(String::new(), |(path, line)| format!("{path}:{line}: "));
    let message = format!(
        "{position}a library call has run for {} s, and cannot be interrupted",
        running_for.as_secs()
    );
    terminal::report(&[
        Diagnostic::general(message).with_hint("a pattern with several `.-` or `.*` can take very long")
    ]);
    std::process::exit(1)
}
