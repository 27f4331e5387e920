//! Pads in a browser. The page tells of each change, by the numbers of the standard layout.

use std::cell::OnceCell;
use std::sync::mpsc::Sender;

use super::{Change, Report};
use crate::world::Stick;

/// The triggers have no name, as they are pulled.
const BUTTONS: [&str; 16] = [
    "south",
    "east",
    "west",
    "north",
    "left_shoulder",
    "right_shoulder",
    "",
    "",
    "select",
    "start",
    "left_stick",
    "right_stick",
    "up",
    "down",
    "left",
    "right",
];

thread_local! {
    static REPORTS: OnceCell<Sender<Report>> = const { OnceCell::new() };
}

pub fn listen(reports: Sender<Report>) {
    REPORTS.with(|kept| drop(kept.set(reports)));
}

/// A `control` from 0 is a button, -1 and -2 are the sticks, and -3 is whether the pad is there.
// SAFETY: no other symbol has this name.
#[unsafe(no_mangle)]
extern "C" fn hotcel_pad(pad: usize, control: i32, x: f32, y: f32) {
    let change = match control {
        -3 if x == 0.0 => Change::Unplugged,
        -2 => Change::Tilt(Stick::Right, [x, y]),
        -1 => Change::Tilt(Stick::Left, [x, y]),
        6 => Change::Pull(Stick::Left, x),
        7 => Change::Pull(Stick::Right, x),
        0..16 => Change::Button(BUTTONS[control as usize], x > 0.5),
        _ => Change::Plugged,
    };
    REPORTS.with(|reports| reports.get().map(|reports| reports.send((pad, change))));
}
