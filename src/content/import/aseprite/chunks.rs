//! Reads the file's frames and chunks, leaving its pixels packed.

use std::collections::HashMap;
use std::rc::Rc;

use crate::content::animation::Direction;
use crate::content::import::film::{Slice, SliceKey, Tag};

pub type Palette = [[u8; 4]; 256];

#[derive(Default)]
pub struct File<'a> {
    pub size: [u32; 2],
    /// 4 for RGBA, 2 for greys, 1 for indices.
    pub bytes_a_pixel: usize,
    pub clear_index: u8,
    /// Whether a group is flattened by itself first, and has a blend and an opacity.
    pub composes_groups: bool,
    pub layers: Vec<Layer>,
    pub frames: Vec<Frame<'a>>,
    pub tilesets: HashMap<u32, Tileset<'a>>,
    pub tags: Vec<Tag>,
    pub slices: Vec<Slice>,
    pub remarks: Vec<String>,
}

pub struct Layer {
    pub is_shown: bool,
    pub is_background: bool,
    pub is_group: bool,
    /// How many groups it is inside.
    pub depth: u16,
    pub blend: u16,
    pub opacity: u8,
    pub tileset: u32,
}

pub struct Frame<'a> {
    pub ms: f64,
    pub palette: Rc<Palette>,
    /// By layer.
    pub cels: HashMap<usize, Cel<'a>>,
}

#[derive(Clone, Copy)]
pub struct Cel<'a> {
    pub at: [i32; 2],
    pub opacity: u8,
    pub z: i16,
    /// In pixels, or in tiles.
    pub size: [u32; 2],
    pub data: &'a [u8],
    pub is_packed: bool,
    /// For a tilemap, the bits of each tile's id and of its flips: across, down and diagonal.
    pub masks: Option<[u32; 4]>,
}

pub struct Tileset<'a> {
    pub count: u32,
    pub size: [u32; 2],
    /// `None` if its tiles are in another file.
    pub data: Option<&'a [u8]>,
}

struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    fn take(&mut self, count: usize) -> Result<&'a [u8], String> {
        self.0.split_off(..count).ok_or_else(|| "it ends too soon; was it saved in full?".into())
    }

    fn array<const N: usize>(&mut self) -> Result<[u8; N], String> {
        Ok(*self.take(N)?.first_chunk().unwrap_or(&[0; N]))
    }

    fn byte(&mut self) -> Result<u8, String> {
        self.array().map(u8::from_le_bytes)
    }

    fn word(&mut self) -> Result<u16, String> {
        self.array().map(u16::from_le_bytes)
    }

    fn dword(&mut self) -> Result<u32, String> {
        self.array().map(u32::from_le_bytes)
    }

    fn size(&mut self) -> Result<[u32; 2], String> {
        Ok([self.word()?.into(), self.word()?.into()])
    }

    fn longs<const N: usize>(&mut self) -> Result<[f32; N], String> {
        let longs = self.take(N * 4)?.as_chunks().0;
        Ok(std::array::from_fn(|index| i32::from_le_bytes(longs[index]) as f32))
    }

    fn string(&mut self) -> Result<String, String> {
        let length = self.word()?;
        Ok(String::from_utf8_lossy(self.take(length.into())?).into_owned())
    }

    /// What follows a length that counts itself.
    fn block(&mut self) -> Result<Reader<'a>, String> {
        let length = self.dword()?;
        self.take(length.saturating_sub(4) as usize).map(Reader)
    }
}

pub fn read(bytes: &[u8]) -> Result<File<'_>, String> {
    let mut rest = Reader(bytes);
    let mut header = Reader(&rest.take(128)?[6..]);
    let (frame_count, size, depth, flags, usual_ms) =
        (header.word()?, header.size()?, header.word()?, header.dword()?, header.word()?);
    let [.., clear_index, _, _, _, _, _, pixel_width, pixel_height] = header.array::<16>()?;
    if ![8, 16, 32].contains(&depth) || frame_count == 0 {
        return Err("its header is damaged".into());
    }
    let mut file = File {
        size,
        bytes_a_pixel: usize::from(depth / 8),
        clear_index,
        composes_groups: flags & 2 != 0,
        ..File::default()
    };
    if pixel_width != pixel_height && pixel_width.min(pixel_height) > 0 {
        file.remarks.push(format!(
            "its pixels are {pixel_width}:{pixel_height}, and are drawn square; use `scale_x` or `scale_y`"
        ));
    }

    let (mut palette, mut has_new_palette) = (Rc::new([[0; 4]; 256]), false);
    for _ in 0..frame_count {
        let mut frame = rest.block()?;
        let (magic, old_count, ms, _, count) =
            (frame.word()?, frame.word()?, frame.word()?, frame.word()?, frame.dword()?);
        if magic != 0xf1fa {
            return Err(format!("frame {} is damaged", file.frames.len() + 1));
        }
        let mut cels = HashMap::new();
        for _ in 0..if count == 0 { old_count.into() } else { count } {
            let mut chunk = frame.block()?;
            match chunk.word()? {
                kind @ (0x0004 | 0x0011) if !has_new_palette => {
                    read_old_palette(chunk, kind == 0x0011, Rc::make_mut(&mut palette))?
                }
                0x2019 => {
                    has_new_palette = true;
                    read_palette(chunk, Rc::make_mut(&mut palette))?;
                }
                0x2004 => file.layers.push(read_layer(chunk, flags & 1 != 0)?),
                0x2005 => cels.extend(read_cel(chunk, &file.frames)?),
                0x2018 => file.tags = read_tags(chunk)?,
                0x2022 => file.slices.push(read_slice(chunk)?),
                0x2023 => file.tilesets.extend([read_tileset(chunk)?]),
                _ => {}
            }
        }
        file.frames.push(Frame {
            ms: if ms == 0 { usual_ms } else { ms }.max(1).into(),
            palette: palette.clone(),
            cels,
        });
    }
    Ok(file)
}

fn read_old_palette(mut chunk: Reader, has_six_bits: bool, palette: &mut Palette) -> Result<(), String> {
    let mut index = 0;
    for _ in 0..chunk.word()? {
        let [skipped, count] = chunk.array()?;
        index += usize::from(skipped);
        for _ in 0..=count.wrapping_sub(1) {
            let [red, green, blue] =
                chunk.array()?.map(|level| if has_six_bits { level << 2 | level >> 4 } else { level });
            palette.get_mut(index).into_iter().for_each(|entry| *entry = [red, green, blue, 255]);
            index += 1;
        }
    }
    Ok(())
}

fn read_palette(mut chunk: Reader, palette: &mut Palette) -> Result<(), String> {
    let (_size, first, last, _reserved) = (chunk.dword()?, chunk.dword()?, chunk.dword()?, chunk.take(8)?);
    for index in first..=last {
        let (has_name, color) = (chunk.word()? & 1 != 0, chunk.array()?);
        has_name.then(|| chunk.string()).transpose()?;
        palette.get_mut(index as usize).into_iter().for_each(|entry| *entry = color);
    }
    Ok(())
}

fn read_layer(mut chunk: Reader, has_opacity: bool) -> Result<Layer, String> {
    let (flags, kind, depth, _size, blend) =
        (chunk.word()?, chunk.word()?, chunk.word()?, chunk.size()?, chunk.word()?);
    let ([opacity, ..], name) = (chunk.array::<4>()?, chunk.string()?);
    if kind > 2 || blend > super::blend::LAST_MODE {
        return Err(format!(
            "the layer `{name}` is of a kind, or has a blend mode, that is newer than Hotcel"
        ));
    }
    let (is_background, is_reference) = (flags & 8 != 0, flags & 64 != 0);
    Ok(Layer {
        is_shown: flags & 1 != 0 && !is_reference,
        is_background,
        is_group: kind == 1,
        depth,
        blend: if is_background { 0 } else { blend },
        opacity: if has_opacity && !is_background { opacity } else { 255 },
        tileset: if kind == 2 { chunk.dword()? } else { 0 },
    })
}

fn read_cel<'a>(mut chunk: Reader<'a>, earlier: &[Frame<'a>]) -> Result<Option<(usize, Cel<'a>)>, String> {
    let (layer, at, opacity) =
        (usize::from(chunk.word()?), chunk.size()?.map(|bits| i32::from(bits as i16)), chunk.byte()?);
    let (kind, z, _reserved) = (chunk.word()?, chunk.word()? as i16, chunk.take(5)?);
    if kind == 1 {
        let linked = earlier.get(usize::from(chunk.word()?)).and_then(|frame| frame.cels.get(&layer));
        return Ok(linked.map(|cel| (layer, Cel { at, opacity, z, ..*cel })));
    }
    let size = chunk.size()?;
    let masks = match kind {
        0 | 2 => None,
        3 if chunk.word()? == 32 => {
            Some(([chunk.dword()?, chunk.dword()?, chunk.dword()?, chunk.dword()?], chunk.take(10)?).0)
        }
        _ => return Err("it has a kind of cel that is newer than Hotcel".into()),
    };
    Ok(Some((layer, Cel { at, opacity, z, size, data: chunk.0, is_packed: kind != 0, masks })))
}

fn read_tags(mut chunk: Reader) -> Result<Vec<Tag>, String> {
    let (count, _reserved) = (chunk.word()?, chunk.take(8)?);
    let tags = (0..count).map(|_| {
        let ([from, to], direction, repeat, _colour) =
            (chunk.size()?, chunk.byte()?, chunk.word()?, chunk.take(10)?);
        let direction = Direction::ALL.get(usize::from(direction)).copied().unwrap_or_default();
        Ok(Tag { name: chunk.string()?, frames: from as usize..=to as usize, direction, repeat })
    });
    tags.collect()
}

fn read_slice(mut chunk: Reader) -> Result<Slice, String> {
    let (count, flags, _reserved, name) = (chunk.dword()?, chunk.dword()?, chunk.dword()?, chunk.string()?);
    let keys = (0..count).map(|_| {
        let (frame, bounds) = (chunk.dword()? as usize, chunk.longs()?);
        let centre = (flags & 1 != 0).then(|| chunk.longs()).transpose()?;
        Ok(SliceKey { frame, bounds, centre, pivot: (flags & 2 != 0).then(|| chunk.longs()).transpose()? })
    });
    Ok(Slice { keys: keys.collect::<Result<_, String>>()?, name })
}

fn read_tileset(mut chunk: Reader<'_>) -> Result<(u32, Tileset<'_>), String> {
    let (id, flags, count, size, _reserved, _name) =
        (chunk.dword()?, chunk.dword()?, chunk.dword()?, chunk.size()?, chunk.take(16)?, chunk.string()?);
    let _other_file = chunk.take(if flags & 1 != 0 { 8 } else { 0 })?;
    let data =
        (flags & 2 != 0).then(|| chunk.dword().and_then(|length| chunk.take(length as usize))).transpose()?;
    Ok((id, Tileset { count, size, data }))
}
