//! What the benchmarks share.

#![allow(dead_code, reason = "each benchmark uses a part")]

use std::path::Path;
use std::time::Instant;

use hotcel::diagnostic::render;
use hotcel::files::{Files, folder::Folder};
use hotcel::game::{Builder, Game, Start};
use hotcel::host::watchdog;

pub const HOTCEL: &str = env!("CARGO_BIN_EXE_hotcel");

/// In milliseconds.
pub fn timed<T>(work: impl FnOnce() -> T) -> f64 {
    let started = Instant::now();
    let _result = work();
    started.elapsed().as_secs_f64() * 1000.0
}

pub fn sorted(times: impl IntoIterator<Item = f64>) -> Vec<f64> {
    let mut times: Vec<f64> = times.into_iter().collect();
    times.sort_by(f64::total_cmp);
    times
}

pub fn median(times: impl IntoIterator<Item = f64>) -> f64 {
    let times = sorted(times);
    times[times.len() / 2]
}

/// A table's row, with the median and the worst.
pub fn report(label: &str, times: impl IntoIterator<Item = f64>) {
    let times = sorted(times);
    println!("| {label} | {:.3} | {:.3} |", times[times.len() / 2], times[times.len() - 1]);
}

/// The words after `--` on the command line.
pub fn arguments() -> Vec<String> {
    std::env::args().skip(1).filter(|word| !word.starts_with("--")).collect()
}

/// A game in the repository.
pub fn files_in(folder: &str) -> Files {
    Folder::new(&Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)).read(&Default::default()).unwrap()
}

/// It has `assets/tiles.png`, of 16 x 16 tiles.
pub fn game_of(texts: &[(&str, &str)]) -> Files {
    let mut files = Files::default();
    let tiles = image::RgbaImage::from_fn(256, 256, |x, y| [x as u8, y as u8, 90, 255].into());
    files.insert("assets/tiles.png", hotcel::content::png_of(&tiles));
    files.insert("game.toml", &b""[..]);
    texts.iter().for_each(|(path, text)| files.insert(path, text.as_bytes()));
    files
}

pub fn write(root: &Path, path: &str, bytes: impl AsRef<[u8]>) {
    std::fs::create_dir_all(root.join(path).parent().unwrap()).unwrap();
    std::fs::write(root.join(path), bytes).unwrap();
}

pub fn load(files: &Files, level: Option<&str>) -> Game {
    let start = Start { level: level.map(String::from), ..Start::fixed(0) };
    let loaded = Builder::default().build(files).and_then(|build| Game::load(build, &start, watchdog::watch));
    let mut game = loaded.unwrap_or_else(|faults| panic!("{}", render(&faults)));
    game.start();
    game
}

/// The milliseconds of a tick and its scene.
pub fn frame(game: &mut Game) -> f64 {
    let took = timed(|| {
        game.tick(Default::default());
        game.scene();
    });
    drop((game.take_printed(), game.take_sounds(), game.take_saves()));
    assert_eq!(render(game.faults()), "");
    took
}

/// Of a process, by its id or as `self`.
pub fn resident_bytes(process: &str) -> f64 {
    let pages = std::fs::read_to_string(format!("/proc/{process}/statm")).unwrap();
    pages.split(' ').nth(1).unwrap().parse::<f64>().unwrap() * 4096.0
}

/// The folder of each sample game, from the repository's.
pub fn samples() -> Vec<String> {
    let examples = std::fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("examples")).unwrap();
    let folders = examples.map(|entry| format!("examples/{}", entry.unwrap().file_name().display()));
    folders.chain([".".into()]).collect()
}
