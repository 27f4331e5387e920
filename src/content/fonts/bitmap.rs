//! Fonts whose glyphs are pictures: the cells of a sheet, or a BMFont file's.

use std::collections::HashMap;

use super::FontTable;
use crate::content::images::{ImageId, Images, Variant};
use crate::content::import::bmfont;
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
        let characters: Vec<char> = match &table.characters {
            Some(written) => written.value.chars().filter(|character| !"\r\n".contains(*character)).collect(),
            None => (' '..='~').collect(),
        };
        let cells = sheet.cells(characters.len().max(1), place, faults)?;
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
        let records = faults.note(bmfont::read(bytes).map_err(refusal))?;
        let tagged = |tag: &'static str| records.iter().filter(move |record| record.tag == tag);
        let pages = tagged("page").map(|page| {
            let written = page.text("file").unwrap_or_default();
            let file = faults.note(files.resolve(written, &Location::File(path.into()), IMAGES))?;
            images
                .get(&file, Variant::Plain, faults)
                .map(|(image, film)| (image, film.size.map(|side| side as f32)))
        });
        let pages = pages.collect::<Option<Vec<_>>>()?;
        let character = |code: f32| char::from_u32(code as u32).filter(|_| code >= 0.0);
        let read = || {
            let common = tagged("common").next().ok_or("it has no `common` line")?;
            // A binary file has it as the lowest of its flags.
            if ["packed", "flags"]
                .iter()
                .any(|key| common.numbers([key]).is_ok_and(|[bits]| bits % 2.0 == 1.0))
            {
                return Err("its glyphs are packed into separate colour channels".into());
            }
            let [line_height, ascent] = common.numbers(["lineHeight", "base"])?;
            let mut font = Self { ascent, line_height, ..Self::default() };
            for each in tagged("char") {
                let [id, x, y, w, h, right, down, advance] =
                    each.numbers(["id", "x", "y", "width", "height", "xoffset", "yoffset", "xadvance"])?;
                let page = pages.get(each.numbers(["page"]).map_or(0, |[page]| page as usize));
                let fits = |size: [f32; 2]| x.min(y) >= 0.0 && x + w <= size[0] && y + h <= size[1];
                let &(image, _) = page
                    .filter(|(_, size)| fits(*size))
                    .ok_or_else(|| format!("character {id} is outside its image"))?;
                let glyph = Glyph::new(
                    image,
                    [x, y, w, h].map(|pixels| pixels as u16),
                    [right, down - ascent],
                    advance,
                );
                font.glyphs.extend(character(id).map(|character| (character, glyph)));
            }
            for pair in tagged("kerning") {
                let [first, second, amount] = pair.numbers(["first", "second", "amount"])?;
                font.kerning
                    .extend(character(first).zip(character(second)).map(|pair| (pair.into(), amount)));
            }
            Ok(font)
        };
        faults.note(read().map_err(refusal))
    }
}
