//! A save's file: a line with the format's version and a checksum, then JSON.
//!
//! A Lua table is an array of its keys and values in turn, since keys need not be strings. What JSON
//! cannot say is an object: `{"bytes": [255]}` for a string that is not UTF-8, `{"number": "inf"}`.

use serde_json::{Value as Json, json};

const HEADING: &str = "hotcel save";
const VERSION: u32 = 1;
/// Tables inside tables. The JSON reader goes to 128.
pub const DEEPEST: usize = 100;

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Flag(bool),
    Number(f64),
    Text(Vec<u8>),
    Table(Vec<(Value, Value)>),
}

#[derive(Debug, PartialEq, Eq)]
pub enum Unreadable {
    Damaged,
    /// A later version of Hotcel wrote it.
    Newer,
}

pub fn encode(value: &Value) -> Vec<u8> {
    let body = to_json(value).to_string();
    format!("{HEADING} {VERSION} {:08x}\n{body}\n", crc32fast::hash(body.as_bytes())).into_bytes()
}

pub fn decode(bytes: &[u8]) -> Result<Value, Unreadable> {
    let parts = || {
        let (first_line, body) = str::from_utf8(bytes).ok()?.split_once('\n')?;
        let (version, checksum) = first_line.strip_prefix(HEADING)?.trim().split_once(' ')?;
        Some((version.parse::<u32>().ok()?, u32::from_str_radix(checksum, 16).ok(), body.trim_end()))
    };
    match parts().ok_or(Unreadable::Damaged)? {
        (version, ..) if version > VERSION => Err(Unreadable::Newer),
        (VERSION, checksum, body) if checksum == Some(crc32fast::hash(body.as_bytes())) => {
            body.parse().ok().filter(Json::is_array).as_ref().and_then(from_json).ok_or(Unreadable::Damaged)
        }
        _ => Err(Unreadable::Damaged),
    }
}

fn to_json(value: &Value) -> Json {
    match value {
        Value::Flag(flag) => json!(flag),
        Value::Number(number) if !number.is_finite() => json!({ "number": number.to_string() }),
        Value::Number(number) if (*number as i32 as f64).to_bits() == number.to_bits() => {
            json!(*number as i32)
        }
        Value::Number(number) => json!(number),
        Value::Text(bytes) => {
            str::from_utf8(bytes).map_or_else(|_| json!({ "bytes": bytes }), |text| json!(text))
        }
        Value::Table(entries) => {
            entries.iter().flat_map(|(key, value)| [to_json(key), to_json(value)]).collect()
        }
    }
}

fn is_a_key(value: &Value) -> bool {
    !matches!(value, Value::Number(number) if number.is_nan())
}

fn from_json(json: &Json) -> Option<Value> {
    Some(match json {
        Json::Bool(flag) => Value::Flag(*flag),
        Json::Number(number) => Value::Number(number.as_f64()?),
        Json::String(text) => Value::Text(text.clone().into_bytes()),
        Json::Array(items) => Value::Table(
            items
                .chunks(2)
                .map(|pair| Some((from_json(&pair[0]).filter(is_a_key)?, from_json(pair.get(1)?)?)))
                .collect::<Option<_>>()?,
        ),
        _ => match json.get("number") {
            Some(text) => Value::Number(text.as_str()?.parse().ok()?),
            None => Value::Text(serde_json::from_value(json.get("bytes")?.clone()).ok()?),
        },
    })
}
