//! The Rust functions that the engine's Lua calls through mlua: all but the frequent ones.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::LazyLock;
use std::sync::atomic::Ordering::Relaxed;

use mlua::chunk::ChunkMode;
use mlua::{Function, IntoLuaMulti, Lua, LuaString, Table, Thread};

use super::fault::Fault;
use super::simulation::Simulation;
use super::vm::{ENGINE_CHUNK, Vm};
use super::{api, convert, native, saved};
use crate::content::{Binding, MOST_PARTICLES};
use crate::diagnostic::spelling;
use crate::files::built_in;
use crate::geom::Color;
use crate::save::{self, Slot};
use crate::scene::{MOST_QUADS, Presentation};
use crate::sound::{Command, Mix, Voice};
use crate::world::{MOST_SEARCHED, PADS};

pub static ENGINE_LUA: LazyLock<BTreeMap<&str, &str>> =
    LazyLock::new(|| built_in::inflate(include_bytes!(concat!(env!("OUT_DIR"), "/engine.deflate"))));

const SEARCHERS: &str = if cfg!(web) { "searchers" } else { "loaders" };

/// What `print` may write in one tick.
const MOST_PRINTED: usize = 64 << 20;

/// Loads the engine's Lua, and returns its entry points.
pub fn boot(
    vm: &Vm,
    sim: &Rc<RefCell<Simulation>>,
    circumstances: super::Circumstances,
) -> mlua::Result<Table> {
    let lua = vm.lua();
    let host = lua.create_table()?;
    host.set("native", native::describe(lua, sim, &vm.guard().pulse)?)?;
    host.set("fields", convert::fields(lua)?)?;
    host.set("api", api::FILES)?;
    host.set("libraries", lua.create_table_from(api::LIBRARIES)?)?;
    host.set("longest_slot_name", save::LONGEST_NAME)?;
    host.set("deepest_save", save::DEEPEST)?;
    host.set("preferences_slot", save::PREFERENCES)?;
    host.set("most_particles", MOST_PARTICLES)?;
    host.set("reference_key", convert::REFERENCE_KEY)?;
    host.set("pads", PADS)?;
    host.set("started", circumstances.time as f64)?;
    host.set("utc_offset", circumstances.utc_offset)?;
    host.set("compiles", circumstances.compiles)?;
    host.set("most_quads", MOST_QUADS)?;
    host.set("most_searched", MOST_SEARCHED)?;

    let (guard, pulse) = (vm.guard(), &vm.guard().pulse);
    /// Declares functions that cannot fail, each with what it shares in brackets.
    macro_rules! functions {
        ($($name:ident[$($shared:ident)?]($($argument:ident: $type:ty),*) $body:block)*) => {$({
            $(let $shared = $shared.clone();)?
            let function = move |($($argument,)*): ($($type,)*)| $body;
            host.set(stringify!($name), lua.create_function(move |_, arguments| Ok(function(arguments)))?)?;
        })*};
    }
    functions! {
        hint[](name: LuaString, known: Vec<String>) {
            spelling::hint(&name.to_string_lossy(), known.iter().map(String::as_str))
        }
        members[](class: String) { api::class(&class).members().collect::<Vec<_>>() }
        parse_color[](text: LuaString) { text.to_string_lossy().parse().ok().map(Color::bits) }
        print[sim](line: LuaString) {
            let printed = &mut sim.borrow_mut().printed;
            let fits = printed.len() + line.as_bytes().len() <= MOST_PRINTED;
            printed.extend_from_slice(&line.as_bytes()[..if fits { line.as_bytes().len() } else { 0 }]);
            fits
        }
        is_slot_name[](name: LuaString) { name.to_str().is_ok_and(|name| (1..=save::LONGEST_NAME).contains(&name.len())) }
        are_texts[](list: Table) { list.sequence_values::<String>().all(|item| item.is_ok()) }
        write_save[sim](slot: String, listing: mlua::Value) {
            saved::from_listing(listing).map(|value| sim.borrow_mut().saves.write(&slot, value)).is_ok()
        }
        play[sim](id: u64, sound: String, bus: String, looping: bool, volume: f64, pitch: f64, pan: f64, fade: f64) {
            let voice = Voice { sound, bus, looping, mix: Mix { volume, pitch, pan } };
            sim.borrow_mut().sounds.send(Command::Play { id, voice, fade })
        }
        remix[sim](id: u64, volume: f64, pitch: f64, pan: f64, fade: f64) {
            sim.borrow_mut().sounds.send(Command::Remix { id, mix: Mix { volume, pitch, pan }, fade })
        }
        stop[sim](id: u64, fade: f64) { sim.borrow_mut().sounds.send(Command::Stop { id, fade }) }
        set_bus[sim](bus: String, volume: f64) { sim.borrow_mut().sounds.send(Command::SetBus { bus, volume }) }
        change_case[](text: LuaString, to_upper: bool) {
            if to_upper { text.to_string_lossy().to_uppercase() } else { text.to_string_lossy().to_lowercase() }
        }
        placement_id[sim](slot: u32) { sim.borrow().world.placement_id(slot) }
        choose_shader[sim](layer: Option<String>, shader: Option<String>) { sim.borrow_mut().shading.chosen.insert(layer, shader); }
        set_shared_uniform[sim](shader: String, name: String, x: f32, y: f32, z: f32, w: f32) {
            sim.borrow_mut().shading.shared.entry(shader).or_default().insert(name, [x, y, z, w]);
        }
        set_own_uniform[sim](entity: u64, name: String, x: f32, y: f32, z: f32, w: f32) {
            sim.borrow_mut().shading.own.entry(entity).or_default().insert(name, [x, y, z, w]);
        }
        present[sim](is_fullscreen: bool, hides_cursor: bool) {
            sim.borrow_mut().presentation = Presentation { is_fullscreen, hides_cursor }
        }
        typed[sim]() { sim.borrow().world.input.frame.typed.clone() }
        bindings[sim](action: u32) {
            let world = &sim.borrow().world;
            world.input.binding_of(action, &world.content.settings).map(|binding| binding.names.clone())
        }
        rebind[sim](action: String, names: Option<Vec<String>>) {
            let rebound = &mut sim.borrow_mut().world.input.rebound;
            rebound.swap_remove(&action);
            rebound.extend(names.map(|names| (action, binding(&names))));
        }
        consume[sim](names: Vec<String>) { sim.borrow_mut().world.input.consume(binding(&names).buttons, 0) }
        buttons_down[sim]() {
            let world = &sim.borrow().world;
            world.input.buttons_down(&world.content.settings).collect::<BTreeMap<_, _>>()
        }
        quit[sim]() { sim.borrow_mut().quit = true }
        report[sim](fault: Fault) { sim.borrow_mut().faults.push(fault) }
        reseed[sim](seed: f64) { sim.borrow_mut().random.reseed((seed + 0.0).to_bits()) }
        enter_file[sim](path: String) { sim.borrow_mut().random.enter_file(&path) }
        leave_file[sim]() { sim.borrow_mut().random.leave_file() }
        month_start[](year: i32, month: u32) {
            let first = chrono::NaiveDate::from_ymd_opt(year, month, 1).unwrap_or_default();
            first.and_time(Default::default()).and_utc().timestamp() as f64
        }
        log2[](number: f64) { libm::log2(number) }
        lap[sim](script: String) { sim.borrow_mut().profile.lap(script) }
        serial[guard](value: mlua::Value) { guard.serial_of(&value) as f64 }
        trip[guard](reason: String) { guard.trip(reason) }
        is_tripped[guard]() { guard.is_tripped() }
        set_coroutine[pulse](thread: Option<Thread>) {
            pulse.coroutine.store(thread.map_or(std::ptr::null_mut(), |thread| thread.state()), Relaxed)
        }
    }
    let played = sim.clone();
    host.set(
        "level",
        lua.create_function(move |lua, ()| convert::level(lua, played.borrow().world.level()))?,
    )?;
    let store = sim.clone();
    let read_save = move |lua: &Lua, slot: String| {
        let Slot { value, trouble } = store.borrow().saves.slots.get(&slot).cloned().unwrap_or_default();
        (value.as_ref(), trouble.map(|trouble| format!("{trouble:?}").to_lowercase())).into_lua_multi(lua)
    };
    host.set("read_save", lua.create_function(read_save)?)?;
    let engine = lua.create_function(|lua, name: String| engine_chunk(lua, &name))?;
    host.set("engine_chunk", &engine)?;

    let package: Table = lua.globals().get("package")?;
    package.get::<Table>("loaded")?.set("host", host)?;
    // Only the engine's modules, and LuaJIT's built-in ones, can be required. Games have their own `require`.
    let built_in: Function = package.get::<Table>(SEARCHERS)?.get(1)?;
    package.set(SEARCHERS, [built_in, engine])?;
    if cfg!(web) {
        engine_chunk(lua, "web")?.call::<()>(())?;
    }
    engine_chunk(lua, "engine")?.call(())
}

fn binding(names: &[String]) -> Binding {
    Binding::of(names.iter().map(String::as_str))
}

fn engine_chunk(lua: &Lua, module: &str) -> mlua::Result<Function> {
    let path = module.replace('.', "/");
    let file = [".lua", "/init.lua"].iter().find_map(|ending| ENGINE_LUA.get(&*format!("{path}{ending}")));
    let file = file.ok_or_else(|| mlua::Error::runtime(format!("the engine has no module {module}")))?;
    lua.load(*file).set_name(format!("{ENGINE_CHUNK}{path}")).set_mode(ChunkMode::Text).into_function()
}
