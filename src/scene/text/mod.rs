//! Lays text out in lines, and turns it into quads.

pub mod built_in;
mod glyphs;

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

pub use glyphs::page_id;

use super::quad::Quad;
use crate::content::{Font, Glyph, Image};
use crate::geom::Color;
use glyphs::{Case, Pages};

/// Detail goes in steps, so that text that grows smoothly does not fill the pages.
const DETAIL_STEPS: f32 = 4.0;

/// What decides where each glyph goes.
#[derive(Clone, Copy)]
pub struct Setting<'a> {
    /// With its id, or `None` for the built-in one.
    pub font: Option<(u32, &'a Font)>,
    pub scale: f32,
    /// Lines are broken to fit it.
    pub width: f32,
    /// The picture's pixels for each of the text's own, before `scale`.
    pub detail: f32,
    /// The finest that any picture is. Measures depend on this, and not on `detail`.
    pub resolution: f32,
}

impl Setting<'_> {
    pub const PLAIN: Setting<'static> =
        Setting { font: None, scale: 1.0, width: f32::INFINITY, detail: 1.0, resolution: 1.0 };
}

#[derive(Clone, Copy)]
pub struct Ink {
    pub color: Color,
    pub shadow: Option<Color>,
    pub outline: Option<Color>,
    /// The fraction of each line's width that lies left of x: 0, 0.5 or 1.
    pub align: f32,
    /// How many characters are shown.
    pub reveal: usize,
}

impl Ink {
    pub fn plain(color: Color) -> Self {
        Self { color, shadow: None, outline: None, align: 0.0, reveal: usize::MAX }
    }
}

struct Letter {
    glyph: Glyph,
    /// Where the pen is, were the whole text one line.
    pen: f32,
    is_space: bool,
}

#[derive(Default)]
pub struct Typesetter {
    /// By font and detail.
    cases: BTreeMap<(Option<u32>, u32), Case>,
    pages: Pages,
    /// The text that was last laid out: one for each character.
    letters: Vec<Letter>,
    /// Its lines, without the spaces at their ends, each with its width.
    lines: Vec<(Range<usize>, f32)>,
    scale: f32,
    ascent: f32,
    line_height: f32,
}

impl Typesetter {
    pub fn pages(&self) -> &[Arc<Image>] {
        &self.pages.images
    }

    /// Only while no quad names one of the pages.
    pub fn tidy(&mut self) {
        if self.pages.are_many() || self.cases.len() > 512 {
            *self = Self::default();
        }
    }

    /// Returns the text's width and height. Lines break where Unicode allows, or else between any two characters.
    pub fn lay_out(&mut self, text: &str, setting: Setting) -> [f32; 2] {
        let font = setting.font.map_or(built_in::font(), |(_, font)| font);
        let steps = (setting.detail * setting.scale.abs() * DETAIL_STEPS).ceil().clamp(1.0, 256.0);
        let key = setting.font.map_or((None, 0), |(id, _)| (Some(id), steps as u32));
        let case = self
            .cases
            .entry(key)
            .or_insert_with(|| Case::new(font, steps / DETAIL_STEPS, setting.resolution));
        (self.scale, self.ascent, self.line_height) = (setting.scale, font.ascent, font.line_height);
        self.letters.clear();
        self.lines.clear();

        let room = setting.width / setting.scale.abs() + font.spacing + 1e-3;
        let mut chances =
            room.is_finite().then(|| unicode_linebreak::linebreaks(text).map(|(byte, _)| byte).peekable());
        let (mut pen, mut last, mut start, mut chance) = (0.0, ('\n', usize::MAX), 0, 0);
        for (index, (byte, character)) in text.char_indices().enumerate() {
            let (glyph, face) = case.glyph(character, font, &mut self.pages);
            pen += if face == last.1 { case.kerning([last.0, character], face, font) } else { 0.0 };
            self.letters.push(Letter { glyph, pen, is_space: character.is_whitespace() });
            (pen, last) = (pen + glyph.advance, (character, face));

            if chances.as_mut().is_some_and(|chances| chances.next_if_eq(&byte).is_some()) {
                chance = index;
            }
            while !character.is_whitespace() && start < index && pen - self.letters[start].pen > room {
                let end = if chance > start { chance } else { index };
                self.lines.push(line(&self.letters, std::mem::replace(&mut start, end)..end, font));
            }
            if character == '\n' {
                self.lines.push(line(&self.letters, std::mem::replace(&mut start, index + 1)..index, font));
            }
        }
        if start < self.letters.len() || self.lines.is_empty() {
            // Spaces at the very end count, so that a caret can be put after them.
            let width = self.letters.get(start).map_or(0.0, |first| pen - first.pen - font.spacing);
            let whole = (start..self.letters.len(), width.max(0.0));
            self.lines.push(if width > room { line(&self.letters, whole.0, font) } else { whole });
        }
        let widest = self.lines.iter().map(|(_, width)| *width).fold(0.0, f32::max);
        [widest, self.lines.len() as f32 * font.line_height].map(|pixels| pixels * setting.scale.abs())
    }

    /// Adds quads for the text that was last laid out, by its top.
    pub fn print(&self, [x, y]: [f32; 2], ink: Ink, quads: &mut Vec<Quad>) {
        const AROUND: [[f32; 2]; 8] = [
            [-1.0, -1.0],
            [0.0, -1.0],
            [1.0, -1.0],
            [-1.0, 0.0],
            [1.0, 0.0],
            [-1.0, 1.0],
            [0.0, 1.0],
            [1.0, 1.0],
        ];
        let shadow = ink.shadow.map(|color| ([if ink.outline.is_some() { 2.0 } else { 1.0 }; 2], color));
        let outline = ink.outline.into_iter().flat_map(|color| AROUND.map(|shift| (shift, color)));
        for ([right, down], color) in shadow.into_iter().chain(outline).chain([([0.0; 2], ink.color)]) {
            let has_room = quads.len() < super::MOST_QUADS;
            for (row, (range, width)) in self.lines.iter().enumerate().filter(|_| has_room) {
                let letters = self.letters.get(range.start..range.end.min(ink.reveal)).unwrap_or_default();
                let left = x + right - (width * self.scale * ink.align).floor();
                let baseline = y + down + (self.ascent + row as f32 * self.line_height) * self.scale;
                let visible = letters.iter().filter(|letter| {
                    !letter.is_space && letter.glyph.source[2].min(letter.glyph.source[3]) > 0
                });
                quads.extend(visible.map(|Letter { glyph, pen, .. }| {
                    let top_left = [
                        left + (pen - letters[0].pen + glyph.corner[0]) * self.scale,
                        baseline + glyph.corner[1] * self.scale,
                    ];
                    Quad {
                        image: glyph.image,
                        source: glyph.source,
                        ..Quad::solid(top_left, glyph.size.map(|side| side * self.scale), color)
                    }
                }));
            }
        }
    }
}

fn line(letters: &[Letter], range: Range<usize>, font: &Font) -> (Range<usize>, f32) {
    match range.clone().rfind(|&index| !letters[index].is_space) {
        Some(last) => (
            range.start..last + 1,
            letters[last].pen + letters[last].glyph.advance - font.spacing - letters[range.start].pen,
        ),
        None => (range.start..range.start, 0.0),
    }
}
