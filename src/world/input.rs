//! Turns the stream of presses and releases into each tick's actions.

use crate::content::Buttons;

/// All that a tick learns from the player.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct InputFrame {
    pub held: Buttons,
    /// Pressed since the last tick, even if let go again.
    pub struck: Buttons,
    /// In screen pixels.
    pub mouse: [f64; 2],
    /// The view's size, where the window decides it.
    pub view: Option<[u32; 2]>,
}

impl InputFrame {
    /// Key repeats are ignored.
    pub fn press(&mut self, buttons: Buttons) {
        self.struck = self.struck.with(buttons.without(self.held));
        self.held = self.held.with(buttons);
    }

    pub fn release(&mut self, buttons: Buttons) {
        self.held = self.held.without(buttons);
    }

    pub fn release_all(&mut self) {
        self.held = Buttons::default();
    }

    /// The input for one tick. Each press is handed over once.
    pub fn latch(&mut self) -> InputFrame {
        let frame = *self;
        self.struck = Buttons::default();
        frame
    }
}

/// This tick's input and the last one's.
#[derive(Clone, Copy, Default)]
pub struct Input {
    now: InputFrame,
    before: InputFrame,
    /// Presses that are being kept for later.
    waiting: Buttons,
}

impl Input {
    /// While it `holds_back`, no button changes, and presses wait for the first tick after.
    pub fn advance(&mut self, mut frame: InputFrame, holds_back: bool) {
        frame.struck = frame.struck.with(std::mem::take(&mut self.waiting));
        if holds_back {
            (self.waiting, frame.held) = (std::mem::take(&mut frame.struck), self.now.held);
        }
        self.before = std::mem::replace(&mut self.now, frame);
    }

    pub fn mouse(&self) -> [f64; 2] {
        self.now.mouse
    }

    /// A tap shorter than a tick is down for one tick.
    pub fn is_down(&self, action: Buttons) -> bool {
        is_down(&self.now, action)
    }

    pub fn was_pressed(&self, action: Buttons) -> bool {
        self.is_down(action) && !self.was_held_throughout(action)
    }

    pub fn was_released(&self, action: Buttons) -> bool {
        is_down(&self.before, action) && !self.was_held_throughout(action)
    }

    fn was_held_throughout(&self, action: Buttons) -> bool {
        let broken = self.before.held.without(self.now.held).with(self.now.struck);
        self.before.held.without(broken).meets(action)
    }
}

fn is_down(frame: &InputFrame, action: Buttons) -> bool {
    frame.held.with(frame.struck).meets(action)
}
