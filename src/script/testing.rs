//! Steps through one of a game's tests. `lua/testing.lua` is the other half.

use mlua::{FromLua, Lua, LuaString, Table, Value};

use super::Scripts;
use crate::content::Buttons;

/// What a test wants done before it goes on.
pub enum Request {
    Ticks(u64),
    Level(String),
    /// On a device, by its number in an input frame.
    Hold(Buttons, usize),
    Release(Buttons, usize),
    Point([f64; 2]),
    Type(String),
    Screen(String),
}

impl FromLua for Request {
    fn from_lua(value: Value, lua: &Lua) -> mlua::Result<Self> {
        let table = Table::from_lua(value, lua)?;
        let text =
            table.get::<Option<LuaString>>("text")?.map(|text| text.to_string_lossy()).unwrap_or_default();
        let [x, y] = ["x", "y"].map(|key| table.get::<f64>(key).unwrap_or_default());
        let (buttons, device) =
            (Buttons::named(&text).unwrap_or_default(), (x as usize).min(crate::world::PADS));
        Ok(match table.get::<String>("verb")?.as_str() {
            "Level" => Request::Level(text),
            "Hold" => Request::Hold(buttons, device),
            "Release" => Request::Release(buttons, device),
            "Point" => Request::Point([x, y]),
            "Type" => Request::Type(text),
            "Screen" => Request::Screen(text),
            _ => Request::Ticks(x as u64),
        })
    }
}

impl Scripts {
    /// Runs a file's top level, and gives the names of the functions that it returns.
    pub fn list_tests(&self, file: &str) -> Vec<String> {
        self.call("list_tests", Ok(file))
    }

    pub fn begin_test(&self, file: &str, name: &str) {
        self.call("begin_test", Ok((file, name)))
    }

    /// With a `refusal`, the test's last request fails on its line. Gives `None` once the test is over.
    pub fn step_test(&self, refusal: Option<String>) -> Option<Request> {
        self.call("step_test", Ok(refusal))
    }
}
