//! An editor's JSON file as a tree that knows where each key was written. Tiled's XML is read into the same tree.

use std::borrow::Cow;
use std::collections::HashMap;
use std::fmt;
use std::sync::Arc;

use serde::de::{self, DeserializeSeed, MapAccess, SeqAccess, Visitor};

use crate::diagnostic::{Diagnostic, Location, Place, Source};
use crate::files::{self, Bytes, same_bytes};
use crate::geom::Color;

pub struct Document {
    pub source: Arc<Source>,
    pub root: Data,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Data {
    #[default]
    Null,
    Flag(bool),
    Number(f64),
    Text(Box<str>),
    /// A list of whole numbers, such as a map's cells, at an eighth of the size.
    Numbers(Box<[u32]>),
    List(Vec<Data>),
    Record(Vec<Member>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Member {
    pub key: Box<str>,
    /// Where the key is in the text.
    pub at: usize,
    pub data: Data,
}

pub type Parser = fn(&Arc<Source>) -> Result<Data, Diagnostic>;

/// What has been parsed, by path, with whether this load has used it.
#[derive(Clone, Default)]
pub struct Documents(HashMap<String, (Bytes, Arc<Document>, bool)>);

impl Documents {
    pub fn get(&mut self, path: &str, bytes: &Bytes, parse: Parser) -> Result<Arc<Document>, Diagnostic> {
        if let Some((_, document, is_used)) = self.0.get_mut(path).filter(|(old, ..)| same_bytes(old, bytes))
        {
            *is_used = true;
            return Ok(document.clone());
        }
        let source = files::decode(path, bytes)?;
        let document = Arc::new(Document { root: parse(&source)?, source });
        self.0.insert(path.into(), (bytes.clone(), document.clone(), true));
        Ok(document)
    }

    pub fn forget_unused(&mut self) {
        self.0.retain(|_, (.., is_used)| std::mem::take(is_used));
    }
}

pub fn parse_json(source: &Arc<Source>) -> Result<Data, Diagnostic> {
    let mut reader = serde_json::Deserializer::from_str(&source.text);
    Reading(&source.text).deserialize(&mut reader).and_then(|data| reader.end().map(|()| data)).map_err(
        |error| {
            let start = source
                .text
                .split_inclusive('\n')
                .take(error.line().saturating_sub(1))
                .map(str::len)
                .sum::<usize>()
                + error.column();
            let (place, message) = (Place::new(source, start.saturating_sub(1)..start), error.to_string());
            match error.is_eof() {
                true => place.error("this file ends too soon: was it saved in full?"),
                false => place.error(format!(
                    "this is not JSON: {}",
                    message.split(" at line").next().unwrap_or_default()
                )),
            }
        },
    )
}

#[derive(Clone, Copy)]
struct Reading<'a>(&'a str);

impl<'de> DeserializeSeed<'de> for Reading<'de> {
    type Value = Data;

    fn deserialize<D: de::Deserializer<'de>>(self, reader: D) -> Result<Data, D::Error> {
        reader.deserialize_any(self)
    }
}

/// A key without escapes is a slice of the text, which tells where it is.
#[derive(serde::Deserialize)]
struct Key<'a>(#[serde(borrow)] Cow<'a, str>);

impl<'de> Visitor<'de> for Reading<'de> {
    type Value = Data;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a value")
    }

    fn visit_unit<E>(self) -> Result<Data, E> {
        Ok(Data::Null)
    }

    fn visit_bool<E>(self, flag: bool) -> Result<Data, E> {
        Ok(Data::Flag(flag))
    }

    fn visit_u64<E>(self, number: u64) -> Result<Data, E> {
        Ok(Data::Number(number as f64))
    }

    fn visit_i64<E>(self, number: i64) -> Result<Data, E> {
        Ok(Data::Number(number as f64))
    }

    fn visit_f64<E>(self, number: f64) -> Result<Data, E> {
        Ok(Data::Number(number))
    }

    fn visit_str<E>(self, text: &str) -> Result<Data, E> {
        Ok(Data::Text(text.into()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Data, A::Error> {
        let (mut numbers, mut list) = (Vec::new(), Vec::new());
        while let Some(item) = items.next_element_seed(self)? {
            match item {
                Data::Number(number) if list.is_empty() && f64::from(number as u32) == number => {
                    numbers.push(number as u32)
                }
                item => {
                    list.extend(numbers.drain(..).map(|number| Data::Number(number.into())).chain([item]))
                }
            }
        }
        Ok(if numbers.is_empty() { Data::List(list) } else { Data::Numbers(numbers.into()) })
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Data, A::Error> {
        let mut members: Vec<Member> = Vec::new();
        while let Some(Key(key)) = entries.next_key()? {
            let at = match key {
                Cow::Borrowed(key) => key.as_ptr().addr() - self.0.as_ptr().addr(),
                Cow::Owned(_) => members.last().map_or(0, |last| last.at),
            };
            members.push(Member { key: key.into(), at, data: entries.next_value_seed(self)? });
        }
        Ok(Data::Record(members))
    }
}

/// A part of a document. One that is not there is null, and stands where it was looked for.
#[derive(Clone, Copy)]
pub struct Item<'a> {
    pub data: &'a Data,
    pub key: &'a str,
    source: &'a Arc<Source>,
    at: usize,
}

impl Document {
    pub fn root(&self) -> Item<'_> {
        Item { data: &self.root, key: "", source: &self.source, at: 0 }
    }
}

impl<'a> Item<'a> {
    pub fn get(self, key: &'a str) -> Item<'a> {
        self.members().find(|member| member.key == key).unwrap_or(Item { data: &Data::Null, key, ..self })
    }

    pub fn members(self) -> impl Iterator<Item = Item<'a>> {
        let members = if let Data::Record(members) = self.data { &members[..] } else { &[] };
        members.iter().map(move |member| Item { data: &member.data, key: &member.key, at: member.at, ..self })
    }

    /// Those of a list, unless they are all whole numbers.
    pub fn items(self) -> impl DoubleEndedIterator<Item = Item<'a>> + ExactSizeIterator + Clone {
        let items = if let Data::List(items) = self.data { &items[..] } else { &[] };
        items.iter().map(move |data| {
            let first = Item { data, ..self }.members().next();
            Item { data, at: first.map_or(self.at, |member| member.at), ..self }
        })
    }

    pub fn is_there(self) -> bool {
        !matches!(self.data, Data::Null)
    }

    pub fn or(self, other: Item<'a>) -> Item<'a> {
        if self.is_there() { self } else { other }
    }

    pub fn path(self) -> &'a str {
        &self.source.path
    }

    pub fn place(self) -> Place {
        let rest = self.source.text.get(self.at..).unwrap_or_default();
        Place::new(
            self.source,
            self.at
                ..self.at
                    + rest.chars().take(40).take_while(|c| c.is_ascii_alphanumeric() || *c == '_').count(),
        )
    }

    pub fn location(self) -> Location {
        Location::Text(self.place())
    }

    pub fn error(self, message: impl Into<String>) -> Diagnostic {
        self.place().error(message)
    }

    fn expected(self, what: &str) -> Diagnostic {
        self.error(if self.is_there() {
            format!("`{}` must be {what}", self.key)
        } else {
            format!("this has no `{}`", self.key)
        })
    }

    /// Empty unless it is a string.
    pub fn text(self) -> &'a str {
        if let Data::Text(text) = self.data { text } else { "" }
    }

    /// XML has its numbers as text.
    pub fn number(self) -> Result<f64, Diagnostic> {
        let number = if let Data::Number(number) = self.data {
            Some(*number)
        } else {
            self.text().trim().parse().ok()
        };
        number.filter(|number: &f64| number.is_finite()).ok_or_else(|| self.expected("a number"))
    }

    pub fn number_or(self, default: f64) -> Result<f64, Diagnostic> {
        if self.is_there() { self.number() } else { Ok(default) }
    }

    pub fn whole(self, range: std::ops::RangeInclusive<u32>) -> Result<u32, Diagnostic> {
        let number = self
            .number()
            .ok()
            .filter(|number| f64::from(*number as u32) == *number && range.contains(&(*number as u32)));
        number.map(|number| number as u32).ok_or_else(|| {
            self.expected(&format!("a whole number from {} to {}", range.start(), range.end()))
        })
    }

    /// Two members' numbers.
    pub fn pair(self, keys: [&'a str; 2], default: f64) -> Result<[f64; 2], Diagnostic> {
        Ok([self.get(keys[0]).number_or(default)?, self.get(keys[1]).number_or(default)?])
    }

    pub fn wholes(
        self,
        keys: [&'a str; 2],
        range: std::ops::RangeInclusive<u32>,
    ) -> Result<[u32; 2], Diagnostic> {
        Ok([self.get(keys[0]).whole(range.clone())?, self.get(keys[1]).whole(range)?])
    }

    /// A list of so many numbers.
    pub fn numbers<const N: usize>(self) -> Result<[f64; N], Diagnostic> {
        match self.data {
            Data::Numbers(numbers) => {
                <[u32; N]>::try_from(&numbers[..]).ok().map(|numbers| numbers.map(f64::from))
            }
            _ => self.items().map(Item::number).collect::<Result<Vec<_>, _>>()?.try_into().ok(),
        }
        .ok_or_else(|| self.expected(&format!("a list of {N} numbers")))
    }

    pub fn flag_or(self, default: bool) -> bool {
        match self.data {
            Data::Flag(flag) => *flag,
            Data::Null => default,
            _ => self.text() == "true" || self.number().is_ok_and(|number| number != 0.0),
        }
    }

    /// `#aarrggbb` or `#rrggbb`, with or without the `#`.
    pub fn color(self) -> Result<Option<Color>, Diagnostic> {
        let digits = self.text().trim_start_matches('#');
        let (alpha, rest) =
            digits.split_at_checked(if digits.len() == 8 { 2 } else { 0 }).unwrap_or_default();
        let color = format!("#{rest}{alpha}").parse().map_err(|()| self.expected("a colour"));
        (!digits.is_empty()).then_some(color).transpose()
    }
}
