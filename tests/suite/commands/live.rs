//! Real saves, in the ways that editors make them.

use std::fs;
use std::io::Write;
use std::time::Duration;

use crate::support::folder::{Folder, Running};

/// It prints when its version changes, with how many versions it has seen.
fn version(number: u32) -> String {
    format!(
        "local seen, last = 0\nreturn {{ update = function()\nlocal now = {number} + (rawget(data, 'more') or 0)\n\
         if now ~= last then seen, last = seen + 1, now print('version ' .. now .. ' is number ' .. seen) end end }}\n"
    )
}

fn playing() -> (Folder, Running) {
    let game = Folder::new(&format!("--- scripts/main.lua\n{}", version(0)));
    let mut run = Running::start(&mut game.command("--headless"));
    run.wait_for("version 0 is number 1");
    (game, run)
}

fn pause() {
    std::thread::sleep(Duration::from_millis(80));
}

#[test]
fn each_way_of_saving_gives_one_reload() {
    let (game, mut run) = playing();
    let (script, temporary) = (game.join("scripts/main.lua"), game.join("scripts/main.lua.tmp"));
    let ways: [&dyn Fn(&str); 6] = [
        &|text| fs::write(&script, text).unwrap(),
        &|text| {
            fs::write(&script, "").unwrap();
            pause();
            fs::write(&script, text).unwrap();
        },
        &|text| {
            let mut file = fs::File::create(&script).unwrap();
            file.write_all(&text.as_bytes()[..30]).unwrap();
            pause();
            file.write_all(&text.as_bytes()[30..]).unwrap();
        },
        &|text| {
            fs::write(&temporary, text).unwrap();
            fs::rename(&temporary, &script).unwrap();
        },
        &|text| {
            fs::remove_file(&script).unwrap();
            pause();
            fs::write(&script, text).unwrap();
        },
        &|text| {
            fs::rename(game.join("scripts"), game.join("old")).unwrap();
            game.write("scripts/main.lua", text);
        },
    ];
    for (number, save) in (1..).zip(ways.iter().chain(&ways[..1])) {
        save(&version(number));
        run.wait_for(&format!("version {number} is number {}", number + 1));
        run.wait_for_count("reloaded scripts/main.lua", number as usize);
    }
    assert!(!run.log().contains("error"), "{}", run.log());
}

#[test]
fn a_checkout_of_many_files_in_new_folders_is_one_reload() {
    let (game, mut run) = playing();
    let requires: String = (0..200).map(|n| format!("require('new.{}.m{n}')\n", n % 7)).collect();
    game.write("scripts/main.lua", requires + &version(1));
    (0..200).for_each(|n| game.write(&format!("scripts/new/{}/m{n}.lua", n % 7), "return {}"));
    game.write("assets/deep/er/more.toml", "data.more = 10");
    run.wait_for("version 11 is number 2");
    game.write("assets/deep/er/more.toml", "data.more = 20");
    run.wait_for("version 21 is number 3");
    run.wait_for_count("reloaded", 2);
    assert!(!run.log().contains("error"), "{}", run.log());
}

#[test]
fn saving_what_is_unchanged_or_no_part_of_the_game_does_nothing() {
    let (game, mut run) = playing();
    game.write("scripts/main.lua", version(0));
    ["scripts/.main.lua.swp", "target/a.lua", "README.md"].iter().for_each(|path| game.write(path, "junk"));
    pause();
    game.write("scripts/main.lua", version(1));
    run.wait_for("version 1 is number 2");
    run.wait_for_count("reloaded", 1);
}

#[test]
fn a_broken_save_is_shown_and_a_paused_game_resumes() {
    let (game, mut run) = playing();
    game.write("scripts/main.lua", "return {");
    run.wait_for("scripts/main.lua:1");
    game.write("scripts/main.lua", version(1).replace("local now", "error('boom') local now"));
    run.wait_for("error: boom");
    game.write("scripts/main.lua", version(2).replace("local now", "self_ = nothing local now"));
    run.wait_for_count("version 2 is number 2", 1);
    run.wait_for_count("nothing sets the global `nothing`", 1);
    run.wait_for_count("error: boom", 1);
}

#[test]
fn a_game_that_is_broken_at_the_start_begins_when_it_is_fixed() {
    let game = Folder::new(&format!("--- scripts/main.lua\n{}", version(0)));
    game.write("assets/dot.png", "half a picture");
    let mut run = Running::start(&mut game.command("--headless"));
    run.wait_for("assets/dot.png");
    game.write("assets/dot.png", crate::support::png(1, 1, |_, _| [0; 4]));
    run.wait_for("version 0 is number 1");
}

/// Nothing watches the folder that a linked file really is in.
#[test]
#[cfg(unix)]
fn a_save_that_sends_no_event_is_found_by_the_slow_scan() {
    let ((game, mut run), elsewhere) = (playing(), Folder::empty());
    elsewhere.write("more.toml", "data.more = 1");
    std::os::unix::fs::symlink(elsewhere.join("more.toml"), game.join("assets/more.toml")).unwrap();
    run.wait_for("version 1 is number 2");
    elsewhere.write("more.toml", "data.more = 20");
    run.wait_for("version 20 is number 3");
}
