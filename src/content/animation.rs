//! A sprite: its frames, and which of them shows when.

use super::images::ImageId;
use super::toml::choice;

pub const DEFAULT_MS: f64 = 100.0;
pub const CENTRE: [f32; 2] = [0.5; 2];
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
    }
}

impl Direction {
    /// The order in which so many frames are shown, in one round.
    pub fn order(self, count: usize, looping: bool) -> Vec<usize> {
        match self {
            Direction::Forward => (0..count).collect(),
            Direction::Reverse => (0..count).rev().collect(),
            Direction::PingPong => (0..count).chain((usize::from(looping)..count - 1).rev()).collect(),
        }
    }
}

/// A frame as a file gives it.
#[derive(Clone, Debug)]
pub struct Cel {
    pub image: ImageId,
    /// x, y, width and height in the image.
    pub source: [u16; 4],
    /// From the sprite's top left.
    pub offset: [f32; 2],
    pub ms: f64,
    pub event: Option<String>,
}

impl Cel {
    pub fn new(image: ImageId, source: [u16; 4]) -> Self {
        Self { image, source, offset: [0.0; 2], ms: DEFAULT_MS, event: None }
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
    loops_a_ms: f64,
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
    /// `order` has indices of `cels`, and at least one.
    pub fn new(cels: &[Cel], order: &[usize], size: [f32; 2], anchor: [f32; 2], looping: bool) -> Self {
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
        Self {
            frames,
            looping,
            size,
            anchor,
            radius,
            events: events.collect(),
            nine_slice: [0; 4],
            loops_a_ms: 1.0 / end_ms,
        }
    }

    pub fn whole(image: ImageId, [width, height]: [u32; 2]) -> Self {
        let cel = Cel::new(image, [0, 0, width as u16, height as u16]);
        Self::new(std::slice::from_ref(&cel), &[0], cel.size(), CENTRE, true)
    }

    fn duration_ms(&self) -> f64 {
        self.frames[self.frames.len() - 1].end_ms
    }

    /// No part of any frame is further than this from its top left, along either axis.
    pub fn reach(&self) -> f32 {
        self.radius + (self.anchor[0] * self.size[0]).abs().max((self.anchor[1] * self.size[1]).abs())
    }

    /// Whether it does not loop, and has shown its last frame in full.
    pub fn has_ended(&self, ms: f64) -> bool {
        !self.looping && ms + ROUNDING_MS >= self.duration_ms()
    }

    #[inline]
    fn rounds_by(&self, ms: f64) -> i64 {
        if self.looping { crate::geom::floor((ms + ROUNDING_MS) * self.loops_a_ms) } else { 0 }
    }

    /// How many frames have begun by a time, in all rounds.
    pub fn frames_begun(&self, ms: f64) -> f64 {
        self.rounds_by(ms) as f64 * self.frames.len() as f64 + self.frame_at(ms) as f64 + 1.0
    }

    /// The index of the frame that shows at a time. Each shows up to, not including, its end.
    #[inline]
    pub fn frame_at(&self, ms: f64) -> usize {
        let last = self.frames.len() - 1;
        if last == 0 {
            return 0;
        }
        let ms = ms + ROUNDING_MS - self.rounds_by(ms) as f64 * self.frames[last].end_ms;
        // With frames of equal length the guess is right, and otherwise it is near.
        let mut index =
            ((ms * self.loops_a_ms * self.frames.len() as f64) as i32).clamp(0, last as i32) as usize;
        while index < last && self.frames[index].end_ms <= ms {
            index += 1;
        }
        while index > 0 && self.frames[index - 1].end_ms > ms {
            index -= 1;
        }
        index
    }
}
