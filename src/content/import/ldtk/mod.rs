//! LDtk's projects. Each of their levels is one of the game's.

mod fields;
mod layers;

use std::collections::HashMap;
use std::sync::Arc;

use super::document::{Item, parse_json};
use super::draft::{Draft, Layer, Neighbour, Workshop};
use crate::content::animation::Sprite;
use crate::content::images::Variant;
use crate::content::maps::{Decal, MOST_CELLS, MapLook, MapRole, TileMap};
use crate::content::tiles::Picture;
use crate::diagnostic::{Diagnostic, Faults};
use crate::files::{Bytes, IMAGES};
use crate::geom::Rect;

const LONGEST_LEVEL: u32 = 1 << 24;
const DIRECTIONS: [(&str, &str); 11] = [
    ("n", "north"),
    ("s", "south"),
    ("e", "east"),
    ("w", "west"),
    ("ne", "north_east"),
    ("nw", "north_west"),
    ("se", "south_east"),
    ("sw", "south_west"),
    (">", "above"),
    ("<", "below"),
    ("o", "overlapping"),
];

struct Project<'a> {
    /// Its definitions, by uid.
    defined: HashMap<u64, Item<'a>>,
    /// Each level's name and its place in its world, by its id.
    levels: HashMap<String, (String, [f64; 2])>,
}

/// Before LDtk 1.0 there were only numbers.
fn id_of(item: Item, keys: [&str; 2]) -> String {
    item.get(keys[1])
        .number()
        .ok()
        .filter(|_| !item.get(keys[0]).is_there())
        .map_or_else(|| item.get(keys[0]).text().into(), |uid| uid.to_string())
}

pub fn read(
    path: &str,
    bytes: &Bytes,
    workshop: &mut Workshop,
    faults: &mut Faults,
) -> Result<Vec<(String, Draft)>, Diagnostic> {
    let document = workshop.library.documents.get(path, bytes, parse_json)?;
    let root = document.root();
    if !root.get("defs").is_there() {
        return Err(root.error("this is not an LDtk project"));
    }
    let definitions =
        ["layers", "tilesets", "entities"].into_iter().flat_map(|list| root.get("defs").get(list).items());
    let defined = definitions
        .map(|item| Ok((item.get("uid").number()? as u64, item)))
        .collect::<Result<_, Diagnostic>>()?;
    let (mut project, mut all) = (Project { defined, levels: HashMap::new() }, Vec::new());

    let folder = crate::files::name_of(path)
        .rsplit_once('/')
        .filter(|_| workshop.library.files.is_a_game())
        .map_or(String::new(), |(folder, _)| format!("{folder}/"));
    for world in [root].into_iter().chain(root.get("worlds").items()) {
        let prefix = if root.get("worlds").items().len() > 1 {
            format!("{}/", world.get("identifier").text())
        } else {
            String::new()
        };
        let mut end = [0.0; 2];
        for level in world.get("levels").items() {
            let size = level.pair(["pxWid", "pxHei"], 0.0)?;
            let at = match world.get("worldLayout").text() {
                "LinearHorizontal" => [end[0], 0.0],
                "LinearVertical" => [0.0, end[1]],
                _ => level.pair(["worldX", "worldY"], 0.0)?,
            };
            end = [at[0] + size[0], at[1] + size[1]];
            let name = format!("{folder}{prefix}{}", level.get("identifier").text());
            project.levels.insert(id_of(level, ["iid", "uid"]), (name.clone(), at));
            all.push((name, at, level));
        }
    }

    let drafts = all.into_iter().map(|(name, at, listed)| {
        let written = listed.get("externalRelPath");
        let file = (!listed.get("layerInstances").is_there())
            .then(|| workshop.library.files.resolve(written.text(), &written.location(), &["ldtkl", "json"]))
            .transpose()?;
        let own = file
            .map(|file| workshop.library.documents.get(&file.path, &file.bytes, parse_json))
            .transpose()?;
        Ok((
            name,
            project.read_level(
                own.as_ref().map_or(listed, |own| own.root()),
                listed,
                at,
                workshop,
                faults,
            )?,
        ))
    });
    drafts.collect()
}

impl Project<'_> {
    fn definition(&self, uid: Item) -> Result<Item<'_>, Diagnostic> {
        self.defined
            .get(&(uid.number()? as u64))
            .copied()
            .ok_or_else(|| uid.error("the project does not define this; were its files saved together?"))
    }

    /// `listed` is what the project's own file has of it, and where its paths start from.
    fn read_level(
        &self,
        level: Item,
        listed: Item,
        at: [f64; 2],
        workshop: &mut Workshop,
        faults: &mut Faults,
    ) -> Result<Draft, Diagnostic> {
        let bounds = Rect::new([0.0; 2], level.wholes(["pxWid", "pxHei"], 1..=LONGEST_LEVEL)?.map(f64::from));
        let context = fields::Context { project: self, level: id_of(level, ["iid", "uid"]), grid: None };
        let (mut layers, mut allowance) =
            (Vec::from_iter(background(listed, bounds, workshop, faults)?), MOST_CELLS);
        for layer in level.get("layerInstances").items().rev() {
            layers.push(layers::read(layer, bounds, &context, &mut allowance, workshop, faults)?);
        }
        let neighbours = listed.get("__neighbours").items().filter_map(|neighbour| {
            let (name, there) = self.levels.get(&id_of(neighbour, ["levelIid", "levelUid"]))?;
            let (_, direction) =
                DIRECTIONS.iter().find(|(short, _)| *short == neighbour.get("dir").text())?;
            Some(Neighbour { level: name.clone(), direction, at: [there[0] - at[0], there[1] - at[1]] })
        });
        Ok(Draft {
            place: level.get("identifier").place(),
            bounds,
            extent: bounds,
            background: level.get("__bgColor").color()?,
            layers,
            properties: context.read(level)?,
            neighbours: neighbours.collect(),
        })
    }
}

fn background(
    level: Item,
    bounds: Rect,
    workshop: &mut Workshop,
    faults: &mut Faults,
) -> Result<Option<Layer>, Diagnostic> {
    let (written, fitting) = (level.get("bgRelPath"), level.get("__bgPos"));
    if !written.is_there() || !fitting.is_there() {
        return Ok(None);
    }
    let file = workshop.library.files.resolve(written.text(), &written.location(), IMAGES)?;
    let Some((image, film)) = workshop.library.images.get(&file, Variant::Plain, faults) else {
        return Ok(None);
    };
    let (top_left, scale, crop) = (
        fitting.get("topLeftPx").numbers::<2>()?,
        fitting.get("scale").numbers::<2>()?,
        fitting.get("cropRect").numbers::<4>()?,
    );
    let sprite = Arc::new(Sprite::whole(image, film.size));
    let picture = Picture {
        pivot: [0, 1].map(|axis| sprite.size[axis] * scale[axis] as f32 / 2.0),
        scale: scale.map(|times| times as f32),
        ..Picture::of(sprite)
    };
    let decal = Decal {
        picture,
        at: [0, 1].map(|axis| (top_left[axis] - crop[axis] * scale[axis]) as f32),
        repeats: [level.get("bgPos").text() == "Repeat"; 2],
    };
    let look = Arc::new(MapLook {
        decals: vec![decal],
        clip: Some(bounds),
        role: MapRole::Background,
        ..MapLook::default()
    });
    let maps = vec![TileMap { look, ..TileMap::new(0, [1; 2], [0; 2], Vec::new()) }];
    Ok(Some(Layer { name: String::new(), maps, objects: Vec::new(), is_top_down: false, is_assigned: true }))
}
