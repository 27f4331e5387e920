//! The calls that are too frequent for mlua. They never call Lua, never panic, and check every index that they are given.

#[cfg_attr(web, path = "plain.rs")]
#[cfg_attr(not(web), path = "ffi.rs")]
#[macro_use]
mod seam;

mod draw;
mod input;
mod world;

use std::cell::RefCell;
use std::rc::Rc;

use mlua::{Lua, Table};

use super::simulation::Simulation;
use super::vm::Pulse;
use crate::world::What;

/// Stands for "none" among ids and slots.
const NONE: i32 = -1;

/// All that the seam's Lua half needs.
pub fn describe(lua: &Lua, sim: &Rc<RefCell<Simulation>>, pulse: &Pulse) -> mlua::Result<Table> {
    let (table, functions) = (seam::describe(lua, sim, pulse)?, lua.create_table()?);
    [draw::declare, input::declare, world::declare]
        .iter()
        .try_for_each(|declare| declare(lua, &functions))?;
    table.set("functions", functions)?;
    table.set("happenings", What::NAMES)?;
    Ok(table)
}

fn optional(id: i32) -> Option<u32> {
    id.try_into().ok()
}

/// Leaves numbers for `answered`, and returns how many.
fn answer(sim: &mut Simulation, numbers: Option<impl IntoIterator<Item = f64>>) -> i32 {
    numbers.map_or(NONE, |numbers| {
        sim.answer.clear();
        sim.answer.extend(numbers);
        sim.answer.len() as i32
    })
}

/// # Safety
/// They are a Lua string and its length, which last for the call.
unsafe fn bytes<'a>(text: *const u8, length: u32) -> &'a [u8] {
    // SAFETY: the caller has said so.
    unsafe { std::slice::from_raw_parts(text, length as usize) }
}

pub fn stack_address() -> usize {
    let marker = 0u8;
    std::ptr::from_ref(std::hint::black_box(&marker)).addr()
}
