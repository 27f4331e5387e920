//! A game's files as bytes by path, whether they came from a folder, a pack or a test.

pub mod built_in;
pub mod folder;
pub mod pack;

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use crate::diagnostic::{Diagnostic, Location, Place, Source};

pub const SETTINGS: &str = "game.toml";
pub const FOLDERS: [&str; 3] = ["assets", "levels", "scripts"];
const TESTS: &str = "tests";

/// What a file is to the game. A file with no role is never read, watched or packed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Settings,
    Declarations,
    Image,
    Sound,
    Font,
    Shader,
    Atlas,
    Level,
    /// A Tiled map or an LDtk project.
    Map,
    /// It is read only when another file names it.
    Part,
    Script,
    /// Only `hotcel test` reads this and the next.
    Test,
    TestData,
}

pub const IMAGES: &[&str] = &["png", "ase", "aseprite", "jpg", "jpeg", "gif", "bmp", "webp", "qoi"];
const PARTS: &[&str] = &["tsx", "tsj", "tx", "tj", "xml", "ldtkl"];

/// Each role's folder and extensions.
const ROLES: &[(Role, &str, &[&str])] = &[
    (Role::Declarations, "assets", &["toml"]),
    (Role::Image, "assets", IMAGES),
    (Role::Sound, "assets", &["wav", "ogg", "mp3", "flac"]),
    (Role::Font, "assets", &["ttf", "otf", "fnt"]),
    (Role::Shader, "assets", &["glsl", "frag"]),
    (Role::Atlas, "assets", &["json"]),
    (Role::Part, "assets", PARTS),
    (Role::Level, "levels", &["toml"]),
    (Role::Map, "levels", &["tmx", "tmj", "ldtk", "json"]),
    (Role::Part, "levels", PARTS),
    (Role::Part, "levels", IMAGES),
    (Role::Script, "scripts", &["lua"]),
    (Role::Test, TESTS, &["lua"]),
    (Role::TestData, TESTS, &["png"]),
];

impl Role {
    pub fn of(path: &str) -> Option<Role> {
        if path == SETTINGS {
            return Some(Role::Settings);
        }
        // LDtk keeps copies of a project there.
        if path.split('/').any(is_hidden) || path.starts_with("levels/") && path.contains("/backups/") {
            return None;
        }
        let (folder, _) = path.split_once('/')?;
        let extension = extension(path);
        ROLES
            .iter()
            .find(|(_, home, endings)| *home == folder && endings.contains(&extension.as_str()))
            .map(|&(role, ..)| role)
    }
}

/// In lower case, without the dot.
pub fn extension(path: &str) -> String {
    path.rsplit_once('.').map_or(String::new(), |(_, extension)| extension.to_ascii_lowercase())
}

pub fn is_aseprite(path: &str) -> bool {
    extension(path).starts_with("ase")
}

fn is_hidden(name: &str) -> bool {
    name.starts_with('.') || name == "__MACOSX"
}

/// The name that a file goes by: `assets/ui/heart.png` is `ui/heart`.
pub fn name_of(path: &str) -> &str {
    let inside = path.split_once('/').map_or(path, |(_, inside)| inside);
    inside.rsplit_once('.').map_or(inside, |(name, _)| name)
}

/// A path of the system's as one of the game's.
pub fn path_from(root: &Path, path: &Path) -> String {
    let inside = path.strip_prefix(root).unwrap_or(path);
    inside.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/")
}

pub type Bytes = Arc<[u8]>;

/// Every file of a game at one moment. Paths start at the game's folder and use `/`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Files {
    all: BTreeMap<String, (Role, Bytes)>,
    /// Whether it is one file outside any game, whose paths are the system's.
    is_loose: bool,
}

/// One that another has named.
pub struct File {
    pub path: String,
    pub bytes: Bytes,
}

impl Files {
    /// A game that has nothing but one file. What that names is read from the disk, wherever it is.
    pub fn loose(on_disk: &Path) -> Result<Self, Diagnostic> {
        let path = on_disk.to_string_lossy().replace('\\', "/");
        let bytes = folder::read_limited(on_disk)
            .map_err(|error| Diagnostic::in_file(&path, format!("cannot be read: {error}")))?;
        let role = match extension(&path).as_str() {
            "json" if memchr::memmem::find(&bytes, b"\"frames\"").is_some() => Role::Atlas,
            "tmx" | "tmj" | "ldtk" | "json" | "xml" => Role::Map,
            _ => Role::Image,
        };
        Ok(Self {
            all: [(SETTINGS.into(), (Role::Settings, Bytes::default())), (path, (role, bytes))].into(),
            is_loose: true,
        })
    }

    pub fn is_a_game(&self) -> bool {
        !self.is_loose
    }

    /// Adds or replaces a file, unless it has no [`Role`].
    pub fn insert(&mut self, path: &str, bytes: impl Into<Bytes>) {
        self.all.extend(Role::of(path).map(|role| (path.to_owned(), (role, bytes.into()))));
    }

    pub fn remove(&mut self, path: &str) {
        self.all.remove(path);
    }

    pub fn get(&self, path: &str) -> Option<&Bytes> {
        Some(&self.all.get(path)?.1)
    }

    pub fn role_of(&self, path: &str) -> Option<Role> {
        Some(self.all.get(path)?.0)
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &Bytes)> {
        self.all.iter().map(|(path, (_, bytes))| (path.as_str(), bytes))
    }

    pub fn with_role(&self, role: Role) -> impl Iterator<Item = (&str, &Bytes)> {
        self.all
            .iter()
            .filter(move |(_, (own, _))| *own == role)
            .map(|(path, (_, bytes))| (path.as_str(), bytes))
    }

    /// The paths that were added, edited or deleted since `older`.
    pub fn changed_since(&self, older: &Files) -> Vec<String> {
        let differs =
            |&(path, bytes): &(&str, &Bytes)| older.get(path).is_none_or(|old| !same_bytes(old, bytes));
        let deleted = older.iter().filter(|(path, _)| !self.all.contains_key(*path));
        self.iter().filter(differs).chain(deleted).map(|(path, _)| path.to_owned()).collect()
    }

    /// The file that `written` names, seen from the file that it is written in.
    pub fn resolve(&self, written: &str, place: &Location, extensions: &[&str]) -> Result<File, Diagnostic> {
        if self.is_loose {
            let on_disk =
                Path::new(place.path().unwrap_or_default()).with_file_name(written.replace('\\', "/"));
            let (bytes, path) = (folder::read_limited(&on_disk), on_disk.to_string_lossy().into_owned());
            return Ok(File {
                bytes: bytes.map_err(|error| place.error(format!("`{written}` cannot be read: {error}")))?,
                path,
            });
        }
        let outside = || {
            let error = place.error(format!("`{written}` is outside the game's folder"));
            error.with_hint("copy the file into `assets/`, and give its path from this file")
        };
        if written.starts_with(['/', '\\']) || written.get(1..2) == Some(":") {
            return Err(outside());
        }
        let mut parts: Vec<&str> = place.path().unwrap_or_default().split('/').collect();
        parts.pop();
        let home = parts.join("/") + "/";
        for part in written.split(['/', '\\']) {
            match part {
                "" | "." => {}
                ".." => drop(parts.pop().ok_or_else(outside)?),
                name => parts.push(name),
            }
        }
        let path = parts.join("/");
        let fits = |path: &str| extensions.contains(&extension(path).as_str());
        if Role::of(&path).is_none() || !fits(&path) || path.starts_with(TESTS) {
            let error = place.error(format!("a game cannot load `{path}` here"));
            return Err(error.with_hint(format!(
                "it takes a `.{}` file under `assets/` or `levels/`",
                extensions.join("`, `.")
            )));
        }
        if let Some(bytes) = self.get(&path) {
            return Ok(File { bytes: bytes.clone(), path });
        }
        let known: Vec<&str> = self.iter().map(|(path, _)| path).filter(|path| fits(path)).collect();
        if let Some(real) = known.iter().find(|real| real.to_lowercase() == path.to_lowercase()) {
            let error = place.error(format!("`{path}` is spelt `{real}`"));
            return Err(error.with_hint("letter case must match, so that the game runs on every system"));
        }
        let from_here = known.iter().map(|path| path.strip_prefix(&home).unwrap_or(path));
        Err(place.unknown("file", written, from_here))
    }
}

pub fn same_bytes(a: &Bytes, b: &Bytes) -> bool {
    Arc::ptr_eq(a, b) || a == b
}

/// Without a byte order mark.
pub fn without_mark(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes)
}

/// Reads a file as UTF-8, without its byte order mark.
pub fn decode(path: &str, bytes: &[u8]) -> Result<Arc<Source>, Diagnostic> {
    let bytes = without_mark(bytes);
    let text = String::from_utf8_lossy(bytes).into_owned();
    let source = Arc::new(Source { path: path.to_owned(), text });
    match std::str::from_utf8(bytes) {
        Ok(_) => Ok(source),
        Err(error) => {
            let place = Place::new(&source, error.valid_up_to()..error.valid_up_to() + 1);
            Err(place.error("this file is not UTF-8").with_hint("save it with the encoding UTF-8"))
        }
    }
}
