//! What happened in the world, for the game to pass on to its scripts.

use super::columns::Slot;
use super::walls::Obstacle;

/// Lua reads these in place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[repr(C)]
pub struct Event {
    pub slot: Slot,
    pub what: What,
    /// The other entity of a contact, or the [`Wall`] that was met.
    pub other: u32,
    /// What that wall is, by [`Obstacle::code`].
    pub obstacle: i32,
}

macro_rules! happenings {
    ($($(#[$doc:meta])* $variant:ident,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        #[repr(u32)]
        pub enum What {
            $($(#[$doc])* $variant,)*
        }

        impl What {
            /// In the order of their numbers.
            pub const NAMES: &[&str] = &[$(stringify!($variant)),*];
        }
    };
}

happenings! {
    /// It was stopped by an edge or a solid.
    Wall,
    /// The solid `other` has pushed it against something else.
    Crush,
    /// A contact began.
    Hit,
    /// A contact lasts, and it is time for `other` to deal its damage again.
    Hurt,
    /// A contact ended.
    Leave,
    /// A frame of the sprite `obstacle` began, which has its event number `other`.
    AnimationEvent,
    AnimationEnd,
    /// Its health is 0 or less.
    Dead,
    /// Its lifetime is over, or it has left the level for good.
    Expired,
}

/// By the side of the entity that it is on.
#[derive(Clone, Copy)]
#[repr(u32)]
pub enum Wall {
    Left,
    Right,
    Above,
    Below,
}

impl Wall {
    /// The one that something meets as it moves along an axis.
    pub fn ahead(axis: usize, is_forward: bool) -> Self {
        [[Wall::Left, Wall::Right], [Wall::Above, Wall::Below]][axis][usize::from(is_forward)]
    }
}

impl Obstacle {
    /// As one number for Lua: an entity's slot, -1 for an edge, and from -2 down the tiles.
    #[inline]
    pub fn code(self) -> i32 {
        match self {
            Obstacle::Entity(slot) => slot as i32,
            Obstacle::Edge => -1,
            Obstacle::Tile(cell) => -1 - i32::from(cell),
        }
    }
}

impl Event {
    pub fn new(what: What, slot: Slot) -> Self {
        Self::between(what, slot, 0)
    }

    pub fn between(what: What, slot: Slot, other: Slot) -> Self {
        Self { slot, what, other, obstacle: 0 }
    }

    #[inline]
    pub fn wall(slot: Slot, wall: Wall, obstacle: Obstacle) -> Self {
        Self { slot, what: What::Wall, other: wall as u32, obstacle: obstacle.code() }
    }
}
