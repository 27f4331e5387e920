use hotcel::content::Buttons;
use hotcel::game::{Builder, Start};
use hotcel::timeline::{Entry, Journal, Reader, Recording, Step};
use hotcel::world::{InputFrame, Stick};
use proptest::prelude::*;

use super::JUMPER;
use crate::support::folder::{Folder, Running, eventually};
use crate::support::{assert_has, files, seeded};

/// Two jumps and a walk, as `a.replay`.
fn recorded() -> Folder {
    let game = Folder::new(JUMPER);
    game.write("tests/play.lua", "return { a = function(t) t:ticks(9) t:press('jump') t:press('right', 30) t:press('jump') t:ticks(60) end }");
    game.hotcel("test --record .").with_status(0);
    game
}

#[test]
fn a_run_plays_back_with_its_own_seed_level_and_saves_and_touches_no_real_save() {
    let script = "--- levels/one.toml\n--- levels/two.toml\n--- game.toml\nscript = 'main'\nstart = 'one'\n--- scripts/main.lua\n\
        return { update = function()
          local runs = (save.read('runs') or {})[1] or 0
          print(game.level, math.random(1e9), os.time(), runs)
          save.write('runs', { runs + 1 })
        end }";
    let game = Folder::new(script);
    game.hotcel("--headless --ticks 1").with_status(0);
    let played = game.hotcel("--headless --ticks 3 --level two --record 'my runs/a.rec'").with_status(0).out;
    for flags in ["", "--no-jit", "--ticks 3"] {
        let replayed = game.hotcel(&format!("--headless --replay 'my runs/a.rec' {flags}")).with_status(0);
        assert_eq!(replayed.out, played);
        assert_has(&replayed.err, &["replayed 3 ticks"]);
    }
    assert!(game.hotcel("--headless --ticks 1").out.ends_with("\t4\n"));
}

#[test]
fn a_changed_game_is_said_to_be_and_a_drift_names_its_first_tick() {
    let game = recorded();
    assert_eq!(game.hotcel("--headless --replay a.replay").with_status(0).out.lines().count(), 3);
    game.edit("scripts/hero.lua", "return Hero", "return Hero -- the same");
    assert_has(&game.hotcel("--headless --replay a.replay").with_status(0).err, &["files have changed"]);
    game.edit("scripts/hero.lua", "and 30 or", "and 31 or");
    assert_has(
        &game.hotcel("--headless --replay a.replay").with_status(1).err,
        &["files have changed", "tick 12 is the first"],
    );
}

#[test]
fn a_recording_in_tests_is_a_test() {
    let game = recorded();
    game.write("tests/walk.anything", std::fs::read(game.join("a.replay")).unwrap());
    game.write("tests/notes.txt", "not a test");
    assert_has(&game.hotcel("test").with_status(0).out, &["ok     tests/walk.anything", "2 passed"]);
    game.write("tests/empty.replay", "");
    game.edit("assets/a.toml", "strength = 120", "strength = 121");
    let failed = game.hotcel("test").with_status(1);
    assert_has(
        &(failed.out + &failed.err),
        &["FAILED tests/walk.anything", "tick 1 is the first", "FAILED tests/empty.replay"],
    );
}

#[test]
fn edits_and_commands_are_in_a_recording_which_outlives_a_kill_and_a_packed_game_refuses_them() {
    let game = Folder::new(JUMPER);
    let mut run = Running::start(&mut game.command("--headless --record a.replay"));
    run.wait_for("ready");
    run.type_line("hero = world.find('hero') hero.strength = 7");
    run.type_line("hero.strength * 6, { hero, 'a' }");
    run.wait_for("42, { hero #1, \"a\" }");
    run.type_line("hero.x = io");
    run.wait_for("error: `x` must be a finite number");
    game.edit(
        "scripts/hero.lua",
        "function Hero:update()",
        "function Hero:update() print('strength', self.strength)",
    );
    run.wait_for("strength\t7");
    eventually(|| game.hotcel("--headless --replay a.replay").out.contains("strength\t7").then_some(()))
        .unwrap();
    drop(run);
    let replayed = game.hotcel("--headless --replay a.replay").with_status(0);
    assert!(replayed.out.contains("strength\t7") && !replayed.err.contains("warning"), "{replayed:?}");

    game.hotcel("pack -o packed").with_status(0);
    let refused = crate::support::folder::Finished::of(
        &mut game.program(&game.join("packed"), "--headless --replay a.replay"),
    );
    assert_has(&refused.with_status(1).err, &["edits or commands"]);
}

#[test]
fn a_replay_stops_at_the_error_that_ended_the_run() {
    let game = Folder::new(
        "--- scripts/main.lua\nreturn { update = function()\nassert(math.random(50) > 1, 'unlucky at ' .. game.tick) end }",
    );
    let error = game.hotcel("--headless --ticks 9999 --record a.replay").with_status(1).err;
    assert_has(
        &game.hotcel("--headless --replay a.replay").with_status(1).err,
        &[error.trim(), "main.lua:2"],
    );
}

#[test]
fn a_file_that_is_no_whole_recording_is_refused() {
    let game = recorded();
    let whole = std::fs::read(game.join("a.replay")).unwrap();
    assert!(whole.len() < 500, "{}", whole.len());
    for length in 0..whole.len() {
        assert!(Recording::decode("a", &whole[..length]).is_err(), "{length}");
    }
    let mut flipped = whole.clone();
    flipped[60] ^= 1;
    for (bytes, words) in [
        (&whole[..50], "cut short"),
        (&flipped, "damaged"),
        (b"hello", "not a recording"),
        (b"hotcel recording 2\n", "format 2"),
    ] {
        game.write("b.replay", bytes);
        assert_has(&game.hotcel("--headless --replay b.replay").with_status(1).err, &["b.replay", words]);
    }
    game.hotcel("--headless --replay lost.replay").with_status(2);
}

/// The file was written once, by the first version of its format, and is never written again.
#[test]
fn a_recording_in_format_1_still_plays() {
    let game = Folder::new(JUMPER);
    game.write("a.replay", include_bytes!("format-1.replay"));
    let replayed = game.hotcel("--headless --replay a.replay").with_status(0);
    assert_eq!(replayed.out.lines().filter(|line| line.starts_with("jump")).count(), 2);
    assert_has(&replayed.err, &["reloaded assets/a.toml", "restarted the level", "\n5\n"]);
}

#[test]
fn a_gif_has_the_last_ten_seconds() {
    use image::AnimationDecoder;
    let game = recorded();
    game.hotcel("--headless --replay a.replay --ticks 650 --gif a.gif --screenshot a.png").with_status(0);
    let file = std::io::Cursor::new(std::fs::read(game.join("a.gif")).unwrap());
    let frames = image::codecs::gif::GifDecoder::new(file).unwrap().into_frames().collect_frames().unwrap();
    let seconds: f64 =
        frames.iter().map(|frame| std::time::Duration::from(frame.delay()).as_secs_f64()).sum();
    assert!((seconds - 10.0).abs() < 0.05 && frames.len() == 300, "{seconds} s in {} frames", frames.len());
    assert!(*frames[299].buffer() == image::open(game.join("a.png")).unwrap().into_rgba8());
    assert!(frames[0].buffer() != frames[299].buffer());
}

#[test]
fn the_recording_of_a_full_journal_opens_whole() {
    let mut journal = Journal::new(Start::default(), Builder::default().build(&files("")).unwrap());
    while !journal.is_full() {
        journal.add(Entry::Tick);
    }
    let recording = Recording::decode("a.replay", &Recording::encode(&journal)).unwrap();
    assert!(recording.entries.len() > 15_000_000 && recording.entries == journal.entries());
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn any_input_comes_back_exactly(events in prop::collection::vec((0..9, 0..5usize, any::<prop::sample::Index>(), -1.0..1.0f32), 200)) {
        let (build, names) = (Builder::default().build(&files("")).unwrap(), Buttons::names().collect::<Vec<_>>());
        let (mut journal, mut input, mut played) = (Journal::new(Start::default(), build.clone()), InputFrame::default(), Vec::new());
        for (what, device, name, amount) in events {
            match what {
                0 => input.devices[device].press(Buttons::named(names[name.index(names.len())]).unwrap()),
                1 => input.devices[device].release_all(),
                2 => input.devices[device].tilt(Stick::Right, [amount, 0.3], 0.2),
                3 => (input.mouse, input.is_unfocused) = ([amount.into(), 1.0 / 3.0], amount < 0.0),
                4 => input.turn_wheel([0.0, amount.into()]),
                5 => input.typed += names[name.index(names.len())],
                6 => (input.view, input.devices[device].is_connected) = ((amount < 0.0).then_some([device as u32 + 1; 2]), amount < 0.5),
                _ => {
                    played.push(input.latch());
                    journal.add_tick(played.last().unwrap());
                }
            }
        }
        let (recording, mut reader) = (Recording::decode("a", &Recording::encode(&journal)).unwrap(), Reader::new(&build));
        let ticks = recording.entries.iter().filter_map(|entry| if let Step::Tick(input) = reader.read(entry)? { Some(*input) } else { None });
        prop_assert_eq!(ticks.collect::<Vec<_>>(), played);
    }
}
