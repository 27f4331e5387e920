//! The ways of covering the screen between two levels.

use super::names::{Declared, Named, read_each};
use super::toml::{choice, table};
use super::values::Positive;
use crate::geom::Color;

table! {
    /// A way of covering the screen between two levels. "fade", "wipe" and "iris" need no declaration.
    pub struct TransitionTable {
        style: Cover,
        /// Half of it covers the old level, and half uncovers the new. Default: 0.6.
        seconds: Positive,
        /// Default: black.
        color: Color,
    }
}

choice! {
    pub enum Cover {
        /// The whole screen fades.
        Fade = "fade",
        /// A curtain crosses from left to right.
        Wipe = "wipe",
        /// A circle closes on the centre.
        Iris = "iris",
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Transition {
    pub style: Cover,
    pub seconds: f64,
    pub color: Color,
}

impl Default for Transition {
    fn default() -> Self {
        Self { style: Cover::Fade, seconds: 0.6, color: Color::BLACK }
    }
}

pub fn load(declared: &Declared<TransitionTable>) -> Named<Transition> {
    let usual = Transition::default();
    let own = read_each(declared, |table| Transition {
        style: table.style.unwrap_or_default(),
        seconds: table.seconds.map_or(usual.seconds, |seconds| seconds.0),
        color: table.color.unwrap_or(usual.color),
    });
    Cover::ALL
        .iter()
        .map(|&style| (style.name().to_owned(), Transition { style, ..usual }))
        .chain(own)
        .collect()
}
