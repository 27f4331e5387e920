//! The window's player, driven a tick at a time and without the window.

use std::time::Duration;

use hotcel::content::Buttons;
use hotcel::devtools::tools::Wish;
use hotcel::game::Command;
use hotcel::host::{Options, Player, Update, Watcher};
use proptest::prelude::*;

use super::JUMPER;
use crate::support::folder::{Folder, eventually};
use crate::support::{assert_has, seeded};

struct Maker {
    player: Player,
    folder: Folder,
}

impl Maker {
    fn new() -> Self {
        let folder = Folder::new(&JUMPER.replace("print(", "type("));
        let watcher = Watcher::start(folder.path());
        let Ok(Update::Built(first)) = watcher.updates.recv() else { panic!() };
        let mut player =
            Player::new(first, Some(watcher), Options { seed: Some(5), ..Options::default() }, None);
        player.grant(Wish::PauseOrResume);
        Self { player, folder }
    }

    /// Taps a key, and plays some ticks.
    fn play(&mut self, key: &str, ticks: u32) {
        self.player.input.keys().press(Buttons::named(key).unwrap());
        self.player.input.keys().release_all();
        (0..ticks).for_each(|_| self.player.grant(Wish::Step(1)));
    }

    fn digest(&self) -> u32 {
        self.player.game.as_ref().unwrap().digest()
    }

    fn ask(&mut self, line: &str) -> String {
        self.player.game.as_mut().unwrap().command(&Command { line: line.into(), subject: None }).unwrap()
    }

    fn save(&mut self, path: &str, from: &str, to: &str) {
        self.folder.edit(path, from, to);
        let saved = self.folder.read(path);
        self.wait(|player| player.game.as_ref().unwrap().files().get(path).unwrap()[..] == *saved.as_bytes());
    }

    #[track_caller]
    fn wait(&mut self, is_done: impl Fn(&Player) -> bool) {
        let done = eventually(|| {
            self.player.take_updates(Duration::ZERO);
            self.player.advance();
            is_done(&self.player).then_some(())
        });
        assert!(done.is_some(), "{:?}", self.player.messages().notice);
    }

    /// Resumes there, and pauses again before a tick has been played.
    fn go_back(&mut self, tick: u64) {
        self.player.grant(Wish::Scrub(tick));
        self.player.grant(Wish::PauseOrResume);
        self.player.grant(Wish::PauseOrResume);
        self.wait(|player| player.transport().span[1] == tick);
    }
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn going_back_and_playing_the_same_input_reaches_the_same_state(
        moves in prop::collection::vec((prop::sample::select(vec!["space", "right", "enter", "x"]), 1..400u32), 4..16),
        returns: [prop::sample::Index; 3],
    ) {
        let mut maker = Maker::new();
        let mut states = Vec::new();
        for (key, ticks) in &moves {
            maker.play(key, *ticks);
            states.push((maker.player.transport().shown, maker.digest()));
        }
        let first = states.partition_point(|(tick, _)| *tick < maker.player.transport().span[0]);
        for back_to in returns.map(|index| first + index.index(moves.len() - 1 - first)) {
            maker.go_back(states[back_to].0);
            prop_assert_eq!(maker.digest(), states[back_to].1);
            moves[back_to + 1..].iter().for_each(|(key, ticks)| maker.play(key, *ticks));
            prop_assert_eq!(maker.digest(), states[moves.len() - 1].1);
        }
    }
}

#[test]
fn it_goes_back_across_saves_commands_and_restarts_and_keeps_the_files_as_they_are_now() {
    let mut maker = Maker::new();
    maker.play("space", 50);
    maker.save("assets/a.toml", "strength = 120", "strength = 130");
    maker.player.grant(Wish::RestartLevel);
    maker
        .player
        .grant(Wish::Command(Command { line: "game.state.coins = math.random(1e6)".into(), subject: None }));
    maker.play("enter", 50);
    let asked = "game.tick, game.level, game.state.coins, world.find('hero').luck, world.find('hero').y";
    let then = maker.ask(asked);
    maker.play("space", 50);
    maker.save("assets/a.toml", "strength = 130", "strength = 140");
    maker.go_back(100);
    assert_eq!((maker.ask(asked), maker.ask("world.find('hero').strength")), (then, "140".into()));
    maker.go_back(20);
    assert_eq!(
        maker.ask("game.tick, game.level, game.state.coins, world.find('hero').strength"),
        "20, \"one\", nil, 140"
    );
}

#[test]
fn it_reaches_thirty_seconds_back_and_scrubbing_alone_changes_nothing() {
    let mut maker = Maker::new();
    maker.play("x", 2000);
    let before = maker.digest();
    maker.player.grant(Wish::Scrub(0));
    maker.player.grant(Wish::Step(1));
    assert_eq!(
        (maker.player.transport().shown, maker.player.rewind.as_ref().unwrap().still().unwrap().tick),
        (201, 201)
    );
    assert_eq!(maker.digest(), before);
}

#[test]
fn a_save_plays_a_loop_again_and_its_trail_lies_beside_the_last() {
    let mut maker = Maker::new();
    maker.play("x", 60);
    maker.player.grant(Wish::MarkLoop);
    maker.play("space", 90);
    maker.player.grant(Wish::MarkLoop);
    let peaks = |maker: &Maker| {
        let trails = maker.player.rewind.as_ref().unwrap().transport(Some(1)).trails;
        trails.map(|trail| trail.iter().map(|mark| 92 - mark.area[1] as i32).max())
    };
    assert_eq!(peaks(&maker), [None, Some(17)]);
    maker.save("assets/a.toml", "strength = 120", "strength = 180");
    assert_eq!(peaks(&maker), [Some(17), Some(39)]);
    maker.player.grant(Wish::Command(Command { line: "it.gravity = 800".into(), subject: Some(1) }));
    maker.wait(|player| !player.rewind.as_ref().unwrap().is_on_its_way());
    assert_eq!(peaks(&maker), [Some(39), Some(19)]);

    maker.save("scripts/hero.lua", "-self.strength", "-self.strenght");
    assert_has(&maker.player.messages().paused_by[0].message, &["strenght"]);
    maker.save("scripts/hero.lua", "-self.strenght", "-self.strength");
    maker.player.grant(Wish::PauseOrResume);
    maker.player.grant(Wish::MarkLoop);
    assert_eq!(maker.ask("game.tick, world.find('hero').gravity"), "150, 800");
}

#[test]
fn after_a_script_is_stopped_at_a_limit_there_is_no_going_back_to_a_wrong_state() {
    let mut maker = Maker::new();
    maker.save("game.toml", "[input]", "limits.callback_seconds = 0.1\n[input]");
    maker.play("x", 30);
    maker.player.grant(Wish::Command(Command {
        line: "while true do game.state.n = (game.state.n or 0) + 1 end".into(),
        subject: None,
    }));
    assert_has(maker.player.messages().notice.unwrap(), &["no going back"]);
    maker.player.grant(Wish::RestartGame);
    maker.play("x", 30);
    maker.go_back(10);
}

#[test]
fn the_console_completes_names_without_running_the_games_code() {
    let mut maker = Maker::new();
    maker.ask(
        "trap = setmetatable({ own = 1 }, { __index = function() error('called') end }) game.state.gold = 1",
    );
    let game = maker.player.game.as_ref().unwrap();
    let complete = |line| game.scripts().completions(line, game.slot_of(Some(1))).join(" ");
    assert_eq!(complete("x = worl"), "x = world");
    assert_eq!(complete("world.ti"), "world.tile_at world.time world.time_scale");
    assert_eq!(
        [complete("it.str"), complete("it:tel"), complete("game.state.")],
        ["it.strength", "it:teleport", "game.state.gold"]
    );
    assert_eq!([complete("trap."), complete("trap.other.")], ["trap.own", ""]);
}

#[test]
fn a_line_that_the_jit_gives_up_on_is_named() {
    let script = "--- scripts/main.lua\nreturn { update = function(self)\nfor i = 1, 1000 do\nself.f = function() return i end\nend end }";
    let mut play = crate::support::Play::new(script);
    play.run(100);
    assert_has(&play.game.scripts().uncompiled().join("\n"), &["scripts/main.lua:3 makes a closure"]);
}
