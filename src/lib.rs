//! Hotcel, a 2D game runtime. `docs/architecture.md` is the tour.
//!
//! A module uses only those declared above it.

pub mod geom;

pub mod diagnostic;

pub mod files;

pub mod content;

pub mod world;

pub mod scene;

pub mod sound;

pub mod save;

pub mod script;

pub mod check;

pub mod game;

pub mod timeline;

pub mod devtools;

pub mod ship;

pub mod host;

#[cfg(not(web))]
pub mod cli;
