//! Draws quads, instanced: one call for each run of them that shares a style and an atlas page.

use macroquad::miniquad::{BufferId, BufferSource, BufferType, BufferUsage, RenderingBackend};

use super::Painter;
use super::programs::Subject;
use crate::content::Filter;
use crate::scene::{Batch, Quad, Scene, sample_nudge};

/// Past this many calls in a frame, buffers are used again and the driver keeps them apart.
const MOST_BUFFERS: usize = 64;

/// A frame's calls take them in turn, so that none waits for another.
#[derive(Default)]
pub struct Buffers {
    /// Each with how many quads it holds.
    all: Vec<(BufferId, usize)>,
    pub calls: usize,
}

/// How a scene is being drawn in this frame.
#[derive(Clone, Copy)]
pub struct Shot<'a> {
    pub scene: &'a Scene,
    pub filter: Filter,
    pub between: f32,
}

impl Painter {
    /// Draws into the pass that has been begun, which the scene fills. Sharp pixels are `resolution` to each of the scene's.
    pub(super) fn draw_batch(
        &mut self,
        gpu: &mut dyn RenderingBackend,
        shot: Shot,
        batch: &Batch,
        target: [u32; 2],
        resolution: u32,
    ) {
        let Shot { scene, filter, between } = shot;
        for (style, quads) in batch.runs() {
            let seen = batch.view_at(&style, between, filter).finer(resolution);
            let extent = scene.size.map(|side| (side * resolution) as f32);
            let view =
                [seen.corner[0], seen.corner[1], 2.0 * seen.zoom / extent[0], 2.0 * seen.zoom / extent[1]];
            let [left, top, right, bottom] = seen
                .window(style.clip, [0, 1].map(|axis| target[axis] as f32 / extent[axis]), target)
                .map(|pixels| pixels as i32);
            let atlas = &self.atlas;
            let mut draw_run = |quads: &[Quad]| {
                let Some(page) = atlas.page(quads[0].image) else { return };
                let settings =
                    [between, seen.steps(filter), sample_nudge(filter) / seen.zoom, 1.0 / page.side as f32];
                self.programs.apply(
                    gpu,
                    (Subject::Quads, style.blend, style.material),
                    scene,
                    between,
                    [view, settings],
                );
                gpu.apply_scissor_rect(left, target[1] as i32 - bottom, right - left, bottom - top);
                let instances = self.buffers.filled(gpu, quads);
                gpu.apply_bindings_from_slice(
                    &[self.corners, instances],
                    self.indices,
                    &[page.texture, atlas.places],
                );
                gpu.draw(0, 6, quads.len() as i32);
            };
            if atlas.has_one_page() {
                draw_run(quads);
            } else {
                quads
                    .chunk_by(|a, b| atlas.page_number(a.image) == atlas.page_number(b.image))
                    .for_each(draw_run);
            }
        }
    }
}

impl Buffers {
    fn filled(&mut self, gpu: &mut dyn RenderingBackend, quads: &[Quad]) -> BufferId {
        let turn = self.calls % MOST_BUFFERS;
        self.calls += 1;
        if self.all.get(turn).is_none_or(|&(_, capacity)| capacity < quads.len()) {
            let capacity = (quads.len() + quads.len() / 4).max(256);
            let buffer = gpu.new_buffer(
                BufferType::VertexBuffer,
                BufferUsage::Stream,
                BufferSource::empty::<Quad>(capacity),
            );
            match self.all.get_mut(turn) {
                Some(too_small) => gpu.delete_buffer(std::mem::replace(too_small, (buffer, capacity)).0),
                None => self.all.push((buffer, capacity)),
            }
        }
        gpu.buffer_update(self.all[turn].0, BufferSource::slice(quads));
        self.all[turn].0
    }
}
