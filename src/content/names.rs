//! Things by name, where a thing's position is its id.

use indexmap::IndexMap;

use super::toml::{At, ByName};
use crate::diagnostic::{Diagnostic, Faults};

const LONGEST_LINEAGE: usize = 100;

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

/// What each declaration comes to. One that was at fault keeps its name, so that its uses are not reported too.
pub fn read_each<T, U: Default>(declared: &Declared<T>, mut read: impl FnMut(&T) -> U) -> Named<U> {
    declared
        .iter()
        .map(|(name, table)| (name.clone(), table.value.as_ref().map(&mut read).unwrap_or_default()))
        .collect()
}

/// The ids of a thing's ancestors, eldest first, and then its own. `extends` is where it names its parent.
pub fn lineage<T>(
    named: &Named<T>,
    id: usize,
    parents: &[Option<usize>],
    extends: Option<&At<String>>,
    faults: &mut Faults,
) -> Vec<usize> {
    let mut line = indexmap::IndexSet::from([id]);
    while let Some(parent) = parents[line[line.len() - 1]] {
        if !line.insert(parent) {
            let circle: Vec<String> = line.iter().chain([&id]).map(|&id| named.keys()[id].clone()).collect();
            let message = format!("`extends` goes in a circle: {}", circle.join(" > "));
            faults.extend(extends.filter(|_| parent == id).map(|extends| extends.place.error(message)));
            break;
        } else if line.len() > LONGEST_LINEAGE {
            let message = format!("`extends` goes over {LONGEST_LINEAGE} steps back");
            faults.extend(extends.map(|extends| extends.place.error(message)));
            return vec![id];
        }
    }
    line.into_iter().rev().collect()
}

/// The id of a name that an editor has written, which may have changed its capitals.
pub fn loosely<T>(named: &Named<T>, name: &str) -> Option<u32> {
    named
        .get_index_of(name)
        .or_else(|| names(named).position(|known| known.eq_ignore_ascii_case(name)))
        .map(|id| id as u32)
}
