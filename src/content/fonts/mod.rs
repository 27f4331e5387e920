//! Fonts: each TrueType, OpenType or BMFont file under the name of its path, and those that are declared.

mod bitmap;

use std::sync::Arc;

use ab_glyph::{Font as _, FontRef};

pub use bitmap::{Bitmap, Glyph};

use super::images::Images;
use super::names::{Declared, Named, look_up};
use super::sprites::Sheet;
use super::toml::{At, table};
use super::values::{Length, Offset, Whole};
use crate::diagnostic::{Diagnostic, Faults};
use crate::files::{self, Bytes, Files, Role};

const DEFAULT_SIZE: f32 = 16.0;

table! {
    /// A font. Its name is that of a file, unless it has `from` or `sheet`.
    pub struct FontTable {
        /// The name of its file: "fonts/serif" is assets/fonts/serif.ttf, .otf or .fnt.
        from: At<String>,
        /// The em of a TrueType or OpenType font, in pixels. Default: 16.
        size: At<Whole<1, 256>>,
        /// Whether such a font has soft edges (the default). Turn it off for a pixel font.
        smooth: bool,
        /// A sheet with a glyph in each cell, in place of a file.
        sheet: At<String>,
        /// The sheet's glyphs, row by row. Default: ASCII, from the space.
        characters: At<String>,
        /// Each of the sheet's glyphs is as wide as its ink, and not as its cell.
        proportional: bool,
        /// Pixels after each glyph. Default: 1 if it is proportional, else 0.
        spacing: Offset,
        /// Pixels from one line to the next. Default: the font's own.
        line_height: Length,
        /// The fonts that are tried, in turn, for a character that it lacks. The built-in one is last.
        fallbacks: Vec<At<String>>,
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Face {
    Bitmap(Arc<Bitmap>),
    Outline { bytes: Bytes, size: f32, smooth: bool },
}

impl Face {
    /// From the top of a line to its baseline, and to the next line.
    fn heights(&self) -> [f32; 2] {
        match self {
            Face::Bitmap(bitmap) => [bitmap.ascent, bitmap.line_height],
            Face::Outline { bytes, size, .. } => FontRef::try_from_slice(bytes).map_or([*size; 2], |font| {
                let pixels = |units: f32| (units * size / font.units_per_em().unwrap_or(1000.0)).round();
                [pixels(font.ascent_unscaled()), pixels(font.height_unscaled() + font.line_gap_unscaled())]
            }),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Font {
    /// Its own, and then its fallbacks'.
    pub faces: Vec<Face>,
    pub ascent: f32,
    pub line_height: f32,
    pub spacing: f32,
}

impl Font {
    pub fn of(face: Face) -> Self {
        let [ascent, line_height] = face.heights();
        Self { faces: vec![face], ascent, line_height, spacing: 0.0 }
    }
}

pub fn load(
    files: &Files,
    declared: &Declared<FontTable>,
    sheets: &Named<Option<Sheet>>,
    images: &mut Images,
    faults: &mut Faults,
) -> Named<Font> {
    let of_files = files.with_role(Role::Font).map(|(path, bytes)| {
        (files::name_of(path).to_owned(), read_file(path, bytes, files, images, faults))
    });
    let of_files: Named<Option<Face>> = of_files.collect();
    let mut fonts: Named<Font> = of_files
        .iter()
        .map(|(name, face)| (name.clone(), face.clone().map(Font::of).unwrap_or_default()))
        .collect();
    for (name, At { value: table, place }) in declared {
        let font = table.as_ref().and_then(|table| {
            let mut face = match (&table.sheet, &table.from) {
                (Some(sheet), Some(_)) => {
                    return faults.note(Err(sheet.place.error("give only one of `from` and `sheet`")));
                }
                (Some(sheet), None) => {
                    let cells = sheets[faults.note(look_up(sheets, "sheet", sheet))? as usize].as_ref()?;
                    Face::Bitmap(Arc::new(Bitmap::from_sheet(cells, &sheet.place, table, images, faults)?))
                }
                (None, from) => {
                    let file = from.clone().unwrap_or(At { value: name.clone(), place: place.clone() });
                    of_files[faults.note(look_up(&of_files, "font file", &file))? as usize].clone()?
                }
            };
            match (&mut face, &table.size) {
                (Face::Outline { size, smooth, .. }, wanted) => {
                    *size = wanted.as_ref().map_or(DEFAULT_SIZE, |pixels| pixels.value.0 as f32);
                    *smooth = table.smooth.unwrap_or(true);
                }
                (Face::Bitmap(_), Some(size)) => faults
                    .push(size.place.error("a bitmap font has one size").with_hint("draw it with `scale`")),
                (Face::Bitmap(_), None) => {}
            }
            let font = Font::of(face);
            Some(Font {
                line_height: table.line_height.map_or(font.line_height, |pixels| pixels.0 as f32),
                spacing: table
                    .spacing
                    .map_or(table.proportional.unwrap_or(false).into(), |pixels| pixels.0 as f32),
                ..font
            })
        });
        fonts.insert(name.clone(), font.unwrap_or_default());
    }
    for (name, table) in declared {
        for fallback in table.value.iter().flat_map(|table| table.fallbacks.iter().flatten()) {
            let face = faults
                .note(look_up(&fonts, "font", fallback))
                .and_then(|id| fonts[id as usize].faces.first().cloned());
            fonts[name].faces.extend(face);
        }
    }
    fonts
}

fn read_file(
    path: &str,
    bytes: &Bytes,
    files: &Files,
    images: &mut Images,
    faults: &mut Faults,
) -> Option<Face> {
    if files::extension(path) == "fnt" {
        return Some(Face::Bitmap(Arc::new(Bitmap::from_bmfont(path, bytes, files, images, faults)?)));
    }
    let is_whole = FontRef::try_from_slice(bytes)
        .is_ok_and(|font| font.units_per_em().is_some() && font.height_unscaled() > 0.0);
    let face = is_whole.then(|| Face::Outline { bytes: bytes.clone(), size: DEFAULT_SIZE, smooth: true });
    faults
        .note(face.ok_or_else(|| Diagnostic::in_file(path, "this is not a whole TrueType or OpenType font")))
}
