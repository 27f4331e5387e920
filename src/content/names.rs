//! Things by name, where a thing's position is its id.

use indexmap::IndexMap;

use super::toml::{At, ByName};
use crate::diagnostic::{Diagnostic, Faults};

pub type Named<T> = IndexMap<String, T>;

pub fn names<T>(named: &Named<T>) -> impl Iterator<Item = &str> + Clone {
    named.keys().map(String::as_str)
}

/// The id of the thing that a file names.
pub fn look_up<T>(named: &Named<T>, what: &str, name: &At<String>) -> Result<u32, Diagnostic> {
    match named.get_index_of(&name.value) {
        Some(id) => Ok(id as u32),
        None => Err(name.place.unknown(what, &name.value, names(named))),
    }
}

/// Declarations gathered from every file. A declaration that was at fault is `None`.
pub type Declared<T> = Named<At<Option<T>>>;

/// Adds one file's declarations. A name that is there already is a fault that shows both.
pub fn declare<T>(all: &mut Declared<T>, what: &str, more: Option<ByName<T>>, faults: &mut Faults) {
    for (name, value) in more.into_iter().flat_map(|more| more.0) {
        match all.get(&name.value) {
            Some(first) => {
                let error = name.place.error(format!("the {what} `{}` is declared twice", name.value));
                faults.push(error.with_related(&first.place, "first here"));
            }
            None => drop(all.insert(name.value, At { value, place: name.place })),
        }
    }
}
