//! Times each command on the starter game, and on one with ten times the files of the largest sample. Then what a window costs at rest.
//!
//!     xvfb-run cargo bench --bench commands

mod support;

use std::path::Path;
use std::process::{Command, Stdio};

use hotcel::files::folder::Folder;
use support::{HOTCEL, median, timed, write};

const LARGEST: &str = "examples/adventure";

fn main() {
    let folder = tempfile::tempdir().unwrap();
    let [small, large] = ["small", "large"].map(|name| folder.path().join(name));
    run(folder.path(), &["new", "small"]);
    write_large(&large);
    println!("| Median ms | The starter | Ten times the adventure |\n|---|---|---|");
    let commands: [(&str, &[&str]); 6] = [
        ("`run`, to its first tick without a window", &["run", "--headless", "--ticks", "1"]),
        ("`run`, to its first frame", &["run", "--ticks", "1"]),
        ("`check`", &["check"]),
        ("`test`", &["test"]),
        ("`pack`", &["pack", "-o", "../packed"]),
        ("`render` of a 1024 x 1024 image", &["render", "../image.png", "-o", "../rendered.png"]),
    ];
    image::RgbaImage::from_fn(1024, 1024, |x, y| [x as u8, y as u8, (x ^ y) as u8, 255].into())
        .save(folder.path().join("image.png"))
        .unwrap();
    for (label, arguments) in commands {
        let [small, large] =
            [&small, &large].map(|root| median((0..7).map(|_| timed(|| run(root, arguments)))));
        println!("| {label} | {small:.0} | {large:.0} |");
    }
    println!("\n| The shooter in a window | Share of a core |\n|---|---|");
    for (label, action) in [
        ("Playing", "sleep 0"),
        ("Its pause menu", "key Escape"),
        ("Paused with F6", "key F6"),
        ("Minimised", "windowunmap"),
    ] {
        println!("| {label} | {:.1}% |", busy_share(folder.path(), action) * 100.0);
    }
}

/// After xdotool has done something to its window. The software driver's work counts too.
fn busy_share(home: &Path, action: &str) -> f64 {
    let mut hotcel = Command::new(HOTCEL);
    hotcel.args([env!("CARGO_MANIFEST_DIR"), "--level", "flight"]).env("XDG_DATA_HOME", home);
    let mut game = hotcel.stdin(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    let script =
        format!("search --sync --onlyvisible --class hotcel windowfocus --sync sleep 2 {action} sleep 2");
    assert!(
        Command::new("xdotool").args(script.split(' ')).status().expect("xdotool is installed").success()
    );
    let hundredths = || {
        let status = std::fs::read_to_string(format!("/proc/{}/stat", game.id())).unwrap();
        status.split(' ').skip(13).take(2).map(|time| time.parse::<f64>().unwrap()).sum::<f64>()
    };
    let before = hundredths();
    std::thread::sleep(std::time::Duration::from_secs(5));
    let share = (hundredths() - before) / 500.0;
    game.kill().and_then(|()| game.wait()).unwrap();
    share
}

fn run(root: &Path, arguments: &[&str]) {
    let mut hotcel = Command::new(HOTCEL);
    let output = hotcel
        .args(arguments)
        .current_dir(root)
        .env("XDG_DATA_HOME", root.join(".."))
        .stdin(Stdio::null())
        .output()
        .unwrap();
    assert!(output.status.success(), "{arguments:?}: {}", String::from_utf8_lossy(&output.stderr));
}

/// Nine more of each script, level, image, sound and test, under other names. Declarations cannot be repeated.
fn write_large(root: &Path) {
    let files = Folder::with_tests(&Path::new(env!("CARGO_MANIFEST_DIR")).join(LARGEST))
        .read(&Default::default())
        .unwrap();
    let mut kinds = String::new();
    for (path, bytes) in files.iter() {
        write(root, path, bytes);
        let (stem, extension) = path.rsplit_once('.').unwrap();
        for copy in (2..=10).filter(|_| extension != "toml") {
            write(root, &format!("{stem}_{copy}.{extension}"), bytes);
            // So that it is run as well as read.
            if let Some(script) = stem
                .strip_prefix("scripts/")
                .filter(|name| name.contains("things/") || name.contains("enemies/"))
            {
                kinds += &format!("entities.copy_{}.script = '{script}_{copy}'\n", kinds.len());
            }
        }
    }
    write(root, "assets/copies.toml", kinds);
}
