//! Fonts whose glyphs are pictures: the cells of a sheet, or a BMFont file's.

use std::collections::HashMap;

use bmfont_rs::LoadSettings;

use super::FontTable;
use crate::content::images::{ImageId, Images, Variant};
use crate::content::sprites::Sheet;
use crate::diagnostic::{Diagnostic, Faults, Location, Place};
use crate::files::{Files, IMAGES};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Bitmap {
    pub glyphs: HashMap<char, Glyph>,
    pub kerning: HashMap<[char; 2], f32>,
    pub ascent: f32,
    pub line_height: f32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Glyph {
    pub image: ImageId,
    /// x, y, width and height in the image.
    pub source: [u16; 4],
    /// From the pen, on the baseline, to its top left.
    pub corner: [f32; 2],
    pub size: [f32; 2],
    pub advance: f32,
}

impl Glyph {
    pub fn new(image: ImageId, source: [u16; 4], corner: [f32; 2], advance: f32) -> Self {
        Self { image, source, corner, size: [source[2].into(), source[3].into()], advance }
    }
}

impl Bitmap {
    pub(super) fn from_sheet(
        sheet: &Sheet,
        place: &Place,
        table: &FontTable,
        images: &Images,
        faults: &mut Faults,
    ) -> Option<Self> {
        let cells = sheet.cells(place, faults)?;
        let characters: Vec<char> = match &table.characters {
            Some(written) => written.value.chars().filter(|character| !"\r\n".contains(*character)).collect(),
            None => (' '..='~').collect(),
        };
        if characters.len() > cells.len() {
            let place = table.characters.as_ref().map_or(place, |written| &written.place);
            let message =
                format!("there are {} characters, and the sheet has {} cells", characters.len(), cells.len());
            return faults.note(Err(place
                .error(message)
                .with_hint("`characters` lists the sheet's glyphs, row by row")));
        }
        let (image, [.., cell_width, cell_height]) = (images.pixels(sheet.image)?, *cells.first()?);
        let is_inked = |x: u16, y: u16| image[(x.into(), y.into())].0[3] > 0;
        // A sheet does not say where its baseline is, but a capital stands on it.
        let capital = characters.iter().position(char::is_ascii_uppercase).map(|index| cells[index]);
        let foot = capital
            .and_then(|[x, y, w, h]| (0..h).rev().find(|row| (x..x + w).any(|x| is_inked(x, y + row))));
        let ascent = f32::from(foot.map_or(cell_height, |row| row + 1));

        let is_proportional = table.proportional.unwrap_or(false);
        let space = Glyph {
            advance: f32::from(if is_proportional { cell_width / 3 } else { cell_width }),
            ..Glyph::default()
        };
        let glyphs = characters.into_iter().zip(cells).map(|(character, [x, y, w, h])| {
            let mut inked = (x..x + w).filter(|&x| (y..y + h).any(|y| is_inked(x, y)));
            let Some(first) = inked.next() else { return (character, space) };
            let (left, width) = if is_proportional {
                (first, inked.next_back().unwrap_or(first) + 1 - first)
            } else {
                (x, w)
            };
            (character, Glyph::new(sheet.image, [left, y, width, h], [0.0, -ascent], width.into()))
        });
        let glyphs = [(' ', space)].into_iter().chain(glyphs).collect();
        Some(Self { glyphs, kerning: HashMap::new(), ascent, line_height: cell_height.into() })
    }

    pub(super) fn from_bmfont(
        path: &str,
        bytes: &[u8],
        files: &Files,
        images: &mut Images,
        faults: &mut Faults,
    ) -> Option<Self> {
        let refusal =
            |why: String| Diagnostic::in_file(path, format!("this BMFont file cannot be used: {why}"));
        let (bytes, lenient) = (
            crate::files::without_mark(bytes),
            LoadSettings::default().ignore_counts().ignore_invalid_tags(),
        );
        let font = match bytes.trim_ascii_start() {
            [b'B', b'M', b'F', ..] => bmfont_rs::binary::from_bytes_ext(bytes, &lenient),
            [b'<', ..] => bmfont_rs::xml::from_bytes_ext(bytes, &lenient),
            _ => bmfont_rs::text::from_bytes_ext(bytes, &lenient),
        };
        let font = faults.note(font.map_err(|error| refusal(error.to_string())))?;
        if font.common.packed {
            return faults.note(Err(refusal("its glyphs are packed into separate colour channels".into())));
        }
        let pages = font.pages.iter().map(|page| {
            let file = faults.note(files.resolve(page, &Location::File(path.into()), IMAGES))?;
            images.get(&file, Variant::Plain, faults).map(|(image, film)| (image, film.size))
        });
        let (pages, ascent) = (pages.collect::<Option<Vec<_>>>()?, f32::from(font.common.base));

        let mut glyphs = HashMap::new();
        for each in &font.chars {
            let fits = |size: [u32; 2]| {
                u32::from(each.x) + u32::from(each.width) <= size[0]
                    && u32::from(each.y) + u32::from(each.height) <= size[1]
            };
            let page = pages.get(usize::from(each.page)).filter(|(_, size)| fits(*size));
            let &(image, _) = faults
                .note(page.ok_or_else(|| refusal(format!("character {} is outside its image", each.id))))?;
            let corner = [each.xoffset.into(), f32::from(each.yoffset) - ascent];
            let glyph =
                Glyph::new(image, [each.x, each.y, each.width, each.height], corner, each.xadvance.into());
            glyphs.extend(char::from_u32(each.id).map(|character| (character, glyph)));
        }
        let kerning = font.kernings.iter().filter_map(|pair| {
            Some(([char::from_u32(pair.first)?, char::from_u32(pair.second)?], pair.amount.into()))
        });
        Some(Self { glyphs, kerning: kerning.collect(), ascent, line_height: font.common.line_height.into() })
    }
}
