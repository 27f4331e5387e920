//! Text and boxes at the window's own resolution.

use crate::geom::{Color, Rect};
use crate::scene::text::built_in::GLYPH_SIZE;
use crate::scene::text::{Ink, Setting};
use crate::scene::{Batch, Canvas, Scene, View};

pub const VEIL: Color = Color([16, 14, 24, 232]);
pub const PLAIN: Color = Color([226, 228, 236, 255]);
pub const DIM: Color = Color([140, 150, 176, 255]);
pub const RED: Color = Color([255, 112, 112, 255]);
pub const YELLOW: Color = Color([255, 210, 110, 255]);
pub const GREEN: Color = Color([130, 226, 160, 255]);
pub const BLUE: Color = Color([120, 184, 255, 255]);

pub const LETTER: f64 = GLYPH_SIZE[0] as f64;
pub const LINE: f64 = GLYPH_SIZE[1] as f64;
pub const MARGIN: f64 = 6.0;

/// Its units are `scale` of the window's pixels.
pub struct Page {
    pub size: [f64; 2],
    pub scale: f64,
    pub canvas: Canvas,
}

impl Page {
    pub fn new(window: [u32; 2], scale: f64) -> Self {
        Self { size: window.map(|side| f64::from(side) / scale), scale, canvas: Canvas::default() }
    }

    pub fn fill(&mut self, area: Rect, color: Color) {
        self.canvas.rect(area, None, color);
    }

    pub fn text(&mut self, text: &str, at: [f64; 2], color: Color) {
        self.canvas.text(text, at, Setting::PLAIN, Ink::plain(color));
    }

    /// One line, cut to a width.
    pub fn clipped(&mut self, text: &str, at: [f64; 2], width: f64, color: Color) {
        let line: String =
            text.chars().take_while(|character| *character != '\n').take((width / LETTER) as usize).collect();
        self.text(&line, at, color);
    }

    pub fn add_to(self, scene: &mut Scene) {
        let views = [View { corner: [0.0; 2], zoom: self.scale as f32 }; 2];
        scene.batches.push(Batch { quads: self.canvas.into_quads(), views, ..Batch::default() });
    }
}

/// Breaks at a space where there is one.
pub fn wrapped(text: &str, columns: usize) -> Vec<String> {
    let (mut rest, mut lines): (Vec<char>, _) = (text.chars().take(columns * 100).collect(), Vec::new());
    while rest.len() > columns {
        let space = rest[..=columns].iter().rposition(|&character| character == ' ');
        let end = space.filter(|&space| space > columns / 2).unwrap_or(columns);
        lines.push(rest.splice(..end, [' '; 3]).collect());
    }
    lines.push(rest.into_iter().collect());
    lines
}
