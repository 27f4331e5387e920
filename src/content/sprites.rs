//! Sheets, and the sprites that are cut from them.

use super::images::{ImageId, Images};
use super::names::{Declared, Named, look_up};
use super::toml::{At, Header, table};
use super::values::{Length, Offset, Pair, Positive, unwrapped};
use crate::diagnostic::{Faults, Place};
use crate::files::{self, Files, Role};
use crate::geom::Color;

const DEFAULT_MS: f64 = 100.0;
const CENTRE: [f32; 2] = [0.5; 2];
/// Absorbs the rounding in times such as 0.3 s, which would otherwise fall just short of a frame.
const ROUNDING_MS: f64 = 1e-6;

table! {
    /// An image that sprites are cut from.
    pub struct SheetTable {
        /// The path of a PNG, from this file.
        image: At<String>,
        /// The size of a cell: one number, or [width, height].
        grid: Pair<Length>,
        /// Pixels before the first cell.
        margin: Pair<Offset>,
        /// Pixels between cells.
        spacing: Pair<Offset>,
        /// A colour that is drawn as clear.
        color_key: Color,
    }
}

table! {
    /// A picture or an animation. It has one of `cell`, `rect`, `cells` and `frames`; with none it is the whole sheet.
    pub struct SpriteTable {
        /// The sheet that it is cut from.
        sheet: At<String>,
        /// Column and row, from 0.
        cell: At<[Offset; 2]>,
        /// How many cells it covers, across and down. Default: [1, 1].
        span: [Length; 2],
        /// x, y, width and height, in pixels.
        rect: At<[Offset; 4]>,
        /// One cell for each frame.
        cells: At<Vec<At<[Offset; 2]>>>,
        /// Frames that each have their own settings.
        frames: At<Vec<FrameTable>>,
        /// Milliseconds that each frame shows. Default: 100.
        ms: Positive,
        /// Pixels by which each frame is moved when it is drawn.
        offset: [f64; 2],
        /// Whether it starts over (the default), or rests on its last frame.
        r#loop: bool,
        /// The point that it turns, scales and flips about, as a fraction of its size. Default: [0.5, 0.5].
        anchor: [f64; 2],
    }
}

table! {
    pub struct FrameTable {
        /// Column and row, from 0.
        cell: At<[Offset; 2]>,
        /// How many cells it covers. Default: the sprite's.
        span: [Length; 2],
        /// x, y, width and height, in pixels.
        rect: At<[Offset; 4]>,
        /// Milliseconds that it shows. Default: the sprite's.
        ms: Positive,
        /// Pixels by which it is moved when it is drawn. Default: the sprite's.
        offset: [f64; 2],
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Sprite {
    /// Never empty.
    pub frames: Vec<Frame>,
    pub looping: bool,
    /// Its first frame's.
    pub size: [f32; 2],
    pub anchor: [f32; 2],
    /// No part of any frame is further than this from the anchor, however it is turned.
    pub radius: f32,
    loops_a_ms: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Frame {
    pub image: ImageId,
    /// x, y, width and height in the image.
    pub source: [u16; 4],
    /// From the sprite's anchor to this frame's top left.
    pub corner: [f32; 2],
    pub size: [f32; 2],
    /// When the next frame takes over, from the sprite's start.
    pub end_ms: f64,
}

impl Frame {
    /// `offset` is from the sprite's top left, until [`Sprite::new`] knows the anchor.
    fn new(image: ImageId, source: [u16; 4], offset: [f32; 2], end_ms: f64) -> Self {
        Self { image, source, corner: offset, size: [source[2].into(), source[3].into()], end_ms }
    }
}

impl Sprite {
    fn new(mut frames: Vec<Frame>, anchor: [f32; 2], looping: bool) -> Self {
        let (size, mut radius) = (frames[0].size, 0f32);
        for frame in &mut frames {
            frame.corner = [0, 1].map(|axis| frame.corner[axis] - anchor[axis] * size[axis]);
            let [across, down] =
                [0, 1].map(|axis| frame.corner[axis].abs().max(frame.corner[axis] + frame.size[axis]));
            radius = radius.max(across.hypot(down));
        }
        Self { loops_a_ms: 1.0 / frames[frames.len() - 1].end_ms, frames, looping, size, anchor, radius }
    }

    fn whole(image: ImageId, [width, height]: [u32; 2]) -> Self {
        let source = [0, 0, width as u16, height as u16];
        Self::new(vec![Frame::new(image, source, [0.0; 2], DEFAULT_MS)], CENTRE, true)
    }

    fn duration_ms(&self) -> f64 {
        self.frames[self.frames.len() - 1].end_ms
    }

    /// No part of any frame is further than this from its top left, along either axis.
    pub fn reach(&self) -> f32 {
        self.radius + (self.anchor[0] * self.size[0]).abs().max((self.anchor[1] * self.size[1]).abs())
    }

    /// Whether it does not loop, and has shown its last frame in full.
    pub fn has_ended(&self, ms: f64) -> bool {
        !self.looping && ms + ROUNDING_MS >= self.duration_ms()
    }

    /// The index of the frame that shows at a time. Each shows up to, not including, its end.
    #[inline]
    pub fn frame_at(&self, ms: f64) -> usize {
        let last = self.frames.len() - 1;
        if last == 0 {
            return 0;
        }
        let mut ms = ms + ROUNDING_MS;
        if self.looping {
            ms -= crate::geom::floor(ms * self.loops_a_ms) as f64 * self.frames[last].end_ms;
        }
        // With frames of equal length the guess is right, and otherwise it is near.
        let mut index =
            ((ms * self.loops_a_ms * self.frames.len() as f64) as i32).clamp(0, last as i32) as usize;
        while index < last && self.frames[index].end_ms <= ms {
            index += 1;
        }
        while index > 0 && self.frames[index - 1].end_ms > ms {
            index -= 1;
        }
        index
    }
}

struct Sheet {
    image: ImageId,
    size: [u32; 2],
    grid: Option<[u32; 2]>,
    margin: [u32; 2],
    spacing: [u32; 2],
}

/// Every sprite: the declared ones, and each image under the name of its path.
pub fn load(
    files: &Files,
    sheets: &Declared<SheetTable>,
    declared: &Declared<SpriteTable>,
    images: &mut Images,
    faults: &mut Faults,
) -> Named<Sprite> {
    // One that is at fault keeps its name, so that its uses are not reported too.
    let stand_in = || Sprite::whole(0, [1, 1]);
    let mut sprites = Named::new();
    for (path, _) in files.with_role(Role::Image) {
        let sprite = images.get(path, None, faults).map(|(image, size)| Sprite::whole(image, size));
        sprites.insert(files::name_of(path).to_owned(), sprite.unwrap_or_else(stand_in));
    }
    let sheets: Named<Option<Sheet>> = sheets
        .iter()
        .map(|(name, table)| {
            (name.clone(), table.value.as_ref().and_then(|t| Sheet::load(t, files, images, faults)))
        })
        .collect();
    for (name, table) in declared {
        let sprite = table.value.as_ref().and_then(|table| load_sprite(table, &sheets, faults));
        sprites.insert(name.clone(), sprite.unwrap_or_else(stand_in));
    }
    sprites.sort_keys();
    sprites
}

fn load_sprite(table: &SpriteTable, sheets: &Named<Option<Sheet>>, faults: &mut Faults) -> Option<Sprite> {
    let name = table.sheet.as_ref().or_else(|| table.header.lacks("a sprite needs a `sheet`", faults))?;
    let sheet = sheets[faults.note(look_up(sheets, "sheet", name))? as usize].as_ref()?;
    let mut end_ms = 0.0;
    let frames: Vec<Option<Frame>> = frame_tables(table, faults)?
        .iter()
        .map(|frame| {
            end_ms += frame.ms.or(table.ms).map_or(DEFAULT_MS, |ms| ms.0);
            let offset = frame.offset.or(table.offset).unwrap_or_default().map(|pixels| pixels as f32);
            let source = sheet.cut(frame, frame.span.or(table.span).map_or([1, 1], unwrapped), faults)?;
            Some(Frame::new(sheet.image, source, offset, end_ms))
        })
        .collect();
    let anchor = table.anchor.map_or(CENTRE, |anchor| anchor.map(|fraction| fraction as f32));
    Some(Sprite::new(frames.into_iter().collect::<Option<_>>()?, anchor, table.r#loop.unwrap_or(true)))
}

/// A sprite's frames in the long form, whichever way they were written.
fn frame_tables(table: &SpriteTable, faults: &mut Faults) -> Option<Vec<FrameTable>> {
    let frame = |cell: Option<&At<[Offset; 2]>>, rect: Option<&At<[Offset; 4]>>| FrameTable {
        cell: cell.cloned(),
        rect: rect.cloned(),
        span: None,
        ms: None,
        offset: None,
        header: table.header.clone(),
    };
    let single = table.cell.is_some() || table.rect.is_some();
    let frames = match (&table.cells, &table.frames) {
        (None, None) => vec![frame(table.cell.as_ref(), table.rect.as_ref())],
        (Some(cells), None) if !single => cells.value.iter().map(|cell| frame(Some(cell), None)).collect(),
        (None, Some(frames)) if !single => {
            let uncut = |frame: &&FrameTable| frame.cell.is_none() && frame.rect.is_none();
            for frame in frames.value.iter().filter(uncut) {
                frame.header.lacks::<()>("a frame needs a `cell` or a `rect`", faults);
            }
            frames.value.clone()
        }
        _ => return only_one(&table.header, "`cell`, `rect`, `cells` and `frames`", faults),
    };
    if frames.is_empty() {
        return table.header.lacks("a sprite needs at least one frame", faults);
    }
    Some(frames)
}

fn only_one<T>(header: &Header, keys: &str, faults: &mut Faults) -> Option<T> {
    faults.note(Err(header.place.error(format!("give only one of {keys}"))))
}

impl Sheet {
    fn load(table: &SheetTable, files: &Files, images: &mut Images, faults: &mut Faults) -> Option<Self> {
        let written =
            table.image.as_ref().or_else(|| table.header.lacks("a sheet needs an `image`", faults))?;
        let path = faults.note(files.resolve(&written.value, &written.place, Role::Image))?;
        let (image, size) = images.get(&path, table.color_key, faults)?;
        (!table.header.faulty).then(|| Self {
            image,
            size,
            grid: table.grid.map(|pair| unwrapped(pair.0)),
            margin: table.margin.map_or([0; 2], |pair| unwrapped(pair.0)),
            spacing: table.spacing.map_or([0; 2], |pair| unwrapped(pair.0)),
        })
    }

    fn cut(&self, frame: &FrameTable, span: [u32; 2], faults: &mut Faults) -> Option<[u16; 4]> {
        let (rect, place) = match (&frame.cell, &frame.rect) {
            (Some(_), Some(_)) => return only_one(&frame.header, "`cell` and `rect`", faults),
            (Some(cell), None) => {
                (self.cell_rect(unwrapped(cell.value), span, &cell.place, faults)?, &cell.place)
            }
            (None, Some(rect)) => (unwrapped(rect.value), &rect.place),
            (None, None) => ([0, 0, self.size[0], self.size[1]], &frame.header.place),
        };
        let [x, y, w, h] = rect;
        let [width, height] = self.size;
        if w == 0 || h == 0 {
            return faults.note(Err(place.error("this rectangle has no pixels")));
        }
        if x + w > width || y + h > height {
            let error = place.error(format!("this is outside the sheet, which is {width} x {height} pixels"));
            let hint = format!("it is {w} x {h} pixels from ({x}, {y}); cells and pixels count from 0");
            return faults.note(Err(error.with_hint(hint)));
        }
        Some(rect.map(|pixels| pixels as u16))
    }

    fn cell_rect(
        &self,
        cell: [u32; 2],
        span: [u32; 2],
        place: &Place,
        faults: &mut Faults,
    ) -> Option<[u32; 4]> {
        let no_grid =
            || place.error("this sheet has no cells").with_hint("give the sheet a `grid`, or use `rect`");
        let grid = faults.note(self.grid.ok_or_else(no_grid))?;
        let step = [0, 1].map(|axis| grid[axis] + self.spacing[axis]);
        let [x, y] = [0, 1].map(|axis| self.margin[axis] + cell[axis] * step[axis]);
        let [w, h] = [0, 1].map(|axis| span[axis] * step[axis] - self.spacing[axis]);
        Some([x, y, w, h])
    }
}
