//! Frames with tags and slices, as Aseprite has them, and the sprites that come of those.

use crate::content::animation::{CENTRE, Cel, Direction, Reel};
use crate::content::images::ImageId;
use crate::content::names::Named;
use crate::diagnostic::{Diagnostic, Faults};

const HITBOX: &str = "hitbox";
const ANCHORS: [&str; 3] = ["anchor", "pivot", "origin"];

#[derive(Clone, Debug, Default)]
pub struct Film {
    pub size: [u32; 2],
    /// Never empty.
    pub cels: Vec<Cel>,
    pub tags: Vec<Tag>,
    pub slices: Vec<Slice>,
    /// What of the file is not supported.
    pub remarks: Vec<String>,
}

#[derive(Clone, Debug)]
pub struct Tag {
    pub name: String,
    pub frames: std::ops::RangeInclusive<usize>,
    pub direction: Direction,
    /// 0 for ever.
    pub repeat: u16,
}

#[derive(Clone, Debug)]
pub struct Slice {
    pub name: String,
    /// By rising frame.
    pub keys: Vec<SliceKey>,
}

/// It holds from its frame on.
#[derive(Clone, Copy, Debug)]
pub struct SliceKey {
    pub frame: usize,
    /// x, y, width and height. With no width, the slice is hidden.
    pub bounds: [f32; 4],
    /// The part that a nine-slice stretches, and the pivot, both from its top left.
    pub centre: Option<[f32; 4]>,
    pub pivot: Option<[f32; 2]>,
}

impl Slice {
    fn at(&self, frame: usize) -> Option<&SliceKey> {
        self.keys
            .iter()
            .rfind(|key| key.frame <= frame)
            .filter(|key| key.bounds[2] > 0.0 && key.bounds[3] > 0.0)
    }
}

impl SliceKey {
    pub fn borders(&self) -> [u16; 4] {
        let ([x, y, w, h], [.., width, height]) = (self.centre.unwrap_or_default(), self.bounds);
        let borders = [x, y, width - x - w, height - y - h];
        if w > 0.0 && h > 0.0 && borders.iter().all(|pixels| *pixels >= 0.0) {
            borders.map(|pixels| pixels as u16)
        } else {
            [0; 4]
        }
    }
}

impl Film {
    pub fn still([width, height]: [u32; 2]) -> Self {
        Self {
            size: [width, height],
            cels: vec![Cel::new(0, [0, 0, width as u16, height as u16])],
            ..Self::default()
        }
    }

    /// The same, with all of its frames in this image.
    pub fn in_image(&self, image: ImageId) -> Self {
        Self { cels: self.cels.iter().map(|cel| Cel { image, ..cel.clone() }).collect(), ..self.clone() }
    }

    /// Adds `name` for all of it, and `name.tag` or `name.slice` for each of those.
    pub fn add_reels(&self, name: &str, path: &str, reels: &mut Named<Reel>, faults: &mut Faults) {
        let mut remark = |message: &str| faults.push(Diagnostic::in_file(path, message).into_warning());
        self.remarks.iter().for_each(|message| remark(message));
        reels.insert(name.into(), self.reel(0..self.cels.len()));

        let tags = self.tags.iter().map(|tag| {
            let frames = *tag.frames.start()..self.cels.len().min(tag.frames.end() + 1);
            let reel = (!frames.is_empty()).then(|| Reel {
                direction: tag.direction,
                passes: tag.repeat.into(),
                looping: tag.repeat == 0,
                ..self.reel(frames)
            });
            (&tag.name, reel)
        });
        let slices =
            self.slices.iter().filter(|slice| !slice.name.eq_ignore_ascii_case(HITBOX) && !is_anchor(slice));
        let mut parts = Named::new();
        for (part, reel) in tags.chain(slices.map(|slice| (&slice.name, self.cut(slice)))) {
            match (reel, parts.entry(format!("{name}.{part}"))) {
                (None, _) => {
                    remark(&format!("`{part}` is outside the picture or its frames, so it is no sprite"))
                }
                (Some(_), indexmap::map::Entry::Occupied(_)) => {
                    remark(&format!("two tags or slices are named `{part}`; the sprite is the first"))
                }
                (Some(reel), vacant) => drop(vacant.or_insert(reel)),
            }
        }
        reels.extend(parts);
    }

    fn reel(&self, frames: std::ops::Range<usize>) -> Reel {
        let (size, first) = (self.size.map(|side| side as f32), frames.start);
        let pivoted: Vec<&Slice> = self
            .slices
            .iter()
            .filter(|slice| slice.at(first).is_some_and(|key| key.pivot.is_some()))
            .collect();
        let named = self.slices.iter().find(|slice| is_anchor(slice));
        let anchoring = named.or(pivoted.first().copied().filter(|_| pivoted.len() == 1));
        let point = |frame| {
            let key = anchoring?.at(frame)?;
            Some([0, 1].map(|axis| {
                key.bounds[axis] + key.pivot.map_or(key.bounds[axis + 2] / 2.0, |pivot| pivot[axis])
            }))
        };
        let hitbox = self.slices.iter().find(|slice| slice.name.eq_ignore_ascii_case(HITBOX));
        let cels = frames.map(|frame| {
            // Where a slice that is only an anchor moves within the frames, it is the frames that are drawn elsewhere.
            let shift = point(first)
                .zip(point(frame).filter(|_| named.is_some()))
                .map_or([0.0; 2], |(first, now)| [first[0] - now[0], first[1] - now[1]]);
            let hitbox = hitbox.map(|slice| {
                slice.at(frame).map_or([0.0; 4], |&SliceKey { bounds: [x, y, w, h], .. }| {
                    [x + shift[0], y + shift[1], w, h]
                })
            });
            Cel {
                offset: [0, 1].map(|axis| self.cels[frame].offset[axis] + shift[axis]),
                hitbox,
                ..self.cels[frame].clone()
            }
        });
        let whole = self
            .slices
            .iter()
            .filter_map(|slice| slice.at(first))
            .find(|key| key.bounds == [0.0, 0.0, size[0], size[1]] && key.centre.is_some());
        Reel {
            size,
            anchor: point(first).map_or(CENTRE, |point| [point[0] / size[0], point[1] / size[1]]),
            nine_slice: whole.map_or([0; 4], SliceKey::borders),
            ..Reel::of(cels.collect())
        }
    }

    /// The part of each frame that is in a slice.
    fn cut(&self, slice: &Slice) -> Option<Reel> {
        let shown = || self.cels.iter().enumerate().filter_map(|(frame, cel)| Some((cel, slice.at(frame)?)));
        let cels = shown().filter_map(|(cel, key)| {
            let [start, end] = [0.0, 1.0].map(|side| {
                [0, 1].map(|axis| {
                    (key.bounds[axis] + key.bounds[axis + 2] * side - cel.offset[axis])
                        .clamp(0.0, cel.size()[axis])
                })
            });
            let source = [
                f32::from(cel.source[0]) + start[0],
                f32::from(cel.source[1]) + start[1],
                end[0] - start[0],
                end[1] - start[1],
            ]
            .map(|pixels| pixels as u16);
            let offset = [0, 1].map(|axis| cel.offset[axis] + start[axis] - key.bounds[axis]);
            (source[2] > 0 && source[3] > 0).then(|| Cel { source, offset, ..cel.clone() })
        });
        let (cels, (_, key)) =
            (Some(cels.collect::<Vec<_>>()).filter(|cels| !cels.is_empty())?, shown().next()?);
        let size = [key.bounds[2], key.bounds[3]];
        let anchor = key.pivot.map_or(CENTRE, |[x, y]| [x / size[0], y / size[1]]);
        Some(Reel { size, anchor, nine_slice: key.borders(), ..Reel::of(cels) })
    }
}

fn is_anchor(slice: &Slice) -> bool {
    ANCHORS.iter().any(|name| slice.name.eq_ignore_ascii_case(name))
}
