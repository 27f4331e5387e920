//! Reads pads through gilrs, which on Linux would need libudev.

use std::sync::mpsc::Sender;

use gilrs::ev::filter::axis_dpad_to_button;
use gilrs::{Axis, Button, EventType, Filter, GilrsBuilder};

use super::{Change, Report};
use crate::world::Stick;

pub fn listen(reports: &Sender<Report>) {
    // Its filters would apply a dead zone of their own.
    let Ok(mut gilrs) = GilrsBuilder::new().with_default_filters(false).build() else { return };
    let report = |pad: gilrs::GamepadId, change| reports.send((pad.into(), change)).unwrap_or_default();
    gilrs.gamepads().for_each(|(pad, _)| report(pad, Change::Plugged));
    loop {
        let next = gilrs.next_event_blocking(None).filter_ev(&axis_dpad_to_button, &mut gilrs);
        let Some(event) = next else { continue };
        // The filter releases only the directions that gilrs has been told are down.
        gilrs.update(&event);
        let pad = gilrs.gamepad(event.id);
        let tilt = |stick, x, y| Some(Change::Tilt(stick, [pad.value(x), -pad.value(y)]));
        let change = match event.event {
            EventType::Connected => Some(Change::Plugged),
            EventType::Disconnected => Some(Change::Unplugged),
            EventType::ButtonPressed(button, _) => name_of(button).map(|name| Change::Button(name, true)),
            EventType::ButtonReleased(button, _) => name_of(button).map(|name| Change::Button(name, false)),
            EventType::ButtonChanged(Button::LeftTrigger2, pull, _) => Some(Change::Pull(Stick::Left, pull)),
            EventType::ButtonChanged(Button::RightTrigger2, pull, _) => {
                Some(Change::Pull(Stick::Right, pull))
            }
            EventType::AxisChanged(Axis::LeftStickX | Axis::LeftStickY, ..) => {
                tilt(Stick::Left, Axis::LeftStickX, Axis::LeftStickY)
            }
            EventType::AxisChanged(Axis::RightStickX | Axis::RightStickY, ..) => {
                tilt(Stick::Right, Axis::RightStickX, Axis::RightStickY)
            }
            _ => None,
        };
        change.into_iter().for_each(|change| report(event.id, change));
    }
}

fn name_of(button: Button) -> Option<&'static str> {
    Some(match button {
        Button::South => "south",
        Button::East => "east",
        Button::North => "north",
        Button::West => "west",
        Button::LeftTrigger => "left_shoulder",
        Button::RightTrigger => "right_shoulder",
        Button::Select => "select",
        Button::Start => "start",
        Button::LeftThumb => "left_stick",
        Button::RightThumb => "right_stick",
        Button::DPadLeft => "left",
        Button::DPadRight => "right",
        Button::DPadUp => "up",
        Button::DPadDown => "down",
        _ => return None,
    })
}
