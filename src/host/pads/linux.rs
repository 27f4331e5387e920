//! Reads pads from the kernel's event devices, which takes no library to build or to start.

use std::collections::HashMap;
use std::ffi::OsString;
use std::ops::RangeInclusive;
use std::sync::mpsc::Sender;
use std::thread::{self, JoinHandle};
use std::time::Duration;

use evdev::{AbsoluteAxisCode as Axis, Device, EventSummary, InputEvent, KeyCode as Key};

use super::{Change, Report};
use crate::world::Stick;

const SCAN_INTERVAL: Duration = Duration::from_secs(1);
/// Their drivers follow the kernel's compass. The others, like the Xbox's, put X and Y under the codes of north and west.
const SONY_AND_NINTENDO: [u16; 2] = [0x054c, 0x057e];

pub fn listen(reports: &Sender<Report>) {
    // Each node that has been opened, with its reader if it is a pad.
    let mut known: HashMap<OsString, Option<JoinHandle<()>>> = HashMap::new();
    let mut pads = 0;
    loop {
        let entries = std::fs::read_dir("/dev/input").into_iter().flatten().flatten();
        let nodes: HashMap<_, _> = entries
            .filter(|entry| entry.file_name().as_encoded_bytes().starts_with(b"event"))
            .map(|entry| (entry.file_name(), entry.path()))
            .collect();
        known.retain(|name, reader| {
            nodes.contains_key(name) && !reader.as_ref().is_some_and(JoinHandle::is_finished)
        });
        for (name, path) in nodes {
            // One that cannot be opened is tried again: access is granted a moment after it appears.
            if let Some(device) = (!known.contains_key(&name)).then(|| Device::open(path).ok()).flatten() {
                let is_pad = device.supported_keys().is_some_and(|keys| keys.contains(Key::BTN_SOUTH));
                let (reports, pad) = (reports.clone(), pads);
                known.insert(name, is_pad.then(|| thread::spawn(move || read(device, pad, &reports))));
                pads += 1;
            }
        }
        thread::sleep(SCAN_INTERVAL);
    }
}

fn read(mut device: Device, pad: usize, reports: &Sender<Report>) {
    let report = |change| reports.send((pad, change)).unwrap_or_default();
    let ranges = device
        .get_absinfo()
        .into_iter()
        .flatten()
        .map(|(axis, info)| (axis, info.minimum()..=info.maximum()));
    let mut translator = Translator::new(device.input_id().vendor(), ranges);
    report(Change::Plugged);
    while let Ok(events) = device.fetch_events() {
        events.flat_map(|event| translator.translate(event)).for_each(report);
    }
    report(Change::Unplugged);
}

/// From one pad's events to our names.
pub struct Translator {
    vendor: u16,
    ranges: HashMap<Axis, RangeInclusive<i32>>,
    sticks: [[f32; 2]; 2],
}

impl Translator {
    pub fn new(vendor: u16, ranges: impl IntoIterator<Item = (Axis, RangeInclusive<i32>)>) -> Self {
        Self { vendor, ranges: ranges.into_iter().collect(), sticks: [[0.0; 2]; 2] }
    }

    pub fn translate(&mut self, event: InputEvent) -> Vec<Change> {
        match event.destructure() {
            EventSummary::Key(_, key, value) => {
                self.button(key).map(|name| Change::Button(name, value != 0)).into_iter().collect()
            }
            EventSummary::AbsoluteAxis(_, Axis::ABS_HAT0X, value) => {
                vec![Change::Button("left", value < 0), Change::Button("right", value > 0)]
            }
            EventSummary::AbsoluteAxis(_, Axis::ABS_HAT0Y, value) => {
                vec![Change::Button("up", value < 0), Change::Button("down", value > 0)]
            }
            EventSummary::AbsoluteAxis(_, axis, value) => self.axis(axis, value).into_iter().collect(),
            _ => Vec::new(),
        }
    }

    fn button(&self, key: Key) -> Option<&'static str> {
        let [north, west] =
            if SONY_AND_NINTENDO.contains(&self.vendor) { ["north", "west"] } else { ["west", "north"] };
        let has_digital_triggers = !self.ranges.contains_key(&Axis::ABS_Z)
            || !self.has_usual_axes() && !self.ranges.contains_key(&Axis::ABS_BRAKE);
        Some(match key {
            Key::BTN_SOUTH => "south",
            Key::BTN_EAST => "east",
            Key::BTN_NORTH => north,
            Key::BTN_WEST => west,
            Key::BTN_TL => "left_shoulder",
            Key::BTN_TR => "right_shoulder",
            Key::BTN_TL2 if has_digital_triggers => "left_trigger",
            Key::BTN_TR2 if has_digital_triggers => "right_trigger",
            Key::BTN_SELECT => "select",
            Key::BTN_START => "start",
            Key::BTN_THUMBL => "left_stick",
            Key::BTN_THUMBR => "right_stick",
            Key::BTN_DPAD_LEFT | Key::BTN_TRIGGER_HAPPY1 => "left",
            Key::BTN_DPAD_RIGHT | Key::BTN_TRIGGER_HAPPY2 => "right",
            Key::BTN_DPAD_UP | Key::BTN_TRIGGER_HAPPY3 => "up",
            Key::BTN_DPAD_DOWN | Key::BTN_TRIGGER_HAPPY4 => "down",
            _ => return None,
        })
    }

    /// Without RX and RY, as many are over Bluetooth, Z and RZ are the right stick and not the triggers.
    fn has_usual_axes(&self) -> bool {
        self.ranges.contains_key(&Axis::ABS_RX)
    }

    fn axis(&mut self, axis: Axis, value: i32) -> Option<Change> {
        let range = self.ranges.get(&axis).filter(|range| range.start() < range.end())?;
        let share = (value as f32 - *range.start() as f32) / (*range.end() as f32 - *range.start() as f32);
        let (stick, along) = match (axis, self.has_usual_axes()) {
            (Axis::ABS_X, _) => (Stick::Left, 0),
            (Axis::ABS_Y, _) => (Stick::Left, 1),
            (Axis::ABS_RX, _) | (Axis::ABS_Z, false) => (Stick::Right, 0),
            (Axis::ABS_RY, _) | (Axis::ABS_RZ, false) => (Stick::Right, 1),
            (Axis::ABS_Z | Axis::ABS_BRAKE, _) => return Some(Change::Pull(Stick::Left, share)),
            (Axis::ABS_RZ | Axis::ABS_GAS, _) => return Some(Change::Pull(Stick::Right, share)),
            _ => return None,
        };
        self.sticks[stick as usize][along] = share * 2.0 - 1.0;
        Some(Change::Tilt(stick, self.sticks[stick as usize]))
    }
}
