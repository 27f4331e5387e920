//! The objects of an object layer, with their templates filled in.

use super::tilesets::{FLIPS, Found, Tilesets};
use super::{Geometry, properties};
use crate::content::import::Workshop;
use crate::content::import::document::Item;
use crate::content::import::draft::{Object, entry};
use crate::content::toml::Raw;
use crate::diagnostic::{Diagnostic, Faults};
use crate::geom::{Rect, turned};

/// Tiled 1.9 alone calls it `class`.
pub fn class_of(item: Item<'_>) -> &str {
    [item.get("type").text(), item.get("class").text()]
        .into_iter()
        .find(|class| !class.is_empty())
        .unwrap_or_default()
}

/// Its corners, from its own position, before it is turned.
fn corners<'a>(get: impl Fn(&'a str) -> Item<'a>) -> Result<Vec<[f64; 2]>, Diagnostic> {
    let (path, w, h) =
        (get("polygon").or(get("polyline")), get("width").number_or(0.0)?, get("height").number_or(0.0)?);
    if path.items().len() > 0 {
        path.items().map(|point| point.pair(["x", "y"], 0.0)).collect()
    } else {
        Ok(vec![[0.0, 0.0], [w, 0.0], [w, h], [0.0, h]])
    }
}

/// The corners of one of a tile's collision shapes.
pub fn outline(object: Item) -> Result<Vec<[f64; 2]>, Diagnostic> {
    let ([x, y], angle) = (object.pair(["x", "y"], 0.0)?, object.get("rotation").number_or(0.0)?);
    Ok(corners(|key| object.get(key))?
        .into_iter()
        .map(|corner| turned(corner, angle))
        .map(|[right, down]| [x + right, y + down])
        .collect())
}

pub fn read(
    own: Item,
    tilesets: &Tilesets,
    geometry: &Geometry,
    offset: [f64; 2],
    workshop: &mut Workshop,
    faults: &mut Faults,
) -> Result<Object, Diagnostic> {
    let document =
        own.get("template").is_there().then(|| super::open(own.get("template"), workshop)).transpose()?;
    let root = document.as_ref().map_or(own.get("template"), |document| document.root());
    let (template, templates_tilesets) = (
        root.get("object"),
        Tilesets::read(Some(root.get("tileset")).filter(|item| item.is_there()).into_iter(), workshop)?,
    );
    let get = |key| own.get(key).or(template.get(key));

    let global = if get("gid").is_there() { get("gid").whole(0..=u32::MAX)? } else { 0 };
    let found = (global != 0)
        .then(|| if own.get("gid").is_there() { tilesets } else { &templates_tilesets }.find(global, own))
        .transpose()?;
    let reel = found.map(|found| found.reel(workshop, faults)).transpose()?.flatten();
    let tile = found.map_or(own.get(""), |found| found.tile);

    let (position, angle) = (own.pair(["x", "y"], 0.0)?, get("rotation").number_or(0.0)?);
    let origin = geometry.project(position);
    let from_origin = |corner: [f64; 2]| {
        [0, 1].map(|axis| {
            geometry.project([position[0] + corner[0], position[1] + corner[1]])[axis] - origin[axis]
        })
    };
    let to_level = |corner| [0, 1].map(|axis| origin[axis] + offset[axis] + turned(corner, angle)[axis]);
    let corners: Vec<[f64; 2]> = corners(get)?.into_iter().map(from_origin).collect();
    let shapes = ["polygon", "polyline", "ellipse", "capsule", "point", "text"];
    let shape = shapes
        .into_iter()
        .find(|shape| get(shape).is_there() && *get(shape).data != super::Data::Flag(false));
    let shape = if found.is_some() { "tile" } else { shape.unwrap_or("rectangle") };

    let local = match found {
        Some(found) => tile_area(
            found,
            [get("width").number_or(0.0)?, get("height").number_or(0.0)?],
            reel.as_ref().map_or([1.0; 2], |reel| reel.size.map(f64::from)),
            geometry,
        )?,
        None => Rect::around(&corners).unwrap_or_default(),
    };
    let points: Vec<[f64; 2]> =
        corners.iter().filter(|_| shape.starts_with("poly")).map(|corner| to_level(*corner)).collect();
    let centre = to_level(local.centre());
    let area = if angle == 0.0 {
        Rect::new(to_level([local.x, local.y]), [local.w, local.h])
    } else {
        Rect::new([centre[0] - local.w / 2.0, centre[1] - local.h / 2.0], [local.w, local.h])
    };

    let mut properties = properties::read(&[tile, template, own])?;
    properties.extend(
        (shape == "text")
            .then(|| entry("text", Raw::Text(get("text").get("text").text().into()), &own.place())),
    );
    let class =
        [own, template, tile].into_iter().map(class_of).find(|class| !class.is_empty()).unwrap_or_default();
    if shape == "text" && class.is_empty() {
        faults.push(own.error("a text object is not drawn; `world.objects` gives its text").into_warning());
    }
    Ok(Object {
        place: own.place(),
        id: own
            .get("id")
            .number()
            .map_or_else(|_| format!("at {}", own.place().span.start), |id| id.to_string()),
        name: [own, template]
            .into_iter()
            .map(|item| item.get("name").text())
            .find(|name| !name.is_empty())
            .unwrap_or_default()
            .into(),
        class: class.into(),
        shape,
        area: Rect::around(&points).unwrap_or(area),
        angle: if points.is_empty() { angle } else { 0.0 },
        points,
        is_sized: found.is_none() && local.w.max(local.h) > 0.0,
        is_visible: get("visible").flag_or(true),
        opacity: get("opacity").number_or(1.0)?,
        picture: found.zip(reel).map(|(found, reel)| {
            (workshop.name_for(&found.name(), reel), FLIPS.map(|bit| global & bit != 0))
        }),
        properties,
    })
}

/// A tile object's box, from its own position.
fn tile_area(
    found: Found,
    written: [f64; 2],
    size: [f64; 2],
    geometry: &Geometry,
) -> Result<Rect, Diagnostic> {
    let alignment = match found.tileset.get("objectalignment").text() {
        "" | "unspecified" if geometry.is_isometric => "bottom",
        "" | "unspecified" => "bottomleft",
        named => named,
    };
    let share = |[first, last]: [&str; 2]| {
        if alignment.contains(first) {
            0.0
        } else if alignment.contains(last) {
            1.0
        } else {
            0.5
        }
    };
    let (shares, offset) = ([share(["left", "right"]), share(["top", "bottom"])], found.offset()?);
    let room = [0, 1].map(|axis| if written[axis] > 0.0 { written[axis] } else { size[axis] });
    let mut scale = [0, 1].map(|axis| room[axis] / size[axis]);
    if found.tileset.get("fillmode").text() == "preserve-aspect-fit" {
        scale = [scale[0].min(scale[1]); 2];
    }
    let shown = [0, 1].map(|axis| size[axis] * scale[axis]);
    Ok(Rect::new(
        [0, 1].map(|axis| {
            offset[axis] * scale[axis] - room[axis] * shares[axis] + (room[axis] - shown[axis]) / 2.0
        }),
        shown,
    ))
}
