//! The repository itself: its games, its generated files and its shape.

use std::fs;
use std::path::{Path, PathBuf};

use hotcel::diagnostic::render;
use hotcel::files::Files;
use hotcel::files::folder::Folder;
use hotcel::game::{Builder, Start};

use crate::support::Play;
use crate::support::folder::ROOT;

pub fn examples() -> Vec<String> {
    fs::read_dir(Path::new(ROOT).join("examples"))
        .unwrap()
        .map(|entry| entry.unwrap().file_name().into_string().unwrap())
        .collect()
}

pub fn games() -> Vec<PathBuf> {
    examples().iter().map(|name| Path::new(ROOT).join("examples").join(name)).chain([ROOT.into()]).collect()
}

pub fn read(root: &Path) -> Files {
    Folder::new(root).read(&Default::default()).unwrap()
}

fn count(play: &Play, kind: &str) -> usize {
    let world = play.game.world();
    world.entities.live().filter(|&slot| world.kind_name(slot) == kind).count()
}

#[test]
fn no_game_has_a_warning() {
    for root in games() {
        assert_eq!(render(&Builder::check(&read(&root)).1), "", "{}", root.display());
    }
}

#[test]
fn the_shooter_goes_from_its_title_to_game_over_and_starts_again() {
    let mut play = Play::start(read(Path::new(ROOT)), &Start::default());
    let press_start = |play: &mut Play| {
        play.press("enter");
        play.release("enter");
        play.run(120);
    };
    play.run(300);
    assert_eq!(play.game.world().level_name(), "title");
    press_start(&mut play);
    assert_eq!((play.game.world().level_name().to_owned(), count(&play, "player")), ("flight".into(), 1));
    play.run(3000);
    assert_eq!(count(&play, "player"), 0);
    press_start(&mut play);
    assert_eq!(count(&play, "player"), 1);
}

#[test]
fn the_shooters_boss_can_be_beaten() {
    let mut play =
        Play::start(read(Path::new(ROOT)), &Start { level: Some("flight".into()), ..Start::default() });
    play.edit(
        "scripts/player.lua",
        "\nreturn Player",
        "\nfunction Player:on_damage() return 0 end\nreturn Player",
    );
    play.press("z");
    let mut met_the_boss = false;
    for _ in 0..200 {
        play.run(60);
        met_the_boss |= count(&play, "boss") == 1;
    }
    assert!(met_the_boss && count(&play, "boss") == 0);
}

/// Each line of the file is a number of ticks, and the keys that are held for them.
#[test]
fn the_platformer_can_be_played_to_its_ending() {
    let mut play = Play::start(read(&Path::new(ROOT).join("examples/platformer")), &Start::default());
    for line in include_str!("platformer.keys").lines() {
        let mut words = line.split_whitespace();
        let (ticks, before) = (words.next().unwrap().parse().unwrap(), play.input.keys().held);
        play.input.keys().release_all();
        words.for_each(|key| play.press(key));
        play.input.keys().struck = play.input.keys().struck.without(before);
        play.run(ticks);
    }
    assert_eq!(play.game.world().level_name(), "ending");
    assert_eq!(play.game.take_saves().len(), 1);
}

#[test]
fn the_tennis_ball_stays_on_the_court_and_meets_all_four_edges() {
    let mut play = Play::start(read(&Path::new(ROOT).join("examples/tennis")), &Start::default());
    let (mut least, mut most) = ([f64::MAX; 2], [f64::MIN; 2]);
    for _ in 0..3000 {
        play.run(1);
        let ball = play.game.world().entities.columns.rect(0);
        assert_eq!([ball.w, ball.h], [30.0; 2]);
        (least, most) = (
            [least[0].min(ball.x), least[1].min(ball.y)],
            [most[0].max(ball.right()), most[1].max(ball.bottom())],
        );
    }
    for gap in [least[0], least[1], 300.0 - most[0], 400.0 - most[1]] {
        assert!((0.0..5.0).contains(&gap), "{least:?} to {most:?}");
    }
}

#[test]
fn the_api_reference_is_fresh() {
    let (path, generated) = (Path::new(ROOT).join("docs/api.md"), hotcel::devtools::reference::markdown());
    if std::env::var_os("UPDATE").is_some() {
        fs::write(&path, &generated).unwrap();
    }
    assert!(
        fs::read_to_string(path).unwrap() == generated,
        "docs/api.md is stale: run `UPDATE=1 cargo test reference`"
    );
}

#[test]
fn a_module_uses_only_those_above_it_and_libraries_stay_in_theirs() {
    let source = Path::new(ROOT).join("src");
    let library = fs::read_to_string(source.join("lib.rs")).unwrap();
    let order: Vec<&str> =
        library.lines().filter_map(|line| line.strip_prefix("pub mod ")?.strip_suffix(';')).collect();
    assert!(order.len() > 10);
    let files = walkdir::WalkDir::new(&source).into_iter().map(|entry| entry.unwrap().into_path());
    for path in files.filter(|path| path.extension().is_some_and(|extension| extension == "rs")) {
        let top = Path::new(path.strip_prefix(&source).unwrap().iter().next().unwrap())
            .file_stem()
            .unwrap()
            .to_owned();
        let Some(position) = order.iter().position(|module| top == *module) else { continue };
        let below = order[position + 1..].iter().map(|module| format!("crate::{module}::"));
        let homes = [
            ("mlua::", "script"),
            ("macroquad::", "host"),
            ("notify::", "host"),
            ("std::thread", "host"),
            ("Instant", "host"),
        ];
        let elsewhere = homes.iter().filter(|(_, home)| top != *home).map(|(name, _)| name.to_string());
        let text = fs::read_to_string(&path).unwrap();
        for forbidden in below.chain(elsewhere).chain(["crate::{".into()]) {
            assert!(!text.contains(&forbidden), "{} uses {forbidden}", path.display());
        }
    }
}
