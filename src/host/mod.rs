//! The only threads and devices: the window and GPU, the watcher, the watchdog, the disk and the clock.

pub mod audio;
mod checker;
mod clock;
pub mod disk;
mod display;
pub mod editor_files;
mod events;
mod follower;
mod gpu;
pub mod headless;
mod idling;
pub mod launch;
pub mod pads;
mod player;
mod recorder;
mod rewind;
mod saves;
pub mod terminal;
pub mod watchdog;
mod watcher;
pub mod window;
pub mod workers;

pub use player::{Options, Player};
pub use watcher::{Update, Watcher};
