//! Draws quads, instanced: one call for each run of them that shares an atlas page.

use macroquad::miniquad::{
    BlendFactor, BlendState, BlendValue, BufferId, BufferLayout, BufferSource, BufferType, BufferUsage,
    Equation, Pipeline, PipelineParams, RenderingBackend, UniformsSource, VertexAttribute, VertexFormat,
    VertexStep,
};

use super::atlas::Atlas;
use super::{Square, new_shader};
use crate::content::Filter;
use crate::scene::{Quad, Scene, sample_nudge};

/// Past this many calls in a frame, buffers are used again and the driver keeps them apart.
const MOST_BUFFERS: usize = 64;

pub struct Batcher {
    pipeline: Pipeline,
    square: Square,
    /// Each with how many quads it holds. A frame's calls take them in turn, so that none waits for another.
    buffers: Vec<(BufferId, usize)>,
    calls: usize,
}

impl Batcher {
    pub fn new(gpu: &mut dyn RenderingBackend, square: Square) -> Self {
        let shader = new_shader(
            gpu,
            [include_str!("quad.vert"), include_str!("quad.frag")],
            ["view", "settings"],
            &["page", "places"],
        );
        // In the order of `Quad`'s fields.
        let attributes = [
            VertexAttribute::with_buffer("unit", VertexFormat::Float2, 0),
            VertexAttribute::with_buffer("pivots", VertexFormat::Float4, 1),
            VertexAttribute::with_buffer("box", VertexFormat::Float4, 1),
            VertexAttribute::with_buffer("angles", VertexFormat::Float2, 1),
            VertexAttribute::with_buffer("source", VertexFormat::Short4, 1),
            VertexAttribute::with_buffer("color", VertexFormat::Byte4, 1),
            VertexAttribute::with_buffer("image_and_shape", VertexFormat::Short2, 1),
        ];
        let layouts = [
            BufferLayout::default(),
            BufferLayout { step_func: VertexStep::PerInstance, ..BufferLayout::default() },
        ];
        let premultiplied = BlendState::new(
            Equation::Add,
            BlendFactor::One,
            BlendFactor::OneMinusValue(BlendValue::SourceAlpha),
        );
        let parameters = PipelineParams { color_blend: Some(premultiplied), ..PipelineParams::default() };
        Self {
            pipeline: gpu.new_pipeline(&layouts, &attributes, shader, parameters),
            square,
            buffers: Vec::new(),
            calls: 0,
        }
    }

    pub fn end_frame(&mut self) {
        self.calls = 0;
    }

    /// Draws into the pass that has been begun, which the scene fills.
    pub fn draw(
        &mut self,
        gpu: &mut dyn RenderingBackend,
        scene: &Scene,
        atlas: &Atlas,
        filter: Filter,
        between: f32,
    ) {
        gpu.apply_pipeline(&self.pipeline);
        for batch in scene.batches.iter().filter(|batch| !batch.quads.is_empty()) {
            let seen = batch.view_at(between, filter);
            let (steps, nudge) = (seen.steps(filter), sample_nudge(filter) / seen.zoom);
            let view = [
                seen.corner[0],
                seen.corner[1],
                2.0 * seen.zoom / scene.size[0] as f32,
                2.0 * seen.zoom / scene.size[1] as f32,
            ];
            let mut draw_run = |quads: &[Quad]| {
                let Some(page) = atlas.page(quads[0].image) else { return };
                let instances = self.filled_buffer(gpu, quads);
                gpu.apply_bindings_from_slice(
                    &[self.square.corners, instances],
                    self.square.indices,
                    &[page.texture, atlas.places],
                );
                gpu.apply_uniforms(UniformsSource::table(&[
                    view,
                    [between, steps, nudge, 1.0 / page.side as f32],
                ]));
                gpu.draw(0, 6, quads.len() as i32);
            };
            if atlas.has_one_page() {
                draw_run(&batch.quads);
            } else {
                batch
                    .quads
                    .chunk_by(|a, b| atlas.page_number(a.image) == atlas.page_number(b.image))
                    .for_each(draw_run);
            }
        }
    }

    fn filled_buffer(&mut self, gpu: &mut dyn RenderingBackend, quads: &[Quad]) -> BufferId {
        let turn = self.calls % MOST_BUFFERS;
        self.calls += 1;
        if self.buffers.get(turn).is_none_or(|&(_, capacity)| capacity < quads.len()) {
            let capacity = (quads.len() + quads.len() / 4).max(256);
            let buffer = gpu.new_buffer(
                BufferType::VertexBuffer,
                BufferUsage::Stream,
                BufferSource::empty::<Quad>(capacity),
            );
            match self.buffers.get_mut(turn) {
                Some(too_small) => gpu.delete_buffer(std::mem::replace(too_small, (buffer, capacity)).0),
                None => self.buffers.push((buffer, capacity)),
            }
        }
        gpu.buffer_update(self.buffers[turn].0, BufferSource::slice(quads));
        self.buffers[turn].0
    }
}
