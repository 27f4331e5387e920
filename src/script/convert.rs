//! Content, placements and scripts as the Lua tables that the engine's Lua works from.

use std::sync::Arc;

use mlua::chunk::ChunkMode;
use mlua::{IntoLua, LightUserData, Lua, Table};

use super::outline::Outline;
use super::program::Script;
use crate::content::fields::{DERIVED, STORED, is_styling};
use crate::content::{self, Blend, Blueprint, Buttons, Content, Value, names};
use crate::world::{Edit, Slot, World};

/// See `lua/references.lua`.
pub const REFERENCE_KEY: &str = "\0placement";

/// A Lua table with these string keys.
macro_rules! record {
    ($lua:expr, { $($key:ident: $value:expr),* $(,)? }) => {{
        let table = $lua.create_table()?;
        $(table.raw_set(stringify!($key), $value)?;)*
        table
    }};
}

/// A Lua array, made one item at a time: mlua can hold only so many references.
fn list<T>(
    lua: &Lua,
    items: impl IntoIterator<Item = T>,
    item: impl Fn(T) -> mlua::Result<Table>,
) -> mlua::Result<Table> {
    let list = lua.create_table()?;
    items.into_iter().try_for_each(|each| list.raw_push(item(each)?))?;
    Ok(list)
}

impl IntoLua for &Value {
    fn into_lua(self, lua: &Lua) -> mlua::Result<mlua::Value> {
        match self {
            Value::Flag(flag) => flag.into_lua(lua),
            Value::Number(number) => number.into_lua(lua),
            Value::Text(text) => text.as_str().into_lua(lua),
            Value::List(items) => lua.create_sequence_from(items)?.into_lua(lua),
            Value::Reference(id) => lua.create_table_from([(REFERENCE_KEY, id.as_str())])?.into_lua(lua),
            Value::Table(entries) => table(lua, entries)?.into_lua(lua),
        }
    }
}

fn table(lua: &Lua, entries: &content::Table) -> mlua::Result<Table> {
    lua.create_table_from(entries.iter().map(|(key, value)| (key.as_str(), value)))
}

pub fn fields(lua: &Lua) -> mlua::Result<Table> {
    let stored = list(lua, STORED, |field| {
        Ok(
            record!(lua, { name: field.name, holds: format!("{:?}", field.holds), is_styling: is_styling(field.field) }),
        )
    })?;
    let derived =
        list(lua, DERIVED, |field| Ok(record!(lua, { name: field.name, writable: field.writable })))?;
    Ok(record!(lua, { stored: stored, derived: derived }))
}

/// Each list is in the order of its ids.
pub fn content(lua: &Lua, content: &Content) -> mlua::Result<Table> {
    let settings = &content.settings;
    Ok(record!(lua, {
        tick_rate: settings.tick_rate,
        nesting: settings.limits.nesting,
        most_entities: settings.limits.entities,
        most_bytes: f64::from(settings.limits.memory_mb) * f64::from(1 << 20),
        script: content.script.as_deref(),
        data: table(lua, &content.data)?,
        entity_scripts: lua.create_sequence_from(content.entity_scripts())?,
        director_scripts: lua.create_sequence_from(content.director_scripts())?,
        layers: lua.create_sequence_from(names(&settings.layers))?,
        actions: lua.create_sequence_from(names(&settings.actions))?,
        tags: lua.create_sequence_from(names(&content.tags))?,
        sounds: list(lua, &content.sounds, |(name, sound)| {
            Ok(record!(lua, { name: name.as_str(), gap: sound.gap * f64::from(settings.tick_rate), pitch_spread: sound.pitch_spread }))
        })?,
        buses: lua.create_sequence_from(names(&settings.buses))?,
        fonts: lua.create_sequence_from(names(&content.fonts))?,
        blends: lua.create_sequence_from(Blend::ALL.iter().map(|blend| blend.name()))?,
        buttons: lua.create_sequence_from(Buttons::names())?,
        theme: table(lua, &content.theme)?,
        languages: list(lua, &content.languages, |(name, phrases)| {
            Ok(record!(lua, { name: name.as_str(), phrases: table(lua, phrases)? }))
        })?,
        shaders: list(lua, &content.shaders, |(name, shader)| {
            let uniforms = shader.uniforms.iter().map(|(name, uniform)| (name.as_str(), uniform.components));
            Ok(record!(lua, { name: name.as_str(), uniforms: lua.create_table_from(uniforms)? }))
        })?,
        particles: list(lua, &content.particles, |(name, kind)| {
            Ok(record!(lua, { name: name.as_str(), count: kind.count, rate: kind.rate }))
        })?,
        transitions: list(lua, &content.transitions, |(name, way)| {
            Ok(record!(lua, { name: name.as_str(), style: way.style.name(), ticks: settings.ticks(way.seconds / 2.0), color: way.color.bits() }))
        })?,
        sprites: list(lua, &content.sprites, |(name, sprite)| {
            let events = lua.create_sequence_from(sprite.events.iter().map(|(_, event)| event.as_str()))?;
            Ok(record!(lua, { name: name.as_str(), w: sprite.size[0], h: sprite.size[1], anchor: sprite.anchor, events: events }))
        })?,
        tiles: lua.create_sequence_from(content.tiles.values().map(|tile| tile.name.as_str()))?,
        levels: list(lua, &content.levels, |(name, level)| {
            Ok(record!(lua, { name: name.as_str(), script: level.script.as_deref() }))
        })?,
        kinds: list(lua, &content.kinds, |(name, kind)| {
            let [w_follows_sprite, h_follows_sprite] = kind.sized_by_sprite;
            Ok(record!(lua, {
                name: name.as_str(),
                vars: table(lua, &kind.vars)?,
                w_follows_sprite: w_follows_sprite,
                h_follows_sprite: h_follows_sprite,
            }))
        })?,
        groups: list(lua, &content.groups, |group| {
            let tags = lua.create_table_from(group.tags.iter().map(|tag| (tag.as_str(), true)))?;
            Ok(record!(lua, {
                kind_id: group.kind,
                script_name: group.script.as_deref(),
                tags: tags,
                unpausable: group.unpausable,
                persistent: group.persistent,
                immunity_after_hit: group.immunity_after_hit,
            }))
        })?,
    }))
}

/// What scripts can read of a level, besides its entities and tiles.
pub fn level(lua: &Lua, level: &content::Level) -> mlua::Result<Table> {
    let neighbours = list(lua, &level.neighbours, |other| {
        Ok(
            record!(lua, { level: other.level.as_str(), direction: other.direction, x: other.at[0], y: other.at[1] }),
        )
    })?;
    Ok(
        record!(lua, { properties: table(lua, &level.properties)?, objects: lua.create_sequence_from(&level.objects)?, neighbours: neighbours }),
    )
}

/// The name and vars of each of these placed entities. Those from one legend entry share their vars.
pub fn placements(lua: &Lua, world: &World, slots: &[Slot]) -> mlua::Result<Table> {
    let (all_vars, all_names, shared) = (lua.create_table()?, lua.create_table()?, lua.create_table()?);
    for (index, &slot) in (1..).zip(slots) {
        let placement =
            &world.level().placements[world.entities.columns.placement[slot as usize] as usize - 1];
        let key = LightUserData(Arc::<Blueprint>::as_ptr(&placement.blueprint).cast_mut().cast());
        if !shared.contains_key(key)? {
            shared.raw_set(key, table(lua, &placement.blueprint.vars)?)?;
        }
        all_vars.raw_set(index, shared.raw_get::<Table>(key)?)?;
        all_names.raw_set(index, placement.name.as_ref().map(|name| name.value.as_str()))?;
    }
    Ok(record!(lua, { slots: slots, vars: all_vars, names: all_names }))
}

pub fn edits(lua: &Lua, edits: &[Edit]) -> mlua::Result<Table> {
    list(lua, edits, |edit| {
        Ok(record!(lua, {
            slots: &edit.slots[..],
            old: table(lua, &edit.old.vars)?,
            new: table(lua, &edit.new.vars)?,
            forced: lua.create_table_from(edit.forced.iter().map(|name| (name.as_str(), true)))?,
        }))
    })
}

/// A script for `modules.lua`. With the version before it, also what became of each function.
pub fn script(lua: &Lua, script: &Script, before: Option<&Script>) -> mlua::Result<Table> {
    let (text, outline) = (&script.source.text, &script.outline);
    let name = format!("@{}", script.source.path);
    let chunk = lua.load(script.instrumented()).set_name(name).set_mode(ChunkMode::Text).into_function()?;
    let sites = list(lua, &outline.functions, |function| {
        let locals = function.file_locals.iter().map(|(name, index)| (name.as_str(), index + 1));
        Ok(record!(lua, {
            label: function.label.as_str(),
            line: function.line,
            first: function.span.start + 1,
            last: function.span.end,
            is_method: function.is_method,
            is_nested: function.parent.is_some(),
            file_locals: lua.create_table_from(locals)?,
        }))
    })?;
    let successors = lua.create_table()?;
    if let Some(before) = before {
        let found = Outline::successors((&before.outline, &before.source.text), (outline, text));
        for (old, new) in (1..).zip(found) {
            successors.raw_set(old, new.map(|index| index + 1))?;
        }
    }
    let file_locals = list(lua, &outline.file_locals, |local| {
        Ok(record!(lua, { name: local.name.as_str(), declared_by: local.declared_by }))
    })?;
    Ok(record!(lua, {
        path: script.source.path.as_str(),
        text: text.as_str(),
        chunk: chunk,
        sites: sites,
        file_locals: file_locals,
        successors: successors,
    }))
}
