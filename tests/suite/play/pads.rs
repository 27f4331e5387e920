use std::sync::mpsc::{Sender, channel};

use hotcel::host::pads::{Change, Pads, Report};
use hotcel::world::Stick;

use crate::support::Play;

struct Couch {
    play: Play,
    pads: Pads,
    wire: Sender<Report>,
}

impl Couch {
    fn new(what: &str) -> Self {
        let play = Play::new(&format!(
            "--- game.toml\nscript = 'main'\n[input]\nfire = ['space', 'pad:south', 'pad:right_trigger']\nleft = ['pad:left_stick_left']\nright = ['pad:left_stick_right']\n\
             --- scripts/main.lua\nreturn {{ update = function() {what} end }}"
        ));
        let (wire, reports) = channel();
        Self { play, pads: Pads::fed_by(reports), wire }
    }

    fn after(&mut self, reports: &[Report]) -> String {
        reports.iter().for_each(|report| self.wire.send(*report).unwrap());
        self.pads.update(&mut self.play.input, 0.2);
        self.play.run(1)
    }
}

#[test]
fn each_pad_keeps_its_seat_and_an_unplugged_one_lets_go() {
    let mut couch = Couch::new(
        "local row = '' for p = 1, 4 do row = row .. (input.down('fire', p) and 'F' or input.has_pad(p) and 'o' or '.') end print(row, input.down('fire'))",
    );
    assert_eq!(
        couch.after(&[(7, Change::Plugged), (9, Change::Plugged), (9, Change::Button("south", true))]),
        "oF.. true"
    );
    assert_eq!(couch.after(&[(7, Change::Unplugged)]), ".F.. true");
    assert_eq!(couch.after(&[(9, Change::Unplugged)]), ".... false");
    assert_eq!(couch.after(&[1, 2, 3, 4, 5].map(|pad| (pad, Change::Plugged))), "oooo false");
    assert_eq!(couch.after(&[(5, Change::Pull(Stick::Right, 1.0))]), "oooo false", "a fifth has no seat");
    assert_eq!(couch.after(&[(3, Change::Unplugged), (5, Change::Pull(Stick::Right, 1.0))]), "ooFo true");
}

#[test]
fn the_keyboard_can_be_another_player() {
    let mut couch =
        Couch::new("print(input.down('fire', 1), input.down('fire', 2)) input.keyboard_player = 2");
    couch.play.press("space");
    assert_eq!(couch.play.run(2), "true false|false true");
}

#[test]
fn a_stick_has_a_round_dead_zone_and_does_not_chatter() {
    let mut couch = Couch::new(
        "print(('%.2f'):format(input.axis('left', 'right')), input.down('right'), input.pressed('right'))",
    );
    let seen = [[0.14, 0.14], [0.6, 0.0], [0.48, 0.0], [0.6, 0.0], [0.4, 0.0], [-1.0, 0.0]]
        .map(|tilt| couch.after(&[(0, Change::Tilt(Stick::Left, tilt))]));
    assert_eq!(
        seen,
        [
            "0.00 false false",
            "0.50 true true",
            "0.35 true false",
            "0.50 true false",
            "0.25 false false",
            "-1.00 false false"
        ]
    );
}

#[test]
#[cfg(target_os = "linux")]
fn the_kernels_events_become_our_names() {
    use evdev::{AbsoluteAxisCode as Axis, EventType, InputEvent, KeyCode};
    use hotcel::host::pads::Translator;

    let key = |code: KeyCode| InputEvent::new(EventType::KEY.0, code.0, 1);
    let axis = |code: Axis, value| InputEvent::new(EventType::ABSOLUTE.0, code.0, value);
    let pad = |vendor, axes: &[Axis]| Translator::new(vendor, axes.iter().map(|&axis| (axis, 0..=200)));
    let wired = [Axis::ABS_X, Axis::ABS_Y, Axis::ABS_Z, Axis::ABS_RX];
    let (mut xbox, mut sony, mut wireless) =
        (pad(0x045e, &wired), pad(0x054c, &wired), pad(0x045e, &[Axis::ABS_Z, Axis::ABS_GAS]));

    assert_eq!(xbox.translate(key(KeyCode::BTN_NORTH)), [Change::Button("west", true)]);
    assert_eq!(sony.translate(key(KeyCode::BTN_NORTH)), [Change::Button("north", true)]);
    assert_eq!(sony.translate(key(KeyCode::BTN_TL2)), [], "its trigger is an axis too");
    assert_eq!(
        xbox.translate(axis(Axis::ABS_HAT0Y, -1)),
        [Change::Button("up", true), Change::Button("down", false)]
    );
    xbox.translate(axis(Axis::ABS_X, 0));
    assert_eq!(xbox.translate(axis(Axis::ABS_Y, 150)), [Change::Tilt(Stick::Left, [-1.0, 0.5])]);
    assert_eq!(xbox.translate(axis(Axis::ABS_Z, 200)), [Change::Pull(Stick::Left, 1.0)]);
    assert_eq!(wireless.translate(axis(Axis::ABS_Z, 200)), [Change::Tilt(Stick::Right, [1.0, 0.0])]);
    assert_eq!(wireless.translate(axis(Axis::ABS_GAS, 50)), [Change::Pull(Stick::Right, 0.25)]);
}

#[test]
fn a_label_names_the_first_button_on_the_device_that_was_last_used() {
    let mut play = Play::new(
        "--- game.toml\nscript = 'main'\ninput.jump = ['z', 'pad:south', 'shift', 'a']\n\
         --- scripts/main.lua\nreturn { update = function() print(input.label('jump'), input.uses_pad, unpack(input.bindings('jump'))) end }",
    );
    assert_eq!(play.run(1), "Z false z pad:south shift a");
    play.input.devices[2].press(hotcel::content::Buttons::named("pad:start").unwrap());
    assert_eq!(play.last(2), "Pad south true z pad:south shift a");
    assert!(play.tap("q").ends_with("Z false z pad:south shift a"));
}
