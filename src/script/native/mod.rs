//! The Rust half of the FFI seam: the calls that are too frequent for mlua, and the memory that
//! Lua uses in place. `lua/native.lua` is the other half.
//!
//! These functions never call Lua, never panic, and check every index that they are given.

use std::cell::RefCell;
use std::ffi::c_void;
use std::rc::Rc;

use mlua::{LightUserData, Lua, Table};

use super::simulation::Simulation;
use super::vm::Pulse;
use crate::world::{Columns, Moves, What};

/// Stands for "none" among ids and slots.
const NONE: i32 = -1;

/// Declares each function with its C signature. Lua passes the simulation's address first.
macro_rules! natives {
    ($(fn $name:ident($sim:ident $(, $arg:ident: $type:ty)*) $(-> $result:ty)? $body:block)*) => {
        $(
            unsafe extern "C" fn $name(sim: *const std::cell::RefCell<$crate::script::Simulation>, $($arg: $type),*) $(-> $result)? {
                // SAFETY: the scripts own a share of the simulation, and only the engine's Lua has its address.
                let $sim = &mut *unsafe { &*sim }.borrow_mut();
                $body
            }
        )*

        pub fn declare(lua: &mlua::Lua, table: &mlua::Table) -> mlua::Result<()> {
            $(
                let result = [$(super::c_type(stringify!($result)),)? "void"][0];
                let parameters = ["void*" $(, super::c_type(stringify!($type)))*].join(", ");
                let entry = lua.create_table_from([("signature", format!("{result} (*)({parameters})"))])?;
                entry.set("address", mlua::LightUserData($name as *mut std::ffi::c_void))?;
                table.set(stringify!($name), entry)?;
            )*
            Ok(())
        }
    };
}

mod draw;
mod input;
mod world;

fn optional(id: i32) -> Option<u32> {
    id.try_into().ok()
}

/// Leaves numbers for `answered`, and returns how many.
fn answer(sim: &mut Simulation, numbers: Option<impl IntoIterator<Item = f64>>) -> i32 {
    numbers.map_or(NONE, |numbers| {
        sim.answer.splice(.., numbers);
        sim.answer.len() as i32
    })
}

/// # Safety
/// They are a Lua string and its length, which last for the call.
unsafe fn bytes<'a>(text: *const u8, length: u32) -> &'a [u8] {
    unsafe { std::slice::from_raw_parts(text, length as usize) }
}

pub fn stack_address() -> usize {
    let marker = 0u8;
    std::ptr::from_ref(std::hint::black_box(&marker)).addr()
}

fn c_type(rust: &str) -> &'static str {
    match rust {
        "f64" => "double",
        "i32" => "int32_t",
        "u32" => "uint32_t",
        "u8" => "uint8_t",
        "*const u8" => "const char*",
        other => unreachable!("{other} has no C type"),
    }
}

/// All that `native.lua` needs. The addresses hold for as long as `sim` and `pulse` live.
pub fn describe(lua: &Lua, sim: &Rc<RefCell<Simulation>>, pulse: &Pulse) -> mlua::Result<Table> {
    fn address<T: ?Sized>(pointer: *const T) -> LightUserData {
        LightUserData(pointer.cast::<c_void>().cast_mut())
    }
    let world = &sim.borrow().world;
    let columns: String =
        Columns::LAYOUT.iter().map(|(name, element)| format!("{}* {name}; ", c_type(element))).collect();
    let table = lua.create_table()?;
    let functions = lua.create_table()?;
    [draw::declare, input::declare, world::declare]
        .iter()
        .try_for_each(|declare| declare(lua, &functions))?;
    table.set("functions", functions)?;
    table.set("simulation", address(Rc::as_ptr(sim)))?;
    table.set("column_layout", columns)?;
    table.set("columns", address(Rc::as_ptr(world.entities.columns.addresses())))?;
    table.set("moves", address(Rc::as_ptr(world.moves())))?;
    table.set("ring", Moves::RING)?;
    table.set("beat", address(pulse.beat.as_ptr()))?;
    table.set("happenings", What::NAMES)?;
    Ok(table)
}
