//! The game's phrases in each of its languages.

use super::names::{Declared, Named, look_up, names};
use super::toml::{At, ByName, Node, Raw};
use super::values::{Table, Value};
use crate::diagnostic::Faults;

/// The game's own language comes first. Nested tables are flattened to keys with dots.
pub fn load(
    declared: &Declared<ByName<Node>>,
    own: Option<&At<String>>,
    faults: &mut Faults,
) -> Named<Table> {
    let mut languages = Named::new();
    for (code, table) in declared {
        let mut phrases = Table::new();
        for (key, node) in table.value.iter().flat_map(|table| &table.0) {
            node.iter().for_each(|node| gather(key.value.clone(), node, &mut phrases, faults));
        }
        languages.insert(code.clone(), phrases);
    }
    match (own, declared.get_index(1)) {
        (Some(code), _) => faults
            .note(look_up(&languages, "language", code))
            .into_iter()
            .for_each(|id| languages.move_index(id as usize, 0)),
        (None, Some((_, second))) => {
            let choices = names(&languages).collect::<Vec<_>>().join("`, `");
            faults.push(
                second
                    .place
                    .error(format!("`language` in game.toml must name the game's own: one of `{choices}`")),
            );
        }
        (None, None) => {}
    }
    for (code, phrases) in languages.iter().skip(1) {
        let missing: Vec<&str> =
            languages[0].keys().filter(|key| !phrases.contains_key(*key)).map(String::as_str).collect();
        if !missing.is_empty() {
            let more =
                if missing.len() > 5 { format!(" and {} more", missing.len() - 5) } else { String::new() };
            let message = format!("`{code}` lacks `{}`{more}", missing[..missing.len().min(5)].join("`, `"));
            faults.push(
                declared[code]
                    .place
                    .error(message)
                    .with_hint("the game's own language stands in")
                    .into_warning(),
            );
        }
    }
    languages
}

fn gather(key: String, node: &Node, phrases: &mut Table, faults: &mut Faults) {
    let phrase = match &node.value {
        Raw::Table(entries) => {
            return entries
                .iter()
                .for_each(|(inner, node)| gather(format!("{key}.{}", inner.value), node, phrases, faults));
        }
        Raw::Text(text) => Some(Value::Text(text.clone())),
        Raw::List(_) => node
            .read::<Vec<String>>(faults)
            .map(|lines| Value::List(lines.into_iter().map(Value::Text).collect())),
        _ => node.expected("a string, a list of strings or a table", faults),
    };
    if phrase.and_then(|phrase| phrases.insert(key.clone(), phrase)).is_some() {
        faults.push(node.place.error(format!("the phrase `{key}` is declared twice")));
    }
}
