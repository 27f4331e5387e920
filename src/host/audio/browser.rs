//! Output in a browser. The page asks for samples, once a click has let it make sound.

use std::cell::RefCell;
use std::convert::Infallible;

use kira::backend::{Backend, Renderer};

/// `ship/page.js` has the same.
const RATE: u32 = 48_000;

thread_local! {
    static OUTPUT: RefCell<(Option<Renderer>, Vec<f32>)> = RefCell::default();
}

#[derive(Default)]
pub struct Browser;

impl Backend for Browser {
    type Settings = Self;
    type Error = Infallible;

    fn setup(_: Self, _: usize) -> Result<(Self, u32), Infallible> {
        Ok((Self, RATE))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), Infallible> {
        OUTPUT.with_borrow_mut(|output| output.0 = Some(renderer));
        Ok(())
    }
}

/// Left and right in turn. They last until the next call.
// SAFETY: no other symbol has this name.
#[unsafe(no_mangle)]
extern "C" fn hotcel_mix(frames: usize) -> *const f32 {
    OUTPUT.with_borrow_mut(|(renderer, samples)| {
        samples.resize(frames * 2, 0.0);
        if let Some(renderer) = renderer {
            renderer.on_start_processing();
            renderer.process(samples, 2);
        }
        samples.as_ptr()
    })
}
