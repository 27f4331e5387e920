//! The small kinds of value that the TOML files share.

use std::borrow::Cow;
use std::collections::BTreeMap;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};

use super::toml::{FromToml, Node, Raw};
use crate::diagnostic::Faults;
use crate::geom::{Color, Rect};

/// Gives a type the JSON Schema that is written out.
macro_rules! schema {
    ($type:ty $([$($generics:tt)*])?, $($json:tt)*) => {
        impl<$($($generics)*)?> JsonSchema for $type {
            fn inline_schema() -> bool {
                true
            }

            fn schema_name() -> Cow<'static, str> {
                stringify!($type).into()
            }

            fn json_schema(_: &mut SchemaGenerator) -> Schema {
                json_schema!($($json)*)
            }
        }
    };
}

/// A whole number in a range. `10.0` counts as `10`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Whole<const MIN: u32, const MAX: u32>(pub u32);

/// The longest side of an image or of the screen.
pub const LONGEST_SIDE: u32 = 16384;
pub type Offset = Whole<0, LONGEST_SIDE>;
pub type Length = Whole<1, LONGEST_SIDE>;

schema!(Whole<MIN, MAX> [const MIN: u32, const MAX: u32], { "type": "integer", "minimum": MIN, "maximum": MAX });

impl<const MIN: u32, const MAX: u32> FromToml for Whole<MIN, MAX> {
    fn from_toml(node: &Node, faults: &mut Faults) -> Option<Self> {
        match node.value {
            Raw::Number(n) if n.fract() == 0.0 && (MIN.into()..=MAX.into()).contains(&n) => {
                Some(Self(n as u32))
            }
            _ => node.expected(&format!("a whole number from {MIN} to {MAX}"), faults),
        }
    }
}

pub fn unwrapped<const MIN: u32, const MAX: u32, const N: usize>(numbers: [Whole<MIN, MAX>; N]) -> [u32; N] {
    numbers.map(|number| number.0)
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Positive(pub f64);

schema!(Positive, { "type": "number", "exclusiveMinimum": 0 });

impl FromToml for Positive {
    fn from_toml(node: &Node, faults: &mut Faults) -> Option<Self> {
        match node.read(faults)? {
            number if number > 0.0 => Some(Self(number)),
            _ => node.expected("a number above 0", faults),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct NotNegative(pub f64);

schema!(NotNegative, { "type": "number", "minimum": 0 });

impl FromToml for NotNegative {
    fn from_toml(node: &Node, faults: &mut Faults) -> Option<Self> {
        match node.read(faults)? {
            number if number >= 0.0 => Some(Self(number)),
            _ => node.expected("a number of 0 or more", faults),
        }
    }
}

/// `[x, y, width, height]`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Area(pub Rect);

schema!(Area, { "type": "array", "items": { "type": "number" }, "minItems": 4, "maxItems": 4 });

impl FromToml for Area {
    fn from_toml(node: &Node, faults: &mut Faults) -> Option<Self> {
        match node.read::<[f64; 4]>(faults)? {
            [x, y, w, h] if w >= 0.0 && h >= 0.0 => Some(Self(Rect { x, y, w, h })),
            _ => faults.note(Err(node.place.error("a width or height cannot be below 0"))),
        }
    }
}

/// Two values, or one that stands for both.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pair<T>(pub [T; 2]);

impl<T: JsonSchema> JsonSchema for Pair<T> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        "Pair".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        json_schema!({ "anyOf": [generator.subschema_for::<T>(), generator.subschema_for::<[T; 2]>()] })
    }
}

impl<T: FromToml + Copy> FromToml for Pair<T> {
    fn from_toml(node: &Node, faults: &mut Faults) -> Option<Self> {
        match node.value {
            Raw::List(_) => node.read(faults).map(Self),
            _ => node.read(faults).map(|both| Self([both; 2])),
        }
    }
}

schema!(Color, { "type": "string", "pattern": "^#([0-9a-fA-F]{3,4}|[0-9a-fA-F]{6}|[0-9a-fA-F]{8})$" });

impl FromToml for Color {
    fn from_toml(node: &Node, faults: &mut Faults) -> Option<Self> {
        match &node.value {
            Raw::Text(text) => text.parse().ok(),
            _ => None,
        }
        .or_else(|| node.expected("a colour such as \"#ff8800\"", faults))
    }
}

/// A free-form value, for `vars` and `data`.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Flag(bool),
    Number(f64),
    Text(String),
    List(Vec<Value>),
    Table(Table),
    /// The entity with this placement id.
    Reference(String),
}

pub type Table = BTreeMap<String, Value>;

schema!(Value, {});
schema!(Raw, {});

impl FromToml for Value {
    fn from_toml(node: &Node, faults: &mut Faults) -> Option<Self> {
        Some(match &node.value {
            Raw::Flag(flag) => Value::Flag(*flag),
            Raw::Number(number) if !number.is_nan() => Value::Number(*number),
            Raw::Number(_) => return node.expected("a number", faults),
            Raw::Text(text) => Value::Text(text.clone()),
            Raw::Reference(id) => Value::Reference(id.clone()),
            Raw::Date => Value::Text(node.place.text().to_owned()),
            Raw::List(_) => Value::List(node.read(faults)?),
            Raw::Table(entries) => {
                let read =
                    entries.iter().filter_map(|(key, node)| Some((key.value.clone(), node.read(faults)?)));
                Value::Table(read.collect())
            }
        })
    }
}
