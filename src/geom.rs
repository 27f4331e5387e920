//! Boxes and colours, which every other module shares.

use std::str::FromStr;

/// A box by its top left and its size, in pixels, with y down.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    pub x: f64,
    pub y: f64,
    pub w: f64,
    pub h: f64,
}

impl Rect {
    pub fn new([x, y]: [f64; 2], [w, h]: [f64; 2]) -> Self {
        Self { x, y, w, h }
    }

    /// The least box that has these points in it.
    pub fn around(points: &[[f64; 2]]) -> Option<Self> {
        let [low, high] = [f64::min, f64::max]
            .map(|pick| points.iter().copied().reduce(|a, b| [pick(a[0], b[0]), pick(a[1], b[1])]));
        low.zip(high).map(|(low, high)| Self::new(low, [high[0] - low[0], high[1] - low[1]]))
    }

    #[inline]
    pub fn right(&self) -> f64 {
        self.x + self.w
    }

    #[inline]
    pub fn bottom(&self) -> f64 {
        self.y + self.h
    }

    /// `x` for axis 0, and `y` for axis 1.
    #[inline]
    pub fn start(&self, axis: usize) -> f64 {
        [self.x, self.y][axis]
    }

    #[inline]
    pub fn start_mut(&mut self, axis: usize) -> &mut f64 {
        if axis == 0 { &mut self.x } else { &mut self.y }
    }

    #[inline]
    pub fn length(&self, axis: usize) -> f64 {
        [self.w, self.h][axis]
    }

    /// Its left and top edges are in it, and its right and bottom are not.
    pub fn contains(&self, [x, y]: [f64; 2]) -> bool {
        (self.x..self.right()).contains(&x) && (self.y..self.bottom()).contains(&y)
    }

    pub fn centre(&self) -> [f64; 2] {
        [self.x + self.w / 2.0, self.y + self.h / 2.0]
    }

    /// Boxes that only touch do not overlap.
    #[inline]
    pub fn overlaps(&self, other: &Rect) -> bool {
        (self.x < other.right())
            & (other.x < self.right())
            & (self.y < other.bottom())
            & (other.y < self.bottom())
    }

    /// Whether the two boxes come nearer to each other than `reach`.
    #[inline]
    pub fn is_within(&self, reach: f64, other: &Rect) -> bool {
        let across = (other.x - self.right()).max(self.x - other.right()).max(0.0);
        let down = (other.y - self.bottom()).max(self.y - other.bottom()).max(0.0);
        across * across + down * down < reach * reach
    }

    /// Whether none of this box is in `area`. A box of no size on the border is inside.
    pub fn is_outside(&self, area: &Rect) -> bool {
        Side::of(self.x - area.x, self.w, area.w) != Side::Within
            || Side::of(self.y - area.y, self.h, area.h) != Side::Within
    }
}

/// A point turned clockwise about 0, 0. Quarter turns are exact.
pub fn turned([x, y]: [f64; 2], degrees: f64) -> [f64; 2] {
    let (sine, cosine) = libm::sincos(degrees.to_radians());
    let is_quarter = floor(degrees / 90.0) as f64 * 90.0 == degrees;
    let [sine, cosine] = if is_quarter { [sine.round(), cosine.round()] } else { [sine, cosine] };
    [x * cosine - y * sine, x * sine + y * cosine]
}

/// Rounds down, to within ±2^50. On the baseline x86-64, `f64::floor` is a library call, and `as` takes a dozen steps.
#[inline(always)]
pub fn floor(number: f64) -> i64 {
    const MOST: f64 = (1u64 << 50) as f64;
    // A sum this large has no fraction, so its last bits are the nearest whole number.
    const SHIFT: f64 = MOST * 6.0;
    let number = if number > -MOST { number } else { -MOST };
    let shifted = if number < MOST { number } else { MOST } + SHIFT;
    shifted.to_bits() as i64 - SHIFT.to_bits() as i64 - i64::from(number < shifted - SHIFT)
}

/// Where a stretch of one axis lies against the stretch from 0 to some extent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Before,
    Within,
    After,
}

impl Side {
    pub fn of(start: f64, length: f64, extent: f64) -> Self {
        if start < 0.0 && start + length <= 0.0 {
            Side::Before
        } else if start >= extent && start + length > extent {
            Side::After
        } else {
            Side::Within
        }
    }
}

/// Red, green, blue and alpha, not premultiplied.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Color(pub [u8; 4]);

impl Color {
    pub const WHITE: Color = Color([255; 4]);
    pub const BLACK: Color = Color([0, 0, 0, 255]);

    /// From `0xRRGGBBAA`, the form in which a colour crosses to Lua.
    pub const fn from_bits(bits: u32) -> Self {
        Self(bits.to_be_bytes())
    }

    pub const fn bits(self) -> u32 {
        u32::from_be_bytes(self.0)
    }

    #[inline]
    pub fn faded(self, opacity: f64) -> Self {
        if opacity >= 1.0 {
            return self;
        }
        let [red, green, blue, alpha] = self.0;
        Self([red, green, blue, (f64::from(alpha) * opacity + 0.5) as u8])
    }

    pub fn tinted(self, tint: Color) -> Self {
        Self(std::array::from_fn(|channel| multiply(self.0[channel], tint.0[channel])))
    }

    pub fn premultiplied(self) -> [u8; 4] {
        let [red, green, blue, alpha] = self.0;
        [multiply(red, alpha), multiply(green, alpha), multiply(blue, alpha), alpha]
    }
}

/// The product of two channels, where 255 stands for 1.
pub fn multiply(a: u8, b: u8) -> u8 {
    ((u16::from(a) * u16::from(b) + 127) / 255) as u8
}

impl std::fmt::Display for Color {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        if self.0[3] == 255 {
            write!(f, "#{:06x}", self.bits() >> 8)
        } else {
            write!(f, "#{:08x}", self.bits())
        }
    }
}

impl FromStr for Color {
    type Err = ();

    /// Reads `#rgb`, `#rgba`, `#rrggbb` or `#rrggbbaa`.
    fn from_str(text: &str) -> Result<Self, ()> {
        let digits = text.strip_prefix('#').ok_or(())?.chars();
        let digits: Vec<u32> = digits.map(|c| c.to_digit(16)).collect::<Option<_>>().ok_or(())?;
        let width = match digits.len() {
            3 | 4 => 1,
            6 | 8 => 2,
            _ => return Err(()),
        };
        let mut color = Color::WHITE;
        for (channel, digits) in color.0.iter_mut().zip(digits.chunks(width)) {
            *channel = (digits[0] * 16 + digits[width - 1]) as u8;
        }
        Ok(color)
    }
}
