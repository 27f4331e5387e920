//! What each action is doing in this tick.

mod frame;

pub use frame::{Device, InputFrame, PADS, Stick};

use crate::content::{Binding, Buttons, Named, Settings};

/// Seconds until a held button first repeats, and between repeats.
const REPEAT: [f64; 2] = [0.4, 0.08];

type Devices = [Device; 1 + PADS];

pub struct Input {
    /// This tick's, with what has been consumed still in it.
    pub frame: InputFrame,
    /// The players' own bindings, in place of those in `game.toml`.
    pub rebound: Named<Binding>,
    /// Whose the keyboard and mouse are, from 1.
    pub keyboard_player: usize,
    /// Whether the last press was on a pad.
    pub uses_pad: bool,
    /// What actions see, in this tick and the last.
    now: Devices,
    before: Devices,
    consumed: [Buttons; 1 + PADS],
    /// What is being kept for after a hit-stop.
    waiting: InputFrame,
    is_held_back: bool,
    /// It stands still during a hit-stop.
    tick: u32,
    /// By each button's number.
    struck_at: [u32; 256],
}

impl Default for Input {
    fn default() -> Self {
        let (frame, rebound, now, before, consumed, waiting) = Default::default();
        Self {
            frame,
            rebound,
            keyboard_player: 1,
            uses_pad: false,
            now,
            before,
            consumed,
            waiting,
            is_held_back: false,
            tick: 0,
            struck_at: [0; 256],
        }
    }
}

impl Input {
    /// While it `holds_back`, no button changes, and presses wait for the first tick after.
    pub fn advance(&mut self, mut frame: InputFrame, holds_back: bool) {
        let waiting = self.waiting.latch();
        frame.typed.insert_str(0, &waiting.typed);
        frame.wheel = [0, 1].map(|axis| frame.wheel[axis] + waiting.wheel[axis]);
        frame
            .devices
            .iter_mut()
            .zip(waiting.devices)
            .for_each(|(device, kept)| device.struck = device.struck.with(kept.struck));
        if holds_back {
            self.waiting = frame.latch();
            frame.devices = self.frame.devices.map(|device| Device { struck: Buttons::default(), ..device });
        } else {
            self.tick += 1;
        }

        let struck = frame.devices.iter().position(|device| device.struck != Buttons::default());
        self.uses_pad = struck.map_or(self.uses_pad, |device| device > 0);
        self.before = std::mem::replace(&mut self.now, frame.devices);
        for (device, consumed) in self.now.iter_mut().zip(&mut self.consumed) {
            device.struck.each().for_each(|(number, _)| self.struck_at[number] = self.tick);
            *consumed = consumed.among(device.held).without(device.struck);
            device.erase(*consumed);
        }
        (self.frame, self.is_held_back) = (frame, holds_back);
    }

    #[inline]
    pub fn binding_of<'a>(&'a self, action: u32, settings: &'a Settings) -> Option<&'a Binding> {
        let (name, declared) = settings.actions.get_index(action as usize)?;
        Some(self.rebound.get(name).unwrap_or(declared))
    }

    /// The devices of a player, from 1, or with 0 everyone's.
    #[inline]
    fn devices_of(&self, player: usize) -> impl Iterator<Item = usize> + use<> {
        let keyboard_player = self.keyboard_player;
        (0..=PADS).filter(move |&device| {
            player == 0 || player == if device == 0 { keyboard_player } else { device }
        })
    }

    pub fn is_down(&self, action: Buttons, player: usize) -> bool {
        self.devices_of(player).any(|device| self.now[device].down().meets(action))
    }

    pub fn was_pressed(&self, action: Buttons, player: usize) -> bool {
        self.is_down(action, player) && !self.was_held_throughout(action, player)
    }

    pub fn was_released(&self, action: Buttons, player: usize) -> bool {
        self.devices_of(player).any(|device| self.before[device].down().meets(action))
            && !self.was_held_throughout(action, player)
    }

    pub fn strength(&self, action: Buttons, player: usize) -> f64 {
        self.devices_of(player).map(|device| self.now[device].strength(action)).fold(0.0, f64::max)
    }

    pub fn was_repeated(&self, action: Buttons, player: usize, settings: &Settings) -> bool {
        let down: Buttons =
            self.devices_of(player).map(|device| self.now[device].down().among(action)).collect();
        self.was_pressed(action, player) || down.each().any(|(number, _)| self.repeats(number, settings))
    }

    /// The name of each button that is down, consumed or not, with "pressed", "repeated" or "held".
    pub fn buttons_down(&self, settings: &Settings) -> impl Iterator<Item = (&'static str, &'static str)> {
        let [down, struck] = [Device::down, |device: &Device| device.struck]
            .map(|part| self.frame.devices.iter().map(part).collect::<Buttons>());
        down.each().map(move |(number, name)| match struck.each().any(|(other, _)| other == number) {
            true => (name, "pressed"),
            false => (name, if self.repeats(number, settings) { "repeated" } else { "held" }),
        })
    }

    /// Whether a button that is held repeats in this tick.
    fn repeats(&self, number: usize, settings: &Settings) -> bool {
        let [delay, interval] = REPEAT.map(|seconds| settings.ticks(seconds));
        !self.is_held_back
            && (self.tick - self.struck_at[number])
                .checked_sub(delay)
                .is_some_and(|since| since % interval == 0)
    }

    fn was_held_throughout(&self, action: Buttons, player: usize) -> bool {
        self.devices_of(player).any(|device| {
            let (before, now) = (&self.before[device], &self.now[device]);
            before.held.among(now.held).without(now.struck).meets(action)
        })
    }

    /// Hides those of the buttons that are down from every action, until they are let go.
    pub fn consume(&mut self, buttons: Buttons, player: usize) {
        for device in self.devices_of(player) {
            let taken = self.now[device].down().among(buttons);
            self.consumed[device] = self.consumed[device].with(taken);
            self.now[device].erase(taken);
            self.before[device].erase(taken);
        }
    }
}
