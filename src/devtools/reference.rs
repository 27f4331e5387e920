//! `docs/api.md`, from the API's declarations.

use crate::script::api::{self, Class, Function, Item};

const PREFACE: &str = "\
# API reference

<!-- Generated from src/script/lua/api and src/content/fields.rs. To update: UPDATE=1 cargo test reference -->

Units are pixels, seconds, and degrees clockwise from pointing right, with y down. A `Color` is `\"#rrggbb\"`,
`\"#rrggbbaa\"`, their short forms, or `{ r, g, b, a }` from 0 to 1. `Sprite`, `Kind`, `Level` and the like are
names, as strings. A `?` marks what may be nil.
";

pub fn markdown() -> String {
    let sections = api::classes().iter().map(section);
    [PREFACE.to_owned()].into_iter().chain(sections).collect::<Vec<_>>().join("\n")
}

fn section(class: &Class) -> String {
    let mut parts = vec![format!("## {}\n", class.global().unwrap_or(&short(class.name)))];
    if !class.doc.is_empty() {
        parts.push(class.doc.join("\n") + "\n");
    }
    parts.extend(class.parent().map(|parent| {
        format!("It also has all of [{}](#{}).\n", short(parent.name), short(parent.name).to_lowercase())
    }));
    let fields = class.fields.iter().filter(|field| !field.name.starts_with('['));
    let rows: String =
        fields.map(|field| row(&[&code(field.name), &code(&short(field.in_lua)), &field.doc])).collect();
    if !rows.is_empty() {
        parts.push(format!("| Field | Type | |\n|---|---|---|\n{rows}"));
    }
    let rows: String = class
        .functions
        .iter()
        .map(|function| row(&[&code(&signature(class, function)), &description(function)]))
        .collect();
    if !rows.is_empty() {
        parts.push(format!("| Function | |\n|---|---|\n{rows}"));
    }
    parts.join("\n")
}

fn signature(class: &Class, function: &Function) -> String {
    let owner = match class.global() {
        Some(global) => format!("{global}."),
        None if class.is_globals() => String::new(),
        None if [api::ENTITY, api::TIMERS, api::SCRIPT].contains(&class.name) => "self:".into(),
        None => format!("{}:", short(class.name).to_lowercase()),
    };
    let typed = |each: &Item| format!("{}: {}", each.name, short(each.in_lua));
    let parameters: Vec<String> = function.parameters.iter().map(typed).collect();
    let results: Vec<String> = match &function.results[..] {
        [only] => vec![short(only.in_lua)],
        several => several.iter().map(typed).collect(),
    };
    let arrow = if results.is_empty() { "" } else { " -> " };
    format!("{owner}{}({}){arrow}{}", function.name, parameters.join(", "), results.join(", "))
}

fn description(function: &Function) -> String {
    let described = |item: &&Item| !item.doc.is_empty();
    let parameters = function
        .parameters
        .iter()
        .filter(described)
        .map(|each| format!("`{}`: {}", each.name.trim_end_matches('?'), each.doc));
    let results = function.results.iter().filter(described).map(|result| format!("Result: {}", result.doc));
    [function.doc.join(" ")].into_iter().chain(parameters).chain(results).collect::<Vec<_>>().join("<br>")
}

fn short(in_lua: &str) -> String {
    in_lua.replace("hotcel.", "")
}

fn code(text: &str) -> String {
    format!("`{text}`")
}

fn row(cells: &[&str]) -> String {
    cells.iter().map(|cell| format!("| {} ", cell.replace('|', "\\|"))).collect::<String>() + "|\n"
}
