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
use crate::content::Tile;
use crate::geom::{Color, Rect};
use crate::scene::font::TextStyle;
use crate::scene::{Look, Surface};
use crate::world::{Columns, Input, Moves, Obstacle, What};

/// Stands for "none" among ids and slots.
const NONE: i32 = -1;

/// Declares each function with its C signature. Lua passes the simulation's address first.
macro_rules! natives {
    ($(fn $name:ident($sim:ident $(, $arg:ident: $type:ty)*) $(-> $result:ty)? $body:block)*) => {
        $(
            unsafe extern "C" fn $name(sim: *const RefCell<Simulation>, $($arg: $type),*) $(-> $result)? {
                // SAFETY: the scripts own a share of the simulation, and only the engine's Lua has its address.
                let $sim = &mut *unsafe { &*sim }.borrow_mut();
                $body
            }
        )*

        fn functions(lua: &Lua) -> mlua::Result<Table> {
            let table = lua.create_table()?;
            $(
                let result = [$(c_type(stringify!($result)),)? "void"][0];
                let parameters = ["void*" $(, c_type(stringify!($type)))*].join(", ");
                let entry = lua.create_table_from([("signature", format!("{result} (*)({parameters})"))])?;
                entry.set("address", LightUserData($name as *mut c_void))?;
                table.set(stringify!($name), entry)?;
            )*
            Ok(table)
        }
    };
}

natives! {
    fn spawn(sim, kind: u32) -> i32 {
        sim.world.spawn(kind).map_or(NONE, |slot| slot as i32)
    }

    fn remove(sim, slot: u32) {
        sim.world.remove(slot);
    }

    fn frame(sim, slot: u32) -> i32 {
        sim.world.sprite_of(slot).map_or(1, |sprite| sprite.frame_at(sim.world.animation_ms(slot)) as i32 + 1)
    }

    fn is_offscreen(sim, slot: u32) -> i32 {
        (sim.world.entities.columns.is_live(slot) && sim.world.is_offscreen(slot)).into()
    }

    fn move_by(sim, slot: u32, across: f64, down: f64) -> f64 {
        code_of(sim.world.entities.columns.is_live(slot).then(|| sim.world.move_by(slot, [across, down])).flatten())
    }

    fn probe(sim, slot: u32, across: f64, down: f64) -> f64 {
        code_of(sim.world.entities.columns.is_live(slot).then(|| sim.world.probe(slot, [across, down])).flatten())
    }

    fn touched_tile(sim, x: f64, y: f64, w: f64, h: f64, tag: *const u8, length: u32) -> i32 {
        // SAFETY: Lua passes a string and its length.
        let (tag, tiles) = (unsafe { std::slice::from_raw_parts(tag, length as usize) }, &sim.world.content.tiles);
        let mut ids = sim.world.tiles_in(Rect { x, y, w, h }).map(|(cell, _)| usize::from(cell) - 1);
        let is_tagged = |(name, tile): (&String, &Tile)| tile.tags.iter().chain([name]).any(|known| known.as_bytes() == tag);
        ids.find(|&id| tiles.get_index(id).is_some_and(is_tagged)).map_or(NONE, |id| id as i32)
    }

    fn time_scale(sim) -> f64 {
        sim.world.time.scale
    }

    fn set_time_scale(sim, scale: f64) {
        sim.world.time.scale = scale;
    }

    fn pace(sim) -> f64 {
        sim.world.time.pace()
    }

    fn tick_fraction(sim) -> f64 {
        sim.world.time.fraction
    }

    fn hit_stop(sim, seconds: f64) {
        let (ticks, time) = (sim.world.content.settings.ticks(seconds), &mut sim.world.time);
        time.stopped_until = time.stopped_until.max(time.tick().saturating_add(ticks));
    }

    fn ticks(sim, seconds: f64) -> f64 {
        sim.world.content.settings.ticks(seconds).into()
    }

    fn count(sim, tag: i32) -> i32 {
        sim.world.count(optional(tag)) as i32
    }

    fn all(sim, tag: i32) -> i32 {
        sim.world.all(optional(tag)).len() as i32
    }

    fn in_rect(sim, x: f64, y: f64, w: f64, h: f64, tag: i32) -> i32 {
        sim.world.in_rect(Rect { x, y, w, h }, optional(tag)).len() as i32
    }

    fn in_circle(sim, x: f64, y: f64, radius: f64, tag: i32) -> i32 {
        sim.world.in_circle([x, y], radius, optional(tag)).len() as i32
    }

    fn at_point(sim, x: f64, y: f64, tag: i32) -> i32 {
        sim.world.at_point([x, y], optional(tag)).map_or(NONE, |slot| slot as i32)
    }

    fn raycast(sim, x1: f64, y1: f64, x2: f64, y2: f64, tag: i32) -> i32 {
        let hit = sim.world.raycast([x1, y1], [x2, y2], optional(tag));
        answer(sim, hit.map(|hit| [hit.share, hit.normal[0], hit.normal[1], hit.obstacle.code().into()]))
    }

    fn path(sim, x1: f64, y1: f64, x2: f64, y2: f64, diagonals: i32) -> i32 {
        let centres = sim.world.path([x1, y1], [x2, y2], diagonals != 0);
        answer(sim, centres.map(Vec::into_flattened))
    }

    fn answered(sim, index: u32) -> f64 {
        sim.answer.get(index as usize).copied().unwrap_or(f64::NAN)
    }

    fn found(sim, index: u32) -> i32 {
        sim.world.found().get(index as usize).map_or(NONE, |&slot| slot as i32)
    }

    fn nearest(sim, x: f64, y: f64, tag: i32) -> i32 {
        sim.world.nearest([x, y], optional(tag)).map_or(NONE, |slot| slot as i32)
    }

    fn tile_at(sim, x: f64, y: f64, layer: i32) -> i32 {
        i32::from(sim.world.tile_at([x, y], optional(layer))) - 1
    }

    fn set_tile(sim, x: f64, y: f64, layer: i32, tile: i32) -> i32 {
        let cell = optional(tile).filter(|&tile| (tile as usize) < sim.world.content.tiles.len()).map_or(0, |tile| tile + 1);
        sim.world.set_tile([x, y], optional(layer), cell as u16).into()
    }

    fn level_size(sim, axis: u32) -> f64 {
        sim.world.level().size[axis as usize % 2]
    }

    fn view_size(sim, axis: u32) -> f64 {
        sim.world.camera.size[axis as usize % 2].into()
    }

    fn camera(sim, axis: u32) -> f64 {
        sim.world.camera.now.position[axis as usize % 2]
    }

    fn move_camera(sim, axis: u32, position: f64) {
        sim.world.camera.now.position[axis as usize % 2] = position;
    }

    fn settle_camera(sim) {
        sim.world.camera.was = sim.world.camera.now;
    }

    fn zoom(sim) -> f64 {
        sim.world.camera.now.zoom
    }

    fn set_zoom(sim, zoom: f64) {
        sim.world.camera.now.zoom = zoom;
    }

    fn shake(sim, pixels: f64, seconds: f64) {
        sim.world.camera.shake(pixels, sim.world.content.settings.ticks(seconds));
    }

    fn is_down(sim, action: u32) -> i32 {
        ask(sim, action, Input::is_down)
    }

    fn was_pressed(sim, action: u32) -> i32 {
        ask(sim, action, Input::was_pressed)
    }

    fn was_released(sim, action: u32) -> i32 {
        ask(sim, action, Input::was_released)
    }

    fn mouse(sim, axis: u32) -> f64 {
        sim.world.input.mouse()[axis as usize % 2]
    }

    fn random(sim) -> f64 {
        sim.random.fraction()
    }

    fn stack_used(sim) -> f64 {
        sim.stack_base.abs_diff(stack_address()) as f64
    }

    fn draw_on_entity(sim, slot: u32) {
        sim.canvas.turn_to(Surface::Entity(slot));
    }

    fn draw_on_world(sim) {
        sim.canvas.turn_to(Surface::World);
    }

    fn draw_on_screen(sim) {
        sim.canvas.turn_to(Surface::Screen);
    }

    fn draw_plain_sprite(sim, id: u32, x: f64, y: f64) -> i32 {
        paint_sprite(sim, id, [x, y], sim.world.tile_ms() / 1000.0, Look::PLAIN)
    }

    fn draw_sprite(sim, id: u32, x: f64, y: f64, time: f64, angle: f64, scale_x: f64, scale_y: f64, color: u32, alpha: f64) -> i32 {
        let look = Look { scale: [scale_x as f32, scale_y as f32], angle: angle as f32, color: faded(color, alpha) };
        paint_sprite(sim, id, [x, y], time, look)
    }

    fn draw_text(sim, text: *const u8, length: u32, x: f64, y: f64, scale: f64, align: f64, color: u32, alpha: f64) -> i32 {
        // SAFETY: Lua passes a string and its length.
        let text = String::from_utf8_lossy(unsafe { std::slice::from_raw_parts(text, length as usize) });
        sim.canvas.text(&text, [x, y], TextStyle { color: faded(color, alpha), scale: scale as f32, align: align as f32 });
        sim.canvas.is_full().into()
    }

    fn draw_rect(sim, x: f64, y: f64, w: f64, h: f64, outline: f64, color: u32, alpha: f64) -> i32 {
        sim.canvas.rect(Rect { x, y, w, h }, (outline > 0.0).then_some(outline), faded(color, alpha));
        sim.canvas.is_full().into()
    }

    fn draw_circle(sim, x: f64, y: f64, radius: f64, outline: f64, color: u32, alpha: f64) -> i32 {
        sim.canvas.circle([x, y], radius, (outline > 0.0).then_some(outline), faded(color, alpha));
        sim.canvas.is_full().into()
    }

    fn draw_line(sim, x1: f64, y1: f64, x2: f64, y2: f64, width: f64, color: u32, alpha: f64) -> i32 {
        sim.canvas.line([x1, y1], [x2, y2], width, faded(color, alpha));
        sim.canvas.is_full().into()
    }
}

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

/// NaN for none.
fn code_of(obstacle: Option<Obstacle>) -> f64 {
    obstacle.map_or(f64::NAN, |obstacle| obstacle.code().into())
}

fn faded(color: u32, alpha: f64) -> Color {
    Color::from_bits(color).faded(alpha)
}

fn ask(sim: &Simulation, action: u32, question: fn(&Input, crate::content::Buttons) -> bool) -> i32 {
    let action = sim.world.content.settings.actions.get_index(action as usize);
    action.is_some_and(|(_, &buttons)| question(&sim.world.input, buttons)).into()
}

#[inline(always)]
fn paint_sprite(sim: &mut Simulation, id: u32, top_left: [f64; 2], seconds: f64, look: Look) -> i32 {
    if let Some((_, sprite)) = sim.world.content.sprites.get_index(id as usize) {
        sim.canvas.sprite(sprite, top_left, seconds, look);
    }
    sim.canvas.is_full().into()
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
    table.set("functions", functions(lua)?)?;
    table.set("simulation", address(Rc::as_ptr(sim)))?;
    table.set("column_layout", columns)?;
    table.set("columns", address(Rc::as_ptr(world.entities.columns.addresses())))?;
    table.set("moves", address(Rc::as_ptr(world.moves())))?;
    table.set("ring", Moves::RING)?;
    table.set("beat", address(pulse.beat.as_ptr()))?;
    table.set("happenings", What::NAMES)?;
    Ok(table)
}
