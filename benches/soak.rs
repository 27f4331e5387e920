//! Plays each sample for an hour of the game's time on random input, while its files are saved, broken, deleted and restored.
//!
//!     cargo bench --bench soak

mod support;

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use hotcel::content::Buttons;
use hotcel::devtools::tools::Wish;
use hotcel::diagnostic::render;
use hotcel::files::{Files, Role};
use hotcel::host::{Options, Player, Update, Watcher};
use rand_core::{RngCore, SeedableRng};
use rand_pcg::Pcg32;
use support::{files_in, resident_bytes, samples, write};

const MINUTES: u32 = 60;
const SECONDS_BETWEEN_MISHAPS: u32 = 20;
/// Longer than the watcher waits for a file that is missing.
const PATIENCE: Duration = Duration::from_millis(700);
/// Marks the lines that are not the game's.
const OURS: &str = "| ";

fn main() {
    if let [sample] = &support::arguments()[..] {
        return soak(sample);
    }
    println!("| Sample | Resident MB after each quarter of an hour | Restarts |\n|---|---|---|");
    let home = tempfile::tempdir().unwrap();
    // A process for each, so that its memory is its own. They mostly wait for the watcher.
    std::thread::scope(|threads| {
        for sample in samples() {
            let mut run = Command::new(std::env::current_exe().unwrap());
            run.arg(&sample).env("XDG_DATA_HOME", home.path()).stdin(Stdio::null());
            threads.spawn(move || {
                let output = run.output().unwrap();
                let [out, err] = [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
                out.lines().filter(|line| line.starts_with(OURS)).for_each(|line| println!("{line}"));
                assert!(
                    output.status.success(),
                    "{sample}: {}",
                    &err[err.floor_char_boundary(err.len().saturating_sub(3000))..]
                );
            });
        }
    });
}

fn soak(sample: &str) {
    let (folder, mut files, mut random) =
        (tempfile::tempdir().unwrap(), files_in(sample), Pcg32::seed_from_u64(1));
    // Random input soon finds the way out, and a restart would hide a leak.
    for (path, script) in files.clone().with_role(Role::Script) {
        files.insert(path, String::from_utf8_lossy(script).replace("game.quit", "print").into_bytes());
    }
    files.iter().for_each(|(path, bytes)| write(folder.path(), path, bytes));
    let watcher = Watcher::start(folder.path());
    let Ok(Update::Built(first)) = watcher.updates.recv() else { panic!("a watcher begins with a build") };
    let options = Options { headless: true, uncapped: true, seed: Some(1), ..Options::default() };
    let mut player = Player::new(first, Some(watcher), options, None);
    let (mut memory, mut restarts) = (Vec::new(), 0);
    for second in (0..MINUTES * 60).step_by(SECONDS_BETWEEN_MISHAPS as usize) {
        let path = mishap(folder.path(), &files, &mut random);
        take_save(&mut player);
        // A game may well stop at what it has lost.
        play(&mut player, 1, &mut random);
        write(folder.path(), path, files.get(path).unwrap());
        take_save(&mut player);
        assert_eq!(render(&player.messages().refused), "", "after {path} was restored");
        for _ in 1..SECONDS_BETWEEN_MISHAPS {
            if player.is_stopped() {
                let errors = player.messages().paused_by.iter().map(|error| error.message.clone());
                errors
                    .for_each(|error| println!("{OURS}{sample} stopped after {path} was restored: {error}"));
                player.grant(Wish::RestartGame);
                restarts += 1;
            }
            play(&mut player, 1, &mut random);
        }
        if (second + SECONDS_BETWEEN_MISHAPS).is_multiple_of(15 * 60) {
            memory.push(format!("{:.0}", resident_bytes("self") / 1e6));
        }
    }
    println!("{OURS}{sample} | {} | {restarts} |", memory.join(", "));
}

/// Edits, cuts short, spoils or deletes a file, and returns its path.
fn mishap<'a>(root: &Path, files: &'a Files, random: &mut Pcg32) -> &'a str {
    let (path, bytes) = files.iter().nth(random.next_u32() as usize % files.iter().count()).unwrap();
    match random.next_u32() % 4 {
        0 => write(root, path, [bytes, &b"\n"[..]].concat()),
        1 => write(root, path, &bytes[..random.next_u32() as usize % bytes.len()]),
        2 => write(root, path, [&b"= ["[..], bytes].concat()),
        _ => std::fs::remove_file(root.join(path)).unwrap(),
    }
    path
}

fn take_save(player: &mut Player) {
    player.take_updates(PATIENCE);
    // The findings follow a build.
    player.take_updates(PATIENCE / 5);
}

fn play(player: &mut Player, seconds: u32, random: &mut Pcg32) {
    let settings = player.settings().clone();
    let buttons: Vec<_> =
        settings.actions.values().map(|binding| binding.names[0]).chain(["mouse:left"]).collect();
    for _ in 0..seconds * settings.tick_rate {
        let button = Buttons::named(buttons[random.next_u32() as usize % buttons.len()]).unwrap();
        match random.next_u32() % 16 {
            0 => player.input.keys().press(button),
            1..4 => player.input.keys().release(button),
            4 => player.input.mouse = settings.size.map(|side| (random.next_u32() % side).into()),
            _ => {}
        }
        player.advance();
        player.game.iter_mut().for_each(|game| _ = game.scene());
    }
}
