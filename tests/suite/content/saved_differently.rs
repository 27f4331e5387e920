//! Files as people really save them.

use hotcel::game::Start;

use crate::support::{Play, assert_has, faults_of, files, split};

const GAME: &str = r##"
    --- game.toml
    size = [16, 8]
    script = "main"
    --- assets/sub/a.toml
    [sheets.s]
    image = "../strip.png"
    grid = 4
    [sprites.green]
    sheet = "s"
    cell = [1, 0]
    [tiles.wall]
    sprite = "green"
    --- levels/one.toml
    [legend]
    "█" = { tile = "wall" }
    [[maps]]
    grid = 4
    rows = """
    █.█.
    .█..
    """
    --- scripts/main.lua
    local text = [[a
    b]]
    return { update = function() print(#text, world.width, world.height) end }
"##;

fn outcome(change: impl Fn(&str, String) -> (String, String)) -> (String, String) {
    let mut all = files("");
    for (path, text) in split(GAME).into_iter().map(|(path, text)| change(&path, text)) {
        all.insert(&path, text.into_bytes());
    }
    let mut play = Play::start(all, &Start::default());
    (play.run(1), play.picture(16, 8))
}

#[test]
fn every_way_of_saving_gives_the_same_game() {
    let clean = outcome(|path, text| (path.into(), text));
    assert_eq!(clean.0, "3 16 8");
    assert!(clean.1.starts_with("GGGG....GGGG....|"));
    let rewrites: [&dyn Fn(String) -> String; 8] = [
        &|text| format!("\u{feff}{text}"),
        &|text| text.replace('\n', "\r\n"),
        &|text| text.replace(" = ", "\t=\t"),
        &|text| text.replace("grid = 4", "grid = 4.0"),
        &|text| text.replace("\"../strip.png\"", "'..\\strip.png'"),
        &|text| text.replace(".█..", ".█"),
        &|text| text.replace("..\n\"\"\"", "..\n    \"\"\""),
        &|text| text.trim_end().to_owned(),
    ];
    for (index, rewrite) in rewrites.iter().enumerate() {
        assert_eq!(outcome(|path, text| (path.into(), rewrite(text))), clean, "rewrite {index}");
    }
    assert_eq!(
        outcome(|path, text| (path.replace(".lua", ".LUA").replace("one.toml", "one.TOML"), text)),
        clean
    );
}

#[test]
fn a_file_that_is_not_utf8_is_named_with_its_line() {
    let mut files = files("");
    files.insert("assets/a.toml", &b"\n# caf\xe9\n"[..]);
    files.insert("scripts/a.lua", &b"\xff\xfer\0e\0"[..]);
    assert_has(&faults_of(&files), &["assets/a.toml:2:6", "scripts/a.lua:1:1", "not UTF-8"]);
}

#[test]
fn the_litter_of_editors_is_no_part_of_the_game() {
    let litter = [
        "assets/._dot.png",
        "assets/.DS_Store",
        "scripts/.a.lua.swp",
        "scripts/a.lua~",
        "assets/.git/a.toml",
        "assets/a.psd",
        "notes.toml",
    ];
    let mut littered = files("");
    litter.iter().for_each(|path| littered.insert(path, &b"\xff"[..]));
    assert_eq!(littered, files(""));
}
