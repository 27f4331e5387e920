//! Changes one value in a TOML file, and leaves every other byte as it is.

use std::sync::Arc;

use super::toml::{self, Node, Raw};
use crate::diagnostic::{Faults, Place, Source};

/// Sets a key, such as `["vars", "speed"]`, in the table that is declared at `place`, or has a value there. `value` is
/// TOML. Gives the file's new text.
pub fn set(place: &Place, key: &[&str], value: &str) -> Option<String> {
    let parse =
        |text: String| toml::parse(&Arc::new(Source { text, path: String::new() }), &mut Faults::default());
    let (text, root) = (&place.source.text, parse(place.source.text.clone())?);
    let wanted = parse(format!("value = {value}"))?;
    let wanted = &members(&wanted).first()?.1.value;
    let home = route_to(&root, place)?;
    let route: Vec<Turn> = home.iter().copied().chain(key.iter().map(|name| Turn::Key(name))).collect();

    let depth = (home.len()..=route.len()).rfind(|&depth| follow(&root, &route[..depth]).is_some())?;
    let (nearest, missing) = (follow(&root, &route[..depth])?, key[depth - home.len()..].join("."));
    let edits = match missing.is_empty() {
        true => vec![(nearest.place.span.clone(), value.to_owned())],
        false => insertions(text, nearest, &format!("{missing} = {value}")),
    };
    // TOML has many ways to lay a table out. The one that fits is the one that reads back right.
    let attempts =
        edits.into_iter().map(|(span, new)| [&text[..span.start], &new, &text[span.end..]].concat());
    attempts.into_iter().find(|attempt| {
        parse(attempt.clone())
            .is_some_and(|root| follow(&root, &route).is_some_and(|node| node.value == *wanted))
    })
}

#[derive(Clone, Copy)]
enum Turn<'a> {
    Key(&'a str),
    Index(usize),
}

fn members(node: &Node) -> &[toml::Entry] {
    if let Raw::Table(entries) = &node.value { entries } else { &[] }
}

fn follow<'a>(root: &'a Node, route: &[Turn]) -> Option<&'a Node> {
    route.iter().try_fold(root, |node, turn| match (turn, &node.value) {
        (Turn::Index(index), Raw::List(items)) => items.get(*index),
        (Turn::Key(name), _) => {
            members(node).iter().find(|(key, _)| key.value == *name).map(|(_, node)| node)
        }
        _ => None,
    })
}

fn route_to<'a>(node: &'a Node, place: &Place) -> Option<Vec<Turn<'a>>> {
    let below = |turn, inner| Some([vec![turn], route_to(inner, place)?].concat());
    if let Raw::List(items) = &node.value {
        return items.iter().enumerate().find_map(|(index, item)| below(Turn::Index(index), item));
    }
    members(node).iter().find_map(|(key, inner)| match inner.value {
        Raw::Table(_) if key.place.span == place.span => Some(vec![Turn::Key(&key.value)]),
        Raw::Text(_) if inner.place.span == place.span => Some(Vec::new()),
        _ => below(Turn::Key(&key.value), inner),
    })
}

/// The places where a new pair may belong in a table, the likeliest first, each with what to put there.
fn insertions(text: &str, table: &Node, pair: &str) -> Vec<(std::ops::Range<usize>, String)> {
    let newline = if text.contains("\r\n") { "\r\n" } else { "\n" };
    let line_end = |at: usize| text[at..].find(['\r', '\n']).map_or(text.len(), |length| at + length);
    let mut spots = Vec::new();
    for (key, node) in members(table).iter().rev() {
        // With dotted keys, what stands before this one belongs before the new one too.
        let before = &text[..key.place.span.start];
        let [on_its_line, in_its_braces] =
            [&['\n'][..], &['\n', '{', ',']].map(|ends| before.rsplit(ends).next().unwrap_or_default());
        spots.push((line_end(node.place.span.end), format!("{newline}{on_its_line}{pair}")));
        spots.push((node.place.span.end, format!(", {}{pair}", in_its_braces.trim_start())));
    }
    let start = table.place.span.start;
    spots.extend([
        (line_end(start), format!("{newline}{pair}")),
        (text.ceil_char_boundary(start + 1), format!(" {pair} ")),
    ]);
    spots.into_iter().map(|(at, new)| (at..at, new)).collect()
}
