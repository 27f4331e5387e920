//! How a frame's cost grows with the entities, how even frames are, and how many ticks a second run without a window.
//!
//!     cargo bench --bench growth

mod support;

use hotcel::content::Binding;
use hotcel::game::Game;
use hotcel::world::InputFrame;
use support::{files_in, frame, game_of, load, median, resident_bytes, sorted, timed};

const COUNTS: [usize; 4] = [1_000, 10_000, 100_000, 1_000_000];

const THINGS: &str = r#"
sheets.tiles = { image = "tiles.png", grid = 8 }
sprites.dot = { sheet = "tiles", cell = [0, 0] }
entities.dot = { sprite = "dot" }
entities.mover = { sprite = "dot", script = "mover", vars = { left = 0 } }
entities.body = { sprite = "dot", body = true, gravity = 100, edges = "stop" }
entities.hitter = { sprite = "dot", hits = ["hitter"] }
entities.seeker = { sprite = "dot", hits = ["dot"] }
"#;

const MOVER: &str = "return { update = function(self, dt)
    self.left = self.left - dt
    if self.left < 0 then self.left, self.vx = 1, self.vx > 0 and -5 or 5 end
end }";

/// Each spawns the `i`th entity. `x, y` is a place in a field that grows with their number.
const CROWDS: [(&str, &str); 6] = [
    ("Scripted, on the screen", "world.spawn('mover', { x = x % 600, y = y % 340 })"),
    ("Scripted, off the screen", "world.spawn('mover', { x = x + 1000, y = y })"),
    ("Bodies", "world.spawn('body', { x = x % 600, y = y % 340 })"),
    ("All hit each other, spread out", "world.spawn('hitter', { x = x, y = y })"),
    (
        "The same, and one in 1,000 is 100 times as wide",
        "local side = i % 1000 == 0 and 400 or 4 world.spawn('hitter', { x = x, y = y, w = side, h = side })",
    ),
    ("All on one spot, and hitting two there", "world.spawn(i <= 2 and 'dot' or 'seeker', { x = 9, y = 9 })"),
];

fn main() {
    // First, while no memory has been freed for it to use again.
    let before = resident_bytes("self");
    let mut game = crowd(CROWDS[0].1, COUNTS[3]);
    (0..3).for_each(|_| _ = frame(&mut game));
    println!(
        "{:.0} bytes for each of a million scripted entities\n",
        (resident_bytes("self") - before) / 1e6
    );
    drop(game);

    println!(
        "| ns for each entity in a frame | {} |\n|---|---|---|---|---|",
        COUNTS.map(|count| count.to_string()).join(" | ")
    );
    for (label, spawn) in CROWDS {
        let costs = COUNTS.map(|count| {
            let mut game = crowd(spawn, count);
            let ms = median((0..(2_000_000 / count).max(15)).map(|_| frame(&mut game)));
            format!("{:.1}", ms * 1e6 / count as f64)
        });
        println!("| {label} | {} |", costs.join(" | "));
    }

    let mut survivors = load(&files_in("examples/survivors"), Some("swarm"));
    let times = sorted((0..36_000).map(|_| frame(&mut survivors)));
    let [middle, high, worst] =
        [0.5, 0.999, 1.0].map(|share| times[((times.len() - 1) as f64 * share) as usize]);
    println!(
        "\nTen minutes among 3,000 enemies: median {middle:.2} ms, 99.9th percentile {high:.2}, worst {worst:.2}"
    );
    println!("The shooter without a window: {:.0} ticks a second", shooter_ticks_a_second());
}

fn crowd(spawn: &str, count: usize) -> Game {
    let side = (count as f64).sqrt() * 24.0;
    let script = format!(
        "return {{ init = function() for i = 1, {count} do local x, y = math.random() * {side}, math.random() * {side} {spawn} end end }}"
    );
    let settings = "script = 'main'";
    let texts = [
        ("game.toml", settings),
        ("assets/things.toml", THINGS),
        ("scripts/mover.lua", MOVER),
        ("scripts/main.lua", &script),
    ];
    load(&game_of(&texts), None)
}

/// The first half minute of its level, with the fire button held.
fn shooter_ticks_a_second() -> f64 {
    let (files, mut input) = (files_in(""), InputFrame::default());
    input.keys().press(Binding::of(["space"]).buttons);
    median((0..9).map(|_| {
        let mut game = load(&files, Some("flight"));
        1800.0 * 1000.0 / timed(|| (0..1800).for_each(|_| game.tick(input.latch())))
    }))
}
