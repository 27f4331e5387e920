use std::fs;

use crate::support::assert_has;
use crate::support::folder::{Finished, Folder};

const GAME: &str = "--- scripts/main.lua\nreturn { update = function() print(require('lib.word'), math.random(1000)) end }\n--- scripts/lib/word.lua\nreturn 'hello'";

/// Another test may be starting a process, which for a moment holds our handle on the new file.
fn run_packed(folder: &Folder, words: &str) -> Finished {
    let mut command = folder.program(&folder.join("game"), words);
    crate::support::folder::eventually(|| command.output().ok());
    Finished::of(&mut command)
}

fn packed(game: &Folder) -> Folder {
    let elsewhere = Folder::empty();
    Finished::of(game.command("pack -o").arg(elsewhere.join("game"))).with_status(0);
    elsewhere
}

#[test]
fn a_pack_plays_the_same_game_with_nothing_beside_it() {
    let game = Folder::new(GAME);
    let (expected, elsewhere) = (game.hotcel("--headless --ticks 3 --seed 1").out, packed(&game));
    drop(game);
    elsewhere.write("game.toml", "not this one");
    assert_eq!(run_packed(&elsewhere, "--headless --ticks 3 --seed 1").with_status(0).out, expected);
    assert!(expected.starts_with("hello"));
    run_packed(&elsewhere, "new x").with_status(2);
}

#[test]
fn a_pack_holds_only_what_a_game_can_load() {
    let game = Folder::new(GAME);
    let clean = fs::read(packed(&game).join("game")).unwrap();
    for path in [
        ".env",
        "assets/.secret.toml",
        "assets/art.psd",
        "scripts/main.lua~",
        "scripts/main.lua.bak",
        "tests/a.lua",
        "notes.toml",
        "src/a.lua",
    ] {
        game.write(path, "private");
    }
    assert!(clean == fs::read(packed(&game).join("game")).unwrap());
}

#[test]
fn a_damaged_pack_says_so() {
    let elsewhere = packed(&Folder::new(GAME));
    let mut bytes = fs::read(elsewhere.join("game")).unwrap();
    let name = b"scripts/lib/word.lua";
    let stored = bytes.windows(name.len()).position(|window| window == name).unwrap() + name.len();
    bytes[stored + 2] ^= 0xff;
    elsewhere.write("game", bytes);
    assert_has(&run_packed(&elsewhere, "--headless --ticks 1").with_status(1).err, &["damaged"]);
}

#[test]
fn a_game_with_errors_is_refused_and_nothing_is_overwritten() {
    let game = Folder::new(GAME);
    assert_has(&game.hotcel("pack -o game.toml").with_status(2).err, &["the game's own files"]);
    assert_has(&game.hotcel("pack -o assets").with_status(2).err, &["it is a folder"]);
    game.write("out", "the last pack");
    game.edit("scripts/main.lua", "print", "game.og");
    assert_has(&game.hotcel("pack -o out").with_status(1).err, &["`go`?", "nothing was packed"]);
    assert_eq!(game.read("out"), "the last pack");
}

#[test]
fn it_still_runs_with_bytes_after_it_and_prints_its_licences() {
    let elsewhere = packed(&Folder::new(GAME));
    elsewhere.write("game", [fs::read(elsewhere.join("game")).unwrap(), vec![7; 9000]].concat());
    assert_has(&run_packed(&elsewhere, "--headless --ticks 1").with_status(0).out, &["hello"]);
    assert_has(
        &run_packed(&elsewhere, "--licenses").with_status(0).out,
        &["Mike Pall", "symphonia", "Mozilla Public License"],
    );
}

#[test]
#[cfg(all(target_os = "linux", target_env = "gnu"))]
fn it_needs_no_library_but_the_c_library() {
    let elsewhere = packed(&Folder::new(GAME));
    let headers =
        Finished::of(std::process::Command::new("readelf").arg("--dynamic").arg(elsewhere.join("game"))).out;
    let needed: Vec<&str> = headers
        .lines()
        .filter(|line| line.contains("NEEDED"))
        .filter_map(|line| line.split('[').nth(1))
        .collect();
    let is_the_c_librarys = |name: &&str| {
        ["libc.", "libm.", "libdl.", "libpthread.", "ld-linux"].iter().any(|start| name.starts_with(start))
    };
    assert!(!needed.is_empty() && needed.iter().all(is_the_c_librarys), "{needed:?}");
}

#[test]
fn an_error_leaves_a_report_that_plays_to_that_error_on_the_makers_computer() {
    let game = Folder::new(
        "--- scripts/main.lua\nreturn { update = function()\nassert(math.random(50) > 1, 'unlucky at ' .. game.tick) end }",
    );
    let elsewhere = packed(&game);
    assert_has(&run_packed(&elsewhere, "--headless").with_status(1).err, &["a report for the game's maker"]);
    let log = elsewhere.read(".data/hotcel/game/error.log");
    assert!(log.contains("scripts/main.lua:2") && !log.contains("a gam"), "{log}");
    let replayed = Finished::of(
        game.command("run --headless --replay").arg(elsewhere.join(".data/hotcel/game/error.replay")),
    );
    assert_has(&replayed.with_status(1).err, &[log.split_once("\n\n").unwrap().1.trim()]);
}

#[test]
fn a_player_that_is_missing_or_of_another_version_is_named_with_the_command_that_gets_it() {
    let game = Folder::new(GAME);
    assert_has(
        &game.hotcel("pack --target windows -o a.exe").with_status(2).err,
        &["hotcel-player.exe", "dist/players.sh windows"],
    );
    game.write(".data/hotcel-players/hotcel-player.wasm", "\0hotcel player 0.0.1\0");
    assert_has(
        &game.hotcel("pack --target web -o a.zip").with_status(2).err,
        &["of version 0.0.1", "dist/players.sh web"],
    );
}

#[test]
fn hotcel_is_its_own_player_where_there_is_no_other() {
    let (game, elsewhere) = (Folder::new(GAME), Folder::empty());
    fs::copy(env!("CARGO_BIN_EXE_hotcel"), game.join("game")).unwrap();
    run_packed(&game, &format!("pack -o '{}'", elsewhere.join("game").display())).with_status(0);
    assert_has(&run_packed(&elsewhere, "--headless --ticks 1").with_status(0).out, &["hello"]);
}

#[test]
fn there_are_completions_for_a_shell() {
    assert_has(&Folder::empty().hotcel("completions bash").with_status(0).out, &["--replay", "serve"]);
}
