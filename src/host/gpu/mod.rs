//! Draws scenes with the GPU, through macroquad's context but not its batcher.
//!
//! The game is drawn into a picture of its own, which is then enlarged into the window.

mod atlas;
mod batch;

use std::sync::{Arc, Weak};

use macroquad::miniquad::{
    BufferId, BufferLayout, BufferSource, BufferType, BufferUsage, FilterMode, PassAction, Pipeline,
    PipelineParams, RenderPass, RenderingBackend, ShaderId, ShaderMeta, ShaderSource, TextureId,
    TextureParams, UniformBlockLayout, UniformDesc, UniformType, UniformsSource, VertexAttribute,
    VertexFormat,
};

use crate::content::{Content, Filter};
use crate::scene::{Scene, Viewport};
use atlas::Atlas;
use batch::Batcher;

pub struct Gpu {
    atlas: Atlas,
    batcher: Batcher,
    /// Whose images the atlas holds.
    content: Option<Weak<Content>>,
    picture: Option<(RenderPass, [u32; 2])>,
    enlarger: Pipeline,
    square: Square,
}

/// The unit square, which everything is drawn from.
#[derive(Clone, Copy)]
struct Square {
    corners: BufferId,
    indices: BufferId,
}

fn context() -> &'static mut dyn RenderingBackend {
    // SAFETY: this runs on the window's thread, inside its loop, and no caller holds two of these.
    unsafe { macroquad::window::get_internal_gl() }.quad_context
}

impl Gpu {
    pub fn new() -> Self {
        let gpu = context();
        let corners = BufferSource::slice(&[0f32, 0.0, 1.0, 0.0, 0.0, 1.0, 1.0, 1.0]);
        let square = Square {
            corners: gpu.new_buffer(BufferType::VertexBuffer, BufferUsage::Immutable, corners),
            indices: gpu.new_buffer(
                BufferType::IndexBuffer,
                BufferUsage::Immutable,
                BufferSource::slice(&[0u16, 1, 2, 2, 1, 3]),
            ),
        };
        let shader = new_shader(
            gpu,
            [include_str!("screen.vert"), include_str!("screen.frag")],
            ["area", "sizes"],
            &["picture"],
        );
        let attributes = [VertexAttribute::new("unit", VertexFormat::Float2)];
        let enlarger =
            gpu.new_pipeline(&[BufferLayout::default()], &attributes, shader, PipelineParams::default());
        Self {
            atlas: Atlas::new(gpu),
            batcher: Batcher::new(gpu, square),
            content: None,
            picture: None,
            enlarger,
            square,
        }
    }

    pub fn draw_game(
        &mut self,
        scene: &Scene,
        content: &Arc<Content>,
        between: f32,
        viewport: &Viewport,
        window: [u32; 2],
    ) {
        let (gpu, filter) = (context(), content.settings.filter);
        let earlier = self.content.replace(Arc::downgrade(content));
        if earlier.as_ref().is_none_or(|earlier| earlier.as_ptr() != Arc::as_ptr(content)) {
            self.atlas.hold(gpu, &content.images);
        }
        self.atlas.upload(gpu, earlier.is_none());
        self.atlas.set_filter(gpu, filter);

        let extent = Viewport { view: scene.size, ..*viewport }.extent().map(|side| side.max(1.0) as f32);
        let size = match filter {
            Filter::Nearest => scene.size,
            Filter::Linear => extent.map(|side| side as u32),
        };
        let picture = self.picture_of_size(gpu, size);
        let [red, green, blue, _] =
            scene.background.premultiplied().map(|channel| f32::from(channel) / 255.0);
        gpu.begin_pass(Some(picture), PassAction::clear_color(red, green, blue, 1.0));
        self.batcher.draw(gpu, scene, &self.atlas, filter, between);
        gpu.end_render_pass();

        let (size, window, [left, top]) = (
            size.map(|side| side as f32),
            window.map(|side| side as f32),
            viewport.origin.map(|at| at as f32),
        );
        let area = [
            left / window[0],
            (window[1] - top - extent[1]) / window[1],
            extent[0] / window[0],
            extent[1] / window[1],
        ];
        gpu.begin_default_pass(PassAction::Nothing);
        gpu.apply_pipeline(&self.enlarger);
        gpu.apply_bindings_from_slice(
            &[self.square.corners],
            self.square.indices,
            &[gpu.render_pass_texture(picture)],
        );
        gpu.apply_uniforms(UniformsSource::table(&[
            area,
            [size[0], size[1], extent[0] / size[0], extent[1] / size[1]],
        ]));
        gpu.draw(0, 6, 1);
        gpu.end_render_pass();
    }

    /// Draws over the whole window, and ends the frame.
    pub fn draw_overlay(&mut self, overlay: &Scene) {
        if overlay.batches.iter().any(|batch| !batch.quads.is_empty()) {
            let gpu = context();
            self.atlas.set_filter(gpu, Filter::Nearest);
            gpu.begin_default_pass(PassAction::Nothing);
            self.batcher.draw(gpu, overlay, &self.atlas, Filter::Nearest, 1.0);
            gpu.end_render_pass();
        }
        self.batcher.end_frame();
    }

    fn picture_of_size(&mut self, gpu: &mut dyn RenderingBackend, size: [u32; 2]) -> RenderPass {
        if let Some((outgrown, _)) = self.picture.take_if(|(_, old_size)| *old_size != size) {
            gpu.delete_render_pass(outgrown);
        }
        let (picture, _) = self.picture.get_or_insert_with(|| {
            let texture = new_texture(gpu, size, FilterMode::Linear);
            (gpu.new_render_pass(texture, None), size)
        });
        *picture
    }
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

/// Each of our shaders has two `vec4` uniforms.
fn new_shader(
    gpu: &mut dyn RenderingBackend,
    [vertex, fragment]: [&str; 2],
    uniforms: [&str; 2],
    textures: &[&str],
) -> ShaderId {
    let uniforms = uniforms.map(|name| UniformDesc::new(name, UniformType::Float4)).to_vec();
    let meta = ShaderMeta {
        uniforms: UniformBlockLayout { uniforms },
        images: textures.iter().map(|&name| name.into()).collect(),
    };
    gpu.new_shader(ShaderSource::Glsl { vertex, fragment }, meta).expect("the built-in shaders are GLSL 100")
}
