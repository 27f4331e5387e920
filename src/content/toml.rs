//! Reads TOML into typed tables while keeping every value's place.
//!
//! serde's derive stops at a file's first fault. This reader notes a fault and goes on.

use std::borrow::Cow;
use std::sync::Arc;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::diagnostic::{Diagnostic, Faults, Place, Source};

/// A value and where it was written.
#[derive(Clone, Debug, PartialEq)]
pub struct At<T> {
    pub value: T,
    pub place: Place,
}

pub type Node = At<Raw>;
pub type Entry = (At<String>, Node);

#[derive(Clone, Debug, PartialEq)]
pub enum Raw {
    Flag(bool),
    Number(f64),
    Text(String),
    Date,
    /// From an editor's file: another object's id, or once it has been followed, its placement's.
    Reference(String),
    List(Vec<Node>),
    Table(Vec<Entry>),
}

/// The whole file as a table, or `None` if its syntax is at fault.
pub fn parse(source: &Arc<Source>, faults: &mut Faults) -> Option<Node> {
    let (table, errors) = DeTable::parse_recoverable(&source.text);
    let mut last_line = None;
    // Past its first, a line's syntax errors are echoes.
    for error in errors.iter().take(200) {
        let place = Place::new(source, error.span().unwrap_or_default());
        let line = Some(place.line_and_column().0);
        if std::mem::replace(&mut last_line, line) != line {
            faults.push(syntax_error(&place, error.message()));
        }
    }
    let root = Spanned::new(0..0, DeValue::Table(table.into_inner()));
    errors.is_empty().then(|| convert(source, &root))
}

fn syntax_error(place: &Place, message: &str) -> Diagnostic {
    let line = Place::line(&place.source, place.line_and_column().0);
    if let Some(odd) = line.text().chars().find(|character| "\u{a0}\u{200b}“”‘’".contains(*character))
    {
        return place
            .error(message)
            .with_hint(format!("this line has {odd:?}, where TOML takes only plain spaces and quotes"));
    }
    if message.contains("escape") {
        return place.error(message).with_hint("write `/` in a path, or put the text in 'single quotes'");
    }
    if message != "duplicate key" {
        return place.error(message);
    }
    let key = place.text();
    let error = place.error(format!("`{key}` is declared twice"));
    let before = &place.source.text[..place.span.start];
    let header = &place.source.text[before.rfind('\n').map_or(0, |end| end + 1)..place.span.end];
    let ends_there = |start: usize| {
        let rest = before[start + header.len()..].trim_start();
        (start == 0 || before[..start].ends_with('\n')) && rest.starts_with(['=', ']'])
    };
    match before.rmatch_indices(header).find(|&(start, _)| ends_there(start)) {
        Some((start, _)) => {
            let end = start + header.len();
            error.with_related(&Place::new(&place.source, end - key.len()..end), "first here")
        }
        None => error,
    }
}

fn convert(source: &Arc<Source>, value: &Spanned<DeValue>) -> Node {
    let raw = match value.get_ref() {
        DeValue::Boolean(flag) => Raw::Flag(*flag),
        DeValue::Integer(digits) => {
            Raw::Number(i128::from_str_radix(digits.as_str(), digits.radix()).map_or(f64::NAN, |n| n as f64))
        }
        DeValue::Float(digits) => Raw::Number(digits.as_str().parse().unwrap_or(f64::NAN)),
        DeValue::String(text) => Raw::Text(text.to_string()),
        DeValue::Datetime(_) => Raw::Date,
        DeValue::Array(items) => Raw::List(items.iter().map(|item| convert(source, item)).collect()),
        DeValue::Table(table) => {
            let entries = table.iter().map(|(key, value)| {
                let key = At { value: key.get_ref().to_string(), place: Place::new(source, key.span()) };
                (key, convert(source, value))
            });
            Raw::Table(entries.collect())
        }
    };
    At { value: raw, place: Place::new(source, value.span()) }
}

impl Node {
    pub fn read<T: FromToml>(&self, faults: &mut Faults) -> Option<T> {
        T::from_toml(self, faults)
    }

    pub fn entries(&self, faults: &mut Faults) -> Option<&[Entry]> {
        match &self.value {
            Raw::Table(entries) => Some(entries),
            _ => self.expected("a table", faults),
        }
    }

    /// Notes that this is not `what` it should be.
    pub fn expected<T>(&self, what: &str, faults: &mut Faults) -> Option<T> {
        faults.note(Err(self.mismatch(what)))
    }

    #[cold]
    fn mismatch(&self, what: &str) -> Diagnostic {
        let found: Cow<str> = match &self.value {
            Raw::Flag(flag) => format!("`{flag}`").into(),
            Raw::Number(number) if number.is_nan() => format!("`{}`", self.place.text()).into(),
            Raw::Number(number) => format!("`{number}`").into(),
            Raw::Text(text) if text.len() < 40 => format!("the string {text:?}").into(),
            Raw::Text(_) => "a string".into(),
            Raw::Date => "a date".into(),
            Raw::Reference(_) => "an object".into(),
            Raw::List(items) => format!("a list of {}", items.len()).into(),
            Raw::Table(_) => "a table".into(),
        };
        self.place.error(format!("expected {what}, found {found}"))
    }
}

/// A type that TOML can hold. `None` means that a fault has been noted.
pub trait FromToml: Sized {
    fn from_toml(node: &Node, faults: &mut Faults) -> Option<Self>;
}

impl<T: FromToml> FromToml for At<T> {
    fn from_toml(node: &Node, faults: &mut Faults) -> Option<Self> {
        Some(At { value: node.read(faults)?, place: node.place.clone() })
    }
}

impl<T: JsonSchema> JsonSchema for At<T> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        T::schema_name()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        generator.subschema_for::<T>()
    }
}

impl FromToml for Raw {
    fn from_toml(node: &Node, _: &mut Faults) -> Option<Self> {
        Some(node.value.clone())
    }
}

impl FromToml for bool {
    fn from_toml(node: &Node, faults: &mut Faults) -> Option<Self> {
        match node.value {
            Raw::Flag(flag) => Some(flag),
            _ => node.expected("`true` or `false`", faults),
        }
    }
}

impl FromToml for f64 {
    fn from_toml(node: &Node, faults: &mut Faults) -> Option<Self> {
        match node.value {
            Raw::Number(number) if number.is_finite() => Some(number),
            Raw::Number(_) => node.expected("a finite number", faults),
            _ => node.expected("a number", faults),
        }
    }
}

impl FromToml for String {
    fn from_toml(node: &Node, faults: &mut Faults) -> Option<Self> {
        match &node.value {
            Raw::Text(text) => Some(text.clone()),
            _ => node.expected("a string", faults),
        }
    }
}

/// Items at fault are left out, so that the others are still checked.
impl<T: FromToml> FromToml for Vec<T> {
    fn from_toml(node: &Node, faults: &mut Faults) -> Option<Self> {
        match &node.value {
            Raw::List(items) => Some(items.iter().filter_map(|item| item.read(faults)).collect()),
            _ => node.expected("a list", faults),
        }
    }
}

impl<T: FromToml, const N: usize> FromToml for [T; N] {
    fn from_toml(node: &Node, faults: &mut Faults) -> Option<Self> {
        match &node.value {
            Raw::List(items) if items.len() == N => node.read::<Vec<T>>(faults)?.try_into().ok(),
            _ => node.expected(&format!("a list of {N} numbers"), faults),
        }
    }
}

/// A table whose keys are the maker's own. A value at fault is `None`, but its name still counts
/// as declared, so that its uses are not reported as well.
#[derive(Clone, Debug)]
pub struct ByName<T>(pub Vec<(At<String>, Option<T>)>);

impl<T: FromToml> FromToml for ByName<T> {
    fn from_toml(node: &Node, faults: &mut Faults) -> Option<Self> {
        let entries = node.entries(faults)?.iter();
        Some(Self(entries.map(|(name, value)| (name.clone(), value.read(faults))).collect()))
    }
}

impl<T: JsonSchema> JsonSchema for ByName<T> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        format!("{}ByName", T::schema_name()).into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": "object", "additionalProperties": generator.subschema_for::<T>() })
    }
}

/// Where a table was written, and whether anything in it was at fault.
#[derive(Clone, Debug)]
pub struct Header {
    pub place: Place,
    pub faulty: bool,
}

impl Header {
    /// Notes that something is missing, unless a fault already noted may be the reason.
    pub fn lacks<T>(&self, message: &str, faults: &mut Faults) -> Option<T> {
        if !self.faulty {
            faults.push(self.place.error(message));
        }
        None
    }
}

/// A table whose keys are being taken. None of it is inlined, which keeps the player small.
pub struct Reading<'a> {
    pub left: Vec<Entry>,
    place: &'a Place,
    faults: &'a mut Faults,
    faults_before: usize,
}

impl<'a> Reading<'a> {
    #[inline(never)]
    pub fn of(node: &'a Node, faults: &'a mut Faults) -> Option<Self> {
        Some(Self {
            faults_before: faults.len(),
            left: node.entries(faults)?.to_vec(),
            place: &node.place,
            faults,
        })
    }

    #[inline(never)]
    pub fn take<T: FromToml>(&mut self, key: &str) -> Option<T> {
        self.remove(key)?.read(self.faults)
    }

    #[inline(never)]
    fn remove(&mut self, key: &str) -> Option<Node> {
        let index =
            self.left.iter().position(|(written, _)| written.value == key.trim_start_matches("r#"))?;
        Some(self.left.remove(index).1)
    }

    /// Any key that is left is unknown.
    #[inline(never)]
    pub fn finish(self, known: &mut dyn Iterator<Item = &'static str>) -> Header {
        let known: Vec<&str> = known.take_while(|_| !self.left.is_empty()).collect();
        for (key, _) in &self.left {
            self.faults.push(key.place.unknown("key", &key.value, known.iter().copied()));
        }
        Header { place: self.place.clone(), faulty: self.faults.len() > self.faults_before }
    }
}

/// Declares a TOML table once: its reader and its JSON Schema both come from this.
/// Every key is optional. With `..rest: Type`, other keys are kept, and `Type` gives their schema.
macro_rules! table {
    (
        $(#[$doc:meta])* $visible:vis struct $name:ident {
            $($(#[$key_doc:meta])* $key:ident: $type:ty,)*
            $(..$rest:ident: $rest_schema:literal)?
        }
    ) => {
        $(#[$doc])*
        #[derive(Clone, Debug, schemars::JsonSchema)]
        #[schemars(deny_unknown_fields)]
        $visible struct $name {
            $($(#[$key_doc])* pub $key: Option<$type>,)*
            $(#[schemars(flatten, with = $rest_schema)] pub $rest: Vec<$crate::content::toml::Entry>,)?
            #[schemars(skip)]
            #[allow(dead_code, reason = "only tables with a needed key read it")]
            pub header: $crate::content::toml::Header,
        }

        impl $name {
            pub fn keys() -> impl Iterator<Item = &'static str> + Clone {
                [$(stringify!($key)),*].into_iter().map(|key: &str| key.trim_start_matches("r#"))
            }
        }

        impl $crate::content::toml::FromToml for $name {
            fn from_toml(
                node: &$crate::content::toml::Node,
                faults: &mut $crate::diagnostic::Faults,
            ) -> Option<Self> {
                let mut reading = $crate::content::toml::Reading::of(node, faults)?;
                $(let $key = reading.take(stringify!($key));)*
                $(let $rest = std::mem::take(&mut reading.left);)?
                let header = reading.finish(&mut Self::keys());
                Some(Self { $($key,)* $($rest,)? header })
            }
        }
    };
}

/// Declares an enum that TOML writes as one of some strings. The first is the default.
macro_rules! choice {
    (
        $(#[$doc:meta])* pub enum $name:ident {
            $($(#[$variant_doc:meta])* $variant:ident = $text:literal,)*
        }
    ) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, schemars::JsonSchema)]
        pub enum $name {
            $($(#[$variant_doc])* #[schemars(rename = $text)] $variant,)*
        }

        #[allow(dead_code, reason = "only those that Lua sees are listed or named")]
        impl $name {
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            pub fn name(self) -> &'static str {
                [$($text),*][self as usize]
            }
        }

        impl Default for $name {
            fn default() -> Self {
                Self::ALL[0]
            }
        }

        impl $crate::content::toml::FromToml for $name {
            fn from_toml(
                node: &$crate::content::toml::Node,
                faults: &mut $crate::diagnostic::Faults,
            ) -> Option<Self> {
                match node.read::<String>(faults)?.as_str() {
                    $($text => Some(Self::$variant),)*
                    other => faults.note(Err(node.place.unknown("value", other, [$($text),*]))),
                }
            }
        }
    };
}

pub(super) use {choice, table};
