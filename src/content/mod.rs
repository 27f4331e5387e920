//! Turns a game's files into validated sprites, kinds and levels. Nothing after this knows TOML.

mod buttons;
pub mod fields;
mod images;
mod keys;
mod kinds;
mod levels;
mod load;
mod names;
mod settings;
mod sounds;
mod sprites;
mod tiles;
mod toml;
mod values;

use std::collections::BTreeSet;
use std::sync::Arc;

pub use buttons::Buttons;
pub use images::{Image, ImageId};
pub use keys::{Edges, Keys, POSITION, SIZE};
pub use kinds::{Blueprint, Group, GroupId, KindId, Tag, TagId};
pub use levels::{Level, Placement, TileMap};
pub use load::{Cache, load};
pub use names::{Named, names};
pub use settings::{Filter, Layer, Limits, MASTER_BUS, Scaling, Settings, Sort};
pub use sounds::{Clip, Sound};
pub use sprites::{Frame, Sprite};
pub use tiles::{Cell, Tile};
pub use values::{Table, Value};

/// Everything that a game declares. A thing's id is its position, and holds for one load only.
#[derive(Clone, Debug, PartialEq)]
pub struct Content {
    pub settings: Settings,
    /// The first level.
    pub start: u32,
    /// The game's own script.
    pub script: Option<String>,
    pub images: Vec<Arc<Image>>,
    pub sprites: Named<Sprite>,
    pub sounds: Named<Sound>,
    pub tiles: Named<Tile>,
    /// The furthest that any tile's picture lies from its cell's top left.
    pub tile_reach: f32,
    /// Whether each [`Cell`] stops bodies.
    pub solid_cells: Vec<bool>,
    /// The most that any tile rises for each pixel across.
    pub steepest_slope: f64,
    /// In order of name.
    pub kinds: Named<Arc<Blueprint>>,
    pub groups: Vec<Group>,
    pub tags: Named<Tag>,
    /// Never empty: a game without levels has one with no name.
    pub levels: Named<Level>,
    pub data: Table,
}

impl Content {
    #[inline]
    pub fn tile(&self, cell: Cell) -> Option<&Tile> {
        self.tiles.get_index(usize::from(cell).wrapping_sub(1)).map(|(_, tile)| tile)
    }

    /// The scripts that give entities their behaviour.
    pub fn entity_scripts(&self) -> BTreeSet<&str> {
        self.groups.iter().filter_map(|group| group.script.as_deref()).collect()
    }

    /// The names that scripts can use, under the name of their type in the API.
    pub fn name_lists(&self) -> [(&'static str, Vec<&str>); 9] {
        [
            ("Sprite", names(&self.sprites).collect()),
            ("Sound", names(&self.sounds).collect()),
            ("Bus", names(&self.settings.buses).collect()),
            ("Layer", names(&self.settings.layers).collect()),
            ("Tile", names(&self.tiles).collect()),
            ("Kind", names(&self.kinds).collect()),
            ("Level", names(&self.levels).collect()),
            ("Action", names(&self.settings.actions).collect()),
            ("Tag", names(&self.tags).collect()),
        ]
    }

    /// The game's script, then the levels'.
    pub fn director_scripts(&self) -> impl Iterator<Item = &str> {
        let of_levels = self.levels.values().filter_map(|level| level.script.as_deref());
        self.script.as_deref().into_iter().chain(of_levels)
    }
}

/// The JSON Schema of each kind of TOML file, under the name of the file that editors get it in.
pub fn schemas() -> [(&'static str, schemars::Schema); 3] {
    let generator = || schemars::generate::SchemaSettings::draft07().into_generator();
    [
        ("game", generator().into_root_schema_for::<settings::SettingsFile>()),
        ("assets", generator().into_root_schema_for::<load::DeclarationsFile>()),
        ("level", generator().into_root_schema_for::<levels::LevelFile>()),
    ]
}
