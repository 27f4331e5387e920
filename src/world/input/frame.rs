//! Gathers the stream of presses and releases into all that one tick learns from the players.

use crate::content::Buttons;

pub const PADS: usize = 4;
/// A stick's direction or a trigger goes down past the first strength, and up below the second, so that it does not chatter.
const THRESHOLDS: [f32; 2] = [0.4, 0.3];

#[derive(Clone, Debug, Default, PartialEq)]
pub struct InputFrame {
    /// The keyboard and mouse, and then each pad.
    pub devices: [Device; 1 + PADS],
    /// In screen pixels.
    pub mouse: [f64; 2],
    /// Notches to the right, and up.
    pub wheel: [f64; 2],
    pub typed: String,
    /// The view's size, where the window decides it.
    pub view: Option<[u32; 2]>,
    pub is_unfocused: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Device {
    /// For a pad.
    pub is_connected: bool,
    pub held: Buttons,
    /// Pressed since the last tick, even if let go again.
    pub struck: Buttons,
    /// From 0 to 1, for each of [`Buttons::analog`].
    pub strengths: [f32; Buttons::ANALOG],
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stick {
    Left,
    Right,
}

impl InputFrame {
    /// The keyboard and mouse.
    pub fn keys(&mut self) -> &mut Device {
        &mut self.devices[0]
    }

    pub fn turn_wheel(&mut self, [right, up]: [f64; 2]) {
        self.wheel = [self.wheel[0] + right, self.wheel[1] + up];
        let notch = Buttons::named(if up > 0.0 { "mouse:wheel_up" } else { "mouse:wheel_down" })
            .filter(|_| up != 0.0);
        self.keys().struck = self.keys().struck.with(notch.unwrap_or_default());
    }

    /// The input for one tick. Each press is handed over once.
    pub fn latch(&mut self) -> InputFrame {
        let frame =
            Self { typed: std::mem::take(&mut self.typed), wheel: std::mem::take(&mut self.wheel), ..*self };
        self.devices.iter_mut().for_each(|device| device.struck = Buttons::default());
        frame
    }
}

impl Device {
    /// Key repeats are ignored.
    pub fn press(&mut self, buttons: Buttons) {
        self.struck = self.struck.with(buttons.without(self.held));
        self.held = self.held.with(buttons);
    }

    pub fn release(&mut self, buttons: Buttons) {
        self.held = self.held.without(buttons);
    }

    pub fn release_all(&mut self) {
        (self.held, self.strengths) = Default::default();
    }

    /// `tilt` runs from -1 to 1, with y down. The dead zone is round, and strength rises from 0 at its rim.
    pub fn tilt(&mut self, stick: Stick, tilt: [f32; 2], dead_zone: f32) {
        let reach = tilt[0].hypot(tilt[1]);
        let [x, y] = tilt.map(|part| part * beyond(reach, dead_zone) / reach.max(f32::MIN_POSITIVE));
        for (direction, strength) in [-x, x, -y, y].into_iter().enumerate() {
            self.strain(stick as usize * 4 + direction, strength.max(0.0));
        }
    }

    /// Pulls the trigger on a stick's side.
    pub fn pull(&mut self, side: Stick, pull: f32, dead_zone: f32) {
        self.strain(8 + side as usize, beyond(pull, dead_zone));
    }

    fn strain(&mut self, number: usize, strength: f32) {
        self.strengths[number] = strength;
        if strength > THRESHOLDS[0] {
            self.press(Buttons::analog(number));
        } else if strength < THRESHOLDS[1] {
            self.release(Buttons::analog(number));
        }
    }

    /// A tap shorter than a tick is down for one tick.
    pub fn down(&self) -> Buttons {
        self.held.with(self.struck)
    }

    pub(super) fn strength(&self, action: Buttons) -> f64 {
        if !self.is_connected {
            return self.down().meets(action).into();
        }
        let analog = (0..Buttons::ANALOG).map(|number| (Buttons::analog(number), self.strengths[number]));
        // What is down with no strength, as after a flick shorter than a tick, counts in full.
        let measured =
            analog.clone().filter(|(_, strength)| *strength > 0.0).map(|(button, _)| button).collect();
        let is_pressed = self.down().without(measured).meets(action);
        analog
            .filter(|(button, _)| button.meets(action))
            .fold(f32::from(is_pressed), |most, (_, strength)| most.max(strength))
            .into()
    }

    pub(super) fn erase(&mut self, buttons: Buttons) {
        if buttons != Buttons::default() {
            (self.held, self.struck) = (self.held.without(buttons), self.struck.without(buttons));
            (0..Buttons::ANALOG)
                .filter(|&number| Buttons::analog(number).meets(buttons))
                .for_each(|number| self.strengths[number] = 0.0);
        }
    }
}

fn beyond(reach: f32, dead_zone: f32) -> f32 {
    ((reach - dead_zone) / (1.0 - dead_zone)).clamp(0.0, 1.0)
}
