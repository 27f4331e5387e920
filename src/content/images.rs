//! Decodes each image once, and shares it between sprites and between reloads.

use std::collections::HashMap;
use std::sync::Arc;

use image::RgbaImage;
use indexmap::IndexMap;

use super::import::{Film, aseprite, raster};
use crate::diagnostic::{Diagnostic, Faults};
use crate::files::{Bytes, File, same_bytes};
use crate::geom::Color;

/// Not premultiplied.
pub type Image = RgbaImage;
pub type ImageId = u16;

/// The last ids are kept for glyphs.
const MOST_IMAGES: usize = 65_000;
/// Of all of them, decoded. A small file can unpack to a large image.
const MOST_BYTES: u64 = 2 << 30;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Variant {
    Plain,
    /// With this colour made clear.
    Keyed(Color),
    /// By a quarter.
    TurnedLeft,
}

impl From<Option<Color>> for Variant {
    fn from(key: Option<Color>) -> Self {
        key.map_or(Variant::Plain, Variant::Keyed)
    }
}

type Key = (String, Variant);
/// An image, and where the file's frames are in it. The first is at its top left.
type Decoded = (Arc<Image>, Arc<Film>);

/// What the last load decoded.
#[derive(Clone, Default)]
pub struct ImageCache(HashMap<Key, (Bytes, Decoded)>);

/// The images of one load.
pub struct Images<'a> {
    cache: &'a mut ImageCache,
    loaded: IndexMap<Key, Option<Decoded>>,
    bytes: u64,
}

impl<'a> Images<'a> {
    pub fn new(cache: &'a mut ImageCache) -> Self {
        Self { cache, loaded: IndexMap::new(), bytes: 0 }
    }

    /// `None` once its fault has been noted.
    pub fn get(
        &mut self,
        file: &File,
        variant: Variant,
        faults: &mut Faults,
    ) -> Option<(ImageId, Arc<Film>)> {
        let key = (file.path.clone(), variant);
        if !self.loaded.contains_key(&key) {
            let decoded = (self.bytes <= MOST_BYTES).then(|| self.load(file, &key, faults)).flatten();
            self.bytes += decoded.as_ref().map_or(0, |(image, _)| image.len() as u64);
            if decoded.is_some() && self.bytes > MOST_BYTES {
                let message =
                    format!("with this one, the images take over {} GB of memory", MOST_BYTES >> 30);
                faults.push(Diagnostic::in_file(&file.path, message));
            }
            self.loaded.insert(key.clone(), decoded);
        }
        let (id, _, decoded) = self.loaded.get_full(&key)?;
        Some((id as ImageId, decoded.as_ref()?.1.clone()))
    }

    pub fn pixels(&self, id: ImageId) -> Option<&Image> {
        Some(&self.loaded[usize::from(id)].as_ref()?.0)
    }

    fn load(&mut self, file: &File, key: &Key, faults: &mut Faults) -> Option<Decoded> {
        if self.loaded.len() + 1 >= MOST_IMAGES {
            return faults.note(Err(Diagnostic::in_file(
                &file.path,
                format!("a game has fewer than {MOST_IMAGES} images"),
            )));
        }
        if key.1 != Variant::Plain {
            // Also when it is in the cache, so that ids are the same whatever was loaded before.
            self.get(file, Variant::Plain, faults)?;
        }
        if let Some((_, decoded)) = self.cache.0.get(key).filter(|(old, _)| same_bytes(old, &file.bytes)) {
            return Some(decoded.clone());
        }
        let decoded =
            match (key.1, self.loaded.get(&(file.path.clone(), Variant::Plain)).and_then(Option::as_ref)) {
                (Variant::Keyed(color), Some((image, film))) => (Arc::new(keyed(image, color)), film.clone()),
                (Variant::TurnedLeft, Some((image, film))) => {
                    (Arc::new(image::imageops::rotate270(&**image)), film.clone())
                }
                _ => {
                    let read = if aseprite::is_one(&file.bytes) { aseprite::read } else { raster::read };
                    let (image, film) =
                        faults.note(read(&file.bytes).map_err(|why| Diagnostic::in_file(&file.path, why)))?;
                    (Arc::new(image), Arc::new(film))
                }
            };
        self.cache.0.insert(key.clone(), (file.bytes.clone(), decoded.clone()));
        Some(decoded)
    }

    /// The images by id. The cache forgets all others.
    pub fn finish(self) -> Vec<Arc<Image>> {
        self.cache.0.retain(|key, _| self.loaded.contains_key(key));
        self.loaded.into_values().map(|decoded| decoded.unwrap_or_default().0).collect()
    }
}

fn keyed(image: &Image, color: Color) -> Image {
    let mut image = image.clone();
    for pixel in image.pixels_mut().filter(|pixel| pixel.0[..3] == color.0[..3]) {
        pixel.0 = [0; 4];
    }
    image
}

/// `write_to` would put every format's encoder into a packed game.
pub fn png_of(image: &Image) -> Vec<u8> {
    let mut bytes = Vec::new();
    image
        .write_with_encoder(image::codecs::png::PngEncoder::new(&mut bytes))
        .expect("an image has pixels, and memory takes them");
    bytes
}
