//! One test program, so that it links once. `content`, `play` and `reload` hold games in memory;
//! `commands` runs the built binary on real folders.

mod commands;
mod content;
mod fuzz;
mod import;
mod manual;
mod play;
mod project;
mod reload;
mod ship;
mod support;
mod timeline;
