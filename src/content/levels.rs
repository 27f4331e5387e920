//! Levels: tile maps, and the entities that are placed in them.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::animation::Reel;
use super::fields::{Field, Row};
use super::import::{Draft, Neighbour, place_objects};
use super::keys::{Keys, POSITION};
use super::kinds::{Blueprint, KindId, Kinds};
use super::maps::{MOST_CELLS, TileMap};
use super::names::{Named, lineage, look_up};
use super::tiles::{Cell, Tile};
use super::toml::{At, ByName, Entry, Header, Node, Raw, table};
use super::values::{Length, Pair, Positive, Table, Value, unwrapped};
use crate::diagnostic::{Diagnostic, Faults, Place};
use crate::geom::{Color, Rect};

const EMPTY_CELLS: [char; 2] = ['.', ' '];

table! {
    /// A level: its maps, and the entities that are placed in it.
    pub struct LevelFile {
        /// Another level, whose keys and legend are this one's defaults, and whose maps and spawns come first.
        extends: At<String>,
        /// Width and height in pixels. Default: the maps' size, or with no map the screen's.
        size: [Positive; 2],
        /// It has no size, and `edges` are those of the camera's view.
        unbounded: bool,
        /// A script that lives as long as the level: "waves" is scripts/waves.lua.
        script: At<String>,
        /// The colour behind everything. Default: the game's.
        background: Color,
        /// What each character of the maps stands for.
        legend: ByName<LegendTable>,
        /// Grids of tiles and entities.
        maps: Vec<MapTable>,
        /// Entities placed one by one.
        spawn: Vec<SpawnTable>,
        /// Free-form values, which Lua reads as `world.properties`.
        properties: ByName<Value>,
    }
}

table! {
    pub struct LegendTable {
        /// The tile that fills the cell.
        tile: At<String>,
        /// The kind of entity that stands on the cell's bottom centre.
        entity: At<String>,
        /// A name for `world.find`, if the character is used once.
        name: At<String>,
        ..keys: "super::keys::KeysTable"
    }
}

table! {
    pub struct MapTable {
        /// The layer of its tiles. Default: "main", or without one the front layer.
        layer: At<String>,
        /// The size of a cell: one number, or [width, height].
        grid: Pair<Length>,
        /// A line for each row and a character for each cell. "." and " " are empty.
        rows: At<String>,
    }
}

table! {
    pub struct SpawnTable {
        /// The kind of entity.
        kind: At<String>,
        /// A name for `world.find`, unique in the level.
        name: At<String>,
        ..keys: "super::keys::KeysTable"
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Level {
    /// Of infinite size if it is unbounded.
    pub bounds: Rect,
    /// All that its editor shows of it.
    pub extent: Rect,
    pub script: Option<String>,
    pub background: Color,
    pub maps: Vec<TileMap>,
    /// In spawn order: each map's from its top left, then the `[[spawn]]` tables.
    pub placements: Vec<Placement>,
    /// Its editor's objects that are no entities.
    pub objects: Vec<Value>,
    pub properties: Table,
    pub neighbours: Vec<Neighbour>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Placement {
    pub kind: KindId,
    /// Where its kind is named.
    pub written: crate::diagnostic::Place,
    pub name: Option<At<String>>,
    /// Its editor's id for it.
    pub label: Option<Arc<str>>,
    pub blueprint: Arc<Blueprint>,
    /// The keys that the placement itself wrote.
    pub overrides: Arc<Keys>,
    /// For one from a map, the point that it stands on.
    pub foot: Option<[f64; 2]>,
    /// How many earlier ones without a name are of its kind and on its spot.
    pub twins: u32,
}

impl Placement {
    /// Where the file puts it, whatever its size is.
    pub fn spot(&self) -> [f64; 2] {
        let written = |axis: usize| self.overrides.centre[axis].or(self.overrides.fields[POSITION[axis]]);
        self.foot.unwrap_or([0, 1].map(|axis| written(axis).unwrap_or(0.0)))
    }

    pub fn labelled_id(level: &str, label: &str) -> String {
        format!("{level}:#{label}")
    }

    /// What tells it from the game's other placements, however those are edited.
    pub fn id(&self, level: &str, content: &super::Content) -> String {
        let (kind, [x, y]) = (&content.kinds.keys()[self.kind as usize], self.spot());
        match (&self.label, &self.name, self.twins) {
            (Some(label), ..) => Self::labelled_id(level, label),
            (_, Some(name), _) => format!("{level}:{}", name.value),
            (.., 0) => format!("{level}:{kind}@{x},{y}"),
            (.., twins) => format!("{level}:{kind}@{x},{y}#{}", twins + 1),
        }
    }

    pub fn row(&self) -> Row {
        let mut row = self.blueprint.row;
        if let Some([x, y]) = self.foot {
            (row[Field::X], row[Field::Y]) = (x - row[Field::W] / 2.0, y - row[Field::H]);
        }
        row
    }
}

type Legend = HashMap<char, (Cell, Option<Placement>)>;

impl LevelFile {
    /// The keys that an editor's level has among its own properties. Outside a game, what they name is not there.
    pub fn of_draft(draft: &Draft, is_in_a_game: bool, faults: &mut Faults) -> Option<Self> {
        let ours = draft.properties.iter().filter(|_| is_in_a_game).filter_map(|(key, node)| {
            let name = ["extends", "script", "unbounded"]
                .into_iter()
                .find(|name| name.eq_ignore_ascii_case(&key.value))?;
            (node.value != Raw::Text(String::new()))
                .then(|| (At { value: name.into(), ..key.clone() }, node.clone()))
        });
        let file: Self =
            Node { value: Raw::Table(ours.collect()), place: draft.place.clone() }.read(faults)?;
        Some(Self { background: draft.background, ..file })
    }

    fn over(self, base: Self) -> Self {
        fn joined<T>(first: Option<Vec<T>>, second: Option<Vec<T>>) -> Option<Vec<T>> {
            Some(first.into_iter().chain(second).flatten().collect())
        }
        Self {
            size: self.size.or(base.size),
            unbounded: self.unbounded.or(base.unbounded),
            script: self.script.or(base.script),
            background: self.background.or(base.background),
            legend: joined(base.legend.map(|legend| legend.0), self.legend.map(|legend| legend.0))
                .map(ByName),
            maps: joined(base.maps, self.maps),
            spawn: joined(base.spawn, self.spawn),
            properties: joined(base.properties.map(|all| all.0), self.properties.map(|all| all.0))
                .map(ByName),
            ..self
        }
    }
}

/// What editors have made: each level's draft, and the pictures of its objects.
pub type Drafts<'a> = (&'a Named<Option<Draft>>, &'a Named<Reel>);

/// A file that is at fault gives an empty level.
pub fn load(
    files: &Named<Option<LevelFile>>,
    (drafts, reels): Drafts,
    tiles: &Named<Tile>,
    kinds: &mut Kinds,
    faults: &mut Faults,
) -> Named<Level> {
    let extends = |id: usize| files[id].as_ref()?.extends.as_ref();
    let parents =
        (0..files.len()).map(|id| faults.note(look_up(files, "level", extends(id)?)).map(|id| id as usize));
    let parents: Vec<Option<usize>> = parents.collect();
    let levels = files.keys().enumerate().map(|(id, name)| {
        let line = lineage(files, id, &parents, extends(id), faults);
        let whole =
            line.iter().map(|&id| files[id].clone()).reduce(|base, file| Some(file?.over(base?))).flatten();
        let Some(file) = whole else { return (name.clone(), Level::empty(kinds.scope.settings)) };
        let has_bounds = file.size.is_some() || file.unbounded == Some(true);
        let mut level = Level::load(file, tiles, kinds, faults);
        for draft in line.iter().filter_map(|&id| drafts.get(&files.keys()[id])?.as_ref()) {
            let properties = place_objects(draft, name, &mut level, reels, kinds, faults);
            level.properties.extend(
                properties.into_iter().filter_map(|(key, node)| Some((key.value, node.read(faults)?))),
            );
            (level.bounds, level.extent, level.neighbours) = (
                if has_bounds { level.bounds } else { draft.bounds },
                draft.extent,
                draft.neighbours.clone(),
            );
        }
        level.check_names(faults);
        level.count_twins();
        (name.clone(), level)
    });
    levels.collect()
}

impl Level {
    pub fn empty(settings: &super::Settings) -> Self {
        let (bounds, background) = (Rect::new([0.0; 2], settings.size.map(f64::from)), settings.background);
        let (script, maps, placements, objects, properties, neighbours) = Default::default();
        Self { bounds, extent: bounds, script, background, maps, placements, objects, properties, neighbours }
    }

    fn load(file: LevelFile, tiles: &Named<Tile>, kinds: &mut Kinds, faults: &mut Faults) -> Self {
        let scope = kinds.scope;
        let mut level = Self::empty(scope.settings);
        level.script = file.script.and_then(|name| faults.note(scope.script(&name)));
        level.background = file.background.unwrap_or(level.background);

        let legend = read_legend(file.legend, tiles, kinds, faults);
        for table in file.maps.iter().flatten() {
            let map = level.read_map(table, &legend, scope.settings, faults);
            level.maps.extend(map);
        }
        for table in file.spawn.into_iter().flatten() {
            let misspelt = table
                .keys
                .iter()
                .any(|(key, _)| crate::diagnostic::spelling::nearest(&key.value, ["kind"]).is_some());
            if table.kind.is_none() && !misspelt {
                table.header.lacks::<()>("a spawn needs a `kind`", faults);
            }
            let keys = Keys::read(&table.keys, &table.header.place, SpawnTable::keys(), scope, faults);
            level
                .placements
                .extend(table.kind.and_then(|kind| place(&kind, table.name, keys, kinds, faults)));
        }
        level.properties = file
            .properties
            .into_iter()
            .flat_map(|all| all.0)
            .filter_map(|(key, value)| Some((key.value, value?)))
            .collect();

        let map_sizes = level
            .maps
            .iter()
            .map(|map| [map.columns * map.grid[0] as usize, map.rows * map.grid[1] as usize]);
        let of_maps = map_sizes
            .reduce(|a, b| [a[0].max(b[0]), a[1].max(b[1])])
            .map(|size| size.map(|side| side as f64));
        let size = file
            .unbounded
            .filter(|is| *is)
            .map(|_| [f64::INFINITY; 2])
            .or(file.size.map(|size| size.map(|side| side.0)))
            .or(of_maps);
        level.bounds = size.map_or(level.bounds, |size| Rect::new([0.0; 2], size));
        level
    }

    fn read_map(
        &mut self,
        table: &MapTable,
        legend: &Legend,
        settings: &super::Settings,
        faults: &mut Faults,
    ) -> Option<TileMap> {
        let layer =
            table.layer.as_ref().and_then(|name| faults.note(look_up(&settings.layers, "layer", name)));
        let grid =
            table.grid.or_else(|| table.header.lacks("a map needs a `grid`: the size of a cell", faults));
        let grid = grid.map_or([1; 2], |pair| unwrapped(pair.0));
        let text = table.rows.as_ref().or_else(|| table.header.lacks("a map needs `rows`", faults))?;
        // Spaces before the closing quotes are indentation, not a row.
        let lines: Vec<&str> = match text.value.rsplit_once('\n') {
            Some((_, last)) if last.trim().is_empty() => {
                text.value[..text.value.len() - last.len()].lines().collect()
            }
            _ => text.value.lines().collect(),
        };
        let (columns, rows) = (lines.iter().map(|line| line.chars().count()).max().unwrap_or(0), lines.len());
        if columns.saturating_mul(rows) > MOST_CELLS {
            let message =
                format!("this map is {columns} x {rows} cells; the limit is the area of 8192 x 8192");
            return faults.note(Err(text.place.error(message)));
        }
        let stands = |symbol: &char| legend.get(symbol).is_some_and(|(_, entity)| entity.is_some());
        let most = settings.limits.entities as usize;
        if columns * rows + self.placements.len() > most
            && text.value.chars().filter(stands).count() + self.placements.len() > most
        {
            let message =
                format!("this places over {most} entities (the limit is `limits.entities` in game.toml)");
            return faults.note(Err(text.place.error(message)));
        }
        let mut cells = vec![0; columns * rows];
        let mut reported = HashSet::new();
        for (row, line) in lines.iter().enumerate() {
            for (column, symbol) in
                line.chars().enumerate().filter(|(_, symbol)| !EMPTY_CELLS.contains(symbol))
            {
                let Some((tile, entity)) = legend.get(&symbol) else {
                    if reported.insert(symbol) {
                        faults.push(not_in_legend(symbol, &text.place, legend));
                    }
                    continue;
                };
                cells[row * columns + column] = *tile;
                let foot =
                    Some([(column as f64 + 0.5) * f64::from(grid[0]), (row + 1) as f64 * f64::from(grid[1])]);
                self.placements.extend(entity.iter().map(|entity| Placement { foot, ..entity.clone() }));
            }
        }
        Some(TileMap::new(layer.unwrap_or(settings.default_layer()), grid, [columns, rows], cells))
    }

    fn count_twins(&mut self) {
        let mut seen = HashMap::new();
        for placement in self
            .placements
            .iter_mut()
            .filter(|placement| placement.name.is_none() && placement.label.is_none())
        {
            let count = seen.entry((placement.kind, placement.spot().map(f64::to_bits))).or_insert(0);
            placement.twins = std::mem::replace(count, *count + 1);
        }
    }

    fn check_names(&self, faults: &mut Faults) {
        let mut seen: HashMap<&str, &Place> = HashMap::new();
        for name in self.placements.iter().filter_map(|placement| placement.name.as_ref()) {
            if let Some(first) = seen.insert(&name.value, &name.place) {
                let error = name.place.error(format!("two entities are named `{}`", name.value));
                faults.push(if *first == name.place {
                    error
                } else {
                    error.with_related(first, "first here")
                });
            }
        }
    }
}

fn place(
    kind: &At<String>,
    name: Option<At<String>>,
    keys: Keys,
    kinds: &mut Kinds,
    faults: &mut Faults,
) -> Option<Placement> {
    let (written, kind) = (kind.place.clone(), faults.note(look_up(&kinds.keys, "kind", kind))?);
    Some(Placement {
        kind,
        written,
        name,
        blueprint: kinds.blueprint(kind, &keys),
        overrides: Arc::new(keys),
        label: None,
        foot: None,
        twins: 0,
    })
}

fn read_legend(
    entries: Option<ByName<LegendTable>>,
    tiles: &Named<Tile>,
    kinds: &mut Kinds,
    faults: &mut Faults,
) -> Legend {
    let mut legend = Legend::new();
    for (key, table) in entries.into_iter().flat_map(|entries| entries.0) {
        let meaning = table.map_or((0, None), |table| {
            let tile = table.tile.as_ref().and_then(|name| faults.note(look_up(tiles, "tile", name)));
            let keys = read_legend_keys(
                &table.keys,
                &table.header,
                table.entity.is_some(),
                tile.is_some() || table.tile.is_some(),
                kinds,
                faults,
            );
            let entity = table.entity.and_then(|kind| place(&kind, table.name, keys, kinds, faults));
            (tile.map_or(0, |id| (id + 1) as Cell), entity)
        });
        match key.value.parse::<char>() {
            Ok(symbol) if EMPTY_CELLS.contains(&symbol) => {
                faults.push(
                    key.place
                        .error(format!("{symbol:?} is always an empty cell"))
                        .with_hint("use another character"),
                );
            }
            Ok(symbol) => drop(legend.insert(symbol, meaning)),
            Err(_) => faults.push(key.place.error("a legend's key is one character")),
        }
    }
    legend
}

fn read_legend_keys(
    entries: &[Entry],
    header: &Header,
    has_entity: bool,
    has_tile: bool,
    kinds: &Kinds,
    faults: &mut Faults,
) -> Keys {
    if !has_entity {
        faults
            .extend(entries.iter().map(|(key, _)| key.place.unknown("key", &key.value, ["tile", "entity"])));
        if !has_tile && entries.is_empty() {
            header.lacks::<()>("this needs a `tile` or an `entity`", faults);
        }
        return Keys::default();
    }
    let placing = entries.iter().filter(|(key, _)| ["x", "y", "cx", "cy"].contains(&key.value.as_str()));
    faults.extend(placing.map(|(key, _)| key.place.error("the map's cell gives this entity its position")));
    Keys::read(entries, &header.place, LegendTable::keys(), kinds.scope, faults)
}

fn not_in_legend(symbol: char, rows: &Place, legend: &Legend) -> Diagnostic {
    let quotes = rows.text().len() - rows.text().trim_start_matches(['"', '\'']).len();
    let start = rows.text()[quotes..].find(symbol).map_or(0, |found| quotes + found) + rows.span.start;
    let error = Place::new(&rows.source, start..start + 1).error(format!("{symbol:?} is not in the legend"));
    let mut known: Vec<String> = legend.keys().map(|symbol| format!("{symbol:?}")).collect();
    known.sort();
    match symbol {
        '\t' => error.with_hint("a tab has no fixed width: use spaces or `.`"),
        _ if known.is_empty() => error.with_hint("say what it stands for under `[legend]`"),
        _ => error.with_hint(format!("the legend has {}", known.join(", "))),
    }
}
