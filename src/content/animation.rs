//! A sprite: its frames, and which of them shows when.

use super::images::ImageId;
use super::toml::choice;
use crate::geom::{Rect, floor};

pub const DEFAULT_MS: f64 = 100.0;
pub const CENTRE: [f32; 2] = [0.5; 2];
/// A tag's repeats are cut short at about so many.
const MOST_FRAMES: usize = 10_000;
/// Absorbs the rounding in times such as 0.3 s, which would otherwise fall just short of a frame.
const ROUNDING_MS: f64 = 1e-6;

choice! {
    pub enum Direction {
        /// From the first frame to the last.
        Forward = "forward",
        /// From the last frame to the first.
        Reverse = "reverse",
        /// To the last frame and back, showing each end once.
        PingPong = "ping_pong",
        /// The same, from the last frame.
        PingPongReverse = "ping_pong_reverse",
    }
}

/// All that a file says of a sprite.
#[derive(Clone, Debug, PartialEq)]
pub struct Reel {
    /// Never empty.
    pub cels: Vec<Cel>,
    pub size: [f32; 2],
    pub anchor: [f32; 2],
    pub direction: Direction,
    pub looping: bool,
    /// If it does not loop: how often it runs from one end to the other, or 0 for one whole round.
    pub passes: usize,
    pub nine_slice: [u16; 4],
}

impl Reel {
    pub fn of(cels: Vec<Cel>) -> Self {
        Self {
            size: cels[0].size(),
            cels,
            anchor: CENTRE,
            direction: Direction::Forward,
            looping: true,
            passes: 0,
            nine_slice: [0; 4],
        }
    }

    /// The index of each cel that is shown, in one round.
    fn order(&self) -> Vec<usize> {
        let (count, turns) =
            (self.cels.len(), matches!(self.direction, Direction::PingPong | Direction::PingPongReverse));
        let starts_backward = matches!(self.direction, Direction::Reverse | Direction::PingPongReverse);
        let passes = if self.looping || self.passes == 0 {
            1 + usize::from(turns)
        } else {
            self.passes.min(MOST_FRAMES.div_ceil(count))
        };
        let of_pass = |pass: usize| {
            let is_backward = starts_backward != (turns && pass % 2 == 1);
            (usize::from(turns && pass > 0)..count)
                .map(move |step| if is_backward { count - 1 - step } else { step })
        };
        let mut order: Vec<usize> = (0..passes).flat_map(of_pass).collect();
        order.truncate(order.len() - usize::from(self.looping && turns && count > 1));
        order
    }
}

/// A frame as a file gives it.
#[derive(Clone, Debug, PartialEq)]
pub struct Cel {
    pub image: ImageId,
    /// x, y, width and height in the image.
    pub source: [u16; 4],
    /// From the sprite's top left.
    pub offset: [f32; 2],
    pub ms: f64,
    pub event: Option<String>,
    /// From the sprite's top left. With no width, it makes no contacts in this frame.
    pub hitbox: Option<[f32; 4]>,
}

impl Cel {
    pub fn new(image: ImageId, source: [u16; 4]) -> Self {
        Self { image, source, offset: [0.0; 2], ms: DEFAULT_MS, event: None, hitbox: None }
    }

    pub fn size(&self) -> [f32; 2] {
        [self.source[2].into(), self.source[3].into()]
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Sprite {
    /// In the order in which they are shown. Never empty.
    pub frames: Vec<Frame>,
    pub looping: bool,
    pub size: [f32; 2],
    pub anchor: [f32; 2],
    /// No part of any frame is further than this from the anchor, however it is turned.
    pub radius: f32,
    /// Each with the index of the frame that it begins with.
    pub events: Vec<(usize, String)>,
    /// The left, top, right and bottom borders that `draw.panel` does not stretch.
    pub nine_slice: [u16; 4],
    /// Each frame's, from the anchor, if it has any.
    pub hitboxes: Vec<Rect>,
    loops_a_ms: f64,
    /// NaN unless all are as long.
    frames_a_ms: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Frame {
    pub image: ImageId,
    /// x, y, width and height in the image.
    pub source: [u16; 4],
    /// Its position as it was declared, from 1.
    pub number: u32,
    /// From the sprite's anchor to this frame's top left.
    pub corner: [f32; 2],
    pub size: [f32; 2],
    /// When the next frame takes over, from the sprite's start.
    pub end_ms: f64,
}

impl Sprite {
    pub fn new(reel: &Reel) -> Self {
        let (&Reel { ref cels, size, anchor, looping, nine_slice, .. }, order) = (reel, reel.order());
        let (mut end_ms, mut radius) = (0.0, 0f32);
        let frames = order.iter().map(|&index| {
            let cel = &cels[index];
            let corner = [0, 1].map(|axis| cel.offset[axis] - anchor[axis] * size[axis]);
            let [across, down] = [0, 1].map(|axis| corner[axis].abs().max(corner[axis] + cel.size()[axis]));
            (radius, end_ms) = (radius.max(across.hypot(down)), end_ms + cel.ms);
            Frame {
                image: cel.image,
                source: cel.source,
                number: index as u32 + 1,
                corner,
                size: cel.size(),
                end_ms,
            }
        });
        let frames = frames.collect();
        let events =
            order.iter().enumerate().filter_map(|(shown, &index)| Some((shown, cels[index].event.clone()?)));
        let hitboxes = order.iter().filter_map(|&index| cels[index].hitbox).map(|[x, y, w, h]| {
            Rect::new(
                [x - anchor[0] * size[0], y - anchor[1] * size[1]].map(f64::from),
                [w, h].map(f64::from),
            )
        });
        Self {
            frames,
            looping,
            size,
            anchor,
            radius,
            events: events.collect(),
            nine_slice,
            hitboxes: hitboxes.collect(),
            loops_a_ms: 1.0 / end_ms,
            frames_a_ms: if cels.iter().all(|cel| cel.ms == cels[0].ms) {
                1.0 / cels[0].ms
            } else {
                f64::NAN
            },
        }
    }

    pub fn whole(image: ImageId, [width, height]: [u32; 2]) -> Self {
        Self::new(&Reel::of(vec![Cel::new(image, [0, 0, width as u16, height as u16])]))
    }

    fn duration_ms(&self) -> f64 {
        self.frames[self.frames.len() - 1].end_ms
    }

    /// Whether it does not loop, and has shown its last frame in full.
    pub fn has_ended(&self, ms: f64) -> bool {
        !self.looping && ms + ROUNDING_MS >= self.duration_ms()
    }

    #[inline]
    fn rounds_by(&self, ms: f64) -> i64 {
        if self.looping { floor((ms + ROUNDING_MS) * self.loops_a_ms) } else { 0 }
    }

    /// How many frames have begun by a time, in all rounds.
    pub fn frames_begun(&self, ms: f64) -> f64 {
        self.rounds_by(ms) as f64 * self.frames.len() as f64 + self.frame_at(ms) as f64 + 1.0
    }

    /// Most sprites have one frame, and never ask for the time.
    #[inline(always)]
    pub fn shown_at(&self, ms: impl FnOnce() -> f64) -> &Frame {
        match &self.frames[..] {
            [only] => only,
            frames => &frames[self.frame_at(ms())],
        }
    }

    /// The index of the frame that shows at a time. Each shows up to, not including, its end.
    #[inline(always)]
    pub fn frame_at(&self, ms: f64) -> usize {
        let (passed, count) = ((ms + ROUNDING_MS) * self.frames_a_ms, self.frames.len() as u32);
        if !(0.0..1e9).contains(&passed) {
            return self.find_frame(ms);
        }
        let passed = passed as u32;
        (if self.looping { passed % count } else { passed.min(count - 1) }) as usize
    }

    fn find_frame(&self, ms: f64) -> usize {
        let ms = ms + ROUNDING_MS - self.rounds_by(ms) as f64 * self.duration_ms();
        self.frames[..self.frames.len() - 1].partition_point(|frame| frame.end_ms <= ms)
    }
}
