//! Lists the world's tiles and entities, and what scripts drew, in drawing order.

use super::canvas::{Canvas, Surface};
use super::quad::{Look, Quad};
use super::{Batch, Scene, View};
use crate::content::{Sort, TileMap};
use crate::geom::Color;
use crate::world::{Columns, Slot, World};

/// One layer's entity quads while they are gathered.
#[derive(Default)]
pub(super) struct Gathering {
    /// The entity of each quad after the layer's tiles.
    owners: Vec<Slot>,
    /// Left, top, right and bottom of what can be seen between the two ticks.
    bounds: [f32; 4],
    may_be_unsorted: bool,
    // Kept to save allocating each frame.
    order: Vec<((u64, u64, Slot), u32)>,
    unsorted: Vec<Quad>,
}

impl Scene {
    pub fn compose(&mut self, world: &World, canvas: &Canvas) {
        let layers = &world.content.settings.layers;
        self.size = world.camera.size;
        self.background = world.level().background;
        self.batches.resize_with(layers.len() + 2, Batch::default);
        self.gatherings.resize_with(layers.len(), Gathering::default);

        let seen_through = layers.values().map(|layer| Some(layer.parallax)).chain([Some([1.0; 2]), None]);
        for (batch, parallax) in self.batches.iter_mut().zip(seen_through) {
            batch.quads.clear();
            [batch.was_view, batch.view] = [world.camera.was, world.camera.now].map(|pose| {
                let view = |parallax| View {
                    corner: pose.corner(parallax).map(|pixels| pixels as f32),
                    zoom: pose.zoom as f32,
                };
                parallax.map(view).unwrap_or_default()
            });
        }
        for (batch, gathering) in self.batches.iter().zip(&mut self.gatherings) {
            gathering.owners.clear();
            gathering.may_be_unsorted = false;
            gathering.bounds = batch.bounds(self.size);
        }
        for map in &world.maps {
            let layer = map.layer as usize;
            add_tiles(world, map, self.gatherings[layer].bounds, &mut self.batches[layer].quads);
        }
        self.add_entities(world);
        self.add_drawings(&world.entities.columns, canvas);
        for ((batch, gathering), layer) in
            self.batches.iter_mut().zip(&mut self.gatherings).zip(layers.values())
        {
            gathering.sort(&mut batch.quads, &world.entities.columns, layer.sort);
        }
    }

    fn add_entities(&mut self, world: &World) {
        let columns = &world.entities.columns;
        // With one length, the loop has no bounds to check.
        let count = columns.len();
        let [x, y, was_x, was_y, w, h, angle, was_angle] = [
            &columns.x,
            &columns.y,
            &columns.was_x,
            &columns.was_y,
            &columns.w,
            &columns.h,
            &columns.angle,
            &columns.was_angle,
        ]
        .map(|column| &column[..count]);
        let (sprites, layers, styled) =
            (&columns.sprite[..count], &columns.layer[..count], &columns.styled[..count]);

        let mut first = 0;
        for run in layers.chunk_by(|a, b| a == b) {
            let gathering = &mut self.gatherings[run[0] as usize];
            let quads = &mut self.batches[run[0] as usize].quads;
            for slot in (first..count).take(run.len()) {
                let Some((_, sprite)) = world.content.sprites.get_index(sprites[slot] as usize) else {
                    continue;
                };
                let anchor = [w[slot] * f64::from(sprite.anchor[0]), h[slot] * f64::from(sprite.anchor[1])];
                let pivot = [(x[slot] + anchor[0]) as f32, (y[slot] + anchor[1]) as f32];
                let was_pivot = [(was_x[slot] + anchor[0]) as f32, (was_y[slot] + anchor[1]) as f32];
                let (mut look, mut radius) = (Look::PLAIN, sprite.radius);
                if styled[slot] != 0 {
                    if columns.visible[slot] == 0 {
                        continue;
                    }
                    look = look_of(columns, slot);
                    radius *= look.scale[0].abs().max(look.scale[1].abs());
                    gathering.may_be_unsorted |= columns.z[slot] != 0.0;
                }
                if gathering.sees(pivot, radius) || gathering.sees(was_pivot, radius) {
                    let frame = match &sprite.frames[..] {
                        [only] => only,
                        frames => &frames[sprite.frame_at(world.animation_ms(slot as Slot))],
                    };
                    let (angle, was_angle) = (angle[slot] as f32, was_angle[slot] as f32);
                    quads.push(Quad { was_pivot, angle, was_angle, ..Quad::sprite(frame, pivot, look) });
                    gathering.owners.push(slot as Slot);
                }
            }
            first += run.len();
        }
    }

    fn add_drawings(&mut self, columns: &Columns, canvas: &Canvas) {
        let over_layers = self.gatherings.len();
        for (surface, range) in &canvas.strokes {
            let quads = &canvas.quads[range.clone()];
            match *surface {
                Surface::World => self.batches[over_layers].quads.extend_from_slice(quads),
                Surface::Screen => self.batches[over_layers + 1].quads.extend_from_slice(quads),
                Surface::Entity(owner) if columns.is_live(owner) && columns.visible[owner as usize] != 0 => {
                    let slot = owner as usize;
                    let step = [columns.x[slot] - columns.was_x[slot], columns.y[slot] - columns.was_y[slot]];
                    let layer = columns.layer[slot] as usize;
                    let gathering = &mut self.gatherings[layer];
                    gathering.may_be_unsorted = true;
                    for quad in quads {
                        let quad = Quad {
                            was_pivot: [0, 1].map(|axis| quad.pivot[axis] - step[axis] as f32),
                            ..*quad
                        };
                        if [quad.pivot, quad.was_pivot].iter().any(|&at| gathering.sees(at, quad.radius())) {
                            gathering.owners.push(owner);
                            self.batches[layer].quads.push(quad);
                        }
                    }
                }
                Surface::Entity(_) => {}
            }
        }
    }
}

fn look_of(columns: &Columns, slot: usize) -> Look {
    let signed = |scale: f64, flip: u8| if flip == 0 { scale as f32 } else { -scale as f32 };
    Look {
        scale: [
            signed(columns.scale_x[slot], columns.flip_x[slot]),
            signed(columns.scale_y[slot], columns.flip_y[slot]),
        ],
        angle: 0.0,
        color: Color::from_bits(columns.color[slot]).faded(columns.alpha[slot]),
    }
}

impl Gathering {
    #[inline]
    fn sees(&self, [x, y]: [f32; 2], radius: f32) -> bool {
        let [left, top, right, bottom] = self.bounds;
        (x + radius >= left) & (y + radius >= top) & (x - radius <= right) & (y - radius <= bottom)
    }

    fn sort(&mut self, quads: &mut [Quad], columns: &Columns, sort: Sort) {
        if sort == Sort::Spawn && !self.may_be_unsorted {
            return;
        }
        self.order.clear();
        self.order.extend(self.owners.iter().map(|&slot| columns.depth(slot, sort)).zip(0..));
        self.order.sort_unstable();
        let tile_count = quads.len() - self.owners.len();
        self.unsorted.clear();
        self.unsorted.extend_from_slice(&quads[tile_count..]);
        for (quad, &(_, index)) in quads[tile_count..].iter_mut().zip(&self.order) {
            *quad = self.unsorted[index as usize];
        }
    }
}

/// Only the cells in view are visited, so a map's size costs nothing.
fn add_tiles(world: &World, map: &TileMap, bounds: [f32; 4], quads: &mut Vec<Quad>) {
    let content = &world.content;
    let in_view = |axis: usize| {
        map.cells_between(
            axis,
            [bounds[axis] - content.tile_reach, bounds[axis + 2] + content.tile_reach].map(f64::from),
        )
    };
    for row in in_view(1) {
        for column in in_view(0) {
            let tile = content.tile(map.cells[row * map.columns + column]);
            let Some(sprite) = tile.and_then(|tile| tile.sprite) else { continue };
            let sprite = &content.sprites[sprite as usize];
            let top_left = [column as f32 * map.grid[0] as f32, row as f32 * map.grid[1] as f32];
            quads.push(Quad::sprite_from(sprite, top_left, world.tile_ms(), Look::PLAIN));
        }
    }
}
