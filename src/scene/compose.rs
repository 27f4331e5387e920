//! Lists the world's tiles and entities, and what scripts drew, in drawing order.

use super::canvas::{Canvas, Stroke, Surface};
use super::gathering::Gathering;
use super::quad::{Look, Quad};
use super::{Batch, Material, Scene, Shading, Style, UniformSets, View, maps, particles};
use crate::content::fields::NO_SHADER;
use crate::content::{Blend, Sprite};
use crate::geom::Color;
use crate::world::{Columns, Slot, World};

impl Scene {
    pub fn compose(&mut self, world: &World, canvas: &Canvas, shading: &Shading) {
        let (content, layers) = (&*world.content, &world.content.settings.layers);
        self.seconds = [1.0, 0.0].map(|ago| ((f64::from(world.time.tick()) - ago) * world.dt()) as f32);
        self.glyph_pages.splice(.., canvas.typesetter.pages().iter().cloned());
        self.material = shading.material_of(None, content.settings.shader, content);
        self.uniforms.clear();
        for shader in 0..content.shaders.len() as u32 {
            shading.add_values(shader, None, content, &mut self.uniforms);
        }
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
            gathering.begin(super::bounds(batch.views, self.size));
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
            particles::add(
                burst,
                content,
                |centre, radius| sees(gathering.bounds, centre, radius),
                &mut batch.quads,
            );
        }
    }

    #[inline(never)]
    fn add_entities(&mut self, world: &World, shading: &Shading) {
        let columns = &world.entities.columns;
        let mut first = 0;
        for run in columns.layer.chunk_by(|a, b| a == b) {
            let gathering = &mut self.gatherings[run[0] as usize];
            let quads = &mut self.batches[run[0] as usize].quads;
            let slots = first..first + run.len();
            first = slots.end;
            // With one length, the loop has no bounds to check.
            let of_run = |column| -> &[f64] { &<[f64]>::split_at(column, slots.start).1[..run.len()] };
            let (x, y, w, h) =
                (of_run(&columns.x), of_run(&columns.y), of_run(&columns.w), of_run(&columns.h));
            let (was_x, was_y) = (of_run(&columns.was_x), of_run(&columns.was_y));
            let (angle, was_angle) = (of_run(&columns.angle), of_run(&columns.was_angle));
            let (sprites, styled) = (&columns.sprite[slots.clone()], &columns.styled[slots.clone()]);
            let (view, all_sprites) = (gathering.bounds, world.content.sprites.as_slice());
            for index in 0..run.len() {
                let Some((_, sprite)) = all_sprites.get_index(sprites[index] as usize) else { continue };
                let slot = slots.start + index;
                let anchor = [w[index] * f64::from(sprite.anchor[0]), h[index] * f64::from(sprite.anchor[1])];
                let pivot = [(x[index] + anchor[0]) as f32, (y[index] + anchor[1]) as f32];
                let was_pivot = [(was_x[index] + anchor[0]) as f32, (was_y[index] + anchor[1]) as f32];
                let placing =
                    Placing { pivot, was_pivot, angles: [angle[index] as f32, was_angle[index] as f32] };
                if styled[index] != 0 {
                    gathering.add_styled(world, slot, sprite, placing, (shading, &mut self.uniforms), quads);
                } else if sees(view, pivot, sprite.radius) || sees(view, was_pivot, sprite.radius) {
                    quads.push(placing.quad(world, slot, sprite, Look::PLAIN));
                    gathering.owners.push(slot as Slot);
                }
            }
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
                        if [quad.pivot, quad.was_pivot]
                            .iter()
                            .any(|&at| sees(gathering.bounds, at, quad.radius()))
                        {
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

/// Where an entity's sprite is, now and a tick ago.
#[derive(Clone, Copy)]
struct Placing {
    pivot: [f32; 2],
    was_pivot: [f32; 2],
    angles: [f32; 2],
}

impl Placing {
    #[inline(always)]
    fn quad(self, world: &World, slot: usize, sprite: &Sprite, look: Look) -> Quad {
        let frame = sprite.shown_at(
            #[inline(always)]
            || world.animation_ms(slot as Slot),
        );
        let [angle, was_angle] = self.angles;
        Quad { was_pivot: self.was_pivot, angle, was_angle, ..Quad::sprite(frame, self.pivot, look) }
    }
}

#[inline(always)]
fn sees([left, top, right, bottom]: [f32; 4], [x, y]: [f32; 2], radius: f32) -> bool {
    (x + radius >= left) & (y + radius >= top) & (x - radius <= right) & (y - radius <= bottom)
}

#[inline(always)]
fn look_of(columns: &Columns, slot: usize) -> Look {
    let signed = |scale: f64, flip: u8| scale as f32 * f32::from(1 - 2 * flip as i8);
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

fn material_of(world: &World, slot: usize, shading: &Shading, uniforms: &mut UniformSets) -> Material {
    let (shader, id) = (world.entities.columns.shader[slot], world.entities.columns.id[slot]);
    shading.own.get(&(id as u64)).map_or(Material::shared(shader), |own| Material {
        shader,
        uniforms: shading.add_values(shader, Some(own), &world.content, uniforms),
    })
}

impl Gathering {
    #[inline(always)]
    fn add_styled(
        &mut self,
        world: &World,
        slot: usize,
        sprite: &Sprite,
        placing: Placing,
        (shading, uniforms): (&Shading, &mut UniformSets),
        quads: &mut Vec<Quad>,
    ) {
        let columns = &world.entities.columns;
        let (look, repeats) =
            (look_of(columns, slot), [columns.repeat_x[slot] != 0, columns.repeat_y[slot] != 0]);
        let radius = sprite.radius * look.scale[0].abs().max(look.scale[1].abs());
        let is_seen = sees(self.bounds, placing.pivot, radius)
            || sees(self.bounds, placing.was_pivot, radius)
            || repeats != [false; 2];
        if columns.visible[slot] == 0 || !is_seen {
            return;
        }
        self.may_be_unsorted |= columns.z[slot] != 0.0;
        let blend = Blend::ALL[usize::from(columns.blend[slot])];
        let quad = placing.quad(world, slot, sprite, look).blended(blend);
        if repeats == [false; 2]
            && columns.shader[slot] == NO_SHADER
            && matches!(blend, Blend::Normal | Blend::Add)
        {
            quads.push(quad);
            return self.owners.push(slot as Slot);
        }
        let (before, size) = (quads.len(), [0, 1].map(|axis| sprite.size[axis] * look.scale[axis]));
        if repeats == [false; 2] {
            quads.push(quad);
        } else {
            maps::add_copies(
                Quad { effect: quad.effect, ..placing.quad(world, slot, sprite, look) },
                size,
                repeats,
                self.bounds,
                quads,
            );
        }
        let material =
            (columns.shader[slot] != NO_SHADER).then(|| material_of(world, slot, shading, uniforms));
        self.claim(slot as Slot, quads.len() - before, Style { material, ..Style::default() }.blended(blend));
    }
}
