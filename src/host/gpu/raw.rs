//! What macroquad gives only unsafely.

use macroquad::miniquad::{RenderingBackend, gl};

pub fn context() -> &'static mut dyn RenderingBackend {
    // SAFETY: this runs on the window's thread, inside its loop, and no caller holds two of these.
    unsafe { macroquad::window::get_internal_gl() }.quad_context
}

/// The longest side that a texture may have.
pub fn largest_texture(_: &dyn RenderingBackend) -> u32 {
    let mut side = 0;
    // SAFETY: while there is a back end its context is current, and this query writes one integer.
    unsafe { gl::glGetIntegerv(gl::GL_MAX_TEXTURE_SIZE, &mut side) };
    side as u32
}
