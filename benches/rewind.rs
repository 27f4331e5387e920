//! Times going back and looping, ten minutes into the shooter and the platformer. It drives the window's player,
//! without the window.
//!
//!     cargo bench --bench rewind

mod support;

use std::time::{Duration, Instant};

use hotcel::content::Buttons;
use hotcel::devtools::tools::Wish;
use hotcel::host::{Options, Player, Update, Watcher};
use support::{files_in, resident_bytes, timed, write};

const TEN_MINUTES: u32 = 36_000;

/// Each with its level, its keys, and a file to save.
const GAMES: [(&str, &str, [&str; 3], &str); 2] = [
    (".", "flight", ["left", "right", "space"], "assets/player.toml"),
    ("examples/platformer", "foothills", ["left", "right", "z"], "assets/hero.toml"),
];

fn main() {
    // Each has a process of its own, so that its memory is its own.
    let Some(&(root, level, keys, file)) =
        GAMES.iter().find(|game| std::env::args().any(|word| word == game.1))
    else {
        let own = std::env::current_exe().unwrap();
        return GAMES.iter().for_each(|game| {
            assert!(std::process::Command::new(&own).arg(game.1).status().unwrap().success())
        });
    };
    let copy = tempfile::tempdir().unwrap();
    let files = files_in(root);
    files.iter().for_each(|(path, bytes)| write(copy.path(), path, bytes));
    // SAFETY: there is no other thread yet.
    unsafe { std::env::set_var("XDG_DATA_HOME", copy.path()) };

    let start = |uncapped| {
        let watcher = Watcher::start(copy.path());
        let Ok(Update::Built(first)) = watcher.updates.recv() else { panic!() };
        let options = Options { seed: Some(1), level: Some(level.into()), uncapped, ..Options::default() };
        let mut player = Player::new(first, Some(watcher), options, None);
        play(&mut player, keys, TEN_MINUTES);
        player
    };
    let without = Some(start(true)).map(|_player| resident_bytes("self")).unwrap();
    let mut player = start(false);
    wait_for_followers(&mut player);
    println!("{root}\n  memory added: {:.0} MB", (resident_bytes("self") - without) / 1e6);

    // The worst case is the latest tick, which is furthest from the followers.
    let resumes = [(); 2].map(|()| timed(|| go_back_a_tick(&mut player)));
    let (mut ready, mut longest, began) = (None, 0f64, Instant::now());
    player.grant(Wish::PauseOrResume);
    while began.elapsed() < Duration::from_secs(6) {
        longest = longest.max(timed(|| player.advance()));
        ready = ready.or((player.rewind.as_ref().unwrap().lag() < 60).then(|| began.elapsed()));
        player.take_updates(player.until_next_tick());
    }
    println!(
        "  resuming, twice in a row: {resumes:.0?} ms\n  both followers ready again: {ready:.1?}\n  the longest frame meanwhile: {longest:.1} ms"
    );

    player.grant(Wish::MarkLoop);
    play(&mut player, keys, 180);
    player.grant(Wish::MarkLoop);
    let saves = [1, 2].map(|version| {
        std::thread::sleep(Duration::from_millis(200));
        let text = format!(
            "{}\n[data.saved]\nversion = {version}\n",
            String::from_utf8_lossy(files.get(file).unwrap())
        );
        timed(|| {
            write(copy.path(), file, &text);
            wait(&mut player, |player| {
                player.game.as_ref().unwrap().files().get(file).unwrap()[..] == *text.as_bytes()
            });
        })
    });
    println!("  from a save to the new pass of a three-second loop, twice in a row: {saves:.0?} ms");
}

fn play(player: &mut Player, keys: [&str; 3], ticks: u32) {
    for tick in 0..ticks {
        for (key, period) in keys.into_iter().zip([47, 83, 23]) {
            let (buttons, keyboard) = (Buttons::named(key).unwrap(), player.input.keys());
            if tick / period % 2 == 0 { keyboard.press(buttons) } else { keyboard.release(buttons) }
        }
        player.grant(Wish::Step(1));
    }
    assert!(!player.is_over() && !player.is_stopped());
}

fn go_back_a_tick(player: &mut Player) {
    let last = player.transport().span[1];
    [Wish::Step(-1), Wish::PauseOrResume, Wish::PauseOrResume]
        .into_iter()
        .for_each(|wish| player.grant(wish));
    wait(player, |player| player.transport().span[1] < last);
}

fn wait_for_followers(player: &mut Player) {
    wait(player, |player| player.rewind.as_ref().unwrap().lag() < 60);
}

fn wait(player: &mut Player, is_done: impl Fn(&Player) -> bool) {
    while !is_done(player) {
        player.take_updates(Duration::from_millis(1));
        player.advance();
    }
}
