//! JSON atlases, from Aseprite and from TexturePacker and its kin.

use super::Library;
use super::document::{Item, parse_json};
use super::film::{Film, Slice, SliceKey, Tag};
use crate::content::animation::{CENTRE, Cel, DEFAULT_MS, Direction, Reel};
use crate::content::images::Variant;
use crate::content::names::Named;
use crate::content::values::LONGEST_SIDE;
use crate::diagnostic::{Diagnostic, Faults};
use crate::files::{self, IMAGES, Role};

/// The pages of one atlas.
#[derive(Default)]
struct Atlas {
    /// A reel for each frame, by its name in the file.
    frames: Vec<(String, Reel)>,
    pages: Vec<std::sync::Arc<super::document::Document>>,
}

/// A JSON file that has no frames is not an atlas, and is left alone.
pub fn add_reels(library: &mut Library, reels: &mut Named<Reel>, faults: &mut Faults) {
    let mut atlases: Named<Atlas> = Named::new();
    for (path, bytes) in
        library.files.with_role(Role::Atlas).filter(|(_, bytes)| super::mentions(bytes, "\"frames\""))
    {
        let Some(document) = faults.note(library.documents.get(path, bytes, parse_json)) else { continue };
        let (root, name) = (document.root(), files::name_of(path));
        let pages: Vec<(Item, Item)> = match root.get("textures").is_there() {
            true => {
                root.get("textures").items().map(|page| (page.get("image"), page.get("frames"))).collect()
            }
            false => vec![(root.get("meta").get("image"), root.get("frames"))],
        };
        let first = pages.first().and_then(|(_, frames)| frames.members().chain(frames.items()).next());
        if !first.is_some_and(|frame| frame.get("frame").is_there()) {
            continue;
        }
        // Which page a frame falls on is the packer's whim, so `ui-0` and `ui-1` are both `ui`.
        let is_one_of_several = root.get("meta").get("related_multi_packs").is_there();
        let stem = name.trim_end_matches(|c: char| c.is_ascii_digit()).trim_end_matches(['-', '_']);
        let atlas = atlases
            .entry(if is_one_of_several && !stem.is_empty() { stem } else { name }.into())
            .or_default();
        for (image, frames) in pages {
            let read = read_page(image, frames, library, faults);
            atlas.frames.extend(faults.note(read).into_iter().flatten());
        }
        atlas.pages.push(document.clone());
    }
    for (name, atlas) in atlases.iter().filter(|(_, atlas)| !atlas.frames.is_empty()) {
        let added = atlas.add_reels(name, reels, faults);
        faults.note(added);
    }
}

fn read_page(
    written: Item,
    frames: Item,
    library: &mut Library,
    faults: &mut Faults,
) -> Result<Vec<(String, Reel)>, Diagnostic> {
    // Exports often name a path on their author's disk, or none.
    let own_name = written
        .path()
        .rsplit('/')
        .next()
        .and_then(|name| name.rsplit_once('.'))
        .map(|(name, _)| format!("{name}.png"));
    let beside = [written.text().rsplit(['/', '\\']).next(), own_name.as_deref()].into_iter().flatten();
    let resolve = |path| library.files.resolve(path, &written.location(), IMAGES);
    let file = resolve(written.text())
        .or_else(|error| beside.into_iter().find_map(|path| resolve(path).ok()).ok_or(error))?;
    let Some((image, page)) = library.images.get(&file, Variant::Plain, faults) else {
        return Ok(Vec::new());
    };

    let reels = frames.members().chain(frames.items()).map(|frame| {
        let (rect, is_turned) = (frame.get("frame"), frame.get("rotated").flag_or(false));
        let ([x, y], [w, h]) =
            (rect.wholes(["x", "y"], 0..=LONGEST_SIDE)?, rect.wholes(["w", "h"], 1..=LONGEST_SIDE)?);
        let taken = if is_turned { [h, w] } else { [w, h] };
        if x + taken[0] > page.size[0] || y + taken[1] > page.size[1] {
            return Err(rect.error(format!(
                "this is outside `{}`, which is {} x {} pixels",
                file.path, page.size[0], page.size[1]
            )));
        }
        // A frame that was packed turned clockwise is upright in the page turned back.
        let turned = is_turned.then(|| library.images.get(&file, Variant::TurnedLeft, faults)).flatten();
        let (image, source) =
            turned.map_or((image, [x, y, w, h]), |(image, _)| (image, [y, page.size[0] - x - h, w, h]));
        let cel = Cel {
            offset: frame.get("spriteSourceSize").pair(["x", "y"], 0.0)?.map(|pixels| pixels as f32),
            ms: frame.get("duration").number_or(DEFAULT_MS)?.max(1.0),
            ..Cel::new(image, source.map(|pixels| pixels as u16))
        };
        let (whole, pivot) = (frame.get("sourceSize"), frame.get("pivot").or(frame.get("anchor")));
        let size = if whole.is_there() { whole.wholes(["w", "h"], 1..=LONGEST_SIDE)? } else { [w, h] }
            .map(|side| side as f32);
        let anchor =
            if pivot.is_there() { pivot.pair(["x", "y"], 0.5)?.map(|share| share as f32) } else { CENTRE };
        let middle = SliceKey {
            frame: 0,
            bounds: [0.0, 0.0, size[0], size[1]],
            centre: rectangle(frame.get("scale9Borders"))?,
            pivot: None,
        };
        let name = Some(frame.get("filename").text()).filter(|name| !name.is_empty()).unwrap_or(frame.key);
        Ok((name.to_owned(), Reel { size, anchor, nine_slice: middle.borders(), ..Reel::of(vec![cel]) }))
    });
    reels.collect()
}

fn rectangle(item: Item) -> Result<Option<[f32; 4]>, Diagnostic> {
    let ([x, y], [w, h]) = (item.pair(["x", "y"], 0.0)?, item.pair(["w", "h"], 0.0)?);
    Ok(item.is_there().then_some([x, y, w, h].map(|pixels| pixels as f32)))
}

impl Atlas {
    fn add_reels(&self, name: &str, reels: &mut Named<Reel>, faults: &mut Faults) -> Result<(), Diagnostic> {
        let (meta, first) = (self.pages[0].root().get("meta"), &self.frames[0].1);
        let film = Film {
            size: first.size.map(|side| side as u32),
            cels: self.frames.iter().map(|(_, reel)| reel.cels[0].clone()).collect(),
            tags: meta.get("frameTags").items().map(read_tag).collect::<Result<_, _>>()?,
            slices: meta.get("slices").items().map(read_slice).collect::<Result<_, _>>()?,
            remarks: Vec::new(),
        };
        if !meta.get("app").text().contains("aseprite") {
            for (frame, reel) in &self.frames {
                let is_a_file = IMAGES.contains(&files::extension(frame).as_str());
                let bare = frame.rsplit_once('.').filter(|_| is_a_file).map_or(&frame[..], |(bare, _)| bare);
                reels.insert(format!("{name}.{bare}"), reel.clone());
            }
        }
        film.add_reels(name, meta.path(), reels, faults);

        let by_name: std::collections::HashMap<&str, &Reel> =
            self.frames.iter().map(|(name, reel)| (name.as_str(), reel)).collect();
        for animation in self.pages.iter().flat_map(|page| page.root().get("animations").members()) {
            let find = |frame: Item| {
                by_name
                    .get(frame.text())
                    .copied()
                    .ok_or_else(|| frame.place().unknown("frame", frame.text(), by_name.keys().copied()))
            };
            let frames: Vec<&Reel> = animation.items().map(find).collect::<Result<_, _>>()?;
            if let Some(&first) = frames.first() {
                // Each frame's own pivot stays on the sprite's anchor.
                let shifted = |reel: &&Reel| {
                    let offset = [0, 1].map(|axis| {
                        reel.cels[0].offset[axis] + first.anchor[axis] * first.size[axis]
                            - reel.anchor[axis] * reel.size[axis]
                    });
                    Cel { offset, ..reel.cels[0].clone() }
                };
                reels.insert(
                    format!("{name}.{}", animation.key),
                    Reel { cels: frames.iter().map(shifted).collect(), ..first.clone() },
                );
            }
        }
        Ok(())
    }
}

fn read_tag(tag: Item) -> Result<Tag, Diagnostic> {
    let ([from, to], direction) = (tag.wholes(["from", "to"], 0..=u16::MAX.into())?, tag.get("direction"));
    let names = ["forward", "reverse", "pingpong", "pingpong_reverse"];
    let index = names.iter().position(|name| *name == direction.text() || !direction.is_there());
    Ok(Tag {
        name: tag.get("name").text().into(),
        frames: from as usize..=to as usize,
        direction: Direction::ALL
            [index.ok_or_else(|| direction.place().unknown("direction", direction.text(), names))?],
        repeat: tag.get("repeat").number_or(0.0)? as u16,
    })
}

fn read_slice(slice: Item) -> Result<Slice, Diagnostic> {
    let keys = slice.get("keys").items().map(|key| {
        Ok(SliceKey {
            frame: key.get("frame").number_or(0.0)? as usize,
            bounds: rectangle(key.get("bounds"))?.unwrap_or_default(),
            centre: rectangle(key.get("center"))?,
            pivot: rectangle(key.get("pivot"))?.map(|[x, y, ..]| [x, y]),
        })
    });
    Ok(Slice { name: slice.get("name").text().into(), keys: keys.collect::<Result<_, Diagnostic>>()? })
}
