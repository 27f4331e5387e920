//! Packs, saves and recordings. Each is damaged inside its checksum as well as outside.

use std::io::{Read, Write};

use hotcel::content::Buttons;
use hotcel::files::pack;
use hotcel::game::{Builder, Command, Start};
use hotcel::host::watchdog;
use hotcel::save::{self, Slot, Store, Value};
use hotcel::timeline::{Deed, Edit, Journal, Recording, Replay};
use hotcel::world::InputFrame;

use super::{Chance, fuzz, game, play, start};

#[test]
fn packs() {
    let files = game();
    let whole = pack::zip_up(files.iter().map(|(path, bytes)| (path, &bytes[..]))).unwrap();
    assert_eq!(pack::unzip(&whole).unwrap(), files);
    fuzz("packs", 500, |chance| {
        let mut bytes = whole.clone();
        chance.damage(&mut bytes);
        assert!(pack::unzip(&bytes).ok().is_none_or(|read| read == files), "a damaged pack passed for whole");
    });
}

fn any_value(chance: &mut Chance, depth: u32) -> Value {
    let words = ["volumes", "bindings", "fullscreen", "language", "a", "master", "space", ""];
    match chance.below(if depth == 0 { 4 } else { 9 }) {
        0 => Value::Flag(chance.one_in(2)),
        1 => Value::Number(*chance.pick(&[0.0, 1.0, 1.0, 2.0, -1.5, 1e300, f64::INFINITY, f64::NAN])),
        2 | 3 => Value::Text(chance.pick(&words).as_bytes().into()),
        _ => Value::Table(
            (0..chance.below(5)).map(|_| (any_value(chance, 0), any_value(chance, depth - 1))).collect(),
        ),
    }
}

#[test]
fn saves() {
    let mut files = game();
    let script = "return { init = function() save.write('a', save.read('a') or {}) ui.open_options() sound.volume('a') end }";
    files.insert("scripts/main.lua", script.as_bytes());
    fuzz("saves", 100, |chance| {
        let mut saves = Store::default();
        for slot in [save::PREFERENCES, "a"] {
            let mut file = save::encode(&any_value(chance, 3));
            if chance.one_in(3) {
                let mut body = file.split(|byte| *byte == b'\n').nth(1).unwrap().to_vec();
                chance.damage(&mut body);
                file =
                    [format!("hotcel save 1 {:08x}\n", crc32fast::hash(&body)).into_bytes(), body].concat();
            } else if chance.one_in(6) {
                chance.damage(&mut file);
            }
            saves.slots.insert(slot.into(), Slot { value: save::decode(&file).ok(), trouble: None });
        }
        let mut game = start(&files, &Start { saves, ..Start::default() }).unwrap();
        play(&mut game, 2);
        assert_eq!(hotcel::diagnostic::render(game.faults()), "");
    });
}

#[test]
fn recordings() {
    let (files, mut input) = (game(), InputFrame::default());
    let (build, mut edited) = (Builder::default().build(&files).unwrap(), files.clone());
    let mut saves = Store::default();
    saves.write("a", Value::Table(Vec::new()));
    let mut journal =
        Journal::new(Start { saves, level: Some("a".into()), ..Start::fixed(1) }, build.clone());
    edited.insert("scripts/a.lua", &b"return {}"[..]);
    let deeds = [
        Deed::Edit(Edit::between(&files, &edited)),
        Deed::RestartLevel,
        Deed::Command(Command { line: "it.x".into(), subject: Some(1) }),
    ];
    for (deed, button) in deeds.into_iter().zip(["space", "mouse:left", "down"]) {
        input.keys().press(Buttons::named(button).unwrap());
        input.devices[1].tilt(hotcel::world::Stick::Left, [0.7, 0.1], 0.2);
        (input.mouse, input.typed, input.view) = ([9.0, 9.0], "é".into(), Some([50, 40]));
        journal.add_tick(&input.latch());
        journal.add(deed.into());
    }
    let (whole, mut body) = (Recording::encode(&journal), Vec::new());
    let (heading, packed) = whole.split_at(whole.iter().position(|byte| *byte == b'\n').unwrap() + 1);
    flate2::read::GzDecoder::new(packed).read_to_end(&mut body).unwrap();
    fuzz("recordings", 200, |chance| {
        let (mut body, mut packer) =
            (body.clone(), flate2::write::GzEncoder::new(heading.to_vec(), Default::default()));
        chance.damage(&mut body);
        packer.write_all(&body).unwrap();
        let mut file = packer.finish().unwrap();
        if chance.one_in(8) {
            chance.damage(&mut file);
        }
        let recording = match Recording::decode("a.replay", &file) {
            Ok(recording) => recording,
            Err(fault) => return assert_eq!(fault.location.path(), Some("a.replay")),
        };
        let first = Builder::after(&build).build(&recording.first_files(&edited));
        if let Ok(mut replay) = first.and_then(|first| Replay::new(&recording.start, &first, watchdog::watch))
        {
            _ = recording.entries.iter().try_for_each(|entry| replay.play(entry));
            play(&mut replay.game, 1);
        }
    });
}
