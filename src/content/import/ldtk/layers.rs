//! One layer of a level: its IntGrid values, its tiles and its entities.

use std::collections::HashMap;
use std::sync::Arc;

use super::fields::Context;
use crate::content::animation::{Cel, Reel, Sprite};
use crate::content::images::Variant;
use crate::content::import::document::{Data, Item};
use crate::content::import::draft::{Layer, Object, Workshop, spend};
use crate::content::maps::{Decal, MapLook, MapRole, TileMap};
use crate::content::tiles::{Picture, Tile};
use crate::content::toml::Raw;
use crate::content::values::LONGEST_SIDE;
use crate::diagnostic::{Diagnostic, Faults};
use crate::files::IMAGES;
use crate::geom::{Color, Rect};

/// An IntGrid value that the game does not declare is solid if one of these is in its name, or in its layer's.
const SOLID_WORDS: [&str; 3] = ["solid", "collision", "wall"];

pub fn read(
    layer: Item,
    bounds: Rect,
    context: &Context,
    allowance: &mut usize,
    workshop: &mut Workshop,
    faults: &mut Faults,
) -> Result<Layer, Diagnostic> {
    let (name, definition) =
        (layer.get("__identifier").text(), context.project.definition(layer.get("layerDefUid"))?);
    let (grid, size) = (
        layer.get("__gridSize").whole(1..=LONGEST_SIDE)?,
        layer.wholes(["__cWid", "__cHei"], 0..=u32::MAX)?.map(|count| count as usize),
    );
    let (origin, factors) = (
        layer.pair(["__pxTotalOffsetX", "__pxTotalOffsetY"], 0.0)?,
        definition.pair(["parallaxFactorX", "parallaxFactorY"], 0.0)?,
    );
    if factors[0] != 0.0 && definition.get("parallaxScaling").flag_or(true) {
        faults.push(
            definition
                .get("parallaxFactorX")
                .error(format!("`{name}` moves with its parallax, and is not scaled by it"))
                .into_warning(),
        );
    }
    let look = MapLook {
        is_visible: layer.get("visible").flag_or(true),
        tint: Color::WHITE.faded(layer.get("__opacity").number_or(1.0)?),
        parallax: (factors != [0.0; 2]).then(|| (factors.map(|factor| 1.0 - factor), bounds.centre())),
        ..MapLook::default()
    };
    let assigned = workshop.layer_named([name].into_iter());
    let blank = TileMap {
        origin,
        look: Arc::new(look),
        ..TileMap::new(assigned.unwrap_or(workshop.settings.default_layer()), [grid; 2], size, Vec::new())
    };

    let mut maps = read_tiles(layer, &blank, context, allowance, workshop, faults)?;
    // Last, so that `tile_at` finds the value and not what is painted for it.
    maps.extend(read_values(layer, definition, &blank, allowance, workshop)?);
    let context = Context { grid: Some((grid.into(), origin)), ..context.clone() };
    let entities = layer
        .get("entityInstances")
        .items()
        .map(|entity| read_entity(entity, origin, &context, workshop, faults));
    let objects: Vec<Object> = entities.collect::<Result<_, _>>()?;
    if !objects.is_empty() {
        maps.push(TileMap {
            columns: 0,
            rows: 0,
            look: Arc::new(MapLook { role: MapRole::Objects, ..(*blank.look).clone() }),
            ..blank
        });
    }
    Ok(Layer { name: name.into(), maps, objects, is_top_down: false, is_assigned: assigned.is_some() })
}

fn read_values(
    layer: Item,
    definition: Item,
    blank: &TileMap,
    allowance: &mut usize,
    workshop: &mut Workshop,
) -> Result<Option<TileMap>, Diagnostic> {
    let (name, written) = (layer.get("__identifier").text(), layer.get("intGridCsv"));
    if !written.is_there() && layer.get("intGrid").items().len() > 0 {
        return Err(layer
            .get("intGrid")
            .error("this is from before LDtk 0.8; open the project and save it again"));
    }
    let Data::Numbers(values) = written.data else { return Ok(None) };
    if values.len() != spend(allowance, [blank.columns, blank.rows], layer)? {
        return Err(written.error(format!(
            "this should have {} x {} cells, and has {}",
            blank.columns,
            blank.rows,
            values.len()
        )));
    }
    let mut cells = HashMap::from([(0, 0)]);
    for (described, position) in definition.get("intGridValues").items().zip(1..) {
        let (value, identifier) =
            (described.get("value").number_or(position.into())? as u32, described.get("identifier").text());
        let own = if identifier.is_empty() { format!("{name}.{value}") } else { identifier.into() };
        let solid =
            SOLID_WORDS.iter().any(|word| format!("{name} {identifier}").to_lowercase().contains(word));
        let tile =
            workshop.declared_tile(&own).cloned().unwrap_or(Tile { name: own, solid, ..Tile::default() });
        cells.insert(value, workshop.cell_for(&format!("{name}.{value}"), tile, described)?);
    }
    let mut last = (0, 0);
    let cells = values.iter().map(|&value| {
        if value != last.0 {
            last = (value, cells.get(&value).copied().unwrap_or(0));
        }
        last.1
    });
    Ok(Some(TileMap { cells: cells.collect(), ..blank.clone() }))
}

/// A rectangle of a tileset's image. `None` if that is one of LDtk's own, or has been at fault.
fn cel(
    tileset: Item,
    rect: [f64; 4],
    workshop: &mut Workshop,
    faults: &mut Faults,
) -> Result<Option<Cel>, Diagnostic> {
    let written = tileset.get("relPath");
    if tileset.get("embedAtlas").is_there() || !written.is_there() {
        return Ok(None);
    }
    let file = workshop.library.files.resolve(written.text(), &written.location(), IMAGES)?;
    Ok(workshop.library.images.get(&file, Variant::Plain, faults).and_then(|(image, film)| {
        let [w, h] = [0, 1].map(|axis| rect[axis + 2].min(f64::from(film.size[axis]) - rect[axis]));
        (w.min(h) >= 1.0 && rect[0].min(rect[1]) >= 0.0)
            .then(|| Cel::new(image, [rect[0], rect[1], w, h].map(|pixels| pixels as u16)))
    }))
}

/// A map for each depth to which tiles are stacked, or if some are off the grid, one with them all as decals.
fn read_tiles(
    layer: Item,
    blank: &TileMap,
    context: &Context,
    allowance: &mut usize,
    workshop: &mut Workshop,
    faults: &mut Faults,
) -> Result<Vec<TileMap>, Diagnostic> {
    let written = layer.get("autoLayerTiles").items().chain(layer.get("gridTiles").items());
    if written.clone().next().is_none() {
        return Ok(Vec::new());
    }
    let tileset = context.project.definition(layer.get("__tilesetDefUid"))?;
    let (side, grid) =
        (f64::from(tileset.get("tileGridSize").whole(1..=LONGEST_SIDE)?), f64::from(blank.grid[0]));
    // Where LDtk puts the first corner of a tile that is not of its cell's size.
    let pivot =
        context.project.definition(layer.get("layerDefUid"))?.pair(["tilePivotX", "tilePivotY"], 0.0)?;
    let corner = |share: f64, is_flipped: bool| match is_flipped {
        true if side != grid => grid + share * (grid + side),
        true => grid,
        false => share * (grid - side),
    };
    let (mut known, mut placed) = (HashMap::new(), Vec::new());
    for tile in written {
        let (source, flips, opacity) = (
            tile.get("src").numbers::<2>()?,
            tile.get("f").number_or(0.0)? as u8,
            tile.get("a").number_or(1.0)?,
        );
        let key = (source.map(f64::to_bits), flips, opacity.to_bits());
        if let std::collections::hash_map::Entry::Vacant(vacant) = known.entry(key) {
            let cel = cel(tileset, [source[0], source[1], side, side], workshop, faults)?;
            faults.extend(cel.is_none().then(|| layer.get("__identifier").error("some of its tiles are not drawn: their tileset has no picture for them, or is LDtk's own icons").into_warning()));
            let flips = [flips & 1 != 0, flips & 2 != 0];
            let pivot = [0, 1].map(|axis| corner(pivot[axis], flips[axis]) as f32);
            let picture = cel.map(|cel| Picture {
                pivot,
                scale: flips.map(|flips| if flips { -1.0 } else { 1.0 }),
                opacity: opacity as f32,
                ..Picture::of(Arc::new(Sprite::new(&Reel { anchor: [0.0; 2], ..Reel::of(vec![cel]) })))
            });
            let id = tile.get("t").number_or(0.0)?;
            let made = tile_of(tileset, id, picture, flips[0], grid, workshop);
            vacant.insert(workshop.cell_for(
                &format!("{}.{id} {flips:?} {opacity} {pivot:?}", tileset.get("identifier").text()),
                made,
                tile,
            )?);
        }
        placed.push((tile.get("px").numbers::<2>()?, known[&key]));
    }

    let index_of = |at: [f64; 2]| {
        blank
            .cell_at([0, 1].map(|axis| at[axis] + blank.origin[axis]))
            .filter(|_| at.iter().all(|along| along % grid == 0.0))
    };
    let is_loose = side > grid || placed.iter().any(|(at, _)| index_of(*at).is_none());
    let mut maps: Vec<TileMap> = Vec::new();
    for (index, cell) in placed.iter().filter_map(|(at, cell)| Some((index_of(*at)?, *cell))) {
        let depth = maps.iter().position(|map| map.cells[index] == 0).unwrap_or(maps.len());
        if depth == maps.len() {
            let look =
                Arc::new(MapLook { is_visible: blank.look.is_visible && !is_loose, ..(*blank.look).clone() });
            maps.push(TileMap {
                cells: vec![0; spend(allowance, [blank.columns, blank.rows], layer)?],
                look,
                ..blank.clone()
            });
        }
        maps[depth].cells[index] = cell;
    }
    if is_loose {
        let decals = placed.iter().filter_map(|(at, cell)| {
            let picture = workshop.tiles[usize::from(*cell) - 1].picture.clone()?;
            Some(Decal {
                picture,
                at: [0, 1].map(|axis| (at[axis] + blank.origin[axis]) as f32),
                repeats: [false; 2],
            })
        });
        maps.push(TileMap {
            columns: 0,
            rows: 0,
            look: Arc::new(MapLook { decals: decals.collect(), ..(*blank.look).clone() }),
            ..blank.clone()
        });
    }
    Ok(maps)
}

/// Its enum tags are its tags, and the first that is a declared tile says how it is solid.
fn tile_of(
    tileset: Item,
    id: f64,
    picture: Option<Picture>,
    is_mirrored: bool,
    grid: f64,
    workshop: &Workshop,
) -> Tile {
    let has_it =
        |tag: &Item| matches!(tag.get("tileIds").data, Data::Numbers(ids) if ids.contains(&(id as u32)));
    let tags: Vec<&str> =
        tileset.get("enumTags").items().filter(has_it).map(|tag| tag.get("enumValueId").text()).collect();
    let usual = Tile {
        name: format!("{}.{id}", tileset.get("identifier").text()),
        solid: tags.iter().any(|tag| tag.eq_ignore_ascii_case("solid")),
        ..Tile::default()
    };
    let mut tile = tags.iter().find_map(|tag| workshop.declared_tile(tag)).cloned().unwrap_or(usual);
    tile.shapes.iter_mut().filter(|_| is_mirrored).for_each(|shape| *shape = shape.mirrored(grid));
    tile.tags.extend(tags.into_iter().map(String::from));
    Tile { picture, ..tile }
}

fn read_entity(
    entity: Item,
    origin: [f64; 2],
    context: &Context,
    workshop: &mut Workshop,
    faults: &mut Faults,
) -> Result<Object, Diagnostic> {
    let (definition, tile) = (context.project.definition(entity.get("defUid"))?, entity.get("__tile"));
    let size = [
        entity.get("width").or(definition.get("width")).number()?,
        entity.get("height").or(definition.get("height")).number()?,
    ];
    let (at, pivot) =
        (entity.get("px").numbers::<2>()?, entity.get("__pivot").numbers::<2>().unwrap_or_default());
    let mut picture = None;
    if tile.is_there() {
        let (tileset, [x, y], [w, h]) = (
            context.project.definition(tile.get("tilesetUid"))?,
            tile.pair(["x", "y"], 0.0)?,
            tile.pair(["w", "h"], 0.0)?,
        );
        let rect = tile.get("srcRect").numbers::<4>().unwrap_or([x, y, w, h]);
        let name = format!("{}.{},{}", tileset.get("identifier").text(), rect[0], rect[1]);
        picture = cel(tileset, rect, workshop, faults)?
            .map(|cel| (workshop.name_for(&name, Reel::of(vec![cel])), [false; 2]));
    }
    let properties = context.read(entity)?;
    let name = properties
        .iter()
        .find(|(key, _)| key.value.eq_ignore_ascii_case("name"))
        .map(|(_, node)| &node.value);
    Ok(Object {
        place: entity.place(),
        id: Some(entity.get("iid").text().to_owned())
            .filter(|id| !id.is_empty())
            .unwrap_or(format!("{} at {at:?}", entity.get("__identifier").text())),
        name: if let Some(Raw::Text(name)) = name { name.clone() } else { String::new() },
        class: entity.get("__identifier").text().into(),
        shape: "rectangle",
        area: Rect::new(
            [0, 1].map(|axis| origin[axis] + at[axis] - pivot[axis] * size[axis]),
            size.map(|side| side.max(0.0)),
        ),
        angle: 0.0,
        points: Vec::new(),
        is_sized: definition.get("resizableX").flag_or(false) || definition.get("resizableY").flag_or(false),
        is_visible: true,
        opacity: 1.0,
        picture,
        properties,
    })
}
