//! What helps the maker and is no part of the game: the overlay, the reference and editor support.

pub mod editor;
pub mod overlay;
pub mod portrait;
pub mod reference;
pub mod testing;
