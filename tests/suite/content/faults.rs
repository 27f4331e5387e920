use hotcel::diagnostic::render;
use hotcel::game::Builder;
use proptest::prelude::*;

use crate::support::{assert_has, faults_of, files, png, seeded};

#[test]
fn a_fault_has_its_file_line_column_source_and_the_nearest_name() {
    let text = faults_of(&files("--- assets/things.toml\n[entities.ship]\nsprite = \"dott\""));
    let expected = "\
error: unknown sprite `dott`
 --> assets/things.toml:2:10
  |
2 | sprite = \"dott\"
  |          ^^^^^^
  |
  = help: did you mean `dot`?

";
    assert_eq!(text, expected);
}

#[test]
fn all_faults_are_reported_at_once_and_each_only_once() {
    let text = faults_of(&files(
        r#"
        --- assets/things.toml
        [sheets.s]
        imgae = "strip.png"
        [sprites.a]
        sheet = "s"
        cell = [0, 0]
        [entities.ship]
        helth = 3
        vx = "fast"
        edges = "bonce"
        sprite = "a"
        layer = "mian"
        --- levels/one.toml
        [[spawn]]
        kind = "shp"
        --- scripts/broken.lua
        return {
        "#,
    ));
    assert_has(
        &text,
        &[
            "`image`?",
            "`health`?",
            "expected a number, found the string \"fast\"",
            "`bounce`?",
            "`main`?",
            "`ship`?",
        ],
    );
    assert_has(&text, &["scripts/broken.lua:1", "the end of the file"]);
    assert_eq!(text.matches("error:").count(), 7, "{text}");
}

#[test]
fn each_kind_of_mistake_is_named() {
    const SHEET: &str =
        "--- assets/s.toml\nsheets.s = { image = 'strip.png', grid = 4 }\nentities.a = {}\ntiles.t = {}\n";
    let cases: &[(&str, &str, &[&str])] = &[
        ("game.toml", "titel = 'x'", &["game.toml:1:1", "`title`?"]),
        ("game.toml", "title\u{a0}= 'x'", &["only plain spaces"]),
        ("game.toml", "size = [320]", &["a list of 2 numbers"]),
        ("game.toml", "size = [0, 10.5]", &["found `0`", "found `10.5`"]),
        ("game.toml", "tick_rate = 0", &["from 1 to 1000"]),
        ("game.toml", "start = 'two'", &["unknown level `two`"]),
        ("game.toml", "id = '../up'", &["it names a folder"]),
        ("game.toml", "script = 'main.lua'", &["leave out the ending"]),
        ("game.toml", "background = 'red'", &["a colour such as"]),
        ("game.toml", "scaling = 'stretch'", &["`integer`, `fit`, `expand`"]),
        ("game.toml", "[input]\nfire = ['spcae']", &["game.toml:2:9", "`space`?"]),
        ("game.toml", "[[layers]]\nname = 'a'\n[[layers]]\nname = 'a'", &["declared twice", "first here"]),
        ("game.toml", "title = 'a\nsize = [", &["game.toml:1"]),
        ("assets/x.toml", "[sprite.a]", &["`sprites`?"]),
        ("assets/x.toml", "entities.a = {}", &["declared twice", "assets/x.toml:1", "assets/s.toml:2"]),
        ("assets/x.toml", "[entities.b]\n[entities.b]", &["x.toml:2", "declared twice", "first here"]),
        ("assets/x.toml", "sheets.x.image = 'Strip.png'", &["is spelt `assets/strip.png`"]),
        ("assets/x.toml", "sheets.x.image = 'strp.png'", &["`strip.png`?"]),
        ("assets/x.toml", "sheets.x.image = '../../strip.png'", &["outside the game's folder"]),
        ("assets/x.toml", "sheets.x.image = '/etc/a.png'", &["outside the game's folder"]),
        ("assets/x.toml", "sheets.x.image = \"ui\\heart.png\"", &["write `/` in a path"]),
        ("assets/x.toml", "sheets.x.grid = 4", &["needs an `image`"]),
        (
            "assets/x.toml",
            "sprites.x = { sheet = 's', cell = [4, 0] }",
            &["outside the sheet, which is 16 x 4"],
        ),
        ("assets/x.toml", "sprites.x = { sheet = 's', cell = [-1, 0] }", &["found `-1`"]),
        ("assets/x.toml", "sprites.x = { sheet = 's', rect = [0, 0, 0, 4] }", &["no pixels"]),
        ("assets/x.toml", "sprites.x = { sheet = 's', cell = [0, 0], cells = [[0, 0]] }", &["only one of"]),
        ("assets/x.toml", "sprites.x = { sheet = 's', frames = [] }", &["at least one frame"]),
        (
            "assets/x.toml",
            "sprites.x = { sheet = 's', frames = [{ ms = 5 }] }",
            &["needs a `cell` or a `rect`"],
        ),
        ("assets/x.toml", "sprites.x = { sheet = 's', cell = [0, 0], ms = 0 }", &["above 0"]),
        ("assets/x.toml", "entities.b.extends = 'c'\nentities.c.extends = 'b'", &["b > c > b"]),
        ("assets/x.toml", "entities.b.x = nan", &["a finite number"]),
        ("assets/x.toml", "entities.b.w = -1", &["0 or more"]),
        ("assets/x.toml", "entities.b.age = 1", &["read only"]),
        ("assets/x.toml", "entities.b.fuel = 1", &["go in `vars"]),
        (
            "assets/x.toml",
            "entities.b.vars = { health = 1, remove = 2 }",
            &["`health` is one of", "`remove` is one of"],
        ),
        ("assets/x.toml", "entities.b = { tags = ['enemy'], hits = ['enmy'] }", &["`enemy`?"]),
        ("assets/x.toml", "entities.b.script = 'b'", &["there is no `scripts/b.lua`"]),
        (
            "levels/one.toml",
            "[[maps]]\ngrid = 4\nrows = '''\n..\n.x\n'''",
            &["one.toml:5:2", "'x' is not in the legend"],
        ),
        ("levels/one.toml", "legend.ab.tile = 't'", &["one character"]),
        ("levels/one.toml", "legend.x = { tiel = 't' }", &["`tile`?"]),
        ("levels/one.toml", "[[maps]]\nrows = ''", &["needs a `grid`"]),
        ("levels/one.toml", "[[spawn]]\nx = 1", &["needs a `kind`"]),
        (
            "levels/one.toml",
            "spawn = [{ kind = 'a', name = 'n' }, { kind = 'a', name = 'n' }]",
            &["two entities are named `n`"],
        ),
        ("assets/half.png", "not a picture", &["assets/half.png", "this is not a PNG"]),
        ("scripts/x.lua", "local a = 1\nlocal b = = 2", &["x.lua:2:11", "unexpected symbol"]),
        ("scripts/x.lua", "for i = 1, 2 do continue end", &["not Lua 5.1"]),
        ("scripts/x.lua", "local a = 1\na += 1", &["x.lua:2", "not Lua 5.1"]),
        ("scripts/x.lua", "return 1 && 2", &["not Lua 5.1"]),
        ("scripts/x.lua", "return a?.b", &["not Lua 5.1"]),
        ("scripts/x.lua", "const a = 1", &["not Lua 5.1"]),
        ("scripts/x.lua", "return 1 != 2", &["not Lua 5.1"]),
        ("scripts/x.lua", "return 1 | 2", &["not Lua 5.1"]),
        ("scripts/x.lua", "return 1LL", &["not Lua 5.1"]),
        ("scripts/main.lua", "local M = {}", &["returns nothing"]),
        ("scripts/main.lua", "return { update = 3 }", &["`update` must be a function"]),
        (
            "scripts/main.lua",
            "local M = {}\nworld.spawn('a')\nreturn M",
            &["main.lua:2", "only defines things"],
        ),
        ("scripts/main.lua", "local t = game.tick", &["main.lua:1", "only defines things"]),
        ("scripts/main.lua", "require('main')", &["still loading"]),
        ("scripts/main.lua", "require('mian')", &["`main`?"]),
    ];
    for (path, text, expected) in cases {
        assert_has(&faults_of(&files(&format!("{SHEET}--- {path}\n{text}"))), expected);
    }
}

#[test]
fn a_method_may_not_have_one_of_the_engines_names() {
    let text = faults_of(&files(
        "--- assets/a.toml\nentities.a.script = 'a'\n--- scripts/a.lua\nlocal A = {}\nfunction A:health() end\nreturn A",
    ));
    assert_has(&text, &["scripts/a.lua:2", "`health` is one of the engine's names"]);
}

#[test]
fn a_tag_that_nothing_has_yet_is_only_a_warning() {
    let build =
        Builder::default().build(&files("--- assets/a.toml\nentities.shot.hits = ['enemy']")).unwrap();
    assert_has(&render(&build.warnings), &["warning: unknown tag `enemy`"]);
}

#[test]
fn absurd_sizes_are_refused() {
    let mut huge = files("");
    huge.insert("assets/wide.png", png(16385, 1, |_, _| [0; 4]));
    assert_has(&faults_of(&huge), &["16385 x 1"]);
    let nested = format!("--- assets/a.toml\ndata.a = {}{}", "[".repeat(10_000), "]".repeat(10_000));
    assert_has(&faults_of(&files(&nested)), &["assets/a.toml:1"]);
    assert_has(
        &faults_of(&files(&format!("--- scripts/a.lua\nreturn {}1{}", "(".repeat(999), ")".repeat(999)))),
        &["a.lua:1"],
    );
    assert_has(
        &faults_of(&files(&format!("--- scripts/a.lua\nreturn 1{}", "+a".repeat(2500)))),
        &["split it up"],
    );
}

const WHOLE_GAME: &str = r##"
    --- game.toml
    title = "Ü"
    size = [32, 32]
    layers = [{ name = "main", parallax = [1, 0.5], sort = "y" }]
    input = { fire = ["space"] }
    --- assets/a.toml
    sheets.s = { image = "strip.png", grid = [4, 4], margin = 0, color_key = "#f00" }
    sprites.a = { sheet = "s", frames = [{ cell = [1, 0], ms = 5 }, { rect = [0, 0, 2, 2], offset = [1, 1] }] }
    tiles.t = { sprite = "a" }
    entities.a = { sprite = "a", script = "a", tags = ["x"], hits = ["x"], lifetime = 2, vars = { n = [1, "é"] } }
    entities.b = { extends = "a", cx = 3 }
    --- levels/one.toml
    legend = { "é" = { tile = "t", entity = "b" } }
    maps = [{ grid = 4, rows = "é.é" }]
    spawn = [{ kind = "a", name = "n", x = 1 }]
    --- scripts/a.lua
    local A, n = {}, "é" -- note
    function A:update(dt) for i = 1, 2 do self.x = world.count("x") + #n end end
    return A
"##;

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn damaged_files_never_panic(
        which in 0..6usize,
        at in any::<prop::sample::Index>(),
        cut in 0..12usize,
        put in prop::sample::select(vec!["", "0", "-1", "99999999999", "1e308", "[", "]", "{", "\"", "'", "\n", "=", "é", "\0", "\r", "end", "--[["]),
    ) {
        let mut files = files(WHOLE_GAME);
        let (path, mut bytes) = files.iter().nth(which + usize::from(which > 0)).map(|(path, bytes)| (path.to_owned(), bytes.to_vec())).unwrap_or(("game.toml".into(), vec![b' ']));
        let start = at.index(bytes.len());
        bytes.splice(start..(start + cut).min(bytes.len()), put.bytes());
        files.insert(&path, bytes);
        let (build, faults) = Builder::check(&files);
        prop_assert!(build.is_some() || faults.has_errors());
        prop_assert_eq!(render(&faults).is_empty(), faults.is_empty());
        prop_assert!(faults.iter().all(|fault| fault.location.path().is_some()));
    }
}

#[test]
fn a_syntax_error_shows_the_unfinished_line_before_it() {
    assert_has(
        &faults_of(&files("--- scripts/a.lua\nlocal a = 1 -\n\nreturn a")),
        &["scripts/a.lua:3", "local a = 1 -", "unfinished"],
    );
}
