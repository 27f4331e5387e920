use crate::support::assert_has;
use crate::support::folder::Folder;

const GAME: &str = "
--- game.toml
size = [8, 8]
start = 'one'
script = 'main'
input.fire = ['space']
--- levels/one.toml
--- levels/two.toml
script = 'two'
--- scripts/two.lua
return { init = function(_, args) game.state.args = args end }
--- scripts/main.lua
return {
  update = function()
    if input.pressed('fire', game.state.player) then game.state.shots = (game.state.shots or 0) + 1 end
    assert(not game.state.broken, 'the game broke')
  end,
  draw = function() draw.rect(0, 0, 2, 2, '#f00') end,
}
--- tests/lib/helper.lua
return function(t) t:press('fire') t:press('space') end
";

fn with_tests(tests: &str) -> Folder {
    Folder::new(&format!("{GAME}--- tests/main.lua\nlocal tests = {{}}\n{tests}\nreturn tests"))
}

#[test]
fn each_test_has_a_fresh_game_and_saves_of_its_own() {
    let body = "(t) t:equal({ game.tick, save.read('s') }, { 0 }) require('tests.lib.helper')(t) t:equal(game.state.shots, 2) save.write('s', {}) end";
    let game = with_tests(&format!(
        "function tests.zebra{body}\nfunction tests.ant{body}\n\
         function tests.more(t) t:level('two', 5) t:equal({{ game.level, game.state.args }}, {{ 'two', 5 }}) game.state.player = 2 t:press('fire') t:press('fire', 1, 2) print(game.state.shots) end"
    ));
    let out = game.hotcel("test").with_status(0).out;
    assert_eq!(
        out,
        "ok     tests/main.lua: zebra\nok     tests/main.lua: ant\n1\nok     tests/main.lua: more\n3 passed, 0 failed\n"
    );
    assert!(!game.join(".data").exists());
    assert_has(&game.hotcel("test --only zeb").with_status(0).out, &["1 passed"]);
    game.hotcel("test --only yak").with_status(2);
}

#[test]
fn a_failure_names_its_line_and_the_others_still_run() {
    for (body, words) in [
        (
            "t:equal({ a = { 1, 2 } }, { a = { 1, 3 } })",
            ["tests/main.lua:2", "expected 3 at [\"a\"][2], and got 2"],
        ),
        ("t:wait_until(function() end, 1)", ["tests/main.lua:2", "in 1 seconds"]),
        ("t:press('fier')", ["tests/main.lua:2", "`fire`?"]),
        ("t.ticks(3)", ["tests/main.lua:2", "with `:`"]),
        ("t:ticks(1e300)", ["tests/main.lua:2", "an hour"]),
        ("while true do pcall(t.ticks, t, 1e5) end", ["tests/main.lua", "an hour"]),
        ("game.state.broken = true t:ticks(5)", ["scripts/main.lua:4", "the game broke"]),
    ] {
        let run = with_tests(&format!("function tests.bad(t) {body} end\nfunction tests.good() end"))
            .hotcel("test")
            .with_status(1);
        assert_has(&run.out, &["FAILED tests/main.lua: bad", "1 passed, 1 failed"]);
        assert_has(&run.err, &words);
    }
    assert_has(&with_tests("").hotcel("test").with_status(1).err, &["has no tests"]);
    assert_has(
        &with_tests("world.count()").hotcel("test").with_status(1).err,
        &["tests/main.lua:2", "top level"],
    );
}

#[test]
fn the_screen_is_compared_with_a_stored_picture() {
    let game = with_tests("function tests.look(t) t:ticks() t:screen('first') end");
    assert_has(&game.hotcel("test").with_status(1).err, &["tests/main.lua:2", "--update"]);
    game.hotcel("test --update").with_status(0);
    game.hotcel("test").with_status(0);

    game.edit("scripts/main.lua", "2, 2", "3, 2");
    assert_has(&game.hotcel("test").with_status(1).err, &["2 pixels differ"]);
    let sheet = image::open(game.join("tests/screens/first.difference.png")).unwrap().into_rgba8();
    assert_eq!([2, 10, 18, 17].map(|x| sheet[(x, 0)].0 == crate::support::RED), [false, true, true, false]);
    game.hotcel("test --update").with_status(0);
    assert!(!game.join("tests/screens/first.difference.png").exists());
}

#[test]
fn a_broken_test_does_not_keep_the_game_from_running() {
    with_tests("this is not Lua").hotcel("--headless --ticks 1").with_status(0);
}
