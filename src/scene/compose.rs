//! Lists the world's tiles and entities, and what scripts drew, in drawing order.

use super::canvas::{Canvas, Stroke, Surface};
use super::quad::{Look, Quad};
use super::{Batch, Material, Scene, Shading, Style, View, maps, particles};
use crate::content::fields::NO_SHADER;
use crate::content::{Blend, Sort};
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
    /// Those of them that have a style, by their position in `owners`.
    styled: Vec<(u32, Style)>,
    // Kept to save allocating each frame.
    order: Vec<((u64, u64, Slot), u32)>,
    unsorted: Vec<Quad>,
}

impl Scene {
    pub fn compose(&mut self, world: &World, canvas: &Canvas, shading: &Shading) {
        let (content, layers) = (&*world.content, &world.content.settings.layers);
        self.seconds = [1.0, 0.0].map(|ago| ((f64::from(world.time.tick()) - ago) * world.dt()) as f32);
        self.glyph_pages.splice(.., canvas.typesetter.pages().iter().cloned());
        self.material = shading.material_of(None, content.settings.shader, content);
        self.uniforms.splice(
            ..,
            (0..content.shaders.len() as u32).map(|shader| shading.values(shader, None, content)),
        );
        self.size = world.camera.size;
        let [red, green, blue, _] = world.level().background.premultiplied();
        self.background = Color([red, green, blue, 255]);
        self.batches.resize_with(layers.len() + 2, Batch::default);
        self.gatherings.resize_with(layers.len(), Gathering::default);

        let seen_through = layers.values().map(|layer| Some(layer.parallax)).chain([Some([1.0; 2]), None]);
        for (batch, parallax) in self.batches.iter_mut().zip(seen_through) {
            batch.quads.clear();
            batch.styles.clear();
            batch.material = None;
            batch.fineness = if parallax.is_none() { content.settings.ui_resolution } else { 1 };
            batch.views = [world.camera.was, world.camera.now].map(|pose| {
                let view = |parallax| View {
                    corner: pose.corner(parallax).map(|pixels| pixels as f32),
                    zoom: pose.zoom as f32,
                };
                parallax.map(view).unwrap_or_default()
            });
        }
        for (batch, gathering) in self.batches.iter().zip(&mut self.gatherings) {
            gathering.owners.clear();
            gathering.styled.clear();
            gathering.may_be_unsorted = false;
            gathering.bounds = super::bounds(batch.views, self.size);
        }
        let add_maps = |batches: &mut [Batch], in_front: bool| {
            let chosen = world.maps.iter().filter(|map| map.look.is_in_front == in_front);
            chosen.for_each(|map| maps::add(world, map, &mut batches[map.layer as usize]));
        };
        add_maps(&mut self.batches, false);
        self.add_entities(world, shading);
        self.add_drawings(&world.entities.columns, canvas);
        for ((batch, gathering), (name, layer)) in
            self.batches.iter_mut().zip(&mut self.gatherings).zip(layers)
        {
            gathering.sort(batch, &world.entities.columns, layer.sort);
            batch.material = shading.material_of(Some(name), layer.shader, content);
        }
        add_maps(&mut self.batches, true);
        for burst in &world.particles.all {
            let kind = &content.particles[burst.emission.kind as usize];
            let (batch, gathering) =
                (&mut self.batches[kind.layer as usize], &self.gatherings[kind.layer as usize]);
            batch.restyle(batch.quads.len(), Style::default().blended(kind.blend));
            particles::add(burst, content, |centre, radius| gathering.sees(centre, radius), &mut batch.quads);
        }
    }

    fn add_entities(&mut self, world: &World, shading: &Shading) {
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
                let quad = |look| {
                    let frame = match &sprite.frames[..] {
                        [only] => only,
                        frames => &frames[sprite.frame_at(world.animation_ms(slot as Slot))],
                    };
                    Quad {
                        was_pivot,
                        angle: angle[slot] as f32,
                        was_angle: was_angle[slot] as f32,
                        ..Quad::sprite(frame, pivot, look)
                    }
                };
                if styled[slot] == 0 {
                    if gathering.sees(pivot, sprite.radius) || gathering.sees(was_pivot, sprite.radius) {
                        quads.push(quad(Look::PLAIN));
                        gathering.owners.push(slot as Slot);
                    }
                    continue;
                }

                let (look, repeats) =
                    (look_of(columns, slot), [columns.repeat_x[slot] != 0, columns.repeat_y[slot] != 0]);
                let radius = sprite.radius * look.scale[0].abs().max(look.scale[1].abs());
                let is_seen = gathering.sees(pivot, radius)
                    || gathering.sees(was_pivot, radius)
                    || repeats != [false; 2];
                if columns.visible[slot] == 0 || !is_seen {
                    continue;
                }
                let (blend, before) = (Blend::ALL[usize::from(columns.blend[slot])], quads.len());
                if repeats == [false; 2] {
                    quads.push(quad(look).blended(blend));
                } else {
                    maps::add_copies(
                        quad(look).blended(blend),
                        [0, 1].map(|axis| sprite.size[axis] * look.scale[axis]),
                        repeats,
                        gathering.bounds,
                        quads,
                    );
                }
                let material = (columns.shader[slot] != NO_SHADER)
                    .then(|| material_of(world, slot, shading, &mut self.uniforms));
                gathering.claim(
                    slot as Slot,
                    quads.len() - before,
                    Style { material, ..Style::default() }.blended(blend),
                );
                gathering.may_be_unsorted |= columns.z[slot] != 0.0;
            }
            first += run.len();
        }
    }

    fn add_drawings(&mut self, columns: &Columns, canvas: &Canvas) {
        let over_layers = self.gatherings.len();
        for &Stroke { surface, style, ref quads } in &canvas.strokes {
            let quads = &canvas.quads[quads.clone()];
            match surface {
                Surface::World | Surface::Screen => {
                    let batch = &mut self.batches[over_layers + usize::from(surface == Surface::Screen)];
                    batch.restyle(batch.quads.len(), style);
                    batch.quads.extend_from_slice(quads);
                }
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
                            gathering.claim(owner, 1, style);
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
        flash: (columns.flash[slot] * 255.0 + 0.5) as u8,
    }
}

fn material_of(world: &World, slot: usize, shading: &Shading, uniforms: &mut Vec<Vec<[f32; 4]>>) -> Material {
    let (shader, id) = (world.entities.columns.shader[slot], world.entities.columns.id[slot]);
    shading.own.get(&(id as u64)).map_or(Material::shared(shader), |own| {
        uniforms.push(shading.values(shader, Some(own), &world.content));
        Material { shader, uniforms: uniforms.len() as u32 - 1 }
    })
}

impl Gathering {
    #[inline]
    fn sees(&self, [x, y]: [f32; 2], radius: f32) -> bool {
        let [left, top, right, bottom] = self.bounds;
        (x + radius >= left) & (y + radius >= top) & (x - radius <= right) & (y - radius <= bottom)
    }

    /// Notes whose the next few quads are.
    #[inline]
    fn claim(&mut self, owner: Slot, count: usize, style: Style) {
        for _ in 0..count {
            if style != Style::default() {
                self.styled.push((self.owners.len() as u32, style));
            }
            self.owners.push(owner);
        }
    }

    fn sort(&mut self, batch: &mut Batch, columns: &Columns, sort: Sort) {
        if sort == Sort::Spawn && !self.may_be_unsorted && self.styled.is_empty() {
            return;
        }
        let quads = &mut batch.quads;
        self.order.clear();
        self.order.extend(self.owners.iter().map(|&slot| columns.depth(slot, sort)).zip(0..));
        self.order.sort_unstable();
        let tile_count = quads.len() - self.owners.len();
        self.unsorted.clear();
        self.unsorted.extend_from_slice(&quads[tile_count..]);
        for (quad, &(_, index)) in quads[tile_count..].iter_mut().zip(&self.order) {
            *quad = self.unsorted[index as usize];
        }
        for (position, (_, index)) in (tile_count..).zip(&self.order).take_while(|_| !self.styled.is_empty())
        {
            let found = self.styled.binary_search_by_key(index, |(index, _)| *index);
            batch.restyle(position, found.map_or(Style::default(), |found| self.styled[found].1));
        }
    }
}
