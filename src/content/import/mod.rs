//! Reads the files of Aseprite, atlas packers, Tiled and LDtk into what TOML would have declared.

pub mod aseprite;
pub mod atlas;
pub mod bmfont;
mod document;
mod draft;
mod film;
mod ldtk;
mod placing;
pub mod raster;
mod tiled;

pub use document::Documents;
pub use draft::{Draft, Neighbour, Workshop};
pub use film::Film;
pub use placing::place_objects;

use super::images::Images;
use super::names::Named;
use crate::diagnostic::{Diagnostic, Faults};
use crate::files::{self, Files, Role};

/// The game's files, and what has been made of them.
pub struct Library<'a> {
    pub files: &'a Files,
    pub images: Images<'a>,
    pub documents: &'a mut Documents,
}

/// Tells what a `.json` file is for, without parsing one that is none of ours.
fn mentions(bytes: &[u8], word: &str) -> bool {
    memchr::memmem::find(bytes, word.as_bytes()).is_some()
}

/// Every level that an editor has made, by name. A file that is at fault gives `None` under its own.
pub fn levels(workshop: &mut Workshop, faults: &mut Faults) -> Named<Option<Draft>> {
    let mut levels = Named::new();
    for (path, bytes) in workshop.library.files.with_role(Role::Map) {
        let (name, extension) = (files::name_of(path), files::extension(path));
        let drafts = if extension == "ldtk" || extension == "json" && mentions(bytes, "\"jsonVersion\"") {
            ldtk::read(path, bytes, workshop, faults)
        } else if extension != "json" || mentions(bytes, "\"layers\"") && mentions(bytes, "\"tilewidth\"") {
            tiled::read(path, bytes, workshop, faults).map(|draft| vec![(name.to_owned(), draft)])
        } else {
            continue;
        };
        let drafts = faults.note(drafts).map_or(vec![(name.to_owned(), None)], |drafts| {
            drafts.into_iter().map(|(name, draft)| (name, Some(draft))).collect()
        });
        for (name, draft) in drafts {
            if levels.insert(name.clone(), draft).is_some() {
                faults.push(Diagnostic::in_file(
                    path,
                    format!("this has a level `{name}`, and there is another of that name"),
                ));
            }
        }
    }
    levels
}
