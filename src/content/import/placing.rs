//! Spawns each object whose class is a kind of entity, and leaves the others for scripts to read.

use std::collections::HashMap;
use std::sync::Arc;

use super::draft::{Draft, Object, entry, list, point, standing};
use crate::content::animation::{Reel, Sprite};
use crate::content::fields::{Field, STORED};
use crate::content::keys::{Keys, KeysTable, SIZE};
use crate::content::kinds::{KindId, Kinds};
use crate::content::levels::{Level, Placement};
use crate::content::maps::{Decal, MapRole};
use crate::content::names::{Named, loosely, names};
use crate::content::tiles::Picture;
use crate::content::toml::{At, Entry, Node, Raw};
use crate::content::values::Value;
use crate::diagnostic::{Faults, spelling};

struct Placer<'a> {
    level: &'a str,
    by_id: HashMap<&'a str, (&'a Object, &'a str, Option<KindId>)>,
}

/// Adds a draft's maps, placements and objects to the level `name`. Returns its properties, with references followed.
pub fn place_objects(
    draft: &Draft,
    name: &str,
    level: &mut Level,
    reels: &Named<Reel>,
    kinds: &mut Kinds,
    faults: &mut Faults,
) -> Vec<Entry> {
    let objects = || {
        draft
            .layers
            .iter()
            .flat_map(|layer| layer.objects.iter().map(move |object| (object, layer.name.as_str())))
    };
    let by_id = objects()
        .map(|(object, layer)| (object.id.as_str(), (object, layer, loosely(&kinds.keys, &object.class))));
    let placer = Placer { level: name, by_id: by_id.collect() };
    let mut bearers: HashMap<&str, usize> = HashMap::new();
    placer
        .by_id
        .values()
        .filter(|(.., kind)| kind.is_some())
        .for_each(|(object, ..)| *bearers.entry(&object.name).or_default() += 1);

    let last_with_entities = draft
        .layers
        .iter()
        .rposition(|layer| layer.objects.iter().any(|object| loosely(&kinds.keys, &object.class).is_some()));
    for (index, layer) in draft.layers.iter().enumerate() {
        let (mut maps, mut decals) = (layer.maps.clone(), Vec::new());
        for object in &layer.objects {
            let Some(kind) = loosely(&kinds.keys, &object.class) else {
                if let Some(near) =
                    spelling::nearest(&object.class, names(&kinds.keys)).filter(|_| !object.class.is_empty())
                {
                    faults.push(
                        object
                            .place
                            .error(format!("`{}` is no kind of entity, so this is not spawned", object.class))
                            .with_hint(spelling::did_you_mean(near))
                            .into_warning(),
                    );
                }
                level.objects.extend(
                    Node { value: placer.described(object, &layer.name, true), place: object.place.clone() }
                        .read::<Value>(faults),
                );
                decals.extend(
                    decal(object, reels)
                        .map(|decal| (if layer.is_top_down { object.area.bottom() } else { 0.0 }, decal)),
                );
                continue;
            };
            let is_shared = !object.name.is_empty() && bearers.get(&*object.name) > Some(&1);
            if is_shared {
                faults.push(
                    draft
                        .place
                        .error(format!(
                            "several objects are named `{}`, so `world.find` finds none of them",
                            object.name
                        ))
                        .into_warning(),
                );
            }
            let name = (!object.name.is_empty() && !is_shared)
                .then(|| At { value: object.name.clone(), place: object.place.clone() });
            let game_layer = layer.maps.first().filter(|_| layer.is_assigned).map(|map| map.layer);
            level
                .placements
                .push(Placement { name, ..placer.place(object, kind, game_layer, reels, kinds, faults) });
        }
        decals.sort_by(|a, b| a.0.total_cmp(&b.0));
        if let Some(map) = maps.last_mut().filter(|map| map.look.role == MapRole::Objects) {
            Arc::make_mut(&mut map.look).decals = decals.into_iter().map(|(_, decal)| decal).collect();
        }
        maps.retain(|map| map.look.role != MapRole::Objects || !map.look.decals.is_empty());
        if last_with_entities.is_some_and(|last| index > last) {
            maps.iter_mut().for_each(|map| Arc::make_mut(&mut map.look).is_in_front = !layer.is_assigned);
        }
        level.maps.extend(maps);
    }
    placer.followed(&draft.properties, true)
}

fn decal(object: &Object, reels: &Named<Reel>) -> Option<Decal> {
    let (name, flips) = object.picture.as_ref().filter(|_| object.is_visible && object.shape == "tile")?;
    let sprite = Arc::new(Sprite::new(&reels[name]));
    let scale = [0, 1].map(|axis| {
        object.area.length(axis) as f32 / sprite.size[axis] * if flips[axis] { -1.0 } else { 1.0 }
    });
    let picture =
        Picture { scale, angle: object.angle as f32, opacity: object.opacity as f32, ..Picture::of(sprite) };
    Some(Decal {
        picture: Picture { pivot: [0.0; 2], ..picture },
        at: object.area.centre().map(|pixels| pixels as f32),
        repeats: [false; 2],
    })
}

impl Placer<'_> {
    /// What `world.objects` gives for it. Unless it `follows`, its references to other such objects are only their ids.
    fn described(&self, object: &Object, layer: &str, follows: bool) -> Raw {
        let (text, place) = (|text: &str| Raw::Text(text.into()), &object.place);
        let members = [
            ("id", text(&object.id)),
            ("name", text(&object.name)),
            ("class", text(&object.class)),
            ("layer", text(layer)),
            ("shape", text(object.shape)),
            ("x", Raw::Number(object.area.x)),
            ("y", Raw::Number(object.area.y)),
            ("w", Raw::Number(object.area.w)),
            ("h", Raw::Number(object.area.h)),
            ("angle", Raw::Number(object.angle)),
            ("points", list(object.points.iter().map(|at| point(*at, place)), place)),
            ("properties", Raw::Table(self.followed(&object.properties, follows))),
        ];
        Raw::Table(members.into_iter().map(|(key, value)| entry(key, value, place)).collect())
    }

    fn followed(&self, entries: &[Entry], follows: bool) -> Vec<Entry> {
        entries.iter().filter_map(|(key, node)| Some((key.clone(), self.follow(node, follows)?))).collect()
    }

    fn follow(&self, node: &Node, follows: bool) -> Option<Node> {
        let value = match &node.value {
            Raw::List(items) => {
                Raw::List(items.iter().filter_map(|item| self.follow(item, follows)).collect())
            }
            Raw::Table(entries) => Raw::Table(self.followed(entries, follows)),
            Raw::Reference(id) => match *self.by_id.get(id.as_str())? {
                (.., Some(_)) => Raw::Reference(Placement::labelled_id(self.level, id)),
                (object, layer, None) if follows => self.described(object, layer, false),
                _ => Raw::Text(id.clone()),
            },
            other => other.clone(),
        };
        Some(Node { value, place: node.place.clone() })
    }

    fn place(
        &self,
        object: &Object,
        kind: KindId,
        layer: Option<u32>,
        reels: &Named<Reel>,
        kinds: &mut Kinds,
        faults: &mut Faults,
    ) -> Placement {
        let (declared, place, area) = (&kinds.keys[kind as usize], &object.place, object.area);
        let (mut entries, mut vars) = (Vec::new(), Vec::new());
        if !object.points.is_empty() {
            vars.push(entry("points", list(object.points.iter().map(|at| point(*at, place)), place), place));
        }
        for (key, node) in self.followed(&object.properties, true) {
            // LDtk gives names a capital unless it is told not to.
            let mut engines =
                KeysTable::keys().filter(|key| *key != "vars").chain(STORED.iter().map(|stored| stored.name));
            match engines.find(|known| known.eq_ignore_ascii_case(&key.value)) {
                Some(known) => entries.push(entry(known, as_key(known, &node), &key.place)),
                None if key.value.eq_ignore_ascii_case("name") && !object.name.is_empty() => {}
                None => {
                    let own = declared.vars.keys().find(|own| {
                        !declared.vars.contains_key(&key.value) && own.eq_ignore_ascii_case(&key.value)
                    });
                    vars.push(entry(own.unwrap_or(&key.value), node.value, &key.place));
                }
            }
        }
        entries.push(entry("vars", Raw::Table(vars), place));

        let mut drawn = Keys::default();
        let mut set = |field: Field, value: f64| {
            drawn.fields[field] =
                Some(value).filter(|value| *value != STORED[field as usize].default || field <= Field::H)
        };
        let has_own_size = declared.fields[Field::W].or(declared.fields[Field::H]).is_some();
        let takes_area = object.is_sized || !has_own_size && area.w.min(area.h) > 0.0;
        if takes_area {
            [(Field::X, area.x), (Field::Y, area.y), (SIZE[0], area.w), (SIZE[1], area.h)]
                .into_iter()
                .for_each(|(field, value)| set(field, value));
        }
        set(Field::Angle, object.angle);
        set(Field::Alpha, object.opacity);
        set(Field::Visible, object.is_visible.into());
        if let Some((name, flips)) = &object.picture {
            set(Field::FlipX, flips[0].into());
            set(Field::FlipY, flips[1].into());
            if declared.fields[Field::Sprite].is_none() {
                set(Field::ScaleX, area.w / f64::from(reels[name].size[0]));
                set(Field::ScaleY, area.h / f64::from(reels[name].size[1]));
                let sprite = if takes_area { name.clone() } else { standing(name) };
                drawn.fields[Field::Sprite] = kinds.scope.sprites.get_index_of(&sprite).map(|id| id as f64);
            }
        }
        drawn.fields[Field::Layer] = layer.map(f64::from);

        let keys = Keys::read(&entries, place, std::iter::empty(), kinds.scope, faults).over(&drawn);
        let foot = (!takes_area).then_some([area.centre()[0], area.bottom()]);
        Placement {
            kind,
            written: place.clone(),
            name: None,
            label: Some(object.id.as_str().into()),
            blueprint: kinds.blueprint(kind, &keys),
            overrides: Arc::new(keys),
            foot,
            twins: 0,
        }
    }
}

/// An editor has no lists of words but a string of them.
pub fn as_key(key: &str, node: &Node) -> Raw {
    match &node.value {
        Raw::Text(text) if ["tags", "hits"].contains(&key) => list(
            text.split([',', ' ']).filter(|word| !word.is_empty()).map(|word| Raw::Text(word.into())),
            &node.place,
        ),
        Raw::Text(text) if ["slope", "box", "hitbox"].contains(&key) => list(
            text.split(',').map(|word| word.trim().parse().map_or(Raw::Text(word.into()), Raw::Number)),
            &node.place,
        ),
        other => other.clone(),
    }
}
