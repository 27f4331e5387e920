//! Draws one file whole, by loading it as a game of its own.

use std::sync::Arc;

use crate::content::{self, Content, Filter, Image, MapRole, names};
use crate::diagnostic::{Diagnostic, Faults, Location};
use crate::files::{self, Files, Role};
use crate::geom::Color;
use crate::scene::{self, Canvas, Look, Scene, Shading, Surface};
use crate::world::World;

const MOST_PIXELS: f64 = 16384.0 * 16384.0;

pub enum Refusal {
    WrongCall(Diagnostic),
    Faults(Faults),
}

/// `files` is from [`Files::loose`], and `frame` counts from 1. Gives the picture, and any warnings.
pub fn draw(files: &Files, frame: usize, level: Option<&str>) -> Result<(Image, Faults), Refusal> {
    let mut faults = Faults::default();
    let content = content::load(files, &[], &mut Default::default(), &mut faults);
    let Some(content) = content.filter(|_| !faults.has_errors()).map(Arc::new) else {
        return Err(Refusal::Faults(faults.sorted()));
    };
    let path = files.iter().map(|(path, _)| path).find(|path| *path != files::SETTINGS).unwrap_or_default();

    let (mut world, mut canvas) = (World::new(content.clone()), Canvas::default());
    let sprite = content
        .sprites
        .get(files::name_of(path))
        .or(content.sprites.values().next())
        .filter(|_| files.role_of(path) != Some(Role::Map));
    let frames = sprite.map_or(1, |sprite| sprite.frames.len());
    if frame > frames {
        return Err(Refusal::WrongCall(Diagnostic::general(format!(
            "there is no frame {frame}: the last is {frames}"
        ))));
    }
    let size = match sprite {
        Some(_) if level.is_some() => {
            return Err(Refusal::WrongCall(Diagnostic::general("this file has no levels")));
        }
        Some(sprite) => {
            let start_ms = sprite.frames[..frame - 1].last().map_or(0.0, |before| before.end_ms);
            canvas.sprite(sprite, [0.0; 2], start_ms / 1000.0, Look::PLAIN);
            canvas.turn_to(Surface::World);
            sprite.size.map(f64::from)
        }
        None if content.levels.contains_key("") => {
            return Err(Refusal::Faults(
                Diagnostic::in_file(
                    path,
                    "this is not an atlas, a Tiled map or an LDtk project with a level",
                )
                .into(),
            ));
        }
        None => show_level(&mut world, find_level(&content, level).map_err(Refusal::WrongCall)?),
    };
    if size[0] * size[1] > MOST_PIXELS || size[0].min(size[1]) < 1.0 {
        return Err(Refusal::Faults(
            Diagnostic::in_file(
                path,
                format!(
                    "its picture would be {} x {}; the limit is the area of 16384 x 16384",
                    size[0], size[1]
                ),
            )
            .into(),
        ));
    }
    world.camera.size = size.map(|side| side as u32);
    let mut scene = Scene::blank(world.camera.size);
    scene.compose(&world, &canvas, &Shading::default());
    scene.background = Color([0; 4]);
    let mut images = content.images.clone();
    if sprite.is_none() {
        images
            .iter_mut()
            .flat_map(|image| Arc::make_mut(image).pixels_mut())
            .for_each(round_as_map_editors_do);
    }
    Ok((scene::rasterise(&scene, &images, Filter::Nearest, 1.0), faults.sorted()))
}

/// They hold an image's colours multiplied by alpha in 8 bits, which shows in the numbers of faint pixels.
fn round_as_map_editors_do(pixel: &mut image::Rgba<u8>) {
    if let [colour @ .., alpha @ 1..=254] = &mut pixel.0 {
        let opacity = f32::from(*alpha) / 255.0;
        *colour = colour.map(|level| ((f32::from(level) * opacity).round() / opacity).round() as u8);
    }
}

/// A level of one of several worlds need not have the world's name before it.
fn find_level(content: &Content, wanted: Option<&str>) -> Result<usize, Diagnostic> {
    let Some(wanted) = wanted else { return Ok(0) };
    let found = content
        .levels
        .get_index_of(wanted)
        .or_else(|| names(&content.levels).position(|name| name.rsplit('/').next() == Some(wanted)));
    found.ok_or_else(|| Location::Nowhere.unknown("level", wanted, names(&content.levels)))
}

/// Returns the size of it.
fn show_level(world: &mut World, level: usize) -> [f64; 2] {
    world.enter(level, &Default::default());
    world.maps.retain(|map| map.look.role == MapRole::Scenery);
    world
        .maps
        .iter_mut()
        .filter(|map| map.look.parallax.is_some())
        .for_each(|map| Arc::make_mut(&mut map.look).parallax = None);
    let extent = world.level().extent;
    world.camera.now.position = [extent.x, extent.y];
    world.camera.was = world.camera.now;
    [extent.w, extent.h]
}
