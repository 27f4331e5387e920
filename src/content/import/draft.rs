//! A level as an editor has made it, before its objects have met the game's kinds.

use super::Library;
use super::document::{Data, Item};
use crate::content::animation::Reel;
use crate::content::maps::TileMap;
use crate::content::names::Named;
use crate::content::settings::Settings;
use crate::content::tiles::{Cell, Tile};
use crate::content::toml::{At, Entry, Node, Raw};
use crate::diagnostic::{Diagnostic, Place};
use crate::geom::{Color, Rect};

/// What importers add to.
pub struct Workshop<'a, 'b> {
    pub library: &'a mut Library<'b>,
    pub settings: &'a Settings,
    /// The declared ones, and then each that a map uses, under a key that tells how it is turned.
    pub tiles: &'a mut Named<Tile>,
    /// The pictures of tile objects, which may become entities' sprites.
    pub reels: Named<Reel>,
}

pub struct Draft {
    pub place: Place,
    pub bounds: Rect,
    /// All that its editor shows of it.
    pub extent: Rect,
    pub background: Option<Color>,
    /// From back to front.
    pub layers: Vec<Layer>,
    pub properties: Vec<Entry>,
    pub neighbours: Vec<Neighbour>,
}

pub struct Layer {
    pub name: String,
    pub maps: Vec<TileMap>,
    pub objects: Vec<Object>,
    /// Whether its objects' pictures are drawn by their bottoms, and not as they are listed.
    pub is_top_down: bool,
    /// Whether its name has told which of the game's layers it is in.
    pub is_assigned: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Neighbour {
    pub level: String,
    pub direction: &'static str,
    /// Where its top left is, in this level's pixels.
    pub at: [f64; 2],
}

pub struct Object {
    pub place: Place,
    /// The editor's own, which stays as it is edited.
    pub id: String,
    pub name: String,
    pub class: String,
    pub shape: &'static str,
    /// Where it would be were it not turned about its centre.
    pub area: Rect,
    pub angle: f64,
    pub points: Vec<[f64; 2]>,
    /// Whether its size is one that the maker has drawn, and not just that of its picture.
    pub is_sized: bool,
    pub is_visible: bool,
    pub opacity: f64,
    /// One of the workshop's reels, with its flips.
    pub picture: Option<(String, [bool; 2])>,
    pub properties: Vec<Entry>,
}

impl Workshop<'_, '_> {
    /// The game's layer that has one of these names, the last first.
    pub fn layer_named<'n>(&self, names: impl DoubleEndedIterator<Item = &'n str>) -> Option<u32> {
        names.rev().find_map(|name| crate::content::names::loosely(&self.settings.layers, name))
    }

    /// The declared tile that has an editor's name for it.
    pub fn declared_tile(&self, name: &str) -> Option<&Tile> {
        self.tiles.get(name).or_else(|| self.tiles.get(&name.to_lowercase()))
    }

    /// Files an object's picture under a name, or if another picture has that, with a number after it.
    pub fn name_for(&mut self, name: &str, reel: Reel) -> String {
        let mut names = std::iter::once(name.to_owned()).chain((2..).map(|rival| format!("{name}#{rival}")));
        let name =
            names.find(|name| self.reels.get(name).is_none_or(|known| *known == reel)).unwrap_or_default();
        self.reels.insert(standing(&name), Reel { anchor: [0.5, 1.0], ..reel.clone() });
        self.reels.insert(name.clone(), reel);
        name
    }

    /// Files a tile, unless the same is there. Two tilesets may share a name, so `key` need not be its alone.
    pub fn cell_for(&mut self, key: &str, tile: Tile, item: Item) -> Result<Cell, Diagnostic> {
        let mut keys = (0..).map(|rival| format!("\0{key}\0{rival}"));
        let key = keys.find(|key| self.tiles.get(key).is_none_or(|known| *known == tile)).unwrap_or_default();
        let (index, _) = self.tiles.insert_full(key, tile);
        Cell::try_from(index + 1).map_err(|_| {
            item.error(format!(
                "a game's levels use at most {} different tiles, counting each way that one is turned",
                Cell::MAX
            ))
        })
    }
}

/// The name of an object's picture with its anchor at its foot.
pub fn standing(picture: &str) -> String {
    format!("{picture} standing")
}

/// A key and a value as TOML would have had them.
pub fn entry(key: &str, value: Raw, place: &Place) -> Entry {
    (At { value: key.into(), place: place.clone() }, At { value, place: place.clone() })
}

pub fn point([x, y]: [f64; 2], place: &Place) -> Raw {
    Raw::Table(vec![entry("x", Raw::Number(x), place), entry("y", Raw::Number(y), place)])
}

pub fn list(items: impl Iterator<Item = Raw>, place: &Place) -> Raw {
    Raw::List(items.map(|value| Node { value, place: place.clone() }).collect())
}

/// A value that has no type but JSON's.
pub fn plain(item: Item) -> Option<Raw> {
    let place = item.place();
    Some(match item.data {
        Data::Null => return None,
        Data::Flag(flag) => Raw::Flag(*flag),
        Data::Number(number) => Raw::Number(*number),
        Data::Text(text) => Raw::Text(text.to_string()),
        Data::Numbers(numbers) => list(numbers.iter().map(|&number| Raw::Number(number.into())), &place),
        Data::List(_) => list(item.items().filter_map(plain), &place),
        Data::Record(_) => Raw::Table(
            item.members().filter_map(|member| Some(entry(member.key, plain(member)?, &place))).collect(),
        ),
    })
}

/// Takes so many cells from what a map may have in all.
pub fn spend(allowance: &mut usize, [columns, rows]: [usize; 2], item: Item) -> Result<usize, Diagnostic> {
    let count = columns.saturating_mul(rows);
    let refusal = || {
        item.error(format!(
            "this is {columns} x {rows} cells; a level's layers have at most the area of 8192 x 8192 together"
        ))
    };
    *allowance = allowance.checked_sub(count).ok_or_else(refusal)?;
    Ok(count)
}
