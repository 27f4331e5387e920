//! The built-in font, and laying text out in it.
//!
//! The glyphs are the public-domain X11 "fixed" 6 x 12, as `embedded-graphics` carries them.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock};

use embedded_graphics::image::GetPixel;
use embedded_graphics::mono_font::{self, MonoFont, mapping};
use embedded_graphics::prelude::{OriginDimensions, Point};

use super::quad::Quad;
use crate::content::{Image, ImageId};
use crate::geom::Color;

pub const IMAGE: ImageId = ImageId::MAX;
pub const GLYPH_SIZE: [f32; 2] = [WIDTH as f32, HEIGHT as f32];
/// What shapes are filled with. It is in the font's image so that they batch with text.
pub const WHITE_PIXEL: [u16; 4] = [0, 0, 1, 1];

const WIDTH: u32 = 6;
const HEIGHT: u32 = 12;
const COLUMNS: u32 = 32;

/// Western, Central European, Turkish, Baltic, Cyrillic and Greek.
const ALPHABETS: [(&MonoFont, &mapping::StrGlyphMapping); 7] = [
    (&mono_font::iso_8859_1::FONT_6X12, &mapping::ISO_8859_1),
    (&mono_font::iso_8859_15::FONT_6X12, &mapping::ISO_8859_15),
    (&mono_font::iso_8859_2::FONT_6X12, &mapping::ISO_8859_2),
    (&mono_font::iso_8859_9::FONT_6X12, &mapping::ISO_8859_9),
    (&mono_font::iso_8859_13::FONT_6X12, &mapping::ISO_8859_13),
    (&mono_font::iso_8859_5::FONT_6X12, &mapping::ISO_8859_5),
    (&mono_font::iso_8859_7::FONT_6X12, &mapping::ISO_8859_7),
];

struct Font {
    image: Arc<Image>,
    /// Each character's cell in the image. Cell 0 holds the white pixel.
    cells: HashMap<char, u32>,
}

static FONT: LazyLock<Font> = LazyLock::new(|| {
    let mut cells = HashMap::new();
    let mut glyphs = Vec::new();
    for (font, mapping) in ALPHABETS {
        for (index, character) in (0..).zip(mapping.chars()) {
            cells.entry(character).or_insert_with(|| {
                glyphs.push((font, index));
                glyphs.len() as u32
            });
        }
    }
    let mut image = Image::new(COLUMNS * WIDTH, (glyphs.len() as u32 / COLUMNS + 1) * HEIGHT);
    image[(0, 0)].0 = Color::WHITE.0;
    for (cell, (font, index)) in (1..).zip(glyphs) {
        let ([from_x, from_y], [to_x, to_y]) =
            (corner(index, font.image.size().width / WIDTH), corner(cell, COLUMNS));
        for (x, y) in (0..HEIGHT).flat_map(|y| (0..WIDTH).map(move |x| (x, y))) {
            if font
                .image
                .pixel(Point::new((from_x + x) as i32, (from_y + y) as i32))
                .is_some_and(|dot| dot.is_on())
            {
                image[(to_x + x, to_y + y)].0 = Color::WHITE.0;
            }
        }
    }
    Font { image: Arc::new(image), cells }
});

fn corner(cell: u32, columns: u32) -> [u32; 2] {
    [cell % columns * WIDTH, cell / columns * HEIGHT]
}

pub fn image() -> &'static Arc<Image> {
    &FONT.image
}

#[derive(Clone, Copy)]
pub struct TextStyle {
    pub color: Color,
    pub scale: f32,
    /// The fraction of each line's width that lies left of x: 0, 0.5 or 1.
    pub align: f32,
}

/// Adds a quad for each visible character. One that the font lacks shows as `?`.
pub fn lay_out(text: &str, [x, y]: [f32; 2], style: TextStyle, quads: &mut Vec<Quad>) {
    let size = GLYPH_SIZE.map(|side| side * style.scale);
    for (row, line) in text.lines().enumerate() {
        let left = x - (line.chars().count() as f32 * size[0] * style.align).floor();
        for (column, character) in
            line.chars().enumerate().filter(|(_, character)| !character.is_whitespace())
        {
            let cell = *FONT.cells.get(&character).unwrap_or_else(|| &FONT.cells[&'?']);
            let [source_x, source_y] = corner(cell, COLUMNS);
            let top_left = [left + column as f32 * size[0], y + row as f32 * size[1]];
            let source = [source_x, source_y, WIDTH, HEIGHT].map(|pixels| pixels as u16);
            quads.push(Quad { source, ..Quad::solid(top_left, size, style.color) });
        }
    }
}
