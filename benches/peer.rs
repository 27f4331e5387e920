//! Times the same workloads in Hotcel and in LÖVE, in one run.
//!
//!     xvfb-run cargo bench --bench peer -- [LOVE_GAME] [WORKLOAD[=COUNT]...]
//!
//! LOVE_GAME is the folder of LÖVE's side of the first five, run as `love LOVE_GAME WORKLOAD COUNT TICKS`. Its side of
//! the others is `benches/love`. A frame's cost is the time of a long run less that of a short one, over the
//! difference in ticks.

mod support;

use std::path::Path;
use std::process::Command;

use hotcel::content::png_of;
use support::{HOTCEL, files_in, timed, write};

const FIRST_FIVE: [(&str, u32); 5] =
    [("bounce", 100_000), ("swarm", 50_000), ("bullets", 400), ("crowd", 30_000), ("immediate", 100_000)];
const OTHERS: [(&str, u32); 10] = [
    ("pursuit", 30_000),
    ("costumes", 30_000),
    ("kinds", 5_000),
    ("sorted", 20_000),
    ("labels", 2_000),
    ("bursts", 5_000),
    ("timers", 20_000),
    ("gauges", 10_000),
    ("closures", 20_000),
    ("pairs", 20_000),
];
/// A file with this in its name is written so many times, each with a number in its place.
const NUMBERED: (&str, u32) = ("NUMBER", 200);

const TALLY: &str = "
local tally = { count = 0 }
function tally.print_at_the_end()
  if game.tick == data.run.ticks then print(tally.count) end
end
return tally
";

struct Method {
    /// Whether Mesa is told to rasterise nothing, which leaves the processor's share of a frame.
    is_blind: bool,
    ticks: [u32; 2],
    /// The engines take turns, and the quickest run of each length counts.
    rounds: usize,
}

const PROCESSOR: Method = Method { is_blind: true, ticks: [150, 450], rounds: 3 };
const WHOLE_FRAMES: Method = Method { is_blind: false, ticks: [110, 150], rounds: 1 };
const FIRST_FRAME: Method = Method { is_blind: false, ticks: [1, 2], rounds: 9 };

fn main() {
    let (folders, chosen): (Vec<_>, Vec<_>) =
        support::arguments().into_iter().partition(|word| Path::new(word).is_dir());
    let count_of =
        |&(name, usual): &(&'static str, u32)| match chosen.iter().find_map(|word| word.strip_prefix(name)) {
            None => chosen.is_empty().then_some((name, usual)),
            Some(rest) => Some((name, rest.strip_prefix('=').map_or(usual, |count| count.parse().unwrap()))),
        };
    println!(
        "| Workload | Count | LÖVE, ms a frame | Hotcel | Ratio | Whole frames, ratio |\n|---|---|---|---|---|---|"
    );
    if let Some(love_game) = folders.first() {
        let ratios: Vec<f64> = FIRST_FIVE
            .iter()
            .filter_map(count_of)
            .map(|workload| compare(love_game, workload, true))
            .collect();
        println!(
            "| Their geometric mean | | | | {:.1}x | |",
            ratios.iter().product::<f64>().powf(1.0 / ratios.len() as f64)
        );
    } else {
        eprintln!("skipped: the first five, as no folder of LÖVE's side of them is named");
    }
    let folder = tempfile::tempdir().unwrap();
    for entry in walkdir::WalkDir::new(Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/love"))
        .into_iter()
        .flatten()
    {
        let inside = entry.path().to_str().unwrap().rsplit("benches/love/").next().unwrap();
        entry
            .file_type()
            .is_file()
            .then(|| write(folder.path(), inside, std::fs::read(entry.path()).unwrap()));
    }
    write(folder.path(), "dots.png", dots());
    let love_game = folder.path().to_str().unwrap();
    OTHERS.iter().filter_map(count_of).for_each(|workload| _ = compare(love_game, workload, false));
    let [love, hotcel] = race(love_game, ("sorted", 10), &FIRST_FRAME).map(|[first, _]| first);
    println!("\nA small game's first frame, and its exit: LÖVE {love:.0} ms, Hotcel {hotcel:.0} ms");
}

/// Prints a row, and returns its ratio.
fn compare(love_game: &str, workload: (&str, u32), with_whole_frames: bool) -> f64 {
    let frames = |method: &Method| {
        race(love_game, workload, method)
            .map(|[short, long]| (long - short) / f64::from(method.ticks[1] - method.ticks[0]))
    };
    let [love, hotcel] = frames(&PROCESSOR);
    let whole = with_whole_frames
        .then(|| frames(&WHOLE_FRAMES))
        .map(|[love, hotcel]| format!("{:.2}x", love / hotcel));
    println!(
        "| `{}` | {} | {love:.2} | {hotcel:.2} | {:.1}x | {} |",
        workload.0,
        workload.1,
        love / hotcel,
        whole.unwrap_or_default()
    );
    love / hotcel
}

/// The milliseconds of LÖVE's short and long run, and of Hotcel's. It fails if their tallies differ.
fn race(love_game: &str, (name, count): (&str, u32), method: &Method) -> [[f64; 2]; 2] {
    let (folder, mut quickest) = (tempfile::tempdir().unwrap(), [[f64::MAX; 2]; 2]);
    for (length, ticks) in (0..method.rounds).flat_map(|_| method.ticks.into_iter().enumerate()) {
        write_game(folder.path(), name, count, ticks);
        let (count, ticks) = (count.to_string(), ticks.to_string());
        let commands = [
            ["love", love_game, name, &count, &ticks],
            [HOTCEL, folder.path().to_str().unwrap(), "--uncapped", "--ticks", &ticks],
        ];
        let [theirs, ours] = [0, 1].map(|engine| {
            let mut tally = 0.0;
            quickest[engine][length] =
                timed(|| tally = run(commands[engine], method)).min(quickest[engine][length]);
            tally
        });
        assert!(
            (ours - theirs).abs() <= theirs * 0.03,
            "the tallies of `{name}` differ: {theirs} and {ours}"
        );
    }
    quickest
}

/// Returns the tally.
fn run([program, arguments @ ..]: [&str; 5], method: &Method) -> f64 {
    let blindness = [("GALLIUM_NOOP", "1"), ("GALLIUM_THREAD", "0")].into_iter().filter(|_| method.is_blind);
    let output = Command::new(program).args(arguments).envs(blindness).output().expect("LÖVE is installed");
    assert!(
        output.status.success(),
        "{program} {arguments:?} failed: {}",
        String::from_utf8_lossy(&output.stderr)
    );
    String::from_utf8_lossy(&output.stdout).trim().parse().unwrap()
}

/// The workload's own files, and those that all share.
fn write_game(root: &Path, name: &str, count: u32, ticks: u32) {
    for (path, bytes) in files_in(&format!("benches/workloads/{name}")).iter() {
        for number in
            (1..=if path.contains(NUMBERED.0) { NUMBERED.1 } else { 1 }).map(|number| number.to_string())
        {
            write(
                root,
                &path.replace(NUMBERED.0, &number),
                String::from_utf8_lossy(bytes).replace(NUMBERED.0, &number),
            );
        }
    }
    let mut shared = format!(
        "data.run = {{ count = {count}, ticks = {ticks} }}\nsheets.dots = {{ image = \"dots.png\", grid = 8 }}\n"
    );
    shared.extend(
        (1..=4).map(|dot| format!("sprites.dot_{dot} = {{ sheet = \"dots\", cell = [{}, 0] }}\n", dot - 1)),
    );
    write(root, "assets/shared.toml", shared);
    write(root, "scripts/tally.lua", TALLY);
    write(root, "assets/dots.png", dots());
}

fn dots() -> Vec<u8> {
    png_of(&image::RgbaImage::from_fn(32, 8, |x, _| [255, (x / 8 * 85) as u8, 51, 255].into()))
}
