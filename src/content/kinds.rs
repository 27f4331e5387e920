//! Kinds of entity, and the blueprints that entities are made from.

use std::sync::Arc;

use super::fields::{Field, NO_SPRITE, Row};
use super::groups::Group;
use super::keys::{Keys, POSITION, SIZE, Scope};
use super::names::{Declared, Named, lineage, look_up};
use super::toml::{At, table};
use super::values::Table;
use crate::diagnostic::{Faults, spelling};

table! {
    /// A kind of entity.
    pub struct KindTable {
        /// Another kind, whose keys are this one's defaults.
        extends: At<String>,
        ..keys: "super::keys::KeysTable"
    }
}

pub type KindId = u32;
pub type GroupId = u32;
pub type TagId = u32;

/// Everything that an entity starts with.
#[derive(Clone, Debug, PartialEq)]
pub struct Blueprint {
    pub group: GroupId,
    pub row: Row,
    pub vars: Table,
    /// For `w` and `h`: whether it is the sprite's, and so follows a sprite given at the spawn.
    pub sized_by_sprite: [bool; 2],
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tag {
    /// The groups that have it.
    pub bearers: Vec<GroupId>,
    /// The groups that name it in `hits`.
    pub hitters: Vec<GroupId>,
}

/// Makes blueprints, and gathers their groups as it goes.
pub struct Kinds<'a> {
    pub scope: &'a Scope<'a>,
    /// Each kind's keys, with those that it inherits, in order of name.
    pub keys: Named<Keys>,
    groups: Vec<Group>,
    hits: Vec<At<String>>,
}

impl<'a> Kinds<'a> {
    pub fn read(mut declared: Declared<KindTable>, scope: &'a Scope, faults: &mut Faults) -> Self {
        declared.sort_keys();
        let (own, parents): (Vec<Keys>, Vec<Option<usize>>) = declared
            .values()
            .map(|kind| {
                let Some(table) = &kind.value else { return Default::default() };
                let parent =
                    table.extends.as_ref().and_then(|name| faults.note(look_up(&declared, "kind", name)));
                let keys = Keys::read(&table.keys, &kind.place, KindTable::keys(), scope, faults);
                (keys, parent.map(|id| id as usize))
            })
            .unzip();
        let keys = declared.iter().enumerate().map(|(id, (name, kind))| {
            let extends = kind.value.as_ref().and_then(|table| table.extends.as_ref());
            let line = lineage(&declared, id, &parents, extends, faults);
            (name.clone(), line.into_iter().fold(Keys::default(), |base, id| own[id].over(&base)))
        });
        Self { scope, keys: keys.collect(), groups: Vec::new(), hits: Vec::new() }
    }

    /// The blueprint of a kind with some keys overridden.
    pub fn blueprint(&mut self, kind: KindId, overrides: &Keys) -> Arc<Blueprint> {
        let keys = overrides.over(&self.keys[kind as usize]);
        let mut row = Row::from_fn(|stored| keys.fields[stored.field].unwrap_or(stored.default));
        row[Field::Layer] = keys.fields[Field::Layer].unwrap_or(self.scope.settings.default_layer().into());
        let sprite = row[Field::Sprite] as u32;
        for axis in 0..2 {
            if keys.fields[SIZE[axis]].is_none() && sprite != NO_SPRITE {
                row[SIZE[axis]] = self.scope.sprites[sprite as usize].size[axis].into();
            }
            if let Some(centre) = keys.centre[axis] {
                row[POSITION[axis]] = centre - row[SIZE[axis]] / 2.0;
            }
        }
        let sized_by_sprite = SIZE.map(|field| keys.fields[field].is_none());
        Arc::new(Blueprint { group: self.group(kind, &keys), row, vars: keys.vars, sized_by_sprite })
    }

    fn group(&mut self, kind: KindId, keys: &Keys) -> GroupId {
        let group = Group::of(kind, &self.keys.keys()[kind as usize], keys, self.scope.settings);
        let id = self.groups.iter().position(|known| *known == group).unwrap_or_else(|| {
            self.hits.extend(keys.hits.iter().flatten().cloned());
            self.groups.push(group);
            self.groups.len() - 1
        });
        id as GroupId
    }

    /// All groups and tags, once every blueprint has been made.
    pub fn finish(self, faults: &mut Faults) -> (Vec<Group>, Named<Tag>) {
        let mut tags: Named<Tag> = Named::new();
        for (id, group) in self.groups.iter().enumerate() {
            for tag in &group.tags {
                tags.entry(tag.clone()).or_default().bearers.push(id as GroupId);
            }
        }
        tags.sort_keys();
        for (id, group) in self.groups.iter().enumerate() {
            for name in &group.hits {
                tags.get_mut(name).into_iter().for_each(|tag| tag.hitters.push(id as GroupId));
            }
        }
        for hit in self.hits.iter().filter(|hit| !tags.contains_key(&hit.value)) {
            let error = hit.place.unknown("tag", &hit.value, super::names::names(&tags));
            // A tag like no other is more likely one whose kind is still to be written.
            let misspelt = spelling::nearest(&hit.value, super::names::names(&tags)).is_some();
            faults.push(if misspelt {
                error
            } else {
                error.with_hint("no kind has this tag").into_warning()
            });
        }
        (self.groups, tags)
    }
}
