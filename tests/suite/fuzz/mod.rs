//! Arbitrary input for each reader and for the API. None may panic, hang or blame the wrong place.
//!
//! A plain run takes the first few seeds. `FUZZ_SECONDS=600 cargo test fuzz` goes on with others for that long,
//! and `FUZZ_SEED=N` repeats one.

mod api;
mod content;
mod findings;
mod limits;
mod stored;

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::{Instant, SystemTime};

use hotcel::diagnostic::{Faults, render};
use hotcel::files::Files;
use hotcel::game::{Builder, Game, Start};
use hotcel::host::watchdog;
use rand_core::{RngCore, SeedableRng};
use rand_pcg::Pcg32;

use crate::support::{files, wav};

/// In a long run, a case that takes longer is a finding.
const SLOW_SECONDS: u64 = 10;

/// A little of everything. Nearly all is called `a` or `b`, so that a name that is picked at random is often right.
const GAME: &str = r##"
    --- game.toml
    size = [48, 32]
    start = "a"
    script = "main"
    language = "a"
    layers = [{ name = "b", parallax = 0.5 }, { name = "a", sort = "y" }]
    input = { a = ["space"], b = ["left", "pad:south"] }
    buses.a = 0.5
    ui = { padding = 2 }
    limits = { memory_mb = 64, entities = 2000, callback_seconds = 1 }
    --- assets/all.toml
    sheets.a = { image = "strip.png", grid = 4 }
    sprites.a = { sheet = "a", cells = [[0, 0], [1, 0], [2, 0]], ms = 20, events = { 2 = "step" } }
    sprites.b = { sheet = "a", frames = [{ cell = [3, 0] }], loop = false, nine_slice = [1, 1, 1, 1] }
    sounds.b = { from = "a" }
    fonts.a = { sheet = "a", characters = "AB" }
    shaders.a = { a = 1 }
    particles.a = { sprite = "a", speed = [1, 50], colors = ["#fff", "#f000"] }
    transitions.a = { style = "iris", seconds = 0.1 }
    languages = { a = { a = "A {a}" }, b = { a = ["B"] } }
    tiles = { a = { sprite = "a", solid = true }, b = { sprite = "b", slope = [0, 1] } }
    entities.a = { sprite = "a", script = "a", body = true, gravity = 300, vx = 40, hits = ["b"], health = 9, vars = { a = 1 } }
    entities.b = { sprite = "b", solid = true, vy = -9, damage = 1, keep_apart = 3, edges = "bounce" }
    data.a = [1, 2]
    --- assets/a.glsl
    uniform float a; uniform vec3 b;
    vec4 shade(vec2 uv) { return pixel(uv); }
    --- levels/a.toml
    legend = { "#" = { tile = "a" }, "/" = { tile = "b" }, "@" = { entity = "a" } }
    maps = [{ grid = 4, rows = "#.@@...#\n#..../##\n########" }]
    spawn = [{ kind = "a", name = "a", x = 9 }, { kind = "b", name = "b", x = 10, y = 6 }, { kind = "b", x = 12, y = 5 }]
    --- levels/b.toml
    extends = "a"
    properties = { a = 1 }
    --- scripts/a.lua
    return { on_wall = function() end, on_hit = function() end, on_animation_event = function() end }
    --- scripts/main.lua
    return {
      update = function()
        if game.tick == 1 then particles.burst("a", 9, 9) sound.play("b") camera.follow(world.all()[1], { bounds = true }) end
        if game.tick == 4 then game.go("b", nil, "a") end
        world.raycast(0, 0, 30, 30) world.path(6, 2, 20, 2) world.nearest(3, 3)
      end,
      draw_ui = function()
        draw.panel("b", 0, 0, 20, 9)
        ui.menu("a", nil, function() ui.button("AB") end)
        draw.text("AB", 1, 1, { font = "a", width = 9 })
      end,
    }
"##;

fn game() -> Files {
    let mut files = files(GAME);
    files.insert("assets/a.wav", wav(440.0, 0.01));
    files
}

pub struct Chance(Pcg32);

impl Chance {
    pub fn below(&mut self, limit: usize) -> usize {
        self.0.next_u32() as usize % limit.max(1)
    }

    pub fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == 0
    }

    pub fn pick<'a, T>(&mut self, all: &'a [T]) -> &'a T {
        &all[self.below(all.len())]
    }

    /// Does one to three things to a file.
    pub fn damage(&mut self, bytes: &mut Vec<u8>) {
        const NUMBERS: [&str; 11] =
            ["0", "-1", "0.001", "3", "65536", "-2147483648", "4294967295", "1e18", "1e308", "-1e308", "NaN"];
        for _ in 0..=self.below(3) {
            let at = self.below(bytes.len());
            let stretch = at..bytes.len().min(at + self.below(40));
            let starts_a_number =
                |at: &usize| bytes[*at].is_ascii_digit() && !bytes[at - 1].is_ascii_alphanumeric();
            let numbers: Vec<usize> = (1..bytes.len()).filter(starts_a_number).collect();
            match self.below(14) {
                _ if bytes.is_empty() => {}
                0 => bytes.truncate(at + 1),
                1 => drop(bytes.drain(stretch)),
                2 => drop(bytes.splice(at..at, bytes[stretch].to_vec())),
                3..10 if !numbers.is_empty() && str::from_utf8(bytes).is_ok() => {
                    let start = *self.pick(&numbers);
                    let length = bytes[start..].iter().take_while(|byte| byte.is_ascii_digit()).count();
                    bytes.splice(start..start + length, self.pick(&NUMBERS).bytes());
                }
                kind => bytes[at] = [0, 255, 1, self.below(256) as u8][kind % 4],
            }
        }
    }
}

pub fn fuzz(name: &str, usual_cases: u64, case: impl Fn(&mut Chance)) {
    let setting = |name| std::env::var(name).ok().map(|text| text.parse::<u64>().unwrap());
    let Some(seconds) = setting("FUZZ_SECONDS") else {
        for seed in setting("FUZZ_SEED").map_or(0..usual_cases, |seed| seed..seed + 1) {
            println!("FUZZ_SEED={seed}");
            case(&mut Chance(Pcg32::seed_from_u64(seed)));
        }
        return;
    };
    let (started, first) = (Instant::now(), SystemTime::UNIX_EPOCH.elapsed().unwrap().as_micros() as u64);
    let (mut findings, mut count) = (BTreeMap::new(), 0);
    for seed in (first..).take_while(|_| started.elapsed().as_secs() < seconds) {
        // For a case that ends the process, or never ends.
        std::fs::write(format!("{}/{name}.seed", env!("CARGO_TARGET_TMPDIR")), seed.to_string()).unwrap();
        let began = Instant::now();
        let failure = catch_unwind(AssertUnwindSafe(|| case(&mut Chance(Pcg32::seed_from_u64(seed))))).err();
        let failure = failure.map(|panic| panic.downcast::<String>().map_or("a panic".into(), |text| *text));
        let failure =
            failure.or((began.elapsed().as_secs() >= SLOW_SECONDS).then(|| format!("{seed} is slow")));
        findings.extend(failure.map(|text| (text.chars().take(120).collect::<String>(), seed)));
        count += 1;
    }
    eprintln!("{name}: {count} cases");
    assert!(findings.is_empty(), "{findings:#?}");
}

pub fn start(files: &Files, start: &Start) -> Result<Game, Faults> {
    let mut game =
        Builder::default().build(files).and_then(|build| Game::load(build, start, watchdog::watch))?;
    game.start();
    Ok(game)
}

/// Whatever stops it must name a line of the game's.
pub fn play(game: &mut Game, ticks: u32) {
    for _ in 0..ticks {
        game.tick(Default::default());
        game.scene();
    }
    let [width, height] = game.scene().size;
    if game.scene().quad_count() * (width * height) as usize <= 2_000_000 {
        assert_eq!(game.screenshot().dimensions(), (width, height));
    }
    assert_placed(game.faults());
}

fn assert_placed(faults: &Faults) {
    for fault in faults.iter() {
        let has_no_line = fault.hint.as_ref().is_some_and(|hint| hint.contains("not the game's own"));
        assert!(fault.location.path().is_some() || has_no_line, "{}", render(std::slice::from_ref(fault)));
    }
}
