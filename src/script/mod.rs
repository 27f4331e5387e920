//! Runs a game's Lua. This is the only module that knows of mlua or LuaJIT.
//!
//! Rust calls Lua once for each phase of a tick, and the loops over entities are in `lua/`.

pub mod api;
mod arithmetic;
mod convert;
mod fault;
mod heap;
mod host;
mod inspect;
mod native;
mod outline;
mod program;
mod random;
mod saved;
mod simulation;
mod testing;
mod vm;

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use mlua::{FromLuaMulti, Function, IntoLuaMulti, LightUserData, Table};

pub use inspect::{Fields, Profile, digest_bytes};
pub use outline::span_of;
pub use program::{Program, Script};
pub use simulation::Simulation;
pub use testing::Request;
pub use vm::Pulse;

use crate::content::Content;
use crate::diagnostic::{Diagnostic, Faults};
use crate::world::{Event, Merge, Slot, Tally};
use fault::Fault;
use vm::Vm;

/// What a reload did to the scripts, each as a list of names.
#[derive(Default)]
pub struct Swap {
    pub changed: Tally,
    pub kept: Tally,
    pub stale: Tally,
}

pub struct Circumstances {
    /// What `os.time` starts at.
    pub time: u64,
    pub utc_offset: i32,
    /// Whether the JIT is on.
    pub compiles: bool,
}

pub struct Scripts {
    /// The entry points of `lua/engine.lua`. It must be dropped before `vm`.
    engine: Table,
    vm: Vm,
    sim: Rc<RefCell<Simulation>>,
    program: Program,
}

impl Scripts {
    /// No game code is loaded until it is staged and committed.
    pub fn new(sim: Rc<RefCell<Simulation>>, circumstances: Circumstances) -> Result<Self, Diagnostic> {
        let vm = Vm::new(sim.borrow().world.content.settings.limits);
        let engine =
            host::boot(&vm, &sim, circumstances).map_err(|error| Diagnostic::general(error.to_string()))?;
        Ok(Self { engine, vm, sim, program: Program::default() })
    }

    pub fn pulse(&self) -> &Arc<Pulse> {
        &self.vm.guard().pulse
    }

    /// Bytes that Lua holds, garbage included.
    pub fn memory(&self) -> usize {
        self.vm.guard().memory()
    }

    /// The errors that callbacks have raised since the last call.
    pub fn take_faults(&self) -> Faults {
        self.faults_in(&self.program)
    }

    fn faults_in(&self, program: &Program) -> Faults {
        let sim = &mut *self.sim.borrow_mut();
        let limits = sim.world.content.settings.limits;
        sim.faults.drain(..).map(|fault| fault.into_diagnostic(program, limits)).collect()
    }

    /// Callbacks' errors are caught in Lua. One that still gets here becomes a fault like the others.
    fn call<R: FromLuaMulti + Default>(&self, entry: &str, arguments: mlua::Result<impl IntoLuaMulti>) -> R {
        self.sim.borrow_mut().stack_base = native::stack_address();
        let result = arguments.and_then(|arguments| self.engine.raw_get::<Function>(entry)?.call(arguments));
        result.unwrap_or_else(|error| {
            let _ = self.engine.raw_get::<Function>("recover").and_then(|recover| recover.call::<()>(()));
            let message = match error {
                mlua::Error::RuntimeError(message) | mlua::Error::MemoryError(message) => message,
                other => other.to_string(),
            };
            self.sim
                .borrow_mut()
                .faults
                .push(Fault::bare(message.lines().next().unwrap_or_default().to_owned()));
            R::default()
        })
    }

    /// Runs the top level of every script in use, apart from the running game, which it cannot
    /// touch. `content` is `None` if it is unchanged.
    pub fn stage(&self, program: &Program, content: Option<&Content>) -> Result<(), Faults> {
        let lua = self.vm.lua();
        let arguments = || {
            let files = lua.create_table()?;
            for (name, script) in program.iter() {
                match self.program.get(name) {
                    Some(before) if Arc::ptr_eq(before, script) => files.raw_set(name, true)?,
                    before => {
                        files.raw_set(name, convert::script(lua, script, before.map(|before| &**before))?)?
                    }
                }
            }
            let resolver = program.clone();
            let resolve = lua.create_function(move |_, module: mlua::LuaString| {
                let found = resolver.resolve(&module.to_string_lossy()).map(str::to_owned);
                Ok((found.clone(), found.is_none().then(|| resolver.modules())))
            })?;
            Ok((files, resolve, content.map(|content| convert::content(lua, content)).transpose()?))
        };
        let limits = content
            .map_or(self.sim.borrow().world.content.settings.limits, |content| content.settings.limits);
        self.vm.guard().set_limits(limits);
        self.call::<()>("stage", arguments());
        let faults = self.faults_in(program).sorted();
        if faults.is_empty() {
            return Ok(());
        }
        self.vm.guard().set_limits(self.sim.borrow().world.content.settings.limits);
        Err(faults)
    }

    /// Swaps in what was staged, once the world has had its `merge`.
    pub fn commit(&mut self, program: Program, merge: &Merge) -> Swap {
        self.program = program;
        let lua = self.vm.lua();
        let arguments = convert::edits(lua, &merge.edits).and_then(|edits| {
            let world = &self.sim.borrow().world;
            Ok((
                edits,
                convert::placements(lua, world, &merge.added)?,
                convert::placements(lua, world, &merge.renamed)?,
                world.level_name().to_owned(),
            ))
        });
        let (changed, kept, stale) = self.call("commit", arguments);
        Swap { changed, kept, stale }
    }

    /// Runs each `init` that is due: those of new placements, and those that failed.
    pub fn resume(&self) {
        self.call("resume", Ok(()))
    }

    /// Removes entities without their `on_remove`.
    pub fn discard(&self, slots: &[Slot]) {
        self.call("discard", Ok(slots))
    }

    /// Follows the world's closing of gaps.
    pub fn compact(&self) {
        self.call("compact", Ok(()))
    }

    /// Lets go of every entity that is not persistent, before the world enters another level.
    pub fn leave_level(&self) {
        self.call("leave_level", Ok(()))
    }

    /// The slot of each entity that has a name.
    pub fn named(&self) -> BTreeMap<String, Slot> {
        self.call("named", Ok(()))
    }

    /// Takes on what the world has placed, and calls `init`. With `again`, the level gets the
    /// arguments that it last had.
    pub fn enter_level(&self, slots: &[Slot], again: bool) {
        let arguments = {
            let world = &self.sim.borrow().world;
            convert::placements(self.vm.lua(), world, slots)
                .map(|placed| (world.level_name().to_owned(), placed, again))
        };
        self.call("enter_level", arguments)
    }

    pub fn run_timers(&self) {
        let ([world, game], fraction) = {
            let time = &self.sim.borrow().world.time;
            (time.clocks(), time.fraction)
        };
        self.call("run_timers", Ok((world, game, fraction)))
    }

    pub fn update(&self) {
        self.call("update", Ok(()))
    }

    pub fn place_attached(&self) {
        self.call("place_attached", Ok(()))
    }

    pub fn dispatch(&self, events: &[Event]) {
        if !events.is_empty() {
            self.call("dispatch", Ok((LightUserData(events.as_ptr().cast_mut().cast()), events.len())))
        }
    }

    /// Asks each `is_removable`. Returns whether any entity is waiting for its `on_remove`.
    pub fn ask_removable(&self) -> bool {
        self.call("ask_removable", Ok(()))
    }

    /// Calls `on_remove` for those that are waiting. Returns whether that has removed more.
    pub fn announce_removals(&self) -> bool {
        self.call("announce_removals", Ok(()))
    }

    /// Calls `draw` and `draw_ui`. Returns the level that `game.go` has asked for, if any.
    pub fn draw(&self) -> Option<String> {
        self.call("draw", Ok(()))
    }
}
