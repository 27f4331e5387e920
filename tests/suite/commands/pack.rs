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
