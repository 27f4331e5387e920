//! Reads Tiled's XML into the shape of its JSON, so that one reader serves both.

use std::sync::Arc;

use roxmltree::{Node, ParsingOptions};

use crate::content::import::document::{Data, Member};
use crate::diagnostic::{Diagnostic, Place, Source};

const DEEPEST: usize = 64;

pub fn parse(source: &Arc<Source>) -> Result<Data, Diagnostic> {
    check_depth(source)?;
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    let document =
        roxmltree::Document::parse_with_options(&source.text, options).map_err(|error| match error {
            roxmltree::Error::UnclosedRootNode
            | roxmltree::Error::UnexpectedEndOfStream
            | roxmltree::Error::NoRootNode => {
                Place::line(source, usize::MAX).error("this file ends too soon: was it saved in full?")
            }
            _ => Place::line(source, error.pos().row as usize).error(format!("this is not XML: {error}")),
        })?;
    Ok(record(document.root_element()))
}

/// The parser recurses once for each level, and old maps need it to allow a doctype, where entities could multiply.
fn check_depth(source: &Arc<Source>) -> Result<(), Diagnostic> {
    let (bytes, mut depth) = (source.text.as_bytes(), 0usize);
    for at in memchr::memchr2_iter(b'<', b'>', bytes) {
        match &bytes[at..] {
            [b'<', b'/', ..] => depth = depth.saturating_sub(1),
            [b'>', ..] if bytes[..at].ends_with(b"/") => depth = depth.saturating_sub(1),
            rest if rest.starts_with(b"<!ENTITY") => {
                return Err(Place::new(source, at..at + 8).error("Tiled's files declare no entities"));
            }
            [b'>', ..] | [b'<', b'!' | b'?', ..] => {}
            _ if depth < DEEPEST => depth += 1,
            _ => {
                return Err(
                    Place::new(source, at..at + 1).error(format!("this is over {DEEPEST} levels deep"))
                );
            }
        }
    }
    Ok(())
}

fn text(text: &str) -> Data {
    Data::Text(text.into())
}

fn children<'a, 'b>(node: Node<'a, 'b>) -> impl Iterator<Item = Node<'a, 'b>> {
    node.children().filter(Node::is_element)
}

fn record(node: Node) -> Data {
    let (tag, start) = (node.tag_name().name(), node.range().start + 1);
    let mut members = vec![Member { key: "tag".into(), at: start, data: text(tag) }];
    members.extend(node.attributes().map(|attribute| Member {
        key: attribute.name().into(),
        at: attribute.range().start,
        data: text(attribute.value()),
    }));
    let mut lists: Vec<Member> = Vec::new();
    let mut set = |key: &str, at: usize, data: Data| members.push(Member { key: key.into(), at, data });
    match tag {
        "property" | "item"
            if !node.has_attribute("value")
                && node.attribute("type") != Some("class")
                && node.attribute("type") != Some("list") =>
        {
            set("value", start, text(node.text().unwrap_or_default()));
        }
        "text" => set("text", start, text(node.text().unwrap_or_default())),
        "chunk" => set("data", start, cells(node)),
        _ => {}
    }

    let mut pending: Vec<Node> = children(node).filter(|_| tag != "chunk").collect();
    pending.reverse();
    while let Some(child) = pending.pop() {
        let (name, at) = (child.tag_name().name(), child.range().start + 1);
        let mut append = |key: &str| match lists.iter_mut().find(|list| *list.key == *key) {
            Some(Member { data: Data::List(items), .. }) => items.push(record(child)),
            _ => lists.push(Member { key: key.into(), at, data: Data::List(vec![record(child)]) }),
        };
        let mut copy = |pairs: &[(&str, &str)]| {
            pairs.iter().for_each(|(from, to)| {
                child.attribute(*from).into_iter().for_each(|value| set(to, at, text(value)))
            })
        };
        match (tag, name) {
            ("template", _) | ("tile", "objectgroup") | (_, "tileoffset" | "text") => {
                set(name, at, record(child))
            }
            (_, "layer" | "objectgroup" | "imagelayer" | "group") => append("layers"),
            (_, "tileset" | "tile" | "object" | "chunk") => append(&format!("{name}s")),
            (_, "item") => append("value"),
            (_, "properties" | "animation") => {
                set(name, at, Data::List(children(child).map(record).collect()))
            }
            (_, "ellipse" | "point" | "capsule") => set(name, at, Data::Flag(true)),
            (_, "polygon" | "polyline") => set(
                name,
                at,
                Data::List(
                    child
                        .attribute("points")
                        .unwrap_or_default()
                        .split_whitespace()
                        .map(|pair| point(pair, at))
                        .collect(),
                ),
            ),
            (_, "image") if children(child).next().is_some() => set("embedded", at, Data::Flag(true)),
            (_, "image") => copy(&[("source", "image"), ("trans", "transparentcolor")]),
            (_, "data") => {
                copy(&[("encoding", "encoding"), ("compression", "compression")]);
                let chunks: Vec<Node> = children(child).filter(|inner| inner.has_tag_name("chunk")).collect();
                if chunks.is_empty() {
                    set("data", at, cells(child));
                }
                pending.extend(chunks.into_iter().rev());
            }
            _ => {}
        }
    }
    Data::Record(members.into_iter().chain(lists).collect())
}

fn point(pair: &str, at: usize) -> Data {
    Data::Record(
        ["x", "y"]
            .into_iter()
            .zip(pair.split(','))
            .map(|(key, number)| Member { key: key.into(), at, data: text(number) })
            .collect(),
    )
}

/// Its text, in whatever encoding. The oldest has an element for each cell.
fn cells(node: Node) -> Data {
    match children(node).next() {
        Some(_) => text(
            &children(node).map(|tile| tile.attribute("gid").unwrap_or("0")).collect::<Vec<_>>().join(","),
        ),
        None => text(node.text().unwrap_or_default()),
    }
}
