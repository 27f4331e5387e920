//! The quads of a map's tiles and decals. Only the cells in view are visited, so a map's size costs nothing.

use super::quad::{Look, Quad};
use super::{Batch, Style, View};
use crate::content::{Picture, TileMap};
use crate::geom::{Rect, floor};
use crate::world::World;

/// Along each axis, for a sprite that repeats.
const MOST_COPIES: i64 = 1024;

pub fn add(world: &World, map: &TileMap, batch: &mut Batch) {
    let (look, size) = (&map.look, world.camera.size);
    if !look.is_visible {
        return;
    }
    let views = look.parallax.map(|(factors, origin)| {
        [world.camera.was, world.camera.now].map(|pose| {
            let centre =
                [0, 1].map(|axis| pose.corner([1.0; 2])[axis] + f64::from(size[axis]) / pose.zoom / 2.0);
            let corner = [0, 1].map(|axis| {
                pose.corner([1.0; 2])[axis] - (centre[axis] - origin[axis]) * (1.0 - factors[axis])
            });
            View { corner: corner.map(|pixels| pixels as f32), zoom: pose.zoom as f32 }
        })
    });
    let clip =
        look.clip.map(|clip| [clip.x, clip.y, clip.right(), clip.bottom()].map(|pixels| pixels as f32));
    batch.restyle(batch.quads.len(), Style { views, clip, ..Style::default() }.blended(look.blend));
    let (bounds, ms, quads) =
        (super::bounds(views.unwrap_or(batch.views), size), world.tile_ms(), &mut batch.quads);
    let quad = |picture: &Picture, at: [f32; 2]| {
        let frame = picture.sprite.shown_at(|| ms);
        let shown = Look {
            scale: picture.scale,
            angle: picture.angle,
            color: look.tint.faded(picture.opacity.into()),
            flash: 0,
        };
        Quad::sprite(frame, [at[0] + picture.pivot[0], at[1] + picture.pivot[1]], shown).blended(look.blend)
    };

    let reach = world.content.tile_reach;
    let in_view = Rect::around(
        &[[bounds[0] - reach, bounds[1] - reach], [bounds[2] + reach, bounds[3] + reach]]
            .map(|corner| corner.map(f64::from)),
    );
    let [columns, rows] = map.cells_around(in_view.unwrap_or_default());
    let in_order = |axis: usize, range: &std::ops::Range<usize>, index: usize| {
        if look.backward[axis] { range.start + range.end - 1 - index } else { index }
    };
    let mut slanted = Vec::new();
    for row in rows.clone().map(|row| in_order(1, &rows, row)) {
        for column in columns.clone().map(|column| in_order(0, &columns, column)) {
            let Some(picture) = world
                .content
                .tile(map.cells[row * map.columns + column])
                .and_then(|tile| tile.picture.as_ref())
            else {
                continue;
            };
            let at = map.corner(column, row).map(|pixels| pixels as f32);
            if map.lattice.is_none() { quads.push(quad(picture, at)) } else { slanted.push((at, picture)) }
        }
    }
    slanted.sort_unstable_by(|([x, y], _), ([other_x, other_y], _)| {
        y.total_cmp(other_y).then(x.total_cmp(other_x))
    });
    quads.extend(slanted.into_iter().map(|(at, picture)| quad(picture, at)));

    for decal in &look.decals {
        let (picture, reach) = (&decal.picture, decal.picture.reach());
        if decal.repeats != [false; 2] {
            add_copies(
                quad(picture, decal.at),
                [0, 1].map(|axis| picture.sprite.size[axis] * picture.scale[axis]),
                decal.repeats,
                bounds,
                quads,
            );
        } else if (0..2)
            .all(|axis| decal.at[axis] + reach >= bounds[axis] && decal.at[axis] - reach <= bounds[axis + 2])
        {
            quads.push(quad(picture, decal.at));
        }
    }
    batch.restyle(batch.quads.len(), Style::default());
}

/// Covers the view with a sprite, along the axes on which it repeats.
pub fn add_copies(quad: Quad, size: [f32; 2], repeats: [bool; 2], bounds: [f32; 4], quads: &mut Vec<Quad>) {
    // Places are rounded so that the sums are exact, and all copies fall on pixels alike.
    let [pivot, was_pivot] =
        [quad.pivot, quad.was_pivot].map(|at| at.map(|pixels| (f64::from(pixels) * 64.0).round() / 64.0));
    let [columns, rows] = [0, 1].map(|axis| {
        let period = f64::from(size[axis].abs());
        let reach = f64::from(quad.radius()) + (pivot[axis] - was_pivot[axis]).abs().min(period);
        let [first, last] = [f64::from(bounds[axis]) - reach + period, f64::from(bounds[axis + 2]) + reach]
            .map(|at| floor((at - pivot[axis]) / period));
        let copies = if repeats[axis] { first..=last.min(first.saturating_add(MOST_COPIES)) } else { 0..=0 };
        copies.map(move |copy| copy as f64 * period)
    });
    let room = super::MOST_QUADS.saturating_sub(quads.len());
    for shift in rows.flat_map(|down| columns.clone().map(move |right| [right, down])).take(room) {
        let [pivot, was_pivot] =
            [pivot, was_pivot].map(|at| [0, 1].map(|axis| (at[axis] + shift[axis]) as f32));
        quads.push(Quad { pivot, was_pivot, ..quad });
    }
}
