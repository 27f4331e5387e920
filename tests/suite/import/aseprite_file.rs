//! Writes Aseprite files, from the format's specification.

use std::io::Write;

pub fn zlib(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

pub type Chunk = Vec<u8>;

fn words(numbers: &[i32]) -> Vec<u8> {
    numbers.iter().flat_map(|&number| (number as u16).to_le_bytes()).collect()
}

fn longs(numbers: &[i32]) -> Vec<u8> {
    numbers.iter().flat_map(|number| number.to_le_bytes()).collect()
}

fn string(text: &str) -> Vec<u8> {
    [words(&[text.len() as i32]), text.into()].concat()
}

fn block(kind: i32, parts: &[Vec<u8>]) -> Chunk {
    let body = parts.concat();
    [longs(&[body.len() as i32 + 6]), words(&[kind]), body].concat()
}

/// An RGBA file, with each frame as its milliseconds and its chunks.
pub fn file([width, height]: [i32; 2], frames: &[(i32, Vec<Chunk>)]) -> Vec<u8> {
    let mut header = [words(&[frames.len() as i32, width, height, 32]), longs(&[1])].concat();
    header.resize(122, 0);
    let frames = frames.iter().map(|(ms, chunks)| {
        block(
            0xf1fa,
            &[words(&[chunks.len() as i32, *ms, 0]), longs(&[chunks.len() as i32]), chunks.concat()],
        )
    });
    block(0xa5e0, &[header, frames.collect::<Vec<_>>().concat()])
}

pub fn layer(is_shown: bool, is_group: bool, depth: i32) -> Chunk {
    block(0x2004, &[words(&[is_shown.into(), is_group.into(), depth, 0, 0, 0, 255, 0]), string("layer")])
}

fn cel_head(layer: i32, x: i32, kind: i32, z: i32) -> Vec<u8> {
    [words(&[layer, x, 0]), vec![255], words(&[kind, z]), vec![0; 5]].concat()
}

/// One row of pixels.
pub fn cel(layer: i32, x: i32, z: i32, pixels: &[[u8; 4]]) -> Chunk {
    packed_cel(layer, x, z, [pixels.len() as i32, 1], pixels.as_flattened())
}

pub fn packed_cel(layer: i32, x: i32, z: i32, size: [i32; 2], bytes: &[u8]) -> Chunk {
    block(0x2005, &[cel_head(layer, x, 2, z), words(&size), zlib(bytes)])
}

pub fn linked(layer: i32, frame: i32) -> Chunk {
    block(0x2005, &[cel_head(layer, 0, 1, 0), words(&[frame])])
}

/// Each as its name, its first and last frames, its direction and its repeat count.
pub fn tags(tags: &[(&str, [i32; 2], u8, i32)]) -> Chunk {
    let each = tags.iter().map(|(name, frames, direction, repeat)| {
        [words(frames), vec![*direction], words(&[*repeat]), vec![0; 10], string(name)].concat()
    });
    block(0x2018, &[words(&[tags.len() as i32]), vec![0; 8], each.collect::<Vec<_>>().concat()])
}

/// A key is its frame and its bounds, then with flag 1 its centre, and with flag 2 its pivot.
pub fn slice(name: &str, flags: i32, keys: &[&[i32]]) -> Chunk {
    block(0x2022, &[longs(&[keys.len() as i32, flags, 0]), string(name), longs(&keys.concat())])
}
