//! What helps the maker and is no part of the game: the overlay, the reference and editor support.

pub mod animation;
pub mod editor;
pub mod overlay;
mod page;
pub mod portrait;
pub mod reference;
pub mod testing;
pub mod tools;
