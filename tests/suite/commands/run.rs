use hotcel::game::Builder;
use hotcel::host::{Options, Player};

use crate::support::folder::{Finished, Folder};
use crate::support::{RED, assert_has};

const COUNTER: &str =
    "--- scripts/main.lua\nreturn { update = function() print(game.tick, math.random(1e9), os.time()) end }";

#[test]
fn ticks_and_seed() {
    let game = Folder::new(COUNTER);
    let run = |words| game.hotcel(words).with_status(0);
    let first = run("run --headless --ticks 3 --seed 7");
    assert_eq!((first.out.lines().count(), first.err.as_str()), (3, ""));
    assert_eq!(run(". --headless --ticks 3 --seed 7").out, first.out);
    assert_ne!(run("--headless --ticks 3 --seed -8").out, first.out);
    assert_ne!(run("--headless --ticks 3").out, run("--headless --ticks 3").out);
}

#[test]
fn a_screenshot_is_the_last_tick_at_the_games_size() {
    let game = Folder::new(
        "--- scripts/main.lua\nreturn { draw = function() draw.rect(game.tick, 0, 1, 1, '#f00') end }",
    );
    game.hotcel("--headless --ticks 5 --screenshot shot.png").with_status(0);
    let shot = image::open(game.join("shot.png")).unwrap().into_rgba8();
    assert_eq!((shot.dimensions(), shot[(5, 0)].0), ((32, 32), RED));
    assert_has(
        &game.hotcel("--headless --ticks 1 --screenshot game.toml/shot.png").with_status(1).err,
        &["cannot write"],
    );
}

#[test]
fn quitting_ends_a_run_that_has_no_end() {
    let game = Folder::new(
        "--- scripts/main.lua\nreturn { update = function() print(game.tick) if game.tick == 3 then game.quit() end end }",
    );
    assert_eq!(game.hotcel("--headless").with_status(0).out, "1\n2\n3\n");
}

#[test]
fn a_fault_in_the_game_is_status_1() {
    let game = Folder::new(
        "--- scripts/main.lua\nreturn { update = function() print(game.tick) assert(game.tick < 2, 'boom') end }",
    );
    let run = game.hotcel("--headless --ticks 100").with_status(1);
    assert_eq!((run.out.as_str(), run.err.matches("error: boom").count()), ("1\n2\n", 1));
    game.write("assets/a.toml", "[entites.a]");
    assert_has(&game.hotcel("--headless --ticks 1").with_status(1).err, &["assets/a.toml:1:2"]);
    assert_has(&game.hotcel("--ticks 1").with_status(1).err, &["assets/a.toml:1:2"]);
}

#[test]
fn a_wrong_call_is_status_2() {
    let game = Folder::new("--- levels/one.toml");
    for (words, expected) in [
        ("--tiks 1", "--ticks"),
        ("--ticks many", "invalid value"),
        ("chek", "`hotcel check`?"),
        ("run nowhere", "no game in `nowhere`"),
        ("game.toml", "give the game's folder"),
        ("--headless --level oen", "`one`?"),
        ("run --seed 1", "there is no display"),
    ] {
        assert_has(&game.hotcel(words).with_status(2).err, &[expected]);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn without_a_display_it_shows_the_headless_command() {
    let game = Folder::new("");
    assert_has(&game.hotcel("run .").err, &["hotcel run . --headless"]);
    let unreachable = Finished::of(game.command("run").env("DISPLAY", ":59999")).with_status(2);
    assert_has(&unreachable.err, &["cannot be opened", "--headless"]);
    assert!(!unreachable.err.contains("panicked"));
}

#[test]
fn a_library_call_that_never_returns_ends_the_run_with_its_line() {
    let game = Folder::new(
        "--- game.toml\nscript = 'main'\nlimits.callback_seconds = 0.1\n--- scripts/main.lua\nreturn { init = function(self) self:task(function()\n\
         print(('a '):rep(2000):match('(.-) (.-) (.-) (.-);'))\nend) end }",
    );
    assert_has(
        &game.hotcel("--headless --ticks 1").with_status(1).err,
        &["scripts/main.lua:2", "cannot be interrupted"],
    );
}

#[test]
#[cfg(unix)]
fn links_are_followed_and_those_that_lead_nowhere_are_ignored() {
    use std::os::unix::fs::symlink;
    let (game, elsewhere) =
        (Folder::new("--- scripts/main.lua\nreturn require('lib.real')"), Folder::empty());
    elsewhere.write("real.lua", "return { init = function() print('linked') end }");
    symlink(elsewhere.path(), game.join("scripts/lib")).unwrap();
    symlink("nowhere", game.join("scripts/dangling.lua")).unwrap();
    symlink(game.join("assets"), game.join("assets/again")).unwrap();
    assert_eq!(game.hotcel("--headless --ticks 1").with_status(0).out, "linked\n");
}

#[test]
fn after_a_stall_the_game_does_not_leap() {
    let build = Builder::default().build(&crate::support::files(""));
    let mut player = Player::new(build, None, Options { headless: true, ..Options::default() }, None);
    std::thread::sleep(std::time::Duration::from_millis(400));
    player.advance();
    assert_eq!(player.game.unwrap().world().time.tick(), 7);
}
