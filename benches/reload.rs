//! Times saves in a game of 250 scripts and 250 images, and `hotcel check` on it.
//!
//!     xvfb-run cargo bench --bench reload
//!
//! A script's save is timed from the write to the line that the first tick on its new code prints. An
//! image's is timed to the change of a pixel in the window. Without a display only the first is timed.

mod support;

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::Duration;

use hotcel::content::png_of;
use support::{HOTCEL, median, report, resident_bytes, timed};

const COUNT: usize = 250;
const SHEET_SIDE: u32 = 2048;

fn main() {
    let folder = tempfile::tempdir().unwrap();
    let root = folder.path();
    write_game(root, COUNT);
    println!("| | Median ms | Worst ms |\n|---|---|---|");
    report(
        "`hotcel check`",
        (0..11).map(|_| timed(|| assert!(hotcel(root, &["check"]).wait().unwrap().success()))),
    );
    report("start, to the first tick", (0..11).map(|_| timed(|| drop(Playing::start(root, true)))));
    time_scripts("a script, without a window", root, true);
    if std::env::var_os("DISPLAY").is_none() {
        return eprintln!("skipped: the saves in a window, as there is no display");
    }
    time_scripts("a script, in a window", root, false);
    time_sheet(root);
    time_stall(root);
    watch_memory();
}

fn time_scripts(label: &str, root: &Path, headless: bool) {
    let mut playing = Playing::start(root, headless);
    report(
        label,
        (1..=41).map(|version| {
            // Saves fall at every point of the tick.
            std::thread::sleep(Duration::from_micros(150_000 + version * 777));
            timed(|| {
                fs::write(root.join("scripts/kind_7.lua"), script(7, version)).unwrap();
                playing.wait_for(&format!("version {version}"));
            })
        }),
    );
    fs::write(root.join("scripts/kind_7.lua"), script(7, 0)).unwrap();
}

fn time_sheet(root: &Path) {
    let versions = [0, 255].map(sheet);
    fs::write(root.join("assets/sheet.png"), &versions[0]).unwrap();
    let _playing = Playing::start(root, false);
    let screen = screen::Screen::open();
    report(
        "a 2048 x 2048 sheet, in a window",
        (1..=21).map(|version| {
            std::thread::sleep(Duration::from_millis(300));
            timed(|| {
                fs::write(root.join("assets/sheet.png"), &versions[version % 2]).unwrap();
                while screen.red_at(20, 20) != [0, 255][version % 2] {
                    std::thread::sleep(Duration::from_millis(1));
                }
            })
        }),
    );
}

/// How much longer than usual the worst frame takes while the sheet reloads.
fn time_stall(root: &Path) {
    let versions = [0, 255].map(sheet);
    fs::write(root.join("scripts/kind_7.lua"), "return { update = function() print('version 0') end }")
        .unwrap();
    let mut playing = Playing::with(root, &["run", "--uncapped"]);
    let mut frames =
        |count| -> Vec<f64> { (0..count).map(|_| timed(|| playing.wait_for("version 0"))).collect() };
    let usual = median(frames(200));
    report(
        &format!("the longest frame meanwhile, beyond the usual {usual:.1} ms"),
        (1..=21).map(|version| {
            let worst = std::thread::scope(|scope| {
                scope.spawn(|| fs::write(root.join("assets/sheet.png"), &versions[version % 2]).unwrap());
                frames((400.0 / usual) as usize).into_iter().fold(0.0, f64::max)
            });
            worst - usual
        }),
    );
}

/// Resident memory, which with a software driver has the GPU's objects in it.
fn watch_memory() {
    let folder = tempfile::tempdir().unwrap();
    let root = folder.path();
    write_game(root, 8);
    let text = |path: &str| fs::read_to_string(root.join(path)).unwrap();
    let (things, level) = (text("assets/things.toml"), text("levels/one.toml"));
    // Every other one needs an atlas page of its own.
    let images = [32, 2100].map(|width| png_of(&image::RgbaImage::new(width, 8)));
    type Version<'a> = &'a dyn Fn(u64) -> Vec<u8>;
    let saves: [(&str, Version); 5] = [
        ("scripts/kind_7.lua", &|n| format!("{}-- {n}", script(7, 0)).into()),
        ("assets/things.toml", &|n| format!("{things}data.n = {n}").into()),
        ("levels/one.toml", &|n| format!("{level}[[spawn]]\nkind = 'kind_{}'\nx = {n}", n % 7).into()),
        ("game.toml", &|n| format!("size = [{}, 240]", 320 + n % 2).into()),
        ("assets/image_0.png", &|n| images[n as usize % 2].clone()),
    ];
    let mut playing = Playing::start(root, false);
    let mut notices = BufReader::new(playing.0.stderr.take().unwrap()).lines();
    for (path, version) in saves {
        let mut megabytes = Vec::new();
        for n in 1..=1000 {
            fs::write(root.join(path), version(n)).unwrap();
            assert!(notices.any(|line| line.unwrap().starts_with("reloaded")));
            if n % 250 == 0 {
                megabytes.push((resident_bytes(&playing.0.id().to_string()) / 1e6).round());
            }
        }
        println!("{path}: {megabytes:?} MB after each 250 saves");
    }
}

/// Reads pixels straight from the X server, which is far quicker than a screenshot.
mod screen {
    use x11rb::connection::Connection;
    use x11rb::protocol::xproto::{ConnectionExt, ImageFormat};
    use x11rb::rust_connection::RustConnection;

    pub struct Screen(RustConnection, u32);

    impl Screen {
        pub fn open() -> Self {
            let (connection, number) = x11rb::connect(None).unwrap();
            let root = connection.setup().roots[number].root;
            Self(connection, root)
        }

        pub fn red_at(&self, x: i16, y: i16) -> u8 {
            self.0
                .get_image(ImageFormat::Z_PIXMAP, self.1, x, y, 1, 1, u32::MAX)
                .unwrap()
                .reply()
                .unwrap()
                .data[2]
        }
    }
}

struct Playing(Child, BufReader<ChildStdout>);

impl Playing {
    fn start(root: &Path, headless: bool) -> Self {
        Self::with(root, if headless { &["run", "--headless"] } else { &["run"] })
    }

    fn with(root: &Path, arguments: &[&str]) -> Self {
        let mut child = hotcel(root, arguments);
        let lines = BufReader::new(child.stdout.take().unwrap());
        let mut playing = Self(child, lines);
        playing.wait_for("version 0");
        playing
    }

    fn wait_for(&mut self, wanted: &str) {
        assert!(
            (&mut self.1).lines().any(|line| line.unwrap() == wanted),
            "the game ended before it printed `{wanted}`"
        );
    }
}

impl Drop for Playing {
    fn drop(&mut self) {
        self.0.kill().unwrap();
        self.0.wait().unwrap();
    }
}

fn hotcel(root: &Path, arguments: &[&str]) -> Child {
    Command::new(HOTCEL)
        .args(arguments)
        .arg(root)
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap()
}

/// About 60 lines, with a shared module, a table of settings and a dozen functions.
fn script(number: usize, version: u64) -> String {
    let helpers = (0..8).map(|helper| {
        format!(
            "function Kind:move_{helper}(dt)\n  local pace = clamp(SETTINGS.pace * {helper}, 0, 100)\n  \
             if self.x > 300 then\n    self.vx = -pace\n  end\n  return pace * dt\nend\n"
        )
    });
    format!(
        "local clamp = require('shared').clamp\nlocal SETTINGS = {{ pace = {number}, steps = {{ 1, 2, 3 }} }}\nlocal shown\n\
         local Kind = {{}}\n{}\
         function Kind:init()\n  self:every(1, function() self.vy = -self.vy end)\nend\n\
         function Kind:update(dt)\n  self:move_3(dt)\n  if {number} == 7 and shown ~= {version} then\n    \
         shown = {version}\n    print('version {version}')\n  end\nend\nreturn Kind\n",
        helpers.collect::<String>()
    )
}

/// Patches of colour, as a tile sheet has. The last rows, which reach the GPU last, have this `red`.
fn sheet(red: u8) -> Vec<u8> {
    let pixels = image::RgbaImage::from_fn(SHEET_SIDE, SHEET_SIDE, |x, y| {
        let patch = ((x / 3 * 7919 + y / 2 * 104_729).wrapping_mul(2_654_435_761) >> 28) as u8;
        if y >= SHEET_SIDE - 32 {
            [red, 0, 0, 255]
        } else {
            [patch * 16, 255 - patch * 9, (x / 16) as u8, 255]
        }
        .into()
    });
    png_of(&pixels)
}

fn write_game(root: &Path, count: usize) {
    ["assets", "levels", "scripts"].iter().for_each(|folder| fs::create_dir(root.join(folder)).unwrap());
    let mut declarations = format!(
        "sheets.big.image = 'sheet.png'\nsprites.corner = {{ sheet = 'big', rect = [0, {}, 32, 32] }}\nentities.corner.sprite = 'corner'\n",
        SHEET_SIDE - 32
    );
    let mut level = String::from("[[spawn]]\nkind = 'corner'\n");
    for number in 0..count {
        let image =
            image::RgbaImage::from_fn(32, 32, |x, y| [number as u8, x as u8 * 8, y as u8 * 8, 255].into());
        image.save(root.join(format!("assets/image_{number}.png"))).unwrap();
        fs::write(root.join(format!("scripts/kind_{number}.lua")), script(number, 0)).unwrap();
        declarations +=
            &format!("entities.kind_{number} = {{ sprite = 'image_{number}', script = 'kind_{number}' }}\n");
        level += &format!(
            "[[spawn]]\nkind = 'kind_{number}'\nx = {}\ny = {}\n",
            number % 20 * 30,
            40 + number / 20 * 24
        );
    }
    let shared = "return { clamp = function(n, low, high) return math.max(low, math.min(high, n)) end }\n";
    image::RgbaImage::new(32, SHEET_SIDE).save(root.join("assets/sheet.png")).unwrap();
    for (path, text) in [
        ("game.toml", "size = [640, 480]\n"),
        ("assets/things.toml", &declarations),
        ("levels/one.toml", &level),
        ("scripts/shared.lua", shared),
    ] {
        fs::write(root.join(path), text).unwrap();
    }
}
