//! Decodes each image once, and shares it between sprites and between reloads.

use std::collections::HashMap;
use std::io::Cursor;
use std::sync::Arc;

use image::{ImageError, ImageFormat, ImageReader, RgbaImage};
use indexmap::IndexMap;

use super::values::LONGEST_SIDE;
use crate::diagnostic::{Diagnostic, Faults};
use crate::files::{Bytes, Files, same_bytes};
use crate::geom::Color;

/// Not premultiplied.
pub type Image = RgbaImage;
pub type ImageId = u16;

const MOST_PIXELS: u64 = 8192 * 8192;
/// The last ids are kept for glyphs.
const MOST_IMAGES: usize = 65_000;

/// A file, and the colour that is made clear in it.
type Key = (String, Option<Color>);

/// What the last load decoded.
#[derive(Default)]
pub struct ImageCache(HashMap<Key, (Bytes, Arc<Image>)>);

/// The images of one load.
pub struct Images<'a> {
    files: &'a Files,
    cache: &'a mut ImageCache,
    loaded: IndexMap<Key, Option<Arc<Image>>>,
}

impl<'a> Images<'a> {
    pub fn new(files: &'a Files, cache: &'a mut ImageCache) -> Self {
        Self { files, cache, loaded: IndexMap::new() }
    }

    /// The image's id and size, or `None` once its fault has been noted.
    pub fn get(
        &mut self,
        path: &str,
        color_key: Option<Color>,
        faults: &mut Faults,
    ) -> Option<(ImageId, [u32; 2])> {
        let key = (path.to_owned(), color_key);
        if !self.loaded.contains_key(&key) {
            let image = self.load(&key, faults);
            self.loaded.insert(key.clone(), image);
        }
        let (id, _, image) = self.loaded.get_full(&key)?;
        Some((id as ImageId, image.as_ref()?.dimensions().into()))
    }

    pub fn pixels(&self, id: ImageId) -> Option<&Image> {
        self.loaded[usize::from(id)].as_deref()
    }

    fn load(&mut self, key: &Key, faults: &mut Faults) -> Option<Arc<Image>> {
        let (path, color_key) = key;
        let bytes = self.files.get(path)?;
        if self.loaded.len() + 1 >= MOST_IMAGES {
            return faults
                .note(Err(Diagnostic::in_file(path, format!("a game has fewer than {MOST_IMAGES} images"))));
        }
        if let Some((_, image)) = self.cache.0.get(key).filter(|(old, _)| same_bytes(old, bytes)) {
            return Some(image.clone());
        }
        let image = Arc::new(match color_key {
            Some(color) => {
                let (plain, _) = self.get(path, None, faults)?;
                keyed(self.loaded[usize::from(plain)].as_ref()?, *color)
            }
            None => faults.note(decode(bytes).map_err(|why| Diagnostic::in_file(path, why)))?,
        });
        self.cache.0.insert(key.clone(), (bytes.clone(), image.clone()));
        Some(image)
    }

    /// The images by id. The cache forgets all others.
    pub fn finish(self) -> Vec<Arc<Image>> {
        self.cache.0.retain(|key, _| self.loaded.contains_key(key));
        self.loaded.into_values().map(Option::unwrap_or_default).collect()
    }
}

fn decode(bytes: &[u8]) -> Result<Image, String> {
    let reader = || ImageReader::with_format(Cursor::new(bytes), ImageFormat::Png);
    let unreadable = |error: ImageError| match image::guess_format(bytes) {
        _ if bytes.is_empty() => "this image is an empty file".to_owned(),
        Ok(format) if format != ImageFormat::Png => {
            format!("this is a {format:?} image with the name of a PNG")
        }
        _ => format!("this is not a whole PNG image: {error}"),
    };
    let (width, height) = reader().into_dimensions().map_err(unreadable)?;
    if width.max(height) > LONGEST_SIDE || u64::from(width) * u64::from(height) > MOST_PIXELS {
        return Err(format!(
            "this image is {width} x {height}; the limit is {LONGEST_SIDE} a side and the area of 8192 x 8192"
        ));
    }
    Ok(reader().decode().map_err(unreadable)?.into_rgba8())
}

fn keyed(image: &Image, color: Color) -> Image {
    let mut image = image.clone();
    for pixel in image.pixels_mut().filter(|pixel| pixel.0[..3] == color.0[..3]) {
        pixel.0 = [0; 4];
    }
    image
}
