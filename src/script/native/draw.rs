//! Drawing, and particles. Those that draw return whether the canvas is full.

use super::{answer, bytes, optional};
use crate::content::{Blend, Content, Filter};
use crate::geom::{Color, Rect};
use crate::scene::text::{Ink, Setting};
use crate::scene::{Look, MOST_QUADS, Surface};
use crate::script::Simulation;
use crate::world::Emission;

natives! {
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

    fn draw_sprite(sim, id: u32, x: f64, y: f64, time: f64, angle: f64, scale_x: f64, scale_y: f64, flash: f64, color: u32, alpha: f64) -> i32 {
        let (color, flash) = (faded(color, alpha), (flash * 255.0 + 0.5) as u8);
        let look = Look { scale: [scale_x as f32, scale_y as f32], angle: angle as f32, color, flash };
        paint_sprite(sim, id, [x, y], time, look)
    }

    fn draw_text(
        sim, text: *const u8, length: u32, font: i32, scale: f64, width: f64,
        x: f64, y: f64, align: f64, reveal: f64, shadow: u32, outline: u32, color: u32, alpha: f64
    ) -> i32 {
        // SAFETY: Lua passes a string and its length.
        let text = text_of(unsafe { bytes(text, length) });
        let [shadow, outline] = [shadow, outline].map(|color| (color != 0).then(|| faded(color, alpha)));
        let ink = Ink { color: faded(color, alpha), shadow, outline, align: align as f32, reveal: reveal as usize };
        sim.canvas.text(&text, [x, y], setting(&sim.world.content, sim.canvas.surface(), font, scale, width), ink);
        sim.canvas.is_full().into()
    }

    fn measure(sim, text: *const u8, length: u32, font: i32, scale: f64, width: f64) {
        // SAFETY: Lua passes a string and its length.
        let text = text_of(unsafe { bytes(text, length) });
        let size = sim.canvas.typesetter.lay_out(&text, setting(&sim.world.content, Surface::Screen, font, scale, width));
        answer(sim, Some(size.map(f64::from)));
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

    fn draw_panel(sim, id: u32, x: f64, y: f64, w: f64, h: f64, color: u32, alpha: f64) -> i32 {
        if let Some((_, sprite)) = sim.world.content.sprites.get_index(id as usize) {
            sim.canvas.panel(sprite, Rect { x, y, w, h }, sim.world.tile_ms() / 1000.0, faded(color, alpha));
        }
        sim.canvas.is_full().into()
    }

    fn clip(sim, x: f64, y: f64, w: f64, h: f64) -> i32 {
        sim.canvas.clip(Rect { x, y, w, h });
        sim.canvas.is_full().into()
    }

    fn unclip(sim) -> i32 {
        sim.canvas.unclip().into()
    }

    fn set_blend(sim, blend: u32) {
        sim.canvas.set_blend(Blend::ALL.get(blend as usize).copied().unwrap_or_default());
    }

    fn set_shader(sim, shader: i32) {
        sim.canvas.set_shader(optional(shader).filter(|&id| (id as usize) < sim.world.content.shaders.len()));
    }

    fn emit(sim, kind: u32, x: f64, y: f64, count: u32, angle: f64, color: u32) {
        sim.world.particles.emit(&sim.world.content, Emission { kind, at: [x, y], count, angle, tint: Color::from_bits(color) });
    }

    fn particle_count(sim) -> i32 {
        sim.world.particles.count() as i32
    }
}

fn setting(content: &Content, surface: Surface, font: i32, scale: f64, width: f64) -> Setting<'_> {
    let (id, resolution) = (optional(font).or(content.settings.font), content.settings.ui_resolution as f32);
    let is_fine = surface == Surface::Screen || content.settings.filter == Filter::Linear;
    Setting {
        font: id.and_then(|id| Some((id, content.fonts.get_index(id as usize)?.1))),
        scale: scale as f32,
        width: width as f32,
        detail: if is_fine { resolution } else { 1.0 },
        resolution,
    }
}

/// Any longer, and it could not all be drawn.
fn text_of(bytes: &[u8]) -> std::borrow::Cow<'_, str> {
    String::from_utf8_lossy(&bytes[..bytes.len().min(MOST_QUADS)])
}

fn faded(color: u32, alpha: f64) -> Color {
    Color::from_bits(color).faded(alpha)
}

#[inline(always)]
fn paint_sprite(sim: &mut Simulation, id: u32, top_left: [f64; 2], seconds: f64, look: Look) -> i32 {
    if let Some((_, sprite)) = sim.world.content.sprites.get_index(id as usize) {
        sim.canvas.sprite(sprite, top_left, seconds, look);
    }
    sim.canvas.is_full().into()
}
