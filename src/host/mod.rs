//! The only threads and devices: the window and GPU, the watcher, the watchdog, the disk and the clock.

pub mod audio;
mod clock;
pub mod disk;
pub mod editor_files;
mod events;
mod follower;
mod gpu;
pub mod headless;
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

pub use player::{Options, Player};
pub use watcher::{Update, Watcher};
