//! The seam with a Lua that has no FFI: C functions over the same memory. `lua/web/native.lua` is the other half.

use std::cell::RefCell;
use std::ffi::c_int;
use std::rc::Rc;

use mlua::ffi::{self, lua_State};
use mlua::{LightUserData, Lua, Table};

use crate::script::{Pulse, Simulation};
use crate::world::{Columns, Event};

/// Declares each function. Lua passes the simulation's address first.
macro_rules! natives {
    ($(fn $name:ident($sim:ident $(, $arg:ident: $type:ty)*) $(-> $result:ty)? $body:block)*) => {
        $(
            unsafe extern "C-unwind" fn $name(state: *mut mlua::ffi::lua_State) -> std::ffi::c_int {
                let mut _positions = 2..;
                // SAFETY: the scripts own a share of the simulation, and only the engine's Lua has its address.
                let (sim, $($arg,)*) = unsafe {(
                    &*mlua::ffi::lua_touserdata(state, 1).cast::<std::cell::RefCell<$crate::script::Simulation>>(),
                    $(<$type as super::seam::Argument>::at(state, _positions.next().unwrap_or_default()),)*
                )};
                let _result = (|$sim: &mut $crate::script::Simulation| $(-> $result)? { $body })(&mut sim.borrow_mut());
                // SAFETY: a C function has room for its result.
                $(unsafe { mlua::ffi::lua_pushnumber(state, <$result>::into(_result)) };)?
                [$(size_of::<$result>().min(1),)? 0][0] as std::ffi::c_int
            }
        )*

        pub fn declare(lua: &mlua::Lua, table: &mlua::Table) -> mlua::Result<()> {
            // SAFETY: each keeps to the rules of a `lua_CFunction`.
            $(table.set(stringify!($name), unsafe { lua.create_c_function($name) }?)?;)*
            Ok(())
        }
    };
}

pub trait Argument {
    /// # Safety
    /// The state is in a call that has so many arguments.
    unsafe fn at(state: *mut lua_State, position: c_int) -> Self;
}

impl Argument for *const u8 {
    unsafe fn at(state: *mut lua_State, position: c_int) -> Self {
        // SAFETY: the engine's Lua gives the arguments that this function asks for.
        unsafe { ffi::lua_tolstring(state, position, std::ptr::null_mut()).cast() }
    }
}

impl Argument for f64 {
    unsafe fn at(state: *mut lua_State, position: c_int) -> Self {
        // SAFETY: the engine's Lua gives the arguments that this function asks for.
        unsafe { ffi::lua_tonumberx(state, position, std::ptr::null_mut()) }
    }
}

/// As in C, a whole number wraps round.
macro_rules! whole_arguments {
    ($($type:ty),*) => {$(
        impl Argument for $type {
            unsafe fn at(state: *mut lua_State, position: c_int) -> Self {
                // SAFETY: the engine's Lua gives the arguments that this function asks for.
                unsafe { f64::at(state, position) as i64 as Self }
            }
        }
    )*};
}

whole_arguments!(i32, u32, u8);

/// # Safety
/// It is called as a column's `__index` or `__newindex`, with a slot that the world has, as it would be through the FFI.
unsafe fn element<T>(state: *mut lua_State) -> *mut T {
    // SAFETY: the engine's Lua gives the arguments that this function asks for.
    unsafe {
        (*ffi::lua_touserdata(state, ffi::lua_upvalueindex(1)).cast::<*mut T>())
            .add(u32::at(state, 2) as usize)
    }
}

unsafe extern "C-unwind" fn read<T: Into<f64>>(state: *mut lua_State) -> c_int {
    // SAFETY: the engine's Lua gives the arguments that this function asks for.
    unsafe { ffi::lua_pushnumber(state, element::<T>(state).read().into()) };
    1
}

unsafe extern "C-unwind" fn write<T: Argument>(state: *mut lua_State) -> c_int {
    // SAFETY: the engine's Lua gives the arguments that this function asks for.
    unsafe { element::<T>(state).write(T::at(state, 3)) };
    0
}

/// The addresses hold for as long as `sim` and `pulse` live.
pub fn describe(lua: &Lua, sim: &Rc<RefCell<Simulation>>, pulse: &Pulse) -> mlua::Result<Table> {
    let (table, columns, world) = (lua.create_table()?, lua.create_table()?, &sim.borrow().world);
    for ((name, element), address) in Columns::LAYOUT.iter().zip(world.entities.columns.addresses().iter()) {
        let accessors: [ffi::lua_CFunction; 2] = match *element {
            "f64" => [read::<f64>, write::<f64>],
            "u32" => [read::<u32>, write::<u32>],
            _ => [read::<u8>, write::<u8>],
        };
        let (column, meta) = (lua.create_table()?, lua.create_table()?);
        for (event, accessor) in ["__index", "__newindex"].into_iter().zip(accessors) {
            let address = LightUserData(address.as_ptr().cast());
            // SAFETY: this takes its one argument as the upvalue that `element` reads.
            meta.set(event, unsafe {
                lua.exec_raw::<mlua::Function>(address, |state| ffi::lua_pushcclosure(state, accessor, 1))
            }?)?;
        }
        column.set_metatable(Some(meta))?;
        columns.set(*name, column)?;
    }
    table.set("columns", columns)?;
    table.set("simulation", LightUserData(Rc::as_ptr(sim).cast_mut().cast()))?;
    table.set("beat", LightUserData(pulse.beat.as_ptr().cast()))?;
    // SAFETY: each keeps to the rules of a `lua_CFunction`.
    unsafe {
        table.set("moved", lua.create_c_function(moved)?)?;
        table.set("event", lua.create_c_function(event)?)?;
        table.set("set_beat", lua.create_c_function(set_beat)?)?;
    }
    Ok(table)
}

/// Takes the simulation's address, and a slot.
unsafe extern "C-unwind" fn moved(state: *mut lua_State) -> c_int {
    // SAFETY: the engine's Lua gives the arguments that this function asks for.
    unsafe {
        (*ffi::lua_touserdata(state, 1).cast::<RefCell<Simulation>>())
            .borrow()
            .world
            .moves()
            .note(u32::at(state, 2))
    };
    0
}

/// Takes the address of a list, and an index in it.
unsafe extern "C-unwind" fn event(state: *mut lua_State) -> c_int {
    // SAFETY: the engine's Lua gives the arguments that this function asks for.
    unsafe {
        let Event { slot, what, other, obstacle } =
            *ffi::lua_touserdata(state, 1).cast::<Event>().add(u32::at(state, 2) as usize);
        [f64::from(what as u32), slot.into(), other.into(), obstacle.into()]
            .into_iter()
            .for_each(|number| ffi::lua_pushnumber(state, number));
    }
    4
}

/// Takes its address, and its value.
unsafe extern "C-unwind" fn set_beat(state: *mut lua_State) -> c_int {
    // SAFETY: the engine's Lua gives the arguments that this function asks for.
    unsafe { ffi::lua_touserdata(state, 1).cast::<u32>().write(u32::at(state, 2)) };
    0
}
