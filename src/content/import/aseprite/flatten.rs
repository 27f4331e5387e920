//! Draws a frame's cels over each other.

use std::borrow::Cow;
use std::collections::HashMap;
use std::io::Read;
use std::ops::Range;

use super::blend::blend;
use super::chunks::{Cel, File, Frame, Layer};
use crate::content::images::Image;
use crate::geom::multiply;

/// Bytes that all of a file's cels may unpack to, so that a small file cannot take minutes.
const MOST_UNPACKED: usize = 1 << 30;
const LARGEST_CEL: usize = 256 << 20;
const DEEPEST_GROUP: u16 = 16;

pub struct Flattener<'a> {
    file: &'a File<'a>,
    /// The pixels of each tileset that has been needed, a tile after the other.
    tiles: HashMap<u32, Vec<u8>>,
    allowance: usize,
}

fn unpack<'a>(
    data: &'a [u8],
    is_packed: bool,
    sizes: [usize; 3],
    allowance: &mut usize,
) -> Result<Cow<'a, [u8]>, String> {
    let length = sizes.into_iter().fold(1, usize::saturating_mul);
    *allowance =
        allowance.checked_sub(length).filter(|_| length <= LARGEST_CEL).ok_or("its cels are too large")?;
    if !is_packed {
        return Ok(data.get(..length).ok_or("a cel is damaged")?.into());
    }
    let mut pixels = vec![0; length];
    flate2::bufread::ZlibDecoder::new(data).read_exact(&mut pixels).map_err(|_| "a cel is damaged")?;
    Ok(pixels.into())
}

impl<'a> Flattener<'a> {
    pub fn new(file: &'a File<'a>) -> Self {
        Self { file, tiles: HashMap::new(), allowance: MOST_UNPACKED }
    }

    pub fn frame(&mut self, index: usize) -> Result<Image, String> {
        self.flatten(&self.file.frames[index], 0..self.file.layers.len())
    }

    fn flatten(&mut self, frame: &Frame, layers: Range<usize>) -> Result<Image, String> {
        let file = self.file;
        // Each layer that is drawn, with those that are inside it.
        let (mut drawn, mut index, mut rank) = (Vec::new(), layers.start, 0);
        while index < layers.end {
            let layer = &file.layers[index];
            let is_whole =
                !layer.is_shown || layer.is_group && file.composes_groups && layer.depth < DEEPEST_GROUP;
            let inside = file.layers[index + 1..layers.end]
                .iter()
                .take_while(|inner| is_whole && inner.depth > layer.depth)
                .count();
            let z = i64::from(frame.cels.get(&index).map_or(0, |cel| cel.z));
            drawn.extend(layer.is_shown.then_some(((rank + z, z), index, index + 1..index + 1 + inside)));
            (index, rank) = (index + 1 + inside, rank + 1);
        }
        drawn.sort_by_key(|(order, ..)| *order);

        let mut canvas = Image::new(file.size[0], file.size[1]);
        for (_, index, inside) in drawn {
            let layer = &file.layers[index];
            if !inside.is_empty() {
                self.allowance = self.allowance.checked_sub(canvas.len()).ok_or("it has too many groups")?;
                let group = self.flatten(frame, inside)?;
                paint(&mut canvas, [0; 2], file.size, layer.blend, layer.opacity, |x, y| group[(x, y)].0);
            } else if let Some(cel) = frame.cels.get(&index) {
                self.paint_cel(&mut canvas, frame, layer, cel)?;
            }
        }
        Ok(canvas)
    }

    fn paint_cel(
        &mut self,
        canvas: &mut Image,
        frame: &Frame,
        layer: &Layer,
        cel: &Cel,
    ) -> Result<(), String> {
        let (file, opacity, [width, height]) =
            (self.file, multiply(layer.opacity, cel.opacity), cel.size.map(|side| side as usize));
        let color = |pixels: &[u8], index: usize| match pixels
            .get(index * file.bytes_a_pixel..(index + 1) * file.bytes_a_pixel)
        {
            Some(&[red, green, blue, alpha]) => [red, green, blue, alpha],
            Some(&[grey, alpha]) => [grey, grey, grey, alpha],
            Some(&[index]) if index != file.clear_index || layer.is_background => {
                frame.palette[usize::from(index)]
            }
            _ => [0; 4],
        };
        // A grey has no hue or saturation.
        let mode = if file.bytes_a_pixel == 2 && (12..=15).contains(&layer.blend) { 0 } else { layer.blend };
        let Some([id_bits, across, down, diagonal]) = cel.masks else {
            let pixels =
                unpack(cel.data, cel.is_packed, [width, height, file.bytes_a_pixel], &mut self.allowance)?;
            paint(canvas, cel.at, cel.size, mode, opacity, |x, y| {
                color(&pixels, y as usize * width + x as usize)
            });
            return Ok(());
        };

        let tileset = file.tilesets.get(&layer.tileset).ok_or("a tilemap has no tileset")?;
        let [w, h] = tileset.size;
        if !self.tiles.contains_key(&layer.tileset) {
            let data = tileset.data.ok_or("its tiles are in another file; embed the tileset")?;
            let pixels = unpack(
                data,
                true,
                [w as usize * h as usize, tileset.count as usize, file.bytes_a_pixel],
                &mut self.allowance,
            )?;
            self.tiles.insert(layer.tileset, pixels.into_owned());
        }
        self.allowance = self.allowance.checked_sub(canvas.len()).ok_or("it has too many tilemaps")?;
        let (cells, pixels) =
            (unpack(cel.data, true, [width, height, 4], &mut self.allowance)?, &self.tiles[&layer.tileset]);
        paint(canvas, cel.at, [cel.size[0] * w, cel.size[1] * h], mode, opacity, |x, y| {
            let cell = u32::from_le_bytes(cells.as_chunks().0[(y / h) as usize * width + (x / w) as usize]);
            let [x, y] = [(x % w, w, across), (y % h, h, down)]
                .map(|(along, side, flip)| if cell & flip == 0 { along } else { side - 1 - along });
            let (x, y) = if cell & diagonal == 0 { (x, y) } else { (y, x) };
            let is_there = x < w && y < h && cell & id_bits < tileset.count;
            if is_there { color(pixels, ((cell & id_bits) * w * h + y * w + x) as usize) } else { [0; 4] }
        });
        Ok(())
    }
}

fn paint(
    canvas: &mut Image,
    at: [i32; 2],
    size: [u32; 2],
    mode: u16,
    opacity: u8,
    pixel: impl Fn(u32, u32) -> [u8; 4],
) {
    let limits: [u32; 2] = canvas.dimensions().into();
    let [columns, rows] = [0, 1].map(|axis| {
        at[axis].max(0) as u32
            ..(i64::from(at[axis]) + i64::from(size[axis])).clamp(0, limits[axis].into()) as u32
    });
    for y in rows {
        for x in columns.clone() {
            let (over, under) =
                (pixel(x.wrapping_sub(at[0] as u32), y.wrapping_sub(at[1] as u32)), &mut canvas[(x, y)].0);
            match over[3] {
                0 => {}
                255 if mode == 0 && opacity == 255 => *under = over,
                _ => *under = blend(*under, over, opacity, mode),
            }
        }
    }
}
