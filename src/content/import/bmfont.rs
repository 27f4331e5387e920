//! BMFont's text, XML and binary files, each as the same records.
//!
//! The crate for them refuses what common tools write, such as a negative `spacing` or a key of their own.

use std::collections::HashMap;

/// A line of the text form, such as `char id=65 x=0`.
pub struct Record {
    pub tag: String,
    values: HashMap<String, String>,
}

/// Each key with its bytes, which are below 0 if it has a sign.
type Layout = &'static [(&'static str, i8)];

/// Each binary block's number, and its tag.
const BLOCKS: [(u8, &str, Layout); 3] = [
    (
        2,
        "common",
        &[("lineHeight", 2), ("base", 2), ("scale", 4), ("pages", 2), ("flags", 1), ("channels", 4)],
    ),
    (
        4,
        "char",
        &[
            ("id", 4),
            ("x", 2),
            ("y", 2),
            ("width", 2),
            ("height", 2),
            ("xoffset", -2),
            ("yoffset", -2),
            ("xadvance", -2),
            ("page", 1),
            ("chnl", 1),
        ],
    ),
    (5, "kerning", &[("first", 4), ("second", 4), ("amount", -2)]),
];
const PAGES_BLOCK: u8 = 3;

impl Record {
    fn new<K: ToString, V: ToString>(tag: &str, values: impl IntoIterator<Item = (K, V)>) -> Self {
        let values = values.into_iter().map(|(key, value)| (key.to_string(), value.to_string()));
        Self { tag: tag.into(), values: values.collect() }
    }

    pub fn text(&self, key: &str) -> Option<&str> {
        self.values.get(key).map(String::as_str)
    }

    pub fn numbers<const N: usize>(&self, keys: [&str; N]) -> Result<[f32; N], String> {
        let number = |key| self.text(key)?.parse().ok().filter(|number: &f32| number.is_finite());
        match keys.iter().find(|key| number(key).is_none()) {
            Some(key) => Err(format!("a `{}` has no number for `{key}`", self.tag)),
            None => Ok(keys.map(|key| number(key).unwrap_or_default())),
        }
    }
}

pub fn read(bytes: &[u8]) -> Result<Vec<Record>, String> {
    let bytes = crate::files::without_mark(bytes).trim_ascii_start();
    let text = String::from_utf8_lossy(bytes);
    match bytes {
        [b'B', b'M', b'F', 3, blocks @ ..] => from_binary(blocks).ok_or("it ends too soon".into()),
        [b'<', ..] => Ok(text.replace("&amp;", "&").split('<').filter_map(from_line).collect()),
        _ => Ok(text.lines().filter_map(from_line).collect()),
    }
}

fn from_line(line: &str) -> Option<Record> {
    let mut words = line.split_whitespace();
    let tag = words.next()?;
    let file = line.split_once("file=\"").and_then(|(_, rest)| Some(("file", rest.split_once('"')?.0)));
    let values = words.filter_map(|word| word.split_once('='));
    Some(Record::new(
        tag,
        values.map(|(key, value)| (key, value.trim_matches(['"', '\'', '/', '>']))).chain(file),
    ))
}

fn from_binary(mut blocks: &[u8]) -> Option<Vec<Record>> {
    let mut records = Vec::new();
    while let Some(&[number, ref length @ ..]) = blocks.split_off(..5).and_then(<[u8]>::first_chunk::<5>) {
        let mut block = blocks.split_off(..u32::from_le_bytes(*length) as usize)?;
        if number == PAGES_BLOCK {
            let names = String::from_utf8_lossy(block);
            records.extend(names.split_terminator('\0').map(|name| Record::new("page", [("file", name)])));
        }
        while let Some((_, tag, keys)) =
            BLOCKS.iter().find(|(known, ..)| *known == number && !block.is_empty())
        {
            let values = keys.iter().map(|&(key, size)| {
                let bytes = block.split_off(..size.unsigned_abs().into())?;
                let bits = bytes.iter().rfold(0, |bits, &byte| bits << 8 | i64::from(byte));
                Some((key, if size < 0 { (bits as i16).into() } else { bits }))
            });
            records.push(Record::new(tag, values.collect::<Option<Vec<_>>>()?));
        }
    }
    Some(records)
}
