//! `game.toml`.

use super::buttons::{Binding, ButtonName};
use super::fonts::Font;
use super::import::raster::check_size;
use super::names::{Declared, Named, declare, look_up};
use super::shaders::Shader;
use super::theme::UiTable;
use super::toml::{At, ByName, choice, table};
use super::values::{Length, NotNegative, Pair, Positive, Whole, unwrapped};
use crate::diagnostic::Faults;
use crate::geom::Color;

table! {
    /// A game's title, screen, layers, input and first level.
    pub struct SettingsFile {
        /// Shown in the window's title bar.
        title: String,
        /// Names the folder of its saves. Default: from the title.
        id: At<String>,
        /// Such as "1.2.0", for a packed game's file.
        version: String,
        /// The sprite that stands for its window, its file and its page.
        icon: At<String>,
        /// The screen's width and height, in the game's own pixels. Default: [640, 360].
        size: At<[Length; 2]>,
        /// The first level: "one" is levels/one.toml. Needed when there are several.
        start: At<String>,
        /// A script that lives across levels: "main" is scripts/main.lua.
        script: At<String>,
        /// Ticks a second. Default: 60.
        tick_rate: Whole<1, 1000>,
        /// The colour behind everything. Default: black.
        background: Color,
        /// How the screen is fitted to the window.
        scaling: Scaling,
        /// How images are sampled.
        filter: Filter,
        /// From back to front. Default: one layer, "main".
        layers: Vec<LayerTable>,
        /// Each action's keys and buttons.
        input: ByName<Vec<ButtonName>>,
        /// How far a stick must be pushed before it counts, from 0 to 0.9. Default: 0.2.
        dead_zone: At<NotNegative>,
        /// The font of text that names none. Default: the built-in one.
        font: At<String>,
        /// The game's own language, which stands in for what another lacks. Needed when there are several.
        language: At<String>,
        /// The shader that the whole screen is drawn through.
        shader: At<String>,
        /// How widgets look and sound.
        ui: UiTable,
        /// The volume of each group of sounds. "master", "sound" and "music" are always there, at 1 by default.
        buses: ByName<NotNegative>,
        /// Where a script is stopped with an error.
        limits: LimitsTable,
    }
}

table! {
    pub struct LayerTable {
        /// What entities and maps call this layer.
        name: At<String>,
        /// How far it moves with the camera: 0 not at all, 1 (the default) fully. One number or [x, y].
        parallax: Pair<f64>,
        /// The order of entities that have the same z.
        sort: Sort,
        /// The shader that the whole layer is drawn through.
        shader: At<String>,
    }
}

table! {
    pub struct LimitsTable {
        /// How long one callback may run. Default: 2.
        callback_seconds: Positive,
        /// Megabytes that Lua's values may take. Default: 512.
        memory_mb: Whole<16, 65536>,
        /// Entities in the world at once. Default: 1200000.
        entities: Whole<1, 50_000_000>,
        /// How deep spawns, tasks and library callbacks may nest. Default: 100.
        nesting: Whole<10, 500>,
    }
}

choice! {
    pub enum Scaling {
        /// The largest whole multiple that fits, with black around it.
        Integer = "integer",
        /// As large as fits, with black bars on two sides.
        Fit = "fit",
        /// As large as fits, and the view grows to fill the rest.
        Expand = "expand",
    }
}

choice! {
    pub enum Filter {
        /// Sharp pixels: the game is drawn at its own size, then enlarged.
        Nearest = "nearest",
        /// Smooth: the game is drawn at the window's resolution.
        Linear = "linear",
    }
}

choice! {
    pub enum Sort {
        /// Later spawns are in front.
        Spawn = "spawn",
        /// Boxes with a lower bottom are in front.
        Y = "y",
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    pub title: String,
    pub id: String,
    pub version: String,
    pub size: [u32; 2],
    pub tick_rate: u32,
    pub background: Color,
    pub scaling: Scaling,
    pub filter: Filter,
    pub layers: Named<Layer>,
    /// The game's, then those of the menus that it has not declared itself.
    pub actions: Named<Binding>,
    pub dead_zone: f64,
    pub ui_resolution: u32,
    pub font: Option<u32>,
    pub shader: Option<u32>,
    pub buses: Named<f64>,
    pub limits: Limits,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Layer {
    pub parallax: [f64; 2],
    pub sort: Sort,
    pub shader: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Limits {
    pub callback_seconds: f64,
    pub memory_mb: u32,
    pub entities: u32,
    pub nesting: u32,
}

/// Every other bus goes through it.
pub const MASTER_BUS: &str = "master";
const MAIN_LAYER: &str = "main";
const PLAIN_LAYER: Layer = Layer { parallax: [1.0; 2], sort: Sort::Spawn, shader: None };
const MENU_ACTIONS: [(&str, &[&str]); 6] = [
    ("ui_up", &["up", "pad:up", "pad:left_stick_up"]),
    ("ui_down", &["down", "pad:down", "pad:left_stick_down"]),
    ("ui_left", &["left", "pad:left", "pad:left_stick_left"]),
    ("ui_right", &["right", "pad:right", "pad:left_stick_right"]),
    ("ui_accept", &["enter", "kp_enter", "space", "pad:south"]),
    ("ui_back", &["escape", "pad:east"]),
];

impl Default for Settings {
    fn default() -> Self {
        Self {
            title: "Hotcel".into(),
            id: "game".into(),
            version: "1.0".into(),
            size: [640, 360],
            tick_rate: 60,
            background: Color::BLACK,
            scaling: Scaling::default(),
            filter: Filter::default(),
            layers: Named::from([(MAIN_LAYER.into(), PLAIN_LAYER)]),
            actions: MENU_ACTIONS
                .into_iter()
                .map(|(action, names)| (action.into(), Binding::of(names.iter().copied())))
                .collect(),
            dead_zone: 0.2,
            ui_resolution: 1,
            font: None,
            shader: None,
            buses: [MASTER_BUS, "sound", "music"].into_iter().map(|bus| (bus.into(), 1.0)).collect(),
            limits: Limits { callback_seconds: 2.0, memory_mb: 512, entities: 1_200_000, nesting: 100 },
        }
    }
}

impl Settings {
    pub fn from_file(
        file: &SettingsFile,
        fonts: &Named<Font>,
        shaders: &Named<Shader>,
        faults: &mut Faults,
    ) -> Self {
        let defaults = Self::default();
        let layers = read_layers(file.layers.as_deref().unwrap_or_default(), shaders, faults);
        let declared = file.input.iter().flat_map(|input| &input.0);
        let mut actions: Named<Binding> = declared
            .map(|(action, buttons)| {
                (action.value.clone(), Binding::of(buttons.iter().flatten().map(|name| name.0)))
            })
            .collect();
        for (action, buttons) in defaults.actions {
            actions.entry(action).or_insert(buttons);
        }
        let too_wide = file.dead_zone.as_ref().filter(|share| share.value.0 > 0.9);
        faults.extend(
            too_wide
                .map(|share| share.place.error("a dead zone is a share of a stick's reach, from 0 to 0.9")),
        );
        let size = file.size.as_ref().map_or(defaults.size, |size| unwrapped(size.value));
        let ui_resolution =
            file.ui.as_ref().and_then(|ui| ui.resolution).map_or(defaults.ui_resolution, |times| times.0);
        let [width, height] = size.map(|side| side * ui_resolution);
        if let Some((written, why)) = file.size.as_ref().zip(check_size([width, height]).err()) {
            faults.push(
                written.place.error(why.replace("this image", "the screen, at the UI's `resolution`,")),
            );
        }
        let buses = file
            .buses
            .iter()
            .flat_map(|buses| &buses.0)
            .map(|(bus, volume)| (bus.value.clone(), volume.map_or(1.0, |volume| volume.0)));
        Self {
            title: file.title.clone().unwrap_or(defaults.title),
            id: read_id(file, faults).unwrap_or(defaults.id),
            version: file.version.clone().unwrap_or(defaults.version),
            size,
            tick_rate: file.tick_rate.map_or(defaults.tick_rate, |rate| rate.0),
            background: file.background.unwrap_or(defaults.background),
            scaling: file.scaling.unwrap_or_default(),
            filter: file.filter.unwrap_or_default(),
            layers: if layers.is_empty() { defaults.layers } else { layers },
            actions,
            dead_zone: file.dead_zone.as_ref().map_or(defaults.dead_zone, |share| share.value.0),
            ui_resolution,
            font: file.font.as_ref().and_then(|name| faults.note(look_up(fonts, "font", name))),
            shader: file.shader.as_ref().and_then(|name| faults.note(look_up(shaders, "shader", name))),
            buses: defaults.buses.into_iter().chain(buses).collect(),
            limits: file.limits.as_ref().map_or(defaults.limits, |table| Limits {
                callback_seconds: table.callback_seconds.map_or(defaults.limits.callback_seconds, |s| s.0),
                memory_mb: table.memory_mb.map_or(defaults.limits.memory_mb, |mb| mb.0),
                entities: table.entities.map_or(defaults.limits.entities, |count| count.0),
                nesting: table.nesting.map_or(defaults.limits.nesting, |depth| depth.0),
            }),
        }
    }

    /// The layer of whatever names none: "main", or without one the front layer.
    pub fn default_layer(&self) -> u32 {
        self.layers.get_index_of(MAIN_LAYER).unwrap_or(self.layers.len() - 1) as u32
    }

    /// The whole ticks that cover a time, and at least one. Two seconds at 60 a second are 120.
    pub fn ticks(&self, seconds: f64) -> u32 {
        ((seconds * f64::from(self.tick_rate) - 1e-6).ceil() as u32).max(1)
    }
}

fn read_id(file: &SettingsFile, faults: &mut Faults) -> Option<String> {
    let Some(id) = &file.id else {
        let title = file.title.as_ref()?.to_lowercase();
        let words: Vec<&str> =
            title.split(|c: char| !c.is_alphanumeric()).filter(|w| !w.is_empty()).collect();
        return (!words.is_empty()).then(|| words.join("-"));
    };
    let allowed = |c: char| c.is_alphanumeric() || "-_.".contains(c);
    if !id.value.starts_with(char::is_alphanumeric) || !id.value.chars().all(allowed) {
        let error =
            id.place.error("an id is letters, digits, `-`, `_` and `.`, and starts with a letter or digit");
        return faults.note(Err(error.with_hint("it names a folder")));
    }
    Some(id.value.clone())
}

fn read_layers(tables: &[LayerTable], shaders: &Named<Shader>, faults: &mut Faults) -> Named<Layer> {
    let named = tables.iter().filter_map(|table| {
        let name = table.name.clone().or_else(|| table.header.lacks("a layer needs a `name`", faults))?;
        let parallax = table.parallax.map_or(PLAIN_LAYER.parallax, |pair| pair.0);
        let shader = table.shader.as_ref().and_then(|name| faults.note(look_up(shaders, "shader", name)));
        Some((name, Some(Layer { parallax, shader, sort: table.sort.unwrap_or_default() })))
    });
    let named = ByName(named.collect());
    let mut layers = Declared::new();
    declare(&mut layers, "layer", Some(named), faults);
    layers.into_iter().filter_map(|(name, layer)| Some((name, layer.value?))).collect()
}
