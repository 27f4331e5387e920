//! Hotcel without the maker's commands.

use hotcel::diagnostic::Diagnostic;
use hotcel::host::launch;

fn main() -> std::process::ExitCode {
    let empty =
        || Diagnostic::general("this player has no game in it").with_hint("`hotcel pack` makes one that has");
    launch::packed().unwrap_or_else(|| launch::exit_code(Err(empty())))
}
