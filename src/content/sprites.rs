//! Sheets, and the sprites that are cut from them.

use super::animation::{Cel, DEFAULT_MS, Direction, Reel};
use super::images::{ImageId, Variant};
use super::import::{Film, Library, atlas};
use super::names::{Declared, Named, look_up, read_each};
use super::toml::{At, ByName, Header, table};
use super::values::{Length, Offset, Pair, Positive, unwrapped};
use crate::diagnostic::{Faults, Location, Place};
use crate::files::{self, File, IMAGES, Role};
use crate::geom::Color;

table! {
    /// An image that sprites are cut from.
    pub struct SheetTable {
        /// The path of an image, from this file.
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
    /// Without a `sheet`, it adjusts the sprite that a file gives under the same name.
    pub struct SpriteTable {
        /// The sheet that it is cut from.
        sheet: At<String>,
        /// In place of a sheet: a file's sprite, such as "hero.run", whose frames it takes.
        from: At<String>,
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
        direction: Direction,
        /// What `on_animation_event` is told as a frame begins, by the frame's number from 1.
        events: ByName<String>,
        /// The left, top, right and bottom borders that `draw.panel` does not stretch.
        nine_slice: At<[Offset; 4]>,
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

pub struct Sheet {
    pub image: ImageId,
    size: [u32; 2],
    grid: Option<[u32; 2]>,
    margin: [u32; 2],
    spacing: [u32; 2],
}

pub fn load_sheets(
    declared: &Declared<SheetTable>,
    library: &mut Library,
    faults: &mut Faults,
) -> Named<Option<Sheet>> {
    read_each(declared, |table| Sheet::load(table, library, faults))
}

/// Every sprite: each file's under the name of its path, and the declared ones.
pub fn load(
    sheets: &Named<Option<Sheet>>,
    declared: &Declared<SpriteTable>,
    library: &mut Library,
    faults: &mut Faults,
) -> Named<Reel> {
    let mut of_files = Named::new();
    // Where an export lies beside its source, the atlas wins over the image, and Aseprite's own file over both.
    add_images(false, library, &mut of_files, faults);
    atlas::add_reels(library, &mut of_files, faults);
    add_images(true, library, &mut of_files, faults);

    // The tags of `hero` follow what is said of its place.
    for (name, table) in declared.iter().filter_map(|(name, table)| Some((name, table.value.as_ref()?))) {
        let is_part =
            |other: &str| other.strip_prefix(name.as_str()).is_some_and(|rest| rest.starts_with('.'));
        if table.sheet.is_none() && table.from.is_none() && of_files.contains_key(name) {
            of_files
                .iter_mut()
                .filter(|(other, _)| is_part(other))
                .for_each(|(_, reel)| set_place(reel, table));
        }
    }
    let own = declared.iter().map(|(name, At { value: table, place })| {
        let reel = table.as_ref().and_then(|table| {
            let reel = match (&table.sheet, &table.from) {
                (Some(sheet), None) => cut(
                    table,
                    sheets[faults.note(look_up(sheets, "sheet", sheet))? as usize].as_ref()?,
                    faults,
                )?,
                (Some(_), Some(_)) => return only_one(&table.header, "`sheet` and `from`", faults),
                _ if table.cell.is_some()
                    || table.rect.is_some()
                    || table.cells.is_some()
                    || table.frames.is_some() =>
                {
                    return table.header.lacks("a sprite needs a `sheet`", faults);
                }
                (None, from) => {
                    let source = from.clone().unwrap_or(At { value: name.clone(), place: place.clone() });
                    let found = look_up(&of_files, "file's sprite", &source).map_err(|mut error| {
                        error.message = if from.is_none() {
                            format!("a sprite needs a `sheet`, unless a file gives the sprite `{name}`")
                        } else {
                            error.message.clone()
                        };
                        error
                    });
                    let mut reel = of_files[faults.note(found)? as usize].clone();
                    reel.cels.iter_mut().for_each(|cel| cel.ms = table.ms.map_or(cel.ms, |ms| ms.0));
                    set_place(&mut reel, table);
                    reel
                }
            };
            adjust(reel, table, faults)
        });
        (name.clone(), reel.unwrap_or_else(stand_in))
    });
    let own: Vec<(String, Reel)> = own.collect();
    of_files.into_iter().chain(own).collect()
}

/// One that is at fault keeps its name, so that its uses are not reported too.
fn stand_in() -> Reel {
    Reel::of(Film::still([1, 1]).cels)
}

fn add_images(of_aseprite: bool, library: &mut Library, reels: &mut Named<Reel>, faults: &mut Faults) {
    for (path, bytes) in
        library.files.with_role(Role::Image).filter(|(path, _)| files::is_aseprite(path) == of_aseprite)
    {
        match library.images.get(&File { path: path.into(), bytes: bytes.clone() }, Variant::Plain, faults) {
            Some((image, film)) => film.in_image(image).add_reels(files::name_of(path), path, reels, faults),
            None => drop(reels.insert(files::name_of(path).into(), stand_in())),
        }
    }
}

fn set_place(reel: &mut Reel, table: &SpriteTable) {
    let offset = table.offset.unwrap_or_default();
    reel.anchor = table.anchor.map_or(reel.anchor, |anchor| anchor.map(|fraction| fraction as f32));
    reel.cels
        .iter_mut()
        .for_each(|cel| cel.offset = [0, 1].map(|axis| cel.offset[axis] + offset[axis] as f32));
}

fn cut(table: &SpriteTable, sheet: &Sheet, faults: &mut Faults) -> Option<Reel> {
    let cels: Vec<Option<Cel>> = frame_tables(table, faults)?
        .iter()
        .map(|frame| {
            let source = sheet.cut(frame, frame.span.or(table.span).map_or([1, 1], unwrapped), faults)?;
            Some(Cel {
                ms: frame.ms.or(table.ms).map_or(DEFAULT_MS, |ms| ms.0),
                offset: frame.offset.or(table.offset).unwrap_or_default().map(|pixels| pixels as f32),
                ..Cel::new(sheet.image, source)
            })
        })
        .collect();
    Some(Reel::of(cels.into_iter().collect::<Option<_>>()?))
}

fn adjust(mut reel: Reel, table: &SpriteTable, faults: &mut Faults) -> Option<Reel> {
    let cels = &mut reel.cels;
    for (number, event) in table.events.iter().flat_map(|events| &events.0) {
        let count = cels.len();
        match number.value.parse::<usize>().ok().and_then(|number| cels.get_mut(number.checked_sub(1)?)) {
            Some(cel) => cel.event = event.clone(),
            None => faults.push(number.place.error(format!("expected a frame's number, from 1 to {count}"))),
        }
    }

    if let Some(borders) = &table.nine_slice {
        let [left, top, right, bottom] = unwrapped(borders.value).map(|pixels| pixels as u16);
        if cels.iter().any(|cel| left + right >= cel.source[2] || top + bottom >= cel.source[3]) {
            return faults.note(Err(borders.place.error("these borders leave no middle to stretch")));
        }
        reel.nine_slice = [left, top, right, bottom];
    }
    Some(Reel {
        anchor: table.anchor.map_or(reel.anchor, |anchor| anchor.map(|fraction| fraction as f32)),
        direction: table.direction.unwrap_or(reel.direction),
        looping: table.r#loop.unwrap_or(reel.looping),
        ..reel
    })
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
    fn load(table: &SheetTable, library: &mut Library, faults: &mut Faults) -> Option<Self> {
        let written =
            table.image.as_ref().or_else(|| table.header.lacks("a sheet needs an `image`", faults))?;
        let file = faults.note(library.files.resolve(
            &written.value,
            &Location::Text(written.place.clone()),
            IMAGES,
        ))?;
        let (image, film) = library.images.get(&file, table.color_key.into(), faults)?;
        (!table.header.faulty).then(|| Self {
            image,
            size: film.size,
            grid: table.grid.map(|pair| unwrapped(pair.0)),
            margin: table.margin.map_or([0; 2], |pair| unwrapped(pair.0)),
            spacing: table.spacing.map_or([0; 2], |pair| unwrapped(pair.0)),
        })
    }

    /// The first of its whole cells, row by row.
    pub fn cells(&self, most: usize, place: &Place, faults: &mut Faults) -> Option<Vec<[u16; 4]>> {
        let [.., w, h] = self.cell_rect([0; 2], [1; 2], place, faults)?;
        let [columns, rows] = [(0, w), (1, h)].map(|(axis, side)| {
            (self.size[axis] + self.spacing[axis]).saturating_sub(self.margin[axis])
                / (side + self.spacing[axis])
        });
        let cells = (0..rows).flat_map(|row| (0..columns).map(move |column| [column, row]));
        cells
            .take(most)
            .map(|cell| Some(self.cell_rect(cell, [1; 2], place, faults)?.map(|pixels| pixels as u16)))
            .collect()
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
