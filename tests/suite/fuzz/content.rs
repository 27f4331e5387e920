//! TOML with any value that its schema allows, or damaged, and scripts that are damaged.

use hotcel::files::Files;
use hotcel::game::{Builder, Start};
use serde_json::Value as Schema;
use toml::Value;

use super::{Chance, assert_placed, fuzz, game, play, start};

const NUMBERS: [f64; 14] =
    [0.0, 1.0, -1.0, 0.5, 2.0, 7.0, 60.0, 1e-9, 5e-324, 16384.0, 3e9, 1e19, f64::MAX, f64::MIN];
const WORDS: [&str; 9] = ["a", "a", "a", "b", "b", "", "dot", "strip.png", "é\0/..\n@#"];

struct Mutator<'a> {
    root: &'a Schema,
    chance: &'a mut Chance,
}

impl<'a> Mutator<'a> {
    /// One of the things that a schema allows.
    fn alternative(&mut self, schema: &'a Schema) -> &'a Schema {
        let choices = ["anyOf", "oneOf", "allOf"].iter().find_map(|key| schema[key].as_array());
        let choices: Vec<_> =
            choices.into_iter().flatten().filter(|choice| choice["type"] != "null").collect();
        match schema["$ref"].as_str() {
            Some(path) => self.alternative(self.root.pointer(&path[1..]).unwrap()),
            None if choices.is_empty() => schema,
            None => {
                let choice = *self.chance.pick(&choices);
                self.alternative(choice)
            }
        }
    }

    fn any(&mut self, schema: &'a Schema) -> Value {
        let schema = self.alternative(schema);
        let (number, bound) = (*self.chance.pick(&NUMBERS), |key: &str| schema[key].as_f64());
        let choices = schema["enum"].as_array().map(|choices| self.chance.pick(choices));
        if let Some(word) = choices.unwrap_or(&schema["const"]).as_str() {
            return word.into();
        }
        let mut value = match schema["type"].as_str().or(schema["type"][0].as_str()).unwrap_or("number") {
            "boolean" => self.chance.one_in(2).into(),
            "integer" => number.round().clamp(bound("minimum").unwrap(), bound("maximum").unwrap()).into(),
            "number" => number.into(),
            "string" if schema["pattern"].is_string() => "#80ff0080".into(),
            "string" => (*self.chance.pick(&WORDS)).into(),
            "array" => {
                let count = bound("minItems").map_or(self.chance.below(3), |count| count as usize);
                Value::Array((0..count).map(|_| self.any(&schema["items"])).collect())
            }
            _ => Value::Table(Default::default()),
        };
        if value.is_table() {
            self.change(&mut value, schema);
        }
        value
    }

    fn change(&mut self, value: &mut Value, schema: &'a Schema) {
        let schema = self.alternative(schema);
        match value {
            Value::Array(items)
                if !items.is_empty() && schema["items"].is_object() && !self.chance.one_in(5) =>
            {
                let index = self.chance.below(items.len());
                self.change(&mut items[index], &schema["items"]);
            }
            Value::Table(table) => {
                let known = schema["properties"].as_object();
                let keys: Vec<&str> = match known {
                    Some(known) if table.is_empty() || !self.chance.one_in(3) => {
                        known.keys().map(String::as_str).collect()
                    }
                    _ => table.keys().map(String::as_str).chain(["a"]).collect(),
                };
                let key = self.chance.pick(&keys).to_string();
                let inner =
                    known.and_then(|known| known.get(&key)).unwrap_or(&schema["additionalProperties"]);
                match table.get_mut(&key) {
                    Some(old) => self.change(old, inner),
                    None => drop(table.insert(key, self.any(inner))),
                }
            }
            _ => *value = self.any(schema),
        }
    }
}

/// Starts the changed game, and also saves it into the running one, and then takes that back.
fn try_out(changed: &Files) {
    match start(changed, &Start::default()) {
        Ok(mut game) => play(&mut game, 12),
        Err(faults) => return assert_placed(&faults),
    }
    Builder::check(changed);
    let mut running = start(&game(), &Start::default()).unwrap();
    for files in [changed, &game()] {
        play(&mut running, 2);
        _ = running.reload(Builder::default().build(files).unwrap());
    }
    play(&mut running, 2);
}

#[test]
fn toml() {
    let [settings, assets, level] = hotcel::content::schemas().map(|(_, schema)| schema.to_value());
    let choices = [
        ("game.toml", &settings),
        ("assets/all.toml", &assets),
        ("assets/all.toml", &assets),
        ("levels/a.toml", &level),
    ];
    fuzz("toml", 40, |chance| {
        let (mut files, mut builder) = (game(), Builder::default());
        // The changes that are refused are taken back, so that the rest add up.
        for _ in 0..chance.below(60) {
            let ((path, root), mut changed) = (*chance.pick(&choices), files.clone());
            let mut value = Value::Table(toml::from_slice(files.get(path).unwrap()).unwrap());
            Mutator { root, chance }.change(&mut value, root);
            changed.insert(path, toml::to_string(&value).unwrap().into_bytes());
            match builder.build(&changed) {
                Ok(_) => files = changed,
                Err(faults) => assert_placed(&faults),
            }
        }
        files.iter().filter(|(path, _)| path.ends_with("toml")).for_each(|(_, text)| log(text));
        try_out(&files);
    });
}

#[test]
fn damaged_text_and_sounds() {
    fuzz("text", 150, |chance| {
        let mut files = game();
        let (path, bytes) = files.iter().nth(chance.below(files.iter().count())).unwrap();
        let (path, mut bytes) = (path.to_owned(), bytes.to_vec());
        chance.damage(&mut bytes);
        log(&bytes);
        files.insert(&path, bytes);
        try_out(&files);
    });
}

fn log(text: &[u8]) {
    if std::env::var_os("FUZZ_SEED").is_some() {
        println!("{}", String::from_utf8_lossy(text));
    }
}
