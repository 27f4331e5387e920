//! Kinds of entity, and the blueprints that entities are made from.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::fields::{Field, NO_SPRITE, Row};
use super::keys::{Edges, Keys, POSITION, SIZE, Scope, with_group_keys};
use super::names::{Declared, Named, lineage, look_up};
use super::toml::{At, table};
use super::values::Table;
use crate::diagnostic::{Faults, spelling};
use crate::geom::Rect;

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

/// The keys that play cannot change. The entities of a kind share a group, unless a
/// placement overrides one of these.
#[derive(Clone, Debug, PartialEq)]
pub struct Group {
    pub kind: KindId,
    pub script: Option<String>,
    /// With the kind's own name.
    pub tags: BTreeSet<String>,
    pub hits: BTreeSet<String>,
    pub edges: Edges,
    pub lifetime: Option<u32>,
    pub damage_every: Option<u32>,
    pub bounce: f64,
    pub drag: f64,
    pub hitbox: Option<Rect>,
    pub hit_radius: Option<f64>,
    pub immunity_after_hit: f64,
    pub keep_apart: Option<f64>,
    pub one_way: bool,
    pub unpausable: bool,
    pub persistent: bool,
}

impl Group {
    /// The names of the keys in which two groups differ.
    pub fn keys_unlike(&self, other: &Group) -> Vec<&'static str> {
        macro_rules! differing {
            ($($key:ident),*) => { [$((self.$key != other.$key).then_some(stringify!($key))),*] };
        }
        with_group_keys!(differing).into_iter().flatten().collect()
    }

    /// Which of the two clocks its entities live by: the world's, or the game's.
    pub fn clock(&self) -> usize {
        self.unpausable.into()
    }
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
        let own_name = self.keys.keys()[kind as usize].clone();
        let group = Group {
            kind,
            script: keys.script.clone(),
            tags: keys.tags.iter().flatten().cloned().chain([own_name]).collect(),
            hits: keys.hits.iter().flatten().map(|tag| tag.value.clone()).collect(),
            bounce: keys.bounce.unwrap_or(0.0),
            drag: keys.drag.unwrap_or(0.0),
            hitbox: keys.hitbox,
            hit_radius: keys.hit_radius,
            immunity_after_hit: keys.immunity_after_hit.unwrap_or(0.0),
            keep_apart: keys.keep_apart,
            one_way: keys.one_way.unwrap_or(false),
            unpausable: keys.unpausable.unwrap_or(false),
            persistent: keys.persistent.unwrap_or(false),
            edges: keys.edges.unwrap_or_default(),
            lifetime: keys.lifetime.map(|seconds| self.scope.settings.ticks(seconds)),
            damage_every: keys.damage_every.map(|seconds| self.scope.settings.ticks(seconds)),
        };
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
