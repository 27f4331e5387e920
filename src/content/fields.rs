//! Every field of an entity, declared once.
//!
//! The TOML keys, the world's columns, the view from Lua, the API reference and the editor's
//! definitions all come from the two lists here.

/// The fields that have a column of their own, as `Variant name: Type(column) = default`.
/// It is a macro so that the world can declare its columns from it.
macro_rules! with_stored_fields {
    ($then:ident) => {
        $then! {
            /// The left of its box.
            X x: Number(f64) = 0.0,
            /// The top of its box.
            Y y: Number(f64) = 0.0,
            /// Pixels a second to the right.
            Vx vx: Number(f64) = 0.0,
            /// Pixels a second downward.
            Vy vy: Number(f64) = 0.0,
            /// Its box's width. Default: that of the sprite it is spawned with, else 0.
            W w: Length(f64) = 0.0,
            /// Its box's height. Default: that of the sprite it is spawned with, else 0.
            H h: Length(f64) = 0.0,
            /// Degrees clockwise that its sprite is turned. The box does not turn.
            Angle angle: Number(f64) = 0.0,
            /// Degrees a second added to `angle`.
            Spin spin: Number(f64) = 0.0,
            /// Pixels a second added to `vy` each second.
            Gravity gravity: Number(f64) = 0.0,
            /// At 0 or below it dies. Default: infinite.
            Health health: Amount(f64) = f64::INFINITY,
            /// What another entity loses from its health as contact begins.
            Damage damage: Amount(f64) = 0.0,
            /// Whether solid tiles and solid entities stop it.
            Body body: Flag(u8) = 0.0,
            /// Whether it stops bodies. As it moves, it carries and pushes them.
            Solid solid: Flag(u8) = 0.0,
            /// What it shows. Changing to another sprite starts the animation.
            Sprite sprite: Sprite(u32) = NO_SPRITE as f64,
            /// The layer that it is drawn in. Default: "main", or without one the front layer.
            Layer layer: Layer(u32) = 0.0,
            // From here on they are styling.
            /// Within a layer, a higher z is in front.
            Z z: Number(f64) = 0.0,
            /// Whether its sprite, and what its `draw` draws, are shown. Default: true.
            Visible visible: Flag(u8) = 1.0,
            /// Mirrors its sprite from left to right, about the anchor.
            FlipX flip_x: Flag(u8) = 0.0,
            /// Mirrors its sprite from top to bottom, about the anchor.
            FlipY flip_y: Flag(u8) = 0.0,
            /// Stretches its sprite's width about the anchor. The box keeps its size. Default: 1.
            ScaleX scale_x: Number(f64) = 1.0,
            /// Stretches its sprite's height about the anchor. The box keeps its size. Default: 1.
            ScaleY scale_y: Number(f64) = 1.0,
            /// Its sprite's opacity, from 0 to 1 (the default).
            Alpha alpha: Number(f64) = 1.0,
            /// Multiplies its sprite's colours. Default: "#ffffff".
            Color color: Color(u32) = u32::MAX as f64,
            /// How far its sprite is turned to white, from 0 to 1. Tween it back to 0 after a blow.
            Flash flash: Number(f64) = 0.0,
            /// How its sprite mixes with what is behind: "normal", "add", "multiply" or "screen".
            Blend blend: Blend(u8) = 0.0,
            /// The shader that its sprite is drawn through.
            Shader shader: Shader(u32) = NO_SHADER as f64,
            /// How fast its sprite plays. Default: 1.
            AnimationSpeed animation_speed: Length(f64) = 1.0,
            /// Its sprite repeats to the left and right without end, as a backdrop.
            RepeatX repeat_x: Flag(u8) = 0.0,
            /// Its sprite repeats up and down without end.
            RepeatY repeat_y: Flag(u8) = 0.0,
        }
    };
}

pub(crate) use with_stored_fields;

/// The fields that are worked out from others.
pub const DERIVED: &[Derived] = &[
    Derived::writable("cx", "number", "The x of its box's centre."),
    Derived::writable("cy", "number", "The y of its box's centre."),
    Derived::writable(
        "immunity",
        "number",
        "Seconds for which contacts cannot cost it health. It counts down.",
    ),
    Derived::read_only("id", "integer", "Counts up with each spawn, and is never used again."),
    Derived::read_only("kind", "hotcel.Kind", "The name that it is declared under."),
    Derived::read_only("name", "string?", "The name that it was placed or spawned with."),
    Derived::read_only(
        "placement_id",
        "string?",
        "Names its placement, the same in every run. Nil if a script spawned it.",
    ),
    Derived::read_only("age", "number", "Seconds since its spawn."),
    Derived::read_only("frame", "integer", "Which of its sprite's frames shows, from 1."),
    Derived::read_only("alive", "boolean", "Whether it is in the world with health above 0."),
    Derived::read_only("removed", "boolean", "Whether it has left the world."),
    Derived::read_only("on_ground", "boolean", "Whether it is a body that stands on something."),
    Derived::read_only("offscreen", "boolean", "Whether its box is wholly outside the camera's view."),
];

/// The fields that most entities never set. Drawing reads them only for those that have.
pub fn is_styling(field: Field) -> bool {
    field >= Field::Z
}

/// The `sprite` of an entity that has none.
pub const NO_SPRITE: u32 = u32::MAX;
pub const NO_SHADER: u32 = u32::MAX;

/// What a stored field holds. Each is kept as a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Type {
    /// Finite.
    Number,
    /// Finite, and not below 0.
    Length,
    /// A number that may be infinite.
    Amount,
    Flag,
    Sprite,
    Layer,
    Color,
    Blend,
    Shader,
}

impl Type {
    /// The type in a LuaLS annotation.
    pub fn in_lua(self) -> &'static str {
        match self {
            Type::Number | Type::Length | Type::Amount => "number",
            Type::Flag => "boolean",
            Type::Sprite => "hotcel.Sprite?",
            Type::Layer => "hotcel.Layer",
            Type::Color => "hotcel.Color",
            Type::Blend => "hotcel.Blend",
            Type::Shader => "hotcel.Shader?",
        }
    }
}

pub struct Stored {
    pub field: Field,
    pub name: &'static str,
    pub holds: Type,
    pub default: f64,
    pub doc: &'static str,
}

pub struct Derived {
    pub name: &'static str,
    pub in_lua: &'static str,
    pub writable: bool,
    pub doc: &'static str,
}

impl Derived {
    const fn writable(name: &'static str, in_lua: &'static str, doc: &'static str) -> Self {
        Self { name, in_lua, writable: true, doc }
    }

    const fn read_only(name: &'static str, in_lua: &'static str, doc: &'static str) -> Self {
        Self { name, in_lua, writable: false, doc }
    }
}

macro_rules! declare_fields {
    ($(#[doc = $doc:literal] $variant:ident $name:ident: $type:ident($column:ty) = $default:expr,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Field {
            $(#[doc = $doc] $variant,)*
        }

        pub const STORED: &[Stored] = &[$(Stored {
            field: Field::$variant,
            name: stringify!($name),
            holds: Type::$type,
            default: $default,
            doc: $doc.trim_ascii(),
        }),*];
    };
}

with_stored_fields!(declare_fields);

/// A value for each stored field.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Row<T = f64>(pub [T; STORED.len()]);

impl<T> Row<T> {
    pub fn from_fn(value: impl Fn(&Stored) -> T) -> Self {
        Self(std::array::from_fn(|index| value(&STORED[index])))
    }
}

impl<T> Default for Row<Option<T>> {
    fn default() -> Self {
        Self::from_fn(|_| None)
    }
}

impl<T> std::ops::Index<Field> for Row<T> {
    type Output = T;

    fn index(&self, field: Field) -> &T {
        &self.0[field as usize]
    }
}

impl<T> std::ops::IndexMut<Field> for Row<T> {
    fn index_mut(&mut self, field: Field) -> &mut T {
        &mut self.0[field as usize]
    }
}

/// The name of every field, stored or derived.
pub fn field_names() -> impl Iterator<Item = &'static str> + Clone {
    STORED.iter().map(|field| field.name).chain(DERIVED.iter().map(|field| field.name))
}
