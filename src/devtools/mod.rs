//! What helps the maker and is no part of the game: the overlay, the reference and editor support.

pub mod editor;
pub mod overlay;
pub mod reference;
pub mod testing;
