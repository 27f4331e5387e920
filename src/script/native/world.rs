//! Entities, queries, time, the camera and chance.

use super::{NONE, answer, bytes, optional, stack_address};
use crate::content::Tile;
use crate::geom::{Rect, turned};
use crate::script::inspect::{digest_bytes, digested};
use crate::script::random;
use crate::world::Obstacle;

natives! {
    fn spawn(sim, kind: u32) -> i32 {
        sim.world.spawn(kind).map_or(NONE, |slot| slot as i32)
    }

    fn remove(sim, slot: u32) {
        sim.world.remove(slot);
    }

    fn note_solids_changed(sim) {
        sim.world.entities.columns.solids_changed = true;
    }

    fn aim(sim, slot: u32, degrees: f64, speed: f64) {
        let (columns, [across, down]) = (&mut sim.world.entities.columns, turned([1.0, 0.0], degrees));
        if columns.is_live(slot) {
            (columns.vx[slot as usize], columns.vy[slot as usize]) = (across * speed + 0.0, down * speed + 0.0);
        }
    }

    fn frame(sim, slot: u32) -> i32 {
        sim.world.sprite_of(slot).map_or(1, |sprite| sprite.frames[sprite.frame_at(sim.world.animation_ms(slot))].number as i32)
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
        let tag = unsafe { bytes(tag, length) };
        let is_tagged = |tile: &Tile| tile.tags.iter().chain([&tile.name]).any(|known| known.as_bytes() == tag);
        sim.world.find_tile(Rect { x, y, w, h }, |tile, _, _| is_tagged(tile)).map_or(NONE, |cell| i32::from(cell) - 1)
    }

    fn time_scale(sim) -> f64 {
        sim.world.time.scale
    }

    fn set_time_scale(sim, scale: f64) {
        sim.world.time.scale = scale;
    }

    fn hold_world(sim, holds: u32) {
        sim.world.time.is_held = holds != 0;
    }

    fn pace(sim) -> f64 {
        sim.world.time.pace()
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
        let Ok(centres) = sim.world.path([x1, y1], [x2, y2], diagonals != 0) else { return NONE - 1 };
        if let Some(centres) = centres.as_ref().filter(|_| sim.profile.stopwatch.is_some()) {
            sim.profile.routes.push([&[[x1, y1]], &centres[..]].concat());
        }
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
        sim.world.level().bounds.length(axis as usize % 2)
    }

    fn level_start(sim, axis: u32) -> f64 {
        sim.world.level().bounds.start(axis as usize % 2)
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

    fn random(sim) -> f64 {
        sim.random.fraction()
    }

    fn digest_number(_sim, seed: f64, number: f64) -> f64 {
        digested(seed, &digest_bytes(number))
    }

    fn digest_text(_sim, seed: f64, text: *const u8, length: u32) -> f64 {
        // SAFETY: Lua passes a string, and at most its length.
        digested(seed, unsafe { bytes(text, length) })
    }

    fn stack_used(sim) -> f64 {
        sim.stack_base.abs_diff(stack_address()) as f64
    }

    fn nth_fraction(_sim, seed: f64, count: f64) -> f64 {
        random::nth_fraction(seed, count)
    }

    fn noise(_sim, x: f64, y: f64, z: f64, seed: f64) -> f64 {
        random::noise([x, y, z], seed)
    }

    fn restart_animation(sim, slot: u32) {
        sim.world.restart_animation(slot);
    }
}

/// NaN for none.
fn code_of(obstacle: Option<Obstacle>) -> f64 {
    obstacle.map_or(f64::NAN, |obstacle| obstacle.code().into())
}
