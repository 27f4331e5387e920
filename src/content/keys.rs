//! The keys of an entity, as a declaration, a placement or a legend writes them.

use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};

use super::animation::Sprite;
use super::fields::{DERIVED, Field, Row, STORED, Type};
use super::groups::with_rules;
use super::names::{Named, look_up};
use super::settings::Settings;
use super::shaders::{Blend, Shader};
use super::toml::{At, ByName, Entry, Node, Raw, choice, table};
use super::values::{Area, NotNegative, Positive, Table, Value};
use crate::diagnostic::{Diagnostic, Faults, Place};
use crate::geom::Color;

macro_rules! declare_keys {
    ($($(#[$doc:meta])* $key:ident: $written:ty => $played:ty = $settle:expr,)*) => {
        table! {
            pub struct KeysTable {
                /// Its behaviour: "missile" is scripts/missile.lua.
                script: At<String>,
                /// What `hits` and queries know it by, besides its kind's name.
                tags: Vec<String>,
                /// The tags that it makes contact with.
                hits: Vec<At<String>>,
                $($(#[$doc])* $key: $written,)*
                /// The game's own fields, with their starting values.
                vars: ByName<Value>,
                /// The x of its box's centre, in place of `x`.
                cx: At<f64>,
                /// The y of its box's centre, in place of `y`.
                cy: At<f64>,
                ..fields: "StoredFields"
            }
        }

        /// Those of a group's keys that name nothing, as far as they were written.
        #[derive(Clone, Copy, Debug, Default, PartialEq)]
        pub struct Rules {
            $(pub $key: Option<$written>,)*
        }

        impl Rules {
            fn of(table: &KeysTable) -> Self {
                Self { $($key: table.$key,)* }
            }

            fn over(self, base: Self) -> Self {
                Self { $($key: self.$key.or(base.$key),)* }
            }
        }
    };
}
with_rules!(declare_keys);

choice! {
    pub enum Edges {
        /// Nothing.
        None = "none",
        /// A step that would cross an edge has its velocity pointed inward first.
        Bounce = "bounce",
        /// It is held inside.
        Stop = "stop",
        /// Once wholly outside and leaving, it comes in at the other side.
        Wrap = "wrap",
        /// Once wholly outside and not heading back, it is removed.
        Remove = "remove",
    }
}

/// What the names in an entity's keys can refer to.
pub struct Scope<'a> {
    pub settings: &'a Settings,
    pub sprites: &'a Named<Sprite>,
    pub shaders: &'a Named<Shader>,
    /// Each script's path.
    pub scripts: &'a Named<String>,
    /// The engine's fields, methods and callbacks, which no var may be called.
    pub engine_names: &'a [&'a str],
}

impl Scope<'_> {
    /// The name of a script, whose folders may be written with `/`, `\` or `.`.
    pub fn script(&self, written: &At<String>) -> Result<String, Diagnostic> {
        let name = written.value.replace('\\', "/");
        let found =
            [name.clone(), name.replace('.', "/")].into_iter().find(|name| self.scripts.contains_key(name));
        found.ok_or_else(|| {
            let error = written.place.unknown("script", &name, super::names::names(self.scripts));
            match name.strip_suffix(".lua") {
                Some(bare) => error.with_hint(format!("leave out the ending: `{bare}`")),
                None if error.hint.is_none() => error.with_hint(format!("there is no `scripts/{name}.lua`")),
                None => error,
            }
        })
    }
}

/// The keys that were written, with their names resolved.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Keys {
    pub fields: Row<Option<f64>>,
    pub centre: [Option<f64>; 2],
    pub script: Option<String>,
    pub tags: Option<Vec<String>>,
    pub hits: Option<Vec<At<String>>>,
    pub rules: Rules,
    pub vars: Table,
}

pub const POSITION: [Field; 2] = [Field::X, Field::Y];
pub const SIZE: [Field; 2] = [Field::W, Field::H];

impl Keys {
    /// `others` are the keys that the caller has taken out already, for suggestions.
    pub fn read<'a>(
        entries: &[Entry],
        place: &Place,
        others: impl Iterator<Item = &'a str> + Clone,
        scope: &Scope,
        faults: &mut Faults,
    ) -> Self {
        let node = Node { value: Raw::Table(entries.to_vec()), place: place.clone() };
        let Some(table) = node.read::<KeysTable>(faults) else { return Self::default() };
        let mut keys = Self {
            rules: Rules::of(&table),
            script: table.script.and_then(|name| faults.note(scope.script(&name))),
            tags: table.tags,
            hits: table.hits,
            ..Self::default()
        };
        for (key, node) in &table.fields {
            match STORED.iter().find(|stored| stored.name == key.value) {
                Some(stored) => keys.fields[stored.field] = read_field(stored.holds, node, scope, faults),
                None => faults.push(unknown_key(key, others.clone())),
            }
        }
        for (axis, centre) in [table.cx, table.cy].into_iter().enumerate() {
            if let (Some(centre), Some(_)) = (&centre, keys.fields[POSITION[axis]]) {
                faults
                    .push(centre.place.error(format!("give only one of `{0}` and `c{0}`", ["x", "y"][axis])));
            }
            keys.centre[axis] = centre.map(|centre| centre.value);
        }
        for (name, value) in table.vars.into_iter().flat_map(|vars| vars.0) {
            if scope.engine_names.contains(&name.value.as_str()) {
                let error = name.place.error(format!("`{}` is one of the engine's names", name.value));
                faults.push(
                    error.with_hint("call the var something else; the engine's own keys go outside `vars`"),
                );
            }
            keys.vars.extend(value.map(|value| (name.value, value)));
        }
        keys
    }

    /// These keys, and for the rest those of `base`. Vars are overridden one by one.
    pub fn over(&self, base: &Keys) -> Keys {
        let mut merged = Keys {
            fields: Row::from_fn(|stored| self.fields[stored.field].or(base.fields[stored.field])),
            centre: base.centre,
            script: self.script.clone().or(base.script.clone()),
            tags: self.tags.clone().or(base.tags.clone()),
            hits: self.hits.clone().or(base.hits.clone()),
            rules: self.rules.over(base.rules),
            vars: base.vars.clone().into_iter().chain(self.vars.clone()).collect(),
        };
        for (axis, position) in POSITION.into_iter().enumerate() {
            if self.centre[axis].is_some() || self.fields[position].is_some() {
                (merged.centre[axis], merged.fields[position]) = (self.centre[axis], self.fields[position]);
            }
        }
        merged
    }
}

fn read_field(holds: Type, node: &Node, scope: &Scope, faults: &mut Faults) -> Option<f64> {
    match (holds, &node.value) {
        (Type::Amount, Raw::Number(amount)) if !amount.is_nan() => Some(*amount),
        (Type::Length, _) => node.read::<NotNegative>(faults).map(|length| length.0),
        (Type::Number | Type::Amount, _) => node.read(faults),
        (Type::Flag, _) => node.read::<bool>(faults).map(f64::from),
        (Type::Color, _) => node.read::<Color>(faults).map(|color| color.bits().into()),
        (Type::Blend, _) => node.read::<Blend>(faults).map(|blend| f64::from(blend as u8)),
        (Type::Sprite, _) => read_id(scope.sprites, "sprite", node, faults),
        (Type::Layer, _) => read_id(&scope.settings.layers, "layer", node, faults),
        (Type::Shader, _) => read_id(scope.shaders, "shader", node, faults),
    }
}

fn read_id<T>(named: &Named<T>, what: &str, node: &Node, faults: &mut Faults) -> Option<f64> {
    let name = node.read(faults)?;
    faults.note(look_up(named, what, &name)).map(f64::from)
}

fn unknown_key<'a>(key: &At<String>, others: impl Iterator<Item = &'a str>) -> Diagnostic {
    let name = key.value.as_str();
    if let Some(field) = DERIVED.iter().find(|field| field.name == name) {
        let why = if field.writable { "only a script can set it" } else { "it is read only" };
        return key.place.error(format!("`{name}` cannot be set here: {why}"));
    }
    let mut known: Vec<&str> = others.collect();
    known.extend(KeysTable::keys().chain(STORED.iter().map(|stored| stored.name)).collect::<Vec<_>>());
    let error = key.place.unknown("key", name, known.iter().copied());
    match crate::diagnostic::spelling::nearest(name, known) {
        Some(_) => error,
        None => error.with_hint(format!("the game's own fields go in `vars = {{ {name} = ... }}`")),
    }
}

/// The schema of the keys that come from the list of stored fields.
struct StoredFields;

impl JsonSchema for StoredFields {
    fn schema_name() -> Cow<'static, str> {
        "StoredFields".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        let properties = STORED.iter().map(|stored| {
            let mut schema = match stored.holds {
                Type::Number | Type::Amount => json_schema!({ "type": "number" }),
                Type::Length => NotNegative::json_schema(generator),
                Type::Flag => bool::json_schema(generator),
                Type::Sprite | Type::Layer | Type::Shader => String::json_schema(generator),
                Type::Blend => Blend::json_schema(generator),
                Type::Color => Color::json_schema(generator),
            };
            schema.insert("description".into(), stored.doc.into());
            (stored.name.to_owned(), schema.to_value())
        });
        json_schema!({ "type": "object", "properties": properties.collect::<serde_json::Map<_, _>>() })
    }
}
