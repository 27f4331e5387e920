//! Draws scenes with the GPU, through macroquad's context but not its batcher.
//!
//! The game is drawn into a picture of its own, which is then enlarged into the window. A layer with a shader is
//! drawn into another first, and a finer UI onto an enlarged copy.

mod atlas;
mod batch;
mod programs;
mod raw;

use std::sync::Arc;

use macroquad::miniquad::{
    BufferId, BufferSource, BufferType, BufferUsage, FilterMode, PassAction, RenderPass, RenderingBackend,
    TextureId, TextureParams,
};

use crate::content::{Blend, Content, Filter, Image};
use crate::diagnostic::Faults;
use crate::scene::{Material, Scene, Viewport};
use atlas::Atlas;
use batch::{Buffers, Shot};
use programs::{Programs, Subject};
use raw::context;

const WHOLE: [f32; 4] = [0.0, 0.0, 1.0, 1.0];

pub struct Gpu {
    painter: Painter,
    /// Whose images the atlas holds,
    content: Option<Arc<Content>>,
    /// and which pages of glyphs.
    glyph_pages: Vec<Arc<Image>>,
    /// For the game, a shaded layer, and a finer UI.
    pictures: [Option<Picture>; 3],
}

struct Painter {
    atlas: Atlas,
    programs: Programs,
    buffers: Buffers,
    /// The unit square, which everything is drawn from.
    corners: BufferId,
    indices: BufferId,
}

#[derive(Clone, Copy)]
struct Picture {
    pass: RenderPass,
    size: [u32; 2],
}

impl Gpu {
    pub fn new() -> Self {
        let gpu = context();
        let corners = BufferSource::slice(&[0f32, 0.0, 1.0, 0.0, 0.0, 1.0, 1.0, 1.0]);
        let painter = Painter {
            atlas: Atlas::new(gpu),
            programs: Programs::new(gpu),
            buffers: Buffers::default(),
            corners: gpu.new_buffer(BufferType::VertexBuffer, BufferUsage::Immutable, corners),
            indices: gpu.new_buffer(
                BufferType::IndexBuffer,
                BufferUsage::Immutable,
                BufferSource::slice(&[0u16, 1, 2, 2, 1, 3]),
            ),
        };
        Self { painter, content: None, glyph_pages: Vec::new(), pictures: [None; 3] }
    }

    /// Takes on the images and shaders that a scene needs. If the content is new, returns its shaders' errors.
    pub fn prepare(&mut self, scene: &Scene, content: &Arc<Content>) -> Option<Faults> {
        let (gpu, earlier) = (context(), self.content.replace(content.clone()));
        let is_new = earlier.as_ref().is_none_or(|earlier| !Arc::ptr_eq(earlier, content));
        let has_new_glyphs =
            !self.glyph_pages.iter().map(Arc::as_ptr).eq(scene.glyph_pages.iter().map(Arc::as_ptr));
        if is_new || has_new_glyphs {
            self.glyph_pages.clone_from(&scene.glyph_pages);
            self.painter.atlas.hold(gpu, scene.images(&content.images));
        }
        self.painter.atlas.upload(gpu, earlier.is_none() || has_new_glyphs && !is_new);
        self.painter.atlas.set_filter(gpu, content.settings.filter);
        is_new.then(|| self.painter.programs.follow(gpu, content))
    }

    pub fn draw_game(
        &mut self,
        scene: &Scene,
        filter: Filter,
        between: f32,
        viewport: &Viewport,
        window: [u32; 2],
    ) {
        let (gpu, shot) = (context(), Shot { scene, filter, between });
        let extent = Viewport { view: scene.size, ..*viewport }.extent().map(|side| side.max(1.0) as f32);
        let size = match filter {
            Filter::Nearest => scene.size,
            Filter::Linear => extent.map(|side| side as u32),
        };
        let mut picture = self.picture(gpu, 0, size);
        let [red, green, blue, _] = scene.background.0.map(|channel| f32::from(channel) / 255.0);
        gpu.begin_pass(Some(picture.pass), PassAction::clear_color(red, green, blue, 1.0));
        for batch in scene.batches.iter().filter(|batch| !batch.quads.is_empty()) {
            let resolution = batch.resolution(filter);
            if resolution > 1 {
                let finer = self.picture(gpu, 2, size.map(|side| side * resolution));
                switch_to(gpu, finer, PassAction::Nothing);
                self.painter.draw_picture(gpu, shot, picture, None, WHOLE, resolution as f32);
                picture = finer;
            }
            if batch.material.is_none() {
                self.painter.draw_batch(gpu, shot, batch, picture.size, resolution);
                continue;
            }
            let layer = self.picture(gpu, 1, size);
            switch_to(gpu, layer, PassAction::clear_color(0.0, 0.0, 0.0, 0.0));
            self.painter.draw_batch(gpu, shot, batch, size, 1);
            switch_to(gpu, picture, PassAction::Nothing);
            self.painter.draw_picture(gpu, shot, layer, batch.material, WHOLE, 1.0);
        }
        gpu.end_render_pass();

        let (window, [left, top]) = (window.map(|side| side as f32), viewport.origin.map(|at| at as f32));
        let area = [
            left / window[0],
            (window[1] - top - extent[1]) / window[1],
            extent[0] / window[0],
            extent[1] / window[1],
        ];
        gpu.begin_default_pass(PassAction::Nothing);
        self.painter.draw_picture(
            gpu,
            shot,
            picture,
            scene.material,
            area,
            extent[0] / picture.size[0] as f32,
        );
        gpu.end_render_pass();
    }

    /// Draws over the whole window, and ends the frame.
    pub fn draw_overlay(&mut self, overlay: &Scene) {
        for batch in overlay.batches.iter().filter(|batch| !batch.quads.is_empty()) {
            let (gpu, shot) = (context(), Shot { scene: overlay, filter: Filter::Nearest, between: 1.0 });
            self.painter.atlas.set_filter(gpu, Filter::Nearest);
            gpu.begin_default_pass(PassAction::Nothing);
            self.painter.draw_batch(gpu, shot, batch, overlay.size, 1);
            gpu.end_render_pass();
        }
        self.painter.buffers.calls = 0;
    }

    fn picture(&mut self, gpu: &mut dyn RenderingBackend, number: usize, size: [u32; 2]) -> Picture {
        if let Some(outgrown) = self.pictures[number].take_if(|picture| picture.size != size) {
            gpu.delete_render_pass(outgrown.pass);
        }
        *self.pictures[number].get_or_insert_with(|| {
            let texture = new_texture(gpu, size, FilterMode::Linear);
            Picture { pass: gpu.new_render_pass(texture, None), size }
        })
    }
}

impl Painter {
    /// `area` is in fractions of the pass that has been begun, where each of the picture's pixels is `times` as large.
    fn draw_picture(
        &mut self,
        gpu: &mut dyn RenderingBackend,
        shot: Shot,
        picture: Picture,
        material: Option<Material>,
        area: [f32; 4],
        times: f32,
    ) {
        let [width, height] = picture.size.map(|side| side as f32);
        let sizes = [width, height, times, width / shot.scene.size[0] as f32];
        self.programs.apply(
            gpu,
            (Subject::Picture, Blend::Normal, material),
            shot.scene,
            shot.between,
            [area, sizes],
        );
        gpu.apply_bindings_from_slice(
            &[self.corners],
            self.indices,
            &[gpu.render_pass_texture(picture.pass)],
        );
        gpu.draw(0, 6, 1);
    }
}

fn switch_to(gpu: &mut dyn RenderingBackend, picture: Picture, action: PassAction) {
    gpu.end_render_pass();
    gpu.begin_pass(Some(picture.pass), action);
}

fn new_texture(gpu: &mut dyn RenderingBackend, [width, height]: [u32; 2], filter: FilterMode) -> TextureId {
    gpu.new_render_texture(TextureParams {
        width,
        height,
        min_filter: filter,
        mag_filter: filter,
        ..TextureParams::default()
    })
}
