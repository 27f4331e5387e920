//! Times the same workloads in Hotcel and in LÖVE, in one run.
//!
//!     xvfb-run cargo bench --bench peer -- LOVE_GAME [WORKLOAD[=COUNT]...]
//!
//! LOVE_GAME is the folder of LÖVE's side, run as `love LOVE_GAME WORKLOAD COUNT TICKS`. Mesa is told
//! to rasterise nothing, which leaves the processor's share of a frame. A frame's cost is the time
//! of a long run less that of a short one, over the difference in ticks.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

const WORKLOADS: [(&str, u32); 5] =
    [("bounce", 100_000), ("swarm", 50_000), ("bullets", 400), ("crowd", 30_000), ("immediate", 100_000)];
const SHORT: u32 = 150;
const LONG: u32 = 450;
/// The engines take turns, and the quickest run of each length counts.
const ROUNDS: usize = 5;

const TALLY: &str = "
local tally = { count = 0 }
function tally.print_at_the_end()
  if game.tick == data.run.ticks then print(tally.count) end
end
return tally
";

struct Run {
    seconds: f64,
    tally: f64,
    peak_mb: f64,
}

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with("--")).collect();
    let Some((love_game, chosen)) = arguments.split_first() else {
        return eprintln!(
            "skipped: name the folder of LÖVE's workloads, as the top of benches/peer.rs shows"
        );
    };
    println!(
        "| Workload | Count | LÖVE ms | Hotcel ms | Ratio | Hotcel MB | Tallies |\n|---|---|---|---|---|---|---|"
    );
    for (name, usual_count) in WORKLOADS {
        let choice = chosen.iter().find_map(|word| word.strip_prefix(name));
        if choice.is_some() || chosen.is_empty() {
            let count = choice
                .and_then(|rest| rest.strip_prefix('='))
                .map_or(usual_count, |count| count.parse().unwrap());
            compare(love_game, name, count);
        }
    }
}

fn compare(love_game: &str, name: &str, count: u32) {
    let folder = tempfile::tempdir().unwrap();
    let love = |ticks: u32| time(["love", love_game, name, &count.to_string(), &ticks.to_string()]);
    let hotcel = |ticks: u32| {
        write_game(folder.path(), name, count, ticks);
        let game = folder.path().to_str().unwrap();
        time([env!("CARGO_BIN_EXE_hotcel"), game, "--uncapped", "--ticks", &ticks.to_string()])
    };
    let rounds: Vec<[Run; 4]> =
        (0..ROUNDS).map(|_| [love(SHORT), love(LONG), hotcel(SHORT), hotcel(LONG)]).collect();
    let quickest = |which: usize| rounds.iter().map(|round| round[which].seconds).fold(f64::MAX, f64::min);
    let [love_ms, hotcel_ms] =
        [0, 2].map(|short| (quickest(short + 1) - quickest(short)) * 1000.0 / f64::from(LONG - SHORT));
    let [_, theirs, _, ours] = &rounds[0];
    assert!(
        (ours.tally / theirs.tally - 1.0).abs() <= 0.03,
        "the tallies differ: {} and {}",
        theirs.tally,
        ours.tally
    );
    println!(
        "| {name} | {count} | {love_ms:.2} | {hotcel_ms:.2} | {:.1}x | {:.0} | {} and {} |",
        love_ms / hotcel_ms,
        ours.peak_mb,
        theirs.tally,
        ours.tally
    );
}

/// GNU `time` reports the peak of resident memory.
fn time(command: [&str; 5]) -> Run {
    let started = Instant::now();
    let mut timed = Command::new("time");
    let output = timed
        .args(["--format", "%M"])
        .args(command)
        .env("GALLIUM_NOOP", "1")
        .env("GALLIUM_THREAD", "0")
        .output();
    let (seconds, output) = (started.elapsed().as_secs_f64(), output.expect("GNU time is installed"));
    assert!(output.status.success(), "{command:?} failed: {}", String::from_utf8_lossy(&output.stderr));
    let last_number =
        |bytes: &[u8]| String::from_utf8_lossy(bytes).lines().last().unwrap().parse::<f64>().unwrap();
    Run { seconds, tally: last_number(&output.stdout), peak_mb: last_number(&output.stderr) / 1024.0 }
}

/// The workload's own files, and those that all share.
fn write_game(root: &Path, name: &str, count: u32, ticks: u32) {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/workloads").join(name);
    let files = hotcel::files::folder::Folder::new(&source).read(&Default::default()).unwrap();
    ["assets", "levels", "scripts"].iter().for_each(|folder| fs::create_dir_all(root.join(folder)).unwrap());
    files.iter().for_each(|(path, bytes)| fs::write(root.join(path), bytes).unwrap());

    let mut shared = format!(
        "data.run = {{ count = {count}, ticks = {ticks} }}\nsheets.dots = {{ image = \"dots.png\", grid = 8 }}\n"
    );
    shared.extend(
        (1..=4).map(|dot| format!("sprites.dot_{dot} = {{ sheet = \"dots\", cell = [{}, 0] }}\n", dot - 1)),
    );
    fs::write(root.join("assets/shared.toml"), shared).unwrap();
    fs::write(root.join("scripts/tally.lua"), TALLY).unwrap();
    let dots = image::RgbaImage::from_fn(32, 8, |x, _| [255, (x / 8 * 85) as u8, 51, 255].into());
    dots.save(root.join("assets/dots.png")).unwrap();
}
