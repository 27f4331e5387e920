//! What happened in the world, for the game to pass on to its scripts.

use super::columns::Slot;

/// Lua reads these in place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[repr(C)]
pub struct Event {
    pub slot: Slot,
    pub what: What,
    /// The other entity of a contact, or the [`Wall`] that was met.
    pub other: u32,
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
    /// It was stopped by an edge.
    Wall,
    /// A contact began.
    Hit,
    /// A contact lasts, and it is time for `other` to deal its damage again.
    Hurt,
    /// A contact ended.
    Leave,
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

impl Event {
    pub fn new(what: What, slot: Slot) -> Self {
        Self { slot, what, other: 0 }
    }

    pub fn between(what: What, slot: Slot, other: Slot) -> Self {
        Self { slot, what, other }
    }

    pub fn wall(slot: Slot, wall: Wall) -> Self {
        Self { slot, what: What::Wall, other: wall as u32 }
    }
}
