//! Finds the tile that a global id stands for, with its picture, its turns and what of it is solid.

use std::collections::HashMap;
use std::sync::Arc;

use super::{objects, properties};
use crate::content::animation::{Cel, Reel, Sprite};
use crate::content::images::ImageId;
use crate::content::import::Workshop;
use crate::content::import::document::{Document, Item};
use crate::content::import::placing::as_key;
use crate::content::tiles::{self, Cell, Picture, Shape, Tile, TileTable};
use crate::content::toml::{Node, Raw};
use crate::content::values::LONGEST_SIDE;
use crate::diagnostic::{Diagnostic, Faults};
use crate::files::IMAGES;
use crate::geom::Rect;

pub const FLIPS: [u32; 2] = [1 << 31, 1 << 30];
const DIAGONAL: u32 = 1 << 29;
const HEX_TURN: u32 = 1 << 28;
pub const ID_BITS: u32 = HEX_TURN - 1;

/// Those of a map or a template.
pub struct Tilesets<'a>(Vec<Tileset<'a>>);

struct Tileset<'a> {
    first: u32,
    listed: Item<'a>,
    own_file: Option<Arc<Document>>,
    /// The position among its `tiles` of each that it says something of.
    described: HashMap<u32, usize>,
}

#[derive(Clone, Copy)]
pub struct Found<'a> {
    pub tileset: Item<'a>,
    /// Null if the tileset says nothing of it.
    pub tile: Item<'a>,
    id: u32,
    described: &'a HashMap<u32, usize>,
}

/// How a layer's cells are.
#[derive(Clone, Copy)]
pub struct Setting {
    pub grid: [u32; 2],
    pub is_hexagonal: bool,
    /// What the layer's own `solid` property makes of them all.
    pub solid: Option<bool>,
}

impl<'a> Tilesets<'a> {
    pub fn read(items: impl Iterator<Item = Item<'a>>, workshop: &mut Workshop) -> Result<Self, Diagnostic> {
        let tilesets = items.map(|item| {
            let document = item
                .get("source")
                .is_there()
                .then(|| super::open(item.get("source"), workshop))
                .transpose()?;
            let tiles = document.as_ref().map_or(item, |document| document.root()).get("tiles");
            let ids = tiles
                .items()
                .map(|tile| tile.get("id").whole(0..=ID_BITS))
                .chain(tiles.members().map(|tile| Ok(tile.key.parse().unwrap_or(u32::MAX))));
            let described =
                ids.zip(0..).map(|(id, index)| Ok((id?, index))).collect::<Result<_, Diagnostic>>()?;
            Ok(Tileset {
                first: item.get("firstgid").whole(1..=ID_BITS)?,
                listed: item,
                own_file: document,
                described,
            })
        });
        Ok(Self(tilesets.collect::<Result<_, Diagnostic>>()?))
    }

    pub fn find(&self, global: u32, user: Item) -> Result<Found<'_>, Diagnostic> {
        let global = global & ID_BITS;
        let owner =
            self.0.iter().filter(|tileset| tileset.first <= global).max_by_key(|tileset| tileset.first);
        let Tileset { first, listed, own_file, described } =
            owner.ok_or_else(|| user.error(format!("this uses tile {global}, which is in no tileset")))?;
        let tileset = own_file.as_ref().map_or(*listed, |document| document.root());
        Ok(Found { tileset, tile: tileset, id: 0, described }.sibling(global - first))
    }

    /// The global id of each tile that has a class, so that scripts can set it.
    pub fn classed(&self, user: Item) -> Vec<u32> {
        let mut ids: Vec<u32> = self
            .0
            .iter()
            .flat_map(|Tileset { first, described, .. }| {
                described.keys().map(move |id| first.saturating_add(*id))
            })
            .collect();
        ids.sort_unstable();
        ids.retain(|&id| self.find(id, user).is_ok_and(|found| !objects::class_of(found.tile).is_empty()));
        ids
    }
}

pub fn image(
    owner: Item,
    key: Item,
    workshop: &mut Workshop,
    faults: &mut Faults,
) -> Result<Option<(ImageId, [u32; 2])>, Diagnostic> {
    if owner.get("embedded").is_there() {
        return Err(owner
            .get("embedded")
            .error("an image inside a map or tileset is not supported; save it as a file"));
    } else if owner.get("image").text().is_empty() {
        return Ok(None);
    }
    let file =
        workshop.library.files.resolve(owner.get("image").text(), &owner.get("image").location(), IMAGES)?;
    let decoded = workshop.library.images.get(&file, key.get("transparentcolor").color()?.into(), faults);
    decoded
        .map(|(id, film)| Some((id, film.size)))
        .ok_or_else(|| owner.get("image").error(format!("`{}` cannot be shown", file.path)))
}

impl<'a> Found<'a> {
    fn sibling(self, id: u32) -> Self {
        let tiles = self.tileset.get("tiles");
        let tile = self
            .described
            .get(&id)
            .and_then(|&index| tiles.items().nth(index).or_else(|| tiles.members().nth(index)));
        Self { id, tile: tile.unwrap_or(self.tileset.get("")), ..self }
    }

    /// Such as `terrain.12`.
    pub fn name(&self) -> String {
        let file = self
            .tileset
            .path()
            .rsplit('/')
            .next()
            .map_or("", |file| file.rsplit_once('.').map_or(file, |(name, _)| name));
        format!(
            "{}.{}",
            Some(self.tileset.get("name").text()).filter(|name| !name.is_empty()).unwrap_or(file),
            self.id
        )
    }

    /// `None` if its tileset has no such tile.
    fn cel(&self, workshop: &mut Workshop, faults: &mut Faults) -> Result<Option<Cel>, Diagnostic> {
        let (tileset, tile) = (self.tileset, self.tile);
        let (image, size, rect) = if let Some((image, size)) = image(tileset, tileset, workshop, faults)? {
            let [w, h] = tileset.wholes(["tilewidth", "tileheight"], 1..=LONGEST_SIDE)?.map(f64::from);
            let [margin, spacing] = tileset.pair(["margin", "spacing"], 0.0)?.map(|pixels| pixels.max(0.0));
            let columns = ((f64::from(size[0]) - margin + spacing) / (w + spacing)).max(1.0) as u32;
            (
                image,
                size,
                [
                    margin + f64::from(self.id % columns) * (w + spacing),
                    margin + f64::from(self.id / columns) * (h + spacing),
                    w,
                    h,
                ],
            )
        } else if let Some((image, size)) = image(
            tile,
            if tile.get("transparentcolor").is_there() { tile } else { tileset },
            workshop,
            faults,
        )? {
            let [x, y] = tile.pair(["x", "y"], 0.0)?;
            (
                image,
                size,
                [
                    x,
                    y,
                    tile.get("width").number_or(size[0].into())?,
                    tile.get("height").number_or(size[1].into())?,
                ],
            )
        } else {
            return Ok(None);
        };
        let fits = (0..2).all(|axis| {
            rect[axis] >= 0.0 && rect[axis + 2] >= 1.0 && rect[axis] + rect[axis + 2] <= size[axis].into()
        });
        Ok(fits.then(|| Cel::new(image, rect.map(|pixels| pixels as u16))))
    }

    /// Its frames stand on its bottom left. `None`, with a warning, if it has no picture.
    pub fn reel(&self, workshop: &mut Workshop, faults: &mut Faults) -> Result<Option<Reel>, Diagnostic> {
        let mut cel_of = |found: Found, faults: &mut Faults| {
            let cel = found.cel(workshop, faults)?;
            faults.extend(cel.is_none().then(|| {
                self.tileset
                    .error(format!(
                        "the tile `{}` is used, and its tileset has no picture for it",
                        found.name()
                    ))
                    .into_warning()
            }));
            Ok::<_, Diagnostic>(cel)
        };
        let Some(still) = cel_of(*self, faults)? else { return Ok(None) };
        let (mut cels, mut looping) = (Vec::new(), true);
        for frame in self.tile.get("animation").items() {
            let cel = cel_of(self.sibling(frame.get("tileid").whole(0..=ID_BITS)?), faults)?;
            let ms = frame.get("duration").number()?;
            cels.extend(cel.map(|cel| Cel {
                offset: [0.0, still.size()[1] - cel.size()[1]],
                ms: ms.max(1.0),
                ..cel
            }));
            // Tiled rests on a frame that has no duration.
            looping = ms > 0.0;
            if !looping {
                break;
            }
        }
        Ok(Some(Reel {
            size: still.size(),
            looping,
            ..Reel::of(if cels.is_empty() { vec![still] } else { cels })
        }))
    }

    pub fn offset(&self) -> Result<[f64; 2], Diagnostic> {
        self.tileset.get("tileoffset").pair(["x", "y"], 0.0)
    }

    /// Files it as one of the game's tiles, turned as the flags of `global` say.
    pub fn cell(
        &self,
        global: u32,
        setting: Setting,
        workshop: &mut Workshop,
        faults: &mut Faults,
    ) -> Result<Cell, Diagnostic> {
        let Some(reel) = self.reel(workshop, faults)? else { return Ok(0) };
        let (size, grid) = (reel.size.map(f64::from), setting.grid.map(f64::from));
        let room = if self.tileset.get("tilerendersize").text() == "grid" { grid } else { size };
        let mut scale = [0, 1].map(|axis| room[axis] / size[axis]);
        if self.tileset.get("fillmode").text() == "preserve-aspect-fit" {
            scale = [scale[0].min(scale[1]); 2];
        }
        let offset = self.offset()?;
        let mut centre =
            [room[0] / 2.0 + offset[0] * scale[0], grid[1] - room[1] / 2.0 + offset[1] * scale[1]];
        let (mut flips, mut angle) = (FLIPS.map(|bit| global & bit != 0), 0.0);
        if setting.is_hexagonal {
            angle = f64::from(global & DIAGONAL != 0) * 60.0 + f64::from(global & HEX_TURN != 0) * 120.0;
        } else if global & DIAGONAL != 0 {
            (flips, angle, centre) =
                ([flips[1], !flips[0]], 90.0, centre.map(|along| along + (room[1] - room[0]) / 2.0));
        }
        let scale = [0, 1].map(|axis| if flips[axis] { -scale[axis] } else { scale[axis] });
        let to_cell = |point: [f64; 2]| {
            let [x, y] =
                crate::geom::turned([0, 1].map(|axis| (point[axis] - size[axis] / 2.0) * scale[axis]), angle);
            [centre[0] + x, centre[1] + y]
        };

        let mut tile = self.tile_in_cell(to_cell, flips[0] && angle == 0.0, setting, workshop, faults)?;
        tile.solid = setting.solid.unwrap_or(tile.solid);
        // It turns about its corner, which unlike its centre is always on a whole pixel.
        let sprite = Arc::new(Sprite::new(&Reel { anchor: [0.0; 2], ..reel }));
        let [pivot, scale] = [to_cell([0.0; 2]), scale].map(|pair| pair.map(|number| number as f32));
        tile.picture = Some(Picture { pivot, scale, angle: angle as f32, ..Picture::of(sprite) });
        workshop.cell_for(
            &format!("{} {:x} {:?}", self.name(), global & !ID_BITS, setting.solid),
            tile,
            self.tileset,
        )
    }

    /// All but its picture: from its properties, or else the declared tile of its class, and its collision shapes.
    fn tile_in_cell(
        &self,
        to_cell: impl Fn([f64; 2]) -> [f64; 2],
        is_mirrored: bool,
        setting: Setting,
        workshop: &Workshop,
        faults: &mut Faults,
    ) -> Result<Tile, Diagnostic> {
        let (class, mut written) =
            (objects::class_of(self.tile), properties::read(&[self.tileset, self.tile])?);
        let is_ours = |key: &str| key != "sprite" && TileTable::keys().any(|ours| ours == key);
        let flags = written
            .iter()
            .filter(|(key, node)| node.value == Raw::Flag(true) && !is_ours(&key.value))
            .map(|(key, _)| key.value.clone());
        let flags: Vec<String> = flags.collect();
        written.retain(|(key, _)| is_ours(&key.value));
        written.iter_mut().for_each(|(key, node)| node.value = as_key(&key.value, node));
        let says_solid = written.iter().any(|(key, _)| key.value == "solid");
        let mut tile = match workshop.declared_tile(class).filter(|_| written.is_empty()) {
            Some(declared) => declared.clone(),
            None => Node { value: Raw::Table(written), place: self.tile.place() }
                .read(faults)
                .map(|table| tiles::without_picture(&table, faults))
                .unwrap_or_default(),
        };
        tile.name = if class.is_empty() { self.name() } else { class.into() };
        tile.tags.extend(flags);
        let width = f64::from(setting.grid[0]);
        tile.shapes.iter_mut().filter(|_| is_mirrored).for_each(|shape| *shape = shape.mirrored(width));

        let drawn = self.tile.get("objectgroup").get("objects").items().map(|object| {
            Ok((object, objects::outline(object)?.into_iter().map(&to_cell).collect::<Vec<_>>()))
        });
        let mut shapes = Vec::new();
        for outline in drawn {
            let (object, points) = outline?;
            let Some(part) = Rect::around(&points).filter(|part| part.w > 0.0 && part.h > 0.0) else {
                continue;
            };
            let shape = Shape::of_polygon(&points)
                .filter(|_| !object.get("ellipse").or(object.get("capsule")).flag_or(false));
            let leaves_cell = (0..2).any(|axis| {
                part.start(axis) < -0.5
                    || part.start(axis) + part.length(axis) > f64::from(setting.grid[axis]) + 0.5
            });
            let remark = match (shape.is_none(), leaves_cell) {
                (_, true) => Some("this collision shape is cut off where it leaves its cell"),
                (true, _) => Some(
                    "this collision shape is neither a box nor a floor's slope, so the box round it is used",
                ),
                _ => None,
            };
            faults.extend(
                remark
                    .filter(|_| setting.solid != Some(false))
                    .map(|remark| object.error(remark).into_warning()),
            );
            shapes.push(shape.unwrap_or(Shape { part, slope: None }));
        }
        if !shapes.is_empty() {
            (tile.shapes, tile.solid) =
                (shapes, tile.solid || !says_solid && workshop.declared_tile(class).is_none());
        }
        Ok(tile)
    }
}
