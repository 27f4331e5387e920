//! The keys of an entity that play cannot change, each declared once.

use std::collections::BTreeSet;

use super::keys::{Edges, Keys};
use super::kinds::KindId;
use super::settings::Settings;
use super::values::{Area, NotNegative, Positive};
use crate::geom::Rect;

/// Each is `key: its type in TOML => its type in play = how what may have been written becomes that`.
macro_rules! with_rules {
    ($then:ident) => {
        $then! {
            /// What happens at the level's bounds.
            edges: Edges => Edges = or_default,
            /// Seconds after which it is removed.
            lifetime: Positive => Option<u32> = ticks,
            /// While a contact lasts, it deals its damage again at this interval, in seconds.
            damage_every: Positive => Option<u32> = ticks,
            /// The share of its speed that a body keeps as it rebounds from a solid. Default: 0.
            bounce: NotNegative => f64 = or_zero,
            /// How quickly it loses speed: at 1, about two thirds in a second. Default: 0.
            drag: NotNegative => f64 = or_zero,
            /// The part of it that makes contacts, in place of its box: x and y from the box's top left, width and
            /// height. It is mirrored with the sprite.
            hitbox: Area => Option<Rect> = |area: Option<Area>, _| area.map(|area| area.0),
            /// It makes contacts as a circle of this radius, round the centre of its hitbox or box.
            hit_radius: Positive => Option<f64> = pixels,
            /// Seconds of `immunity` that it gets whenever a contact costs it health.
            immunity_after_hit: NotNegative => f64 = or_zero,
            /// The radius of the circle that it keeps clear of other entities that have this key.
            keep_apart: Positive => Option<f64> = pixels,
            /// As a solid, it only stops what comes down on it.
            one_way: bool => bool = or_default,
            /// It goes on at full pace, whatever `world.time_scale` is.
            unpausable: bool => bool = or_default,
            /// It comes along to the next level.
            persistent: bool => bool = or_default,
        }
    };
}
pub(super) use with_rules;

fn or_default<T: Default>(written: Option<T>, _: &Settings) -> T {
    written.unwrap_or_default()
}

fn or_zero(written: Option<NotNegative>, _: &Settings) -> f64 {
    written.map_or(0.0, |number| number.0)
}

fn pixels(written: Option<Positive>, _: &Settings) -> Option<f64> {
    written.map(|pixels| pixels.0)
}

fn ticks(written: Option<Positive>, settings: &Settings) -> Option<u32> {
    written.map(|seconds| settings.ticks(seconds.0))
}

macro_rules! declare_group {
    ($($(#[$doc:meta])* $key:ident: $written:ty => $played:ty = $settle:expr,)*) => {
        /// The entities of a kind share a group, unless a placement overrides one of these.
        #[derive(Clone, Debug, PartialEq)]
        pub struct Group {
            pub kind: KindId,
            pub script: Option<String>,
            /// With the kind's own name.
            pub tags: BTreeSet<String>,
            pub hits: BTreeSet<String>,
            $(pub $key: $played,)*
        }

        impl Group {
            pub const RULES: &[&str] = &[$(stringify!($key)),*];

            pub(super) fn of(kind: KindId, kind_name: &str, keys: &Keys, settings: &Settings) -> Self {
                Self {
                    kind,
                    script: keys.script.clone(),
                    tags: keys.tags.iter().flatten().cloned().chain([kind_name.into()]).collect(),
                    hits: keys.hits.iter().flatten().map(|tag| tag.value.clone()).collect(),
                    $($key: $settle(keys.rules.$key, settings),)*
                }
            }

            /// The names of the keys in which two groups differ.
            pub fn keys_unlike(&self, other: &Group) -> impl Iterator<Item = &'static str> + use<> {
                let all = [
                    ("script", self.script != other.script),
                    ("tags", self.tags != other.tags),
                    ("hits", self.hits != other.hits),
                    $((stringify!($key), self.$key != other.$key),)*
                ];
                all.into_iter().filter_map(|(key, differs)| differs.then_some(key))
            }
        }
    };
}
with_rules!(declare_group);

impl Group {
    /// Which of the two clocks its entities live by: the world's, or the game's.
    pub fn clock(&self) -> usize {
        self.unpausable.into()
    }
}
