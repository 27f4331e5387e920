//! Reads all of a game's TOML files and images, in the order that their names depend on.

use std::collections::HashMap;

use super::animation::Sprite;
use super::fonts::{self, FontTable};
use super::images::{ImageCache, Images};
use super::import::{self, Documents, Library, Workshop};
use super::keys::{Keys, Scope};
use super::kinds::{KindTable, Kinds};
use super::levels::{self, Level, LevelFile};
use super::names::{Declared, Named, declare, look_up, names};
use super::particles::{self, ParticlesTable};
use super::settings::{Settings, SettingsFile};
use super::sounds::{self, SoundCache, SoundTable};
use super::sprites::{self, SheetTable, SpriteTable};
use super::tiles::{self, TileTable};
use super::toml::{self, ByName, FromToml, Node, table};
use super::transitions::{self, TransitionTable};
use super::values::Value;
use super::{Content, languages, shaders, theme};
use crate::diagnostic::{Diagnostic, Faults};
use crate::files::{self, Files, Role, SETTINGS};

/// Declares the tables that files under `assets/` can have, each with the word for one of its entries.
macro_rules! declarations {
    ($(#[$doc:meta] $key:ident: $type:ty = $what:literal,)*) => {
        table! {
            /// Things that are declared under `assets/`. Names are global, whichever file declares them.
            pub struct DeclarationsFile {
                $(#[$doc] $key: ByName<$type>,)*
            }
        }

        #[derive(Default)]
        struct Declarations {
            $($key: Declared<$type>,)*
        }

        impl Declarations {
            fn add(&mut self, file: DeclarationsFile, faults: &mut Faults) {
                $(declare(&mut self.$key, $what, file.$key, faults);)*
            }
        }
    };
}

declarations! {
    /// Images that sprites are cut from.
    sheets: SheetTable = "sheet",
    /// Pictures and animations.
    sprites: SpriteTable = "sprite",
    /// Settings for sound files.
    sounds: SoundTable = "sound",
    /// Sizes and fallbacks for font files, and fonts that are cut from sheets.
    fonts: FontTable = "font",
    /// The starting values of each shader's uniforms.
    shaders: ByName<Node> = "shader",
    /// Kinds of particle.
    particles: ParticlesTable = "kind of particle",
    /// Ways of covering the screen between levels.
    transitions: TransitionTable = "transition",
    /// The phrases of each language, for `tr`.
    languages: ByName<Node> = "language",
    /// What fills the cells of maps.
    tiles: TileTable = "tile",
    /// Kinds of entity.
    entities: KindTable = "entity",
    /// Free-form values, which Lua reads as `data`.
    data: Value = "data",
}

/// What the last load decoded.
#[derive(Clone, Default)]
pub struct Cache {
    images: ImageCache,
    sounds: SoundCache,
    documents: Documents,
}

/// Gives `None` if names could not be told, and otherwise content that is fit to play only
/// if `faults` has no error. `engine_names` are those that no var may have.
pub fn load(files: &Files, engine_names: &[&str], cache: &mut Cache, faults: &mut Faults) -> Option<Content> {
    check_unique_names(files, faults);
    let settings_file = match files.get(SETTINGS) {
        Some(bytes) => read::<SettingsFile>(SETTINGS, bytes, faults),
        None => faults.note(Err(Diagnostic::in_file(SETTINGS, "this file is missing"))),
    };
    let declarations = read_declarations(files, faults);
    let mut level_files: Named<Option<LevelFile>> = files
        .with_role(Role::Level)
        .map(|(path, bytes)| (files::name_of(path).to_owned(), read(path, bytes, faults)))
        .collect();
    // After a syntax error, each use of that file's names would be reported as well.
    let (settings_file, declared) = (settings_file?, declarations?);

    let mut library =
        Library { files, images: Images::new(&mut cache.images), documents: &mut cache.documents };
    let sheets = sprites::load_sheets(&declared.sheets, &mut library, faults);
    let reels = sprites::load(&sheets, &declared.sprites, &mut library, faults);
    let fonts = fonts::load(files, &declared.fonts, &sheets, &mut library.images, faults);
    let shaders = shaders::load(files, &declared.shaders, faults);
    let settings = Settings::from_file(&settings_file, &fonts, &shaders, faults);
    let sounds = sounds::load(files, &declared.sounds, &settings, &mut cache.sounds, faults);
    let mut tiles = tiles::load(&declared.tiles, &reels, faults);
    let declared_tiles = tiles.clone();

    let mut workshop =
        Workshop { library: &mut library, settings: &settings, tiles: &mut tiles, reels: Named::new() };
    let (drafts, object_reels) = (import::levels(&mut workshop, faults), workshop.reels);
    for (name, draft) in &drafts {
        let file = draft.as_ref().and_then(|draft| LevelFile::of_draft(draft, files.is_a_game(), faults));
        if let Some((_, draft)) = level_files.insert(name.clone(), file).zip(draft.as_ref()) {
            faults.push(draft.place.error(format!("`levels/{name}.toml` is a level of the same name")));
        }
    }
    let mut sprites: Named<Sprite> =
        object_reels.iter().chain(&reels).map(|(name, reel)| (name.clone(), Sprite::new(reel))).collect();
    sprites.sort_keys();
    let scripts =
        files.with_role(Role::Script).map(|(path, _)| (files::name_of(path).to_owned(), path.to_owned()));
    let scope = Scope {
        settings: &settings,
        sprites: &sprites,
        shaders: &shaders,
        scripts: &scripts.collect(),
        engine_names,
    };

    let kind_places =
        declared.entities.iter().map(|(name, kind)| (name.clone(), kind.place.clone())).collect();
    let mut builder = Kinds::read(declared.entities, &scope, faults);
    let kind_names: Vec<String> = builder.keys.keys().cloned().collect();
    let kinds =
        kind_names.into_iter().zip(0..).map(|(name, id)| (name, builder.blueprint(id, &Keys::default())));
    let kinds = kinds.collect();
    let mut levels =
        levels::load(&level_files, (&drafts, &object_reels), &declared_tiles, &mut builder, faults);
    let start = first_level(&settings_file, &levels, files.is_a_game(), faults).unwrap_or(0);
    if levels.is_empty() {
        levels.insert(String::new(), Level::empty(&settings));
    }
    let script = settings_file.script.as_ref().and_then(|name| faults.note(scope.script(name)));
    let (groups, tags) = builder.finish(faults);
    let data = declared.data.into_iter().filter_map(|(name, value)| Some((name, value.value?))).collect();
    let tile_reach =
        tiles.values().filter_map(|tile| Some(tile.picture.as_ref()?.reach())).fold(0.0, f32::max);
    let grids: HashMap<_, _> =
        levels.values().flat_map(|level| &level.maps).map(|map| (map.grid, map)).collect();
    let slopes = tiles.values().flat_map(|tile| &tile.shapes).filter(|shape| shape.slope.is_some());
    let steepest_slope =
        slopes.flat_map(|shape| grids.values().map(|map| shape.gradient(map))).fold(0.0, f64::max);
    library.documents.forget_unused();
    Some(Content {
        particles: particles::load(&declared.particles, &settings, &sprites, faults),
        transitions: transitions::load(&declared.transitions),
        languages: languages::load(&declared.languages, settings_file.language.as_ref(), faults),
        theme: settings_file
            .ui
            .iter()
            .flat_map(|ui| theme::load(ui, &sprites, &sounds, &fonts, faults))
            .collect(),
        icon: settings_file.icon.as_ref().and_then(|name| faults.note(look_up(&sprites, "sprite", name))),
        fonts,
        shaders,
        sounds,
        steepest_slope,
        barriers: tiles::Barriers::of(&tiles),
        settings,
        start,
        script,
        images: library.images.finish(),
        has_sprite_hitboxes: sprites.values().any(|sprite| !sprite.hitboxes.is_empty()),
        sprites,
        tiles,
        tile_reach,
        kinds,
        kind_places,
        groups,
        tags,
        levels,
        data,
    })
}

fn read<T: FromToml>(path: &str, bytes: &[u8], faults: &mut Faults) -> Option<T> {
    let source = faults.note(files::decode(path, bytes))?;
    toml::parse(&source, faults)?.read(faults)
}

fn read_declarations(files: &Files, faults: &mut Faults) -> Option<Declarations> {
    let mut all = Declarations::default();
    let mut complete = true;
    for (path, bytes) in files.with_role(Role::Declarations) {
        let Some(file) = read::<DeclarationsFile>(path, bytes, faults) else {
            complete = false;
            continue;
        };
        all.add(file, faults);
    }
    complete.then_some(all)
}

fn first_level(
    file: &SettingsFile,
    levels: &Named<Level>,
    is_needed: bool,
    faults: &mut Faults,
) -> Option<u32> {
    match &file.start {
        Some(name) => faults.note(look_up(levels, "level", name)),
        None if levels.len() > 1 && is_needed => {
            let choices = names(levels).collect::<Vec<_>>().join("`, `");
            file.header.lacks(&format!("`start` must name the first level: one of `{choices}`"), faults)
        }
        None => None,
    }
}

/// Such as `jump.wav` and `jump.ogg`, or `a.png` and `a.PNG`.
fn check_unique_names(files: &Files, faults: &mut Faults) {
    for role in [Role::Image, Role::Sound, Role::Font, Role::Shader, Role::Level, Role::Script] {
        let mut seen = HashMap::new();
        for (path, _) in files.with_role(role) {
            if let Some(other) = seen.insert((files::name_of(path), files::is_aseprite(path)), path) {
                faults.push(Diagnostic::in_file(path, format!("this file has the same name as `{other}`")));
            }
        }
    }
}
