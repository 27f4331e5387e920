//! Tiled's maps, in XML or JSON. The `tiled` crate reads only XML, and its errors have no lines.

mod cells;
mod geometry;
mod objects;
mod properties;
mod tilesets;
mod xml;

use std::collections::HashMap;
use std::sync::Arc;

use super::document::{self, Data, Document, Item};
use super::draft::{Draft, Layer, Workshop, spend};
use crate::content::animation::Sprite;
use crate::content::maps::{Decal, MOST_CELLS, MapLook, MapRole, TileMap};
use crate::content::shaders::Blend;
use crate::content::tiles::{Cell, Picture};
use crate::content::toml::Raw;
use crate::diagnostic::{Diagnostic, Faults, Source};
use crate::files::Bytes;
use crate::geom::{Color, Rect};
use geometry::Geometry;
use tilesets::{Setting, Tilesets};

/// An infinite map is as large as the blocks of so many cells a side that have tiles in them.
const BLOCK: i32 = 16;

fn parse(source: &Arc<Source>) -> Result<Data, Diagnostic> {
    if source.text.trim_start().starts_with('<') { xml::parse(source) } else { document::parse_json(source) }
}

/// A tileset or a template.
fn open(written: Item, workshop: &mut Workshop) -> Result<Arc<Document>, Diagnostic> {
    let file = workshop.library.files.resolve(
        written.text(),
        &written.location(),
        &["tsx", "tsj", "tx", "tj", "json", "xml"],
    )?;
    workshop.library.documents.get(&file.path, &file.bytes, parse)
}

/// What a layer has from the groups that it is in, and from itself.
#[derive(Clone)]
struct Inherited<'a> {
    names: Vec<&'a str>,
    offset: [f64; 2],
    parallax: [f64; 2],
    opacity: f64,
    tint: Color,
    is_visible: bool,
    solid: Option<bool>,
}

struct Reader<'a, 'w, 'l, 'f> {
    map: Item<'a>,
    geometry: Geometry,
    tilesets: Tilesets<'a>,
    workshop: &'f mut Workshop<'w, 'l>,
    faults: &'f mut Faults,
    layers: Vec<Layer>,
    /// Of cells, as they are written and as they are laid out.
    allowances: [usize; 2],
    /// The corners of the blocks of cells that have tiles.
    used: Vec<[f64; 2]>,
    /// Each layer's. The map's picture is large enough for them all.
    offsets: Vec<[f64; 2]>,
}

pub fn read(
    path: &str,
    bytes: &Bytes,
    workshop: &mut Workshop,
    faults: &mut Faults,
) -> Result<Draft, Diagnostic> {
    let document = workshop.library.documents.get(path, bytes, parse)?;
    let map = document.root();
    if !["", "map"].contains(&map.get("tag").or(map.get("type")).text()) {
        return Err(map.error("this is not a Tiled map"));
    }
    let (geometry, tilesets) = (Geometry::of(map)?, Tilesets::read(map.get("tilesets").items(), workshop)?);
    let (layers, used, offsets) = Default::default();
    let mut reader = Reader {
        map,
        geometry,
        tilesets,
        workshop,
        faults,
        layers,
        allowances: [MOST_CELLS; 2],
        used,
        offsets,
    };
    for id in reader.tilesets.classed(map) {
        reader.cell(id, None, map)?;
    }
    let top = Inherited {
        names: Vec::new(),
        offset: [0.0; 2],
        parallax: [1.0; 2],
        opacity: 1.0,
        tint: Color::WHITE,
        is_visible: true,
        solid: None,
    };
    map.get("layers").items().try_for_each(|layer| reader.read_layer(layer, &top))?;

    let Reader { geometry, layers, used, mut offsets, .. } = reader;
    let bounds = match Rect::around(&used) {
        _ if !map.get("infinite").flag_or(false) => {
            geometry.bounds([0; 2], geometry.size.map(|count| count as usize))
        }
        Some(cells) => {
            geometry.bounds([cells.x as i32, cells.y as i32], [cells.w as usize, cells.h as usize])
        }
        None => geometry.bounds([0; 2], [1; 2]),
    };
    offsets.push([0.0; 2]);
    let corners = offsets.iter().flat_map(|[x, y]| {
        [
            [bounds.x + x, bounds.y + y].map(f64::floor),
            [bounds.right() + x, bounds.bottom() + y].map(f64::ceil),
        ]
    });
    let extent = Rect::around(&corners.collect::<Vec<_>>()).unwrap_or(bounds);
    let (background, properties) = (map.get("backgroundcolor").color()?, properties::read(&[map])?);
    Ok(Draft {
        place: map.members().next().unwrap_or(map).place(),
        bounds,
        extent,
        background,
        layers,
        properties,
        neighbours: Vec::new(),
    })
}

impl<'a> Reader<'a, '_, '_, '_> {
    fn read_layer(&mut self, layer: Item<'a>, outer: &Inherited<'a>) -> Result<(), Diagnostic> {
        let (offset, parallax) =
            (layer.pair(["offsetx", "offsety"], 0.0)?, layer.pair(["parallaxx", "parallaxy"], 1.0)?);
        let solid = properties::read(&[layer])?
            .into_iter()
            .find(|(key, _)| key.value == "solid")
            .map(|(_, node)| node.value != Raw::Flag(false));
        let own = Inherited {
            names: [&outer.names[..], &[layer.get("name").text()]].concat(),
            offset: [0, 1].map(|axis| outer.offset[axis] + offset[axis]),
            parallax: [0, 1].map(|axis| outer.parallax[axis] * parallax[axis]),
            opacity: outer.opacity * layer.get("opacity").number_or(1.0)?.clamp(0.0, 1.0),
            tint: outer.tint.tinted(self.tint(layer.get("tintcolor"))?),
            is_visible: outer.is_visible && layer.get("visible").flag_or(true),
            solid: solid.or(outer.solid),
        };
        let assigned = self.workshop.layer_named(own.names.iter().copied());
        let game_layer = assigned.unwrap_or(self.workshop.settings.default_layer());
        let mut look = MapLook {
            is_visible: own.is_visible,
            tint: own.tint.faded(own.opacity),
            blend: self.blend(layer.get("mode")),
            parallax: Some((own.parallax, self.map.pair(["parallaxoriginx", "parallaxoriginy"], 0.0)?))
                .filter(|_| own.parallax != [1.0; 2]),
            backward: ["left", "up"].map(|way| {
                self.geometry.lattice.is_none() && self.map.get("renderorder").text().contains(way)
            }),
            ..MapLook::default()
        };
        let (mut map, mut objects) = (self.geometry.map(game_layer, [0; 2], [0; 2]), Vec::new());
        let kind = layer.get("tag").or(layer.get("type"));
        match kind.text() {
            "group" => return layer.get("layers").items().try_for_each(|inner| self.read_layer(inner, &own)),
            "layer" | "tilelayer" => map = self.read_tiles(layer, game_layer, &own)?,
            "imagelayer" => look.decals.extend(self.read_image(layer, own.offset)?),
            "objectgroup" => {
                look.role = MapRole::Objects;
                for object in layer.get("objects").items() {
                    objects.push(objects::read(
                        object,
                        &self.tilesets,
                        &self.geometry,
                        own.offset,
                        self.workshop,
                        self.faults,
                    )?);
                }
            }
            other => {
                return Err(kind.place().unknown(
                    "kind of layer",
                    other,
                    ["tilelayer", "objectgroup", "imagelayer", "group"],
                ));
            }
        }
        self.offsets.push(own.offset);
        let is_top_down = layer.get("draworder").text() != "index";
        let maps = vec![TileMap { look: Arc::new(look), ..map }];
        self.layers.push(Layer {
            name: layer.get("name").text().into(),
            maps,
            objects,
            is_top_down,
            is_assigned: assigned.is_some(),
        });
        Ok(())
    }

    fn tint(&mut self, tint: Item) -> Result<Color, Diagnostic> {
        if tint.is_there() && !tint.text().starts_with('#') {
            self.faults
                .push(tint.error("as in Tiled, a tint with no `#` before it is left out").into_warning());
            return Ok(Color::WHITE);
        }
        Ok(tint.color()?.unwrap_or(Color::WHITE))
    }

    fn blend(&mut self, mode: Item) -> Blend {
        let known = Blend::ALL.iter().copied().find(|blend| blend.name() == mode.text() || !mode.is_there());
        let remark = || {
            mode.error(format!(
                "the blend mode `{}` is drawn as `normal`; there are also `add`, `multiply` and `screen`",
                mode.text()
            ))
        };
        self.faults.extend(known.is_none().then(|| remark().into_warning()));
        known.unwrap_or_default()
    }

    fn cell(&mut self, global: u32, solid: Option<bool>, user: Item) -> Result<Cell, Diagnostic> {
        let lattice = self.geometry.lattice;
        let setting = Setting {
            grid: self.geometry.grid,
            is_hexagonal: lattice.is_some_and(|lattice| lattice.is_hexagonal),
            solid: lattice.map_or(solid, |_| Some(false)),
        };
        let found = self.tilesets.find(global, user)?;
        let has_shapes = found.tile.get("objectgroup").get("objects").items().len() > 0;
        if lattice.is_some()
            && solid.unwrap_or(
                has_shapes
                    || properties::read(&[found.tile])?
                        .iter()
                        .any(|(key, node)| key.value == "solid" && node.value == Raw::Flag(true)),
            )
        {
            self.faults.push(
                self.map
                    .get("orientation")
                    .error("only the tiles of an orthogonal map can be solid")
                    .into_warning(),
            );
        }
        found.cell(global, setting, self.workshop, self.faults)
    }

    fn read_tiles(&mut self, layer: Item, game_layer: u32, own: &Inherited) -> Result<TileMap, Diagnostic> {
        let chunks = cells::chunks(layer, &mut self.allowances[0])?;
        let corners: Vec<[f64; 2]> = chunks
            .iter()
            .flat_map(|chunk| {
                [0.0, 1.0].map(|side| {
                    [0, 1].map(|axis| f64::from(chunk.first[axis]) + chunk.size[axis] as f64 * side)
                })
            })
            .collect();
        let around = Rect::around(&corners).unwrap_or_default();
        let (first, size) = ([around.x as i32, around.y as i32], [around.w as usize, around.h as usize]);
        let mut map = TileMap {
            cells: vec![0; spend(&mut self.allowances[1], size, layer)?],
            ..self.geometry.map(game_layer, first, size)
        };

        // By the bits of an id that tell most apart, since a hash for each of millions of cells would take most of the time.
        let (mut recent, mut known) = (vec![(0, 0); 1 << 14], HashMap::new());
        let is_infinite = self.map.get("infinite").flag_or(false);
        for chunk in &chunks {
            for (row, ids) in (chunk.first[1]..).zip(chunk.ids.chunks(chunk.size[0].max(1))) {
                let start = (row - first[1]) as usize * size[0] + (chunk.first[0] - first[0]) as usize;
                for (cell, &id) in map.cells[start..].iter_mut().zip(ids) {
                    let entry = &mut recent[(id ^ id >> 18) as usize % (1 << 14)];
                    if entry.0 != id && id & tilesets::ID_BITS != 0 {
                        if let std::collections::hash_map::Entry::Vacant(vacant) = known.entry(id) {
                            vacant.insert(self.cell(id, own.solid, layer)?);
                        }
                        *entry = (id, known[&id]);
                    }
                    *cell = if entry.0 == id { entry.1 } else { 0 };
                }
                if is_infinite
                    && let Some(ends) =
                        ids.iter().position(|id| *id != 0).zip(ids.iter().rposition(|id| *id != 0))
                {
                    let [left, right, top] =
                        [chunk.first[0] + ends.0 as i32, chunk.first[0] + ends.1 as i32, row]
                            .map(|cell| cell.div_euclid(BLOCK) * BLOCK);
                    self.used.extend(
                        [[left, top], [right + BLOCK, top + BLOCK]].map(|corner| corner.map(f64::from)),
                    );
                }
            }
        }
        map.origin = [0, 1].map(|axis| map.origin[axis] + own.offset[axis]);
        Ok(map)
    }

    fn read_image(&mut self, layer: Item, offset: [f64; 2]) -> Result<Option<Decal>, Diagnostic> {
        let Some((image, size)) = tilesets::image(layer, layer, self.workshop, self.faults)? else {
            return Ok(None);
        };
        // Before Tiled 0.15 it had `x` and `y` for its offset.
        let at = layer.pair(["x", "y"], 0.0).map(|[x, y]| [offset[0] + x, offset[1] + y])?;
        let repeats = ["repeatx", "repeaty"].map(|key| layer.get(key).flag_or(false));
        Ok(Some(Decal {
            picture: Picture::of(Arc::new(Sprite::whole(image, size))),
            at: at.map(|pixels| pixels as f32),
            repeats,
        }))
    }
}
