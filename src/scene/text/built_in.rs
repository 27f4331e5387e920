//! The built-in font.
//!
//! The glyphs are the public-domain X11 "fixed" 6 x 12, as `embedded-graphics` carries them.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock};

use embedded_graphics::image::GetPixel;
use embedded_graphics::mono_font::{self, MonoFont, mapping};
use embedded_graphics::prelude::{OriginDimensions, Point};

use crate::content::{Bitmap, Face, Font, Glyph, Image, ImageId};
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

const ASCENT: f32 = 10.0;

static FONT: LazyLock<(Arc<Image>, Font)> = LazyLock::new(|| {
    // Cell 0 holds the white pixel.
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
    let glyphs = cells.into_iter().map(|(character, cell)| {
        let [x, y] = corner(cell, COLUMNS);
        (
            character,
            Glyph::new(
                IMAGE,
                [x, y, WIDTH, HEIGHT].map(|pixels| pixels as u16),
                [0.0, -ASCENT],
                GLYPH_SIZE[0],
            ),
        )
    });
    let bitmap =
        Bitmap { glyphs: glyphs.collect(), ascent: ASCENT, line_height: GLYPH_SIZE[1], ..Bitmap::default() };
    (Arc::new(image), Font::of(Face::Bitmap(Arc::new(bitmap))))
});

fn corner(cell: u32, columns: u32) -> [u32; 2] {
    [cell % columns * WIDTH, cell / columns * HEIGHT]
}

pub fn image() -> &'static Arc<Image> {
    &FONT.0
}

pub fn font() -> &'static Font {
    &FONT.1
}
