//! Packs the game's images into a few large textures, premultiplied.
//!
//! Quads name images, not pages. A small texture tells the vertex shader where each image is, so
//! the quads go to the GPU as they are.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use etagere::{AllocId, AtlasAllocator, size2};
use macroquad::miniquad::{FilterMode, MipmapFilterMode, RenderingBackend, TextureId};

use super::new_texture;
use crate::content::{Filter, Image, ImageId};
use crate::diagnostic::Diagnostic;
use crate::geom::Color;
use crate::host::terminal;
use crate::scene::Scene;
use crate::scene::text::built_in;

const PAGE_SIDE: u32 = 2048;
const PLACES_SIDE: u32 = 256;
/// In the places texture, for an image that cannot be drawn yet.
const NOWHERE: [u8; 4] = [255; 4];
/// After a save, a large image goes up a strip at a time, for this long in each frame.
const UPLOAD_TIME: Duration = Duration::from_millis(4);
const STRIP_PIXELS: u32 = 64 * 1024;

pub struct Page {
    pub texture: TextureId,
    pub side: u32,
    space: AtlasAllocator,
}

struct Entry {
    image: Arc<Image>,
    page: usize,
    allocation: AllocId,
    corner: [u32; 2],
    rows_uploaded: u32,
    /// Whether the page shows this image, or an earlier version of it.
    is_shown: bool,
}

pub struct Atlas {
    pub places: TextureId,
    pages: Vec<Option<Page>>,
    entries: HashMap<ImageId, Entry>,
    /// By image id.
    page_numbers: Vec<u16>,
    largest_texture: u32,
    filter: Filter,
    /// Whether any rows, or the places, have yet to go up.
    is_behind: bool,
    strip: Vec<[u8; 4]>,
}

impl Atlas {
    pub fn new(gpu: &mut dyn RenderingBackend) -> Self {
        let mut atlas = Self {
            places: new_texture(gpu, [PLACES_SIDE; 2], FilterMode::Nearest),
            pages: Vec::new(),
            entries: HashMap::new(),
            page_numbers: vec![0; usize::from(ImageId::MAX) + 1],
            largest_texture: super::raw::largest_texture(gpu),
            filter: Filter::Nearest,
            is_behind: false,
            strip: Vec::new(),
        };
        atlas.hold(gpu, Scene::blank([1, 1]).images(&[]));
        atlas.upload(gpu, true);
        atlas
    }

    /// Makes these the images that it holds. [`Self::upload`] sends their pixels.
    pub fn hold<'a>(
        &mut self,
        gpu: &mut dyn RenderingBackend,
        wanted: impl Iterator<Item = (ImageId, &'a Arc<Image>)>,
    ) {
        let mut old: HashMap<_, _> =
            self.entries.drain().map(|(id, entry)| (Arc::as_ptr(&entry.image), (id, entry))).collect();
        let mut missing = Vec::new();
        for (id, image) in wanted {
            match old.remove(&Arc::as_ptr(image)) {
                Some((_, entry)) => drop(self.entries.insert(id, entry)),
                None => missing.push((id, image.clone())),
            }
        }
        let mut old: HashMap<ImageId, Entry> = old.into_values().collect();
        // An edited image of the same size is painted over its old self.
        missing.retain(|(id, image)| {
            let fits = old.get(id).is_some_and(|entry| entry.image.dimensions() == image.dimensions());
            let reused = fits.then(|| old.remove(id)).flatten();
            self.entries
                .extend(reused.map(|entry| (*id, Entry { image: image.clone(), rows_uploaded: 0, ..entry })));
            !fits
        });
        for entry in old.into_values() {
            self.pages[entry.page].iter_mut().for_each(|page| page.space.deallocate(entry.allocation));
        }
        missing.sort_by_key(|(id, image)| (*id != built_in::IMAGE, std::cmp::Reverse(image.height())));
        for (id, image) in missing {
            let entry = self.allocate(gpu, image);
            self.entries.extend(entry.map(|entry| (id, entry)));
        }
        for page in self.pages.iter_mut().filter_map(|page| page.take_if(|page| page.space.is_empty())) {
            gpu.delete_texture(page.texture);
        }
        self.page_numbers.fill(0);
        self.entries.iter().for_each(|(&id, entry)| self.page_numbers[usize::from(id)] = entry.page as u16);
        self.is_behind = true;
    }

    fn allocate(&mut self, gpu: &mut dyn RenderingBackend, image: Arc<Image>) -> Option<Entry> {
        let (width, height) = image.dimensions();
        let size = size2(width as i32, height as i32);
        let mut in_old_pages = self.pages.iter_mut().enumerate();
        let found =
            in_old_pages.find_map(|(number, page)| Some((number, page.as_mut()?.space.allocate(size)?)));
        let (page, allocation) = found.or_else(|| {
            let side = PAGE_SIDE.max(width.max(height).next_multiple_of(64));
            if side > self.largest_texture {
                let message = format!(
                    "an image of {width} x {height} is left out: this GPU takes {} a side",
                    self.largest_texture
                );
                terminal::report(&[Diagnostic::general(message)]);
                return None;
            }
            let mut space = AtlasAllocator::new(size2(side as i32, side as i32));
            let allocation = space.allocate(size)?;
            let number = self.pages.iter().position(Option::is_none).unwrap_or(self.pages.len());
            self.pages.resize_with(self.pages.len().max(number + 1), || None);
            self.pages[number] =
                Some(Page { texture: new_texture(gpu, [side; 2], filter_mode(self.filter)), side, space });
            Some((number, allocation))
        })?;
        let corner = [allocation.rectangle.min.x as u32, allocation.rectangle.min.y as u32];
        Some(Entry { image, page, allocation: allocation.id, corner, rows_uploaded: 0, is_shown: false })
    }

    /// Sends waiting pixels: all of them, or a frame's share.
    pub fn upload(&mut self, gpu: &mut dyn RenderingBackend, all: bool) {
        if !std::mem::take(&mut self.is_behind) {
            return;
        }
        let started = Instant::now();
        let mut places = vec![NOWHERE; (PLACES_SIDE * PLACES_SIDE) as usize];
        for (&id, entry) in &mut self.entries {
            let Some(page) = &self.pages[entry.page] else { continue };
            while entry.rows_uploaded < entry.image.height() && (all || started.elapsed() < UPLOAD_TIME) {
                entry.upload_strip(gpu, page.texture, &mut self.strip);
            }
            self.is_behind |= entry.rows_uploaded < entry.image.height();
            entry.is_shown |= entry.rows_uploaded == entry.image.height();
            if entry.is_shown {
                places[usize::from(id)] =
                    bytemuck::cast(entry.corner.map(|pixels| (pixels as u16).to_le_bytes()));
            }
        }
        gpu.texture_update(self.places, places.as_flattened());
    }

    pub fn set_filter(&mut self, gpu: &mut dyn RenderingBackend, filter: Filter) {
        if std::mem::replace(&mut self.filter, filter) != filter {
            for page in self.pages.iter().flatten() {
                gpu.texture_set_filter(page.texture, filter_mode(filter), MipmapFilterMode::None);
            }
        }
    }

    pub fn has_one_page(&self) -> bool {
        self.pages.iter().flatten().count() == 1
    }

    pub fn page_number(&self, image: ImageId) -> u16 {
        self.page_numbers[usize::from(image)]
    }

    pub fn page(&self, image: ImageId) -> Option<&Page> {
        self.pages[usize::from(self.page_number(image))].as_ref()
    }
}

impl Entry {
    fn upload_strip(&mut self, gpu: &mut dyn RenderingBackend, texture: TextureId, strip: &mut Vec<[u8; 4]>) {
        let (width, height) = self.image.dimensions();
        let rows = (STRIP_PIXELS / width).min(height - self.rows_uploaded);
        let pixels =
            &self.image.as_chunks().0[(self.rows_uploaded * width) as usize..][..(rows * width) as usize];
        strip.clear();
        strip.extend(pixels.iter().map(|&pixel| Color(pixel).premultiplied()));
        let [x, y] = [self.corner[0], self.corner[1] + self.rows_uploaded].map(|pixels| pixels as i32);
        gpu.texture_update_part(texture, x, y, width as i32, rows as i32, strip.as_flattened());
        self.rows_uploaded += rows;
    }
}

fn filter_mode(filter: Filter) -> FilterMode {
    match filter {
        Filter::Nearest => FilterMode::Nearest,
        Filter::Linear => FilterMode::Linear,
    }
}
