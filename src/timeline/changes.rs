//! One tick's input as its differences from the tick before.

use serde::{Deserialize, Serialize};

use crate::content::Buttons;
use crate::world::{Device, InputFrame, PADS};

/// Far outside any window.
const FURTHEST: f64 = 1e9;
const LARGEST_VIEW: u32 = 1 << 17;

/// Recordings hold these by position, so new ones go at the end. A device is known by its number in a frame.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Change {
    Held(u8, Box<Buttons>),
    /// For one tick, as are the wheel and text.
    Struck(u8, Box<Buttons>),
    Strength(u8, u8, f32),
    Connected(u8, bool),
    Mouse([f64; 2]),
    Wheel([f64; 2]),
    Typed(Box<str>),
    View(Option<[u32; 2]>),
    Unfocused(bool),
}

/// `before` is as [`InputFrame::latch`] has left it.
pub fn between(before: &InputFrame, now: &InputFrame, mut note: impl FnMut(Change)) {
    for (number, (before, now)) in
        (0..).zip(before.devices.iter().zip(&now.devices)).filter(|(_, (a, b))| a != b)
    {
        let Device { is_connected, held, struck, strengths } = *now;
        let strains = (0..)
            .zip(strengths)
            .filter(|&(which, strength)| strength != before.strengths[usize::from(which)]);
        strains.for_each(|(which, strength)| note(Change::Strength(number, which, strength)));
        let others = [
            (is_connected != before.is_connected).then_some(Change::Connected(number, is_connected)),
            (held != before.held).then(|| Change::Held(number, held.into())),
            (struck != before.struck).then(|| Change::Struck(number, struck.into())),
        ];
        others.into_iter().flatten().for_each(&mut note);
    }
    let InputFrame { devices: _, mouse, wheel, ref typed, view, is_unfocused } = *now;
    let others = [
        (mouse != before.mouse).then_some(Change::Mouse(mouse)),
        (wheel != before.wheel).then_some(Change::Wheel(wheel)),
        (!typed.is_empty()).then(|| Change::Typed(typed.as_str().into())),
        (view != before.view).then_some(Change::View(view)),
        (is_unfocused != before.is_unfocused).then_some(Change::Unfocused(is_unfocused)),
    ];
    others.into_iter().flatten().for_each(note);
}

impl Change {
    pub fn apply(&self, frame: &mut InputFrame) {
        let devices = &mut frame.devices;
        match *self {
            Self::Held(device, ref buttons) => devices[usize::from(device)].held = **buttons,
            Self::Struck(device, ref buttons) => devices[usize::from(device)].struck = **buttons,
            Self::Strength(device, which, strength) => {
                devices[usize::from(device)].strengths[usize::from(which)] = strength
            }
            Self::Connected(device, is) => devices[usize::from(device)].is_connected = is,
            Self::Mouse(point) => frame.mouse = point,
            Self::Wheel(notches) => frame.wheel = notches,
            Self::Typed(ref text) => frame.typed = text.to_string(),
            Self::View(size) => frame.view = size,
            Self::Unfocused(is) => frame.is_unfocused = is,
        }
    }

    /// Whether a player could have made it.
    pub fn is_possible(&self) -> bool {
        match *self {
            Self::Held(device, _) | Self::Struck(device, _) | Self::Connected(device, _) => {
                usize::from(device) <= PADS
            }
            Self::Strength(device, which, strength) => {
                usize::from(device) <= PADS
                    && usize::from(which) < Buttons::ANALOG
                    && (0.0..=1.001).contains(&strength)
            }
            Self::Mouse(pair) | Self::Wheel(pair) => pair.iter().all(|number| number.abs() <= FURTHEST),
            Self::View(size) => size.iter().flatten().all(|side| (1..=LARGEST_VIEW).contains(side)),
            Self::Typed(_) | Self::Unfocused(_) => true,
        }
    }
}
