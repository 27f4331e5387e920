//! Aseprite's own files, with the visible layers of each frame flattened as its export does.
//!
//! The crates for this format lack z-indices or tilemap layers, or panic on a damaged file.

mod blend;
mod chunks;
mod flatten;

use super::film::Film;
use super::raster;
use crate::content::images::Image;

pub fn is_one(bytes: &[u8]) -> bool {
    bytes.get(4..6) == Some(&[0xe0, 0xa5])
}

pub fn read(bytes: &[u8]) -> Result<(Image, Film), String> {
    let read = || {
        let file = chunks::read(bytes)?;
        let mut flattener = flatten::Flattener::new(&file);
        let frames = (0..file.frames.len()).map(|index| Ok((flattener.frame(index)?, file.frames[index].ms)));
        let (sheet, film) = raster::sheet(file.size, frames)?;
        Ok((sheet, Film { tags: file.tags, slices: file.slices, remarks: file.remarks, ..film }))
    };
    read().map_err(|why: String| format!("this Aseprite file cannot be read: {why}"))
}
