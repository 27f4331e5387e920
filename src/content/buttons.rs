//! The keys and buttons that `[input]` can name.

use std::borrow::Cow;
use std::sync::LazyLock;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::toml::{FromToml, Node};
use crate::diagnostic::Faults;

const NAMED: &str = "a b c d e f g h i j k l m n o p q r s t u v w x y z 0 1 2 3 4 5 6 7 8 9 \
    left right up down space enter escape tab backspace insert delete home end page_up page_down \
    left_shift right_shift left_ctrl right_ctrl left_alt right_alt left_super right_super \
    caps_lock scroll_lock num_lock print_screen pause menu \
    apostrophe comma minus period slash semicolon equal left_bracket right_bracket backslash grave \
    f1 f2 f3 f4 f5 f6 f7 f8 f9 f10 f11 f12 \
    kp_0 kp_1 kp_2 kp_3 kp_4 kp_5 kp_6 kp_7 kp_8 kp_9 \
    kp_decimal kp_divide kp_multiply kp_subtract kp_add kp_enter \
    mouse:left mouse:right mouse:middle mouse:wheel_up mouse:wheel_down \
    pad:south pad:east pad:west pad:north pad:left pad:right pad:up pad:down pad:start pad:select \
    pad:left_shoulder pad:right_shoulder pad:left_stick pad:right_stick \
    pad:left_stick_left pad:left_stick_right pad:left_stick_up pad:left_stick_down \
    pad:right_stick_left pad:right_stick_right pad:right_stick_up pad:right_stick_down \
    pad:left_trigger pad:right_trigger";

/// Names that stand for the left key and the right one together.
const EITHER_SIDE: [&str; 4] = ["shift", "ctrl", "alt", "super"];

static NAMES: LazyLock<Vec<&str>> = LazyLock::new(|| NAMED.split(' ').collect());

/// A set of keys and buttons.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Buttons([u64; 4]);

impl Buttons {
    pub const ALL: Self = Self([u64::MAX; 4]);
    /// The last of the names have a strength: each stick's four directions, and then the triggers.
    pub const ANALOG: usize = 10;

    fn single(index: usize) -> Self {
        let mut set = Self::default();
        set.0[index / 64] = 1 << (index % 64);
        set
    }

    pub fn analog(number: usize) -> Self {
        Self::single(NAMES.len() - Self::ANALOG + number)
    }

    /// Each one's number, which is below 256, and its name.
    pub fn each(self) -> impl Iterator<Item = (usize, &'static str)> {
        let names = if self == Self::default() { &[] } else { &NAMES[..] };
        names
            .iter()
            .copied()
            .enumerate()
            .filter(move |(index, _)| self.0[index / 64] >> (index % 64) & 1 == 1)
    }

    pub fn among(self, other: Self) -> Self {
        self.without(self.without(other))
    }

    pub fn named(name: &str) -> Option<Self> {
        if EITHER_SIDE.contains(&name) {
            return Some(Self::named(&format!("left_{name}"))?.with(Self::named(&format!("right_{name}"))?));
        }
        NAMES.iter().position(|known| *known == name).map(Self::single)
    }

    pub fn names() -> impl Iterator<Item = &'static str> {
        NAMES.iter().copied().chain(EITHER_SIDE)
    }

    pub fn with(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }

    pub fn without(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & !other.0[word]))
    }

    pub fn meets(self, other: Self) -> bool {
        self.without(other) != self
    }
}

/// By their names, so that a recording outlasts a change to the list.
impl Serialize for Buttons {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.each().map(|(_, name)| name).collect::<Vec<_>>().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Buttons {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Binding::of(Vec::<&str>::deserialize(deserializer)?).buttons)
    }
}

impl FromIterator<Buttons> for Buttons {
    fn from_iter<I: IntoIterator<Item = Buttons>>(sets: I) -> Self {
        sets.into_iter().fold(Self::default(), Self::with)
    }
}

/// An action's buttons, with their names as they were listed.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Binding {
    pub buttons: Buttons,
    pub names: Vec<&'static str>,
}

impl Binding {
    /// Unknown names are left out.
    pub fn of<'a>(names: impl IntoIterator<Item = &'a str>) -> Self {
        let names: Vec<_> = names.into_iter().filter_map(ButtonName::find).map(|name| name.0).collect();
        Self { buttons: names.iter().filter_map(|name| Buttons::named(name)).collect(), names }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct ButtonName(pub &'static str);

impl ButtonName {
    fn find(name: &str) -> Option<Self> {
        Buttons::names().find(|known| *known == name).map(Self)
    }
}

impl FromToml for ButtonName {
    fn from_toml(node: &Node, faults: &mut Faults) -> Option<Self> {
        let name: String = node.read(faults)?;
        faults.note(
            Self::find(&name).ok_or_else(|| node.place.unknown("key or button", &name, Buttons::names())),
        )
    }
}

impl JsonSchema for ButtonName {
    fn schema_name() -> Cow<'static, str> {
        "Button".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "enum": Buttons::names().collect::<Vec<_>>() })
    }
}
