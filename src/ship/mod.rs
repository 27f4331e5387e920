//! Puts a game and a player together as the one file that people get.

#[cfg(not(web))]
mod executable;
mod web;

#[cfg(not(web))]
pub use executable::executable;
pub use web::{Site, site};

/// Of the libraries in a player.
pub fn notices() -> &'static str {
    crate::files::built_in::inflate(include_bytes!(concat!(env!("OUT_DIR"), "/notices.deflate")))[""]
}

/// Every player has this in it, where `pack` can find it without running it.
pub static MARK: &str = concat!("\0hotcel player ", env!("CARGO_PKG_VERSION"), "\0");

pub type Failure = Box<dyn std::error::Error>;

pub fn version_of(player: &[u8]) -> Option<&str> {
    let start = MARK.trim_end_matches(|character| character != ' ');
    let mut found = memchr::memmem::find_iter(player, start).map(|at| &player[at + start.len()..]);
    found.find_map(|rest| str::from_utf8(&rest[..memchr::memchr(0, rest)?]).ok())
}
