//! Between Lua's tables and the values that a save holds.

use mlua::{IntoLua, Lua};

use crate::save::Value;

/// `api/save.lua` has checked it, and listed each table as its keys and values in turn.
pub fn from_listing(value: mlua::Value) -> mlua::Result<Value> {
    Ok(match value {
        mlua::Value::Boolean(flag) => Value::Flag(flag),
        mlua::Value::String(text) => Value::Text(text.as_bytes().to_vec()),
        // -0 comes wrapped as text, since mlua would turn it into the integer 0.
        mlua::Value::Table(listing) if listing.contains_key("number")? => {
            Value::Number(listing.get::<String>("number")?.parse().map_err(mlua::Error::external)?)
        }
        mlua::Value::Table(listing) => {
            let item = |index| from_listing(listing.raw_get(index)?);
            let entries = (1..listing.raw_len()).step_by(2).map(|index| Ok((item(index)?, item(index + 1)?)));
            Value::Table(entries.collect::<mlua::Result<_>>()?)
        }
        mlua::Value::Integer(number) => Value::Number(number as f64),
        other => Value::Number(other.as_number().unwrap_or(f64::NAN)),
    })
}

impl IntoLua for &Value {
    fn into_lua(self, lua: &Lua) -> mlua::Result<mlua::Value> {
        Ok(match self {
            Value::Flag(flag) => mlua::Value::Boolean(*flag),
            Value::Number(number) => mlua::Value::Number(*number),
            Value::Text(bytes) => mlua::Value::String(lua.create_string(bytes)?),
            Value::Table(entries) => {
                mlua::Value::Table(lua.create_table_from(entries.iter().map(|(key, value)| (key, value)))?)
            }
        })
    }
}
