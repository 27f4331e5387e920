//! The seam with LuaJIT: function pointers, and memory that Lua uses in place. `lua/native.lua` is the other half.

use std::cell::RefCell;
use std::ffi::c_void;
use std::rc::Rc;

use mlua::{LightUserData, Lua, Table};

use crate::script::{Pulse, Simulation};
use crate::world::{Columns, Moves};

/// Declares each function with its C signature. Lua passes the simulation's address first.
macro_rules! natives {
    ($(fn $name:ident($sim:ident $(, $arg:ident: $type:ty)*) $(-> $result:ty)? $body:block)*) => {
        $(
            /// # Safety
            /// It is given the simulation's address.
            unsafe extern "C" fn $name(sim: *const std::cell::RefCell<$crate::script::Simulation>, $($arg: $type),*) $(-> $result)? {
                // SAFETY: the scripts own a share of the simulation, and only the engine's Lua has its address.
                let $sim = &mut *unsafe { &*sim }.borrow_mut();
                $body
            }
        )*

        pub fn declare(lua: &mlua::Lua, table: &mlua::Table) -> mlua::Result<()> {
            let all = [$((stringify!($name), $name as *mut std::ffi::c_void, stringify!($($result)?), stringify!($($type),*))),*];
            super::seam::declare(lua, table, &all)
        }
    };
}

/// Each has its name, its address, and in Rust's words the types of its result and of its parameters.
pub fn declare(lua: &Lua, table: &Table, functions: &[(&str, *mut c_void, &str, &str)]) -> mlua::Result<()> {
    for &(name, address, result, parameters) in functions {
        let parameters: String =
            parameters.split_terminator(',').map(|each| format!(", {}", c_type(each))).collect();
        let entry =
            lua.create_table_from([("signature", format!("{} (*)(void*{parameters})", c_type(result)))])?;
        entry.set("address", LightUserData(address))?;
        table.set(name, entry)?;
    }
    Ok(())
}

fn c_type(rust: &str) -> &'static str {
    match rust.trim() {
        "" => "void",
        "f64" => "double",
        "i32" => "int32_t",
        "u32" => "uint32_t",
        "u8" => "uint8_t",
        "*const u8" => "const char*",
        other => unreachable!("{other} has no C type"),
    }
}

/// The addresses hold for as long as `sim` and `pulse` live.
pub fn describe(lua: &Lua, sim: &Rc<RefCell<Simulation>>, pulse: &Pulse) -> mlua::Result<Table> {
    fn address<T: ?Sized>(pointer: *const T) -> LightUserData {
        LightUserData(pointer.cast::<c_void>().cast_mut())
    }
    let world = &sim.borrow().world;
    let columns: String =
        Columns::LAYOUT.iter().map(|(name, element)| format!("{}* {name}; ", c_type(element))).collect();
    let table = lua.create_table()?;
    table.set("simulation", address(Rc::as_ptr(sim)))?;
    table.set("column_layout", columns)?;
    table.set("columns", address(Rc::as_ptr(world.entities.columns.addresses())))?;
    table.set("moves", address(Rc::as_ptr(world.moves())))?;
    table.set("ring", Moves::RING)?;
    table.set("beat", address(pulse.beat.as_ptr()))?;
    Ok(table)
}
