//! Finds each character's glyph among a font's faces, and draws outlines into pages of their own.

use std::collections::HashMap;
use std::sync::Arc;

use ab_glyph::{Font as _, FontRef};
use etagere::{AtlasAllocator, size2};

use super::built_in;
use crate::content::{Face, Font, Glyph, Image, ImageId};

const PAGE_SIDE: u32 = 512;
/// With more, all are forgotten before the next tick, and drawn again as they are needed.
const USUAL_PAGES: usize = 16;
const MOST_PAGES: usize = 256;
/// A larger em is drawn at this many pixels, and enlarged.
const LARGEST_EM: f32 = 256.0;

/// The glyphs of one font at one level of detail.
pub struct Case {
    ascii: [Option<(Glyph, usize)>; 128],
    others: HashMap<char, (Glyph, usize)>,
    kerning: HashMap<[char; 2], f32>,
    /// Whether each face has any kerning.
    kerns: Vec<bool>,
    /// Pixels of a page for each of the font's.
    detail: f32,
    /// An outline's advances are rounded to so many steps for each pixel.
    steps: f32,
}

#[derive(Default)]
pub struct Pages {
    pub images: Vec<Arc<Image>>,
    space: Option<AtlasAllocator>,
}

pub fn page_id(number: usize) -> ImageId {
    built_in::IMAGE - 1 - number as ImageId
}

fn outlines(bytes: &[u8], size: f32) -> Option<(FontRef<'_>, f32)> {
    let font = FontRef::try_from_slice(bytes).ok()?;
    let pixels_a_unit = size / font.units_per_em()?;
    Some((font, pixels_a_unit))
}

impl Case {
    pub fn new(font: &Font, detail: f32, steps: f32) -> Self {
        let kerns =
            font.faces.iter().map(|face| !matches!(face, Face::Bitmap(bitmap) if bitmap.kerning.is_empty()));
        Self {
            ascii: [None; 128],
            others: HashMap::new(),
            kerning: HashMap::new(),
            kerns: kerns.collect(),
            detail,
            steps,
        }
    }

    /// With the index of the face that has it.
    #[inline]
    pub fn glyph(&mut self, character: char, font: &Font, pages: &mut Pages) -> (Glyph, usize) {
        if let Some(known) =
            self.ascii.get(character as usize).map_or_else(|| self.others.get(&character), Option::as_ref)
        {
            return *known;
        }
        let found = self.find(character, font, pages);
        match self.ascii.get_mut(character as usize) {
            Some(place) => *place = Some(found),
            None => drop(self.others.insert(character, found)),
        }
        found
    }

    fn find(&mut self, character: char, font: &Font, pages: &mut Pages) -> (Glyph, usize) {
        let is_invisible = character.is_control()
            || matches!(character, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}');
        if character == '\t' {
            let (space, face) = self.glyph(' ', font, pages);
            return (Glyph { advance: space.advance * 4.0, ..space }, face);
        } else if is_invisible {
            return (Glyph::default(), usize::MAX);
        }
        let faces = font.faces.iter().chain(&built_in::font().faces).enumerate();
        let found =
            faces.into_iter().find_map(|(index, face)| Some((self.glyph_in(face, character, pages)?, index)));
        match found {
            Some((glyph, face)) => (Glyph { advance: glyph.advance + font.spacing, ..glyph }, face),
            None => self.glyph(if character.is_whitespace() { ' ' } else { '?' }, font, pages),
        }
    }

    fn glyph_in(&self, face: &Face, character: char, pages: &mut Pages) -> Option<Glyph> {
        let (bytes, size, smooth) = match face {
            Face::Bitmap(bitmap) => return bitmap.glyphs.get(&character).copied(),
            Face::Outline { bytes, size, smooth } => (bytes, *size, *smooth),
        };
        let (font, unit) = outlines(bytes, size)?;
        let id = Some(font.glyph_id(character)).filter(|id| id.0 != 0)?;
        let blank = Glyph { advance: self.rounded(font.h_advance_unscaled(id) * unit), ..Glyph::default() };
        let detail = if smooth { self.detail.min(LARGEST_EM / size) } else { 1.0 };
        let drawn =
            font.outline_glyph(id.with_scale(font.height_unscaled() * unit * detail)).and_then(|outline| {
                let bounds = outline.px_bounds();
                let (image, source, page) = pages.allocate([bounds.width(), bounds.height()])?;
                outline.draw(|x, y, coverage| {
                    let alpha = (if smooth { coverage } else { coverage.round() } * 255.0).round() as u8;
                    page[(u32::from(source[0]) + x, u32::from(source[1]) + y)].0 = [255, 255, 255, alpha];
                });
                let [corner, size] = [[bounds.min.x, bounds.min.y], [bounds.width(), bounds.height()]]
                    .map(|pair| pair.map(|pixels| pixels / detail));
                Some(Glyph { image, source, corner, size, ..blank })
            });
        Some(drawn.unwrap_or(blank))
    }

    fn rounded(&self, pixels: f32) -> f32 {
        (pixels * self.steps).round() / self.steps
    }

    /// How much further apart two neighbours from one face are.
    #[inline]
    pub fn kerning(&mut self, pair: [char; 2], face: usize, font: &Font) -> f32 {
        match font.faces.get(face).filter(|_| self.kerns[face]) {
            None => 0.0,
            Some(Face::Bitmap(bitmap)) => bitmap.kerning.get(&pair).copied().unwrap_or(0.0),
            Some(Face::Outline { bytes, size, .. }) => {
                let pixels = *self.kerning.entry(pair).or_insert_with(|| {
                    outlines(bytes, *size).map_or(0.0, |(font, unit)| {
                        font.kern_unscaled(font.glyph_id(pair[0]), font.glyph_id(pair[1])) * unit
                    })
                });
                self.rounded(pixels)
            }
        }
    }
}

impl Pages {
    pub fn are_many(&self) -> bool {
        self.images.len() > USUAL_PAGES
    }

    fn allocate(&mut self, size: [f32; 2]) -> Option<(ImageId, [u16; 4], &mut Image)> {
        if !size.iter().all(|side| (1.0..=PAGE_SIDE as f32).contains(side)) {
            return None;
        }
        let wanted = size2(size[0] as i32, size[1] as i32);
        let place = self.space.as_mut().and_then(|space| space.allocate(wanted)).or_else(|| {
            (self.images.len() < MOST_PAGES)
                .then(|| self.images.push(Arc::new(Image::new(PAGE_SIDE, PAGE_SIDE))))?;
            self.space.insert(AtlasAllocator::new(size2(PAGE_SIDE as i32, PAGE_SIDE as i32))).allocate(wanted)
        })?;
        let source = [place.rectangle.min.x, place.rectangle.min.y, wanted.width, wanted.height]
            .map(|pixels| pixels as u16);
        // Whoever is showing the page keeps it as it was, and can tell that this one is new.
        Some((page_id(self.images.len() - 1), source, Arc::make_mut(self.images.last_mut()?)))
    }
}
