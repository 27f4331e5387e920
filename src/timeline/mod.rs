//! A game's past. The journal is the truth: any tick is reached by playing it into a fresh game.
//!
//! Lua's heap is never copied, since a coroutine could not be put back.

mod changes;
mod journal;
mod recording;
mod replay;
mod stills;

pub use journal::{Deed, Edit, Entry, Journal};
pub use recording::Recording;
pub use replay::{Drift, Reader, Replay, Step};
pub use stills::{Mark, Still, Stills};
