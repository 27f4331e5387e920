//! Gamepads. Each takes the first free seat as it is plugged in, and keeps it until it is unplugged.

#[cfg(web)]
mod browser;
#[cfg(target_os = "linux")]
mod linux;
#[cfg(not(any(web, target_os = "linux")))]
mod portable;

use std::sync::mpsc::{self, Receiver};

#[cfg(target_os = "linux")]
pub use linux::Translator;
#[cfg(target_os = "linux")]
use linux::listen;
#[cfg(not(any(web, target_os = "linux")))]
use portable::listen;

use crate::content::Buttons;
use crate::world::{Device, InputFrame, PADS, Stick};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Change {
    Plugged,
    Unplugged,
    /// A name without `pad:`, and whether it is down.
    Button(&'static str, bool),
    /// From -1 to 1, with y down.
    Tilt(Stick, [f32; 2]),
    /// The trigger on a stick's side, from 0 to 1.
    Pull(Stick, f32),
}

/// A change, and a number that tells its pad from the others.
pub type Report = (usize, Change);

pub struct Pads {
    reports: Receiver<Report>,
    seats: [Option<usize>; PADS],
}

impl Pads {
    /// Listens to the system's pads.
    pub fn open() -> Self {
        let (sender, reports) = mpsc::channel();
        #[cfg(web)]
        browser::listen(sender);
        #[cfg(not(web))]
        std::thread::spawn(move || listen(&sender));
        Self::fed_by(reports)
    }

    pub fn fed_by(reports: Receiver<Report>) -> Self {
        Self { reports, seats: [None; PADS] }
    }

    pub fn update(&mut self, input: &mut InputFrame, dead_zone: f64) {
        for (pad, change) in self.reports.try_iter() {
            let seat_of = |taker| self.seats.iter().position(|seat| *seat == taker);
            // One that found no seat takes one as soon as it is touched.
            let Some(seat) = seat_of(Some(pad)).or(seat_of(None)) else { continue };
            let device = &mut input.devices[1 + seat];
            (self.seats[seat], device.is_connected) = (Some(pad), true);
            match change {
                Change::Plugged => {}
                Change::Unplugged => {
                    (self.seats[seat], *device) =
                        (None, Device { struck: device.struck, ..Device::default() })
                }
                Change::Button(name, is_down) => {
                    let button = Buttons::named(&format!("pad:{name}")).unwrap_or_default();
                    if is_down { device.press(button) } else { device.release(button) }
                }
                Change::Tilt(stick, tilt) => device.tilt(stick, tilt, dead_zone as f32),
                Change::Pull(side, pull) => device.pull(side, pull, dead_zone as f32),
            }
        }
    }
}
