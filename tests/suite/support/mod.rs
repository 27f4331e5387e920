//! Games as text: a line `--- path` begins each file.

pub mod folder;
pub mod window;

use hotcel::content::{Buttons, Image};
use hotcel::diagnostic::{Faults, render};
use hotcel::files::Files;
use hotcel::game::{Builder, Game, Reloaded, Start};
use hotcel::host::watchdog;
use hotcel::world::InputFrame;
use proptest::test_runner::{Config, RngSeed};

pub const RED: [u8; 4] = [255, 0, 0, 255];
pub const GREEN: [u8; 4] = [0, 255, 0, 255];
pub const BLUE: [u8; 4] = [0, 0, 255, 255];
pub const WHITE: [u8; 4] = [255; 4];
pub const BLACK: [u8; 4] = [0, 0, 0, 255];

/// Enough ticks for the JIT to compile a callback.
pub const HOT: u32 = 400;

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

pub fn png(width: u32, height: u32, pixel: impl Fn(u32, u32) -> [u8; 4]) -> Vec<u8> {
    let mut bytes = std::io::Cursor::new(Vec::new());
    Image::from_fn(width, height, |x, y| pixel(x, y).into())
        .write_to(&mut bytes, image::ImageFormat::Png)
        .unwrap();
    bytes.into_inner()
}

/// A mono sine wave at half of full scale.
pub fn wav(hertz: f64, seconds: f64) -> Vec<u8> {
    const RATE: u32 = 24_000;
    let sample = |index| (f64::from(index) * hertz / f64::from(RATE) * std::f64::consts::TAU).sin() * 16384.0;
    let data: Vec<u8> = (0..(seconds * f64::from(RATE)) as u32)
        .flat_map(|index| (sample(index) as i16).to_le_bytes())
        .collect();
    // The sizes of the file and the format, PCM in one channel, the rates, and two bytes of 16 bits.
    let [riff, format, pcm, rate, byte_rate, width, size] =
        [36 + data.len() as u32, 16, 1 | 1 << 16, RATE, RATE * 2, 2 | 16 << 16, data.len() as u32]
            .map(u32::to_le_bytes);
    [b"RIFF", &riff[..], b"WAVEfmt ", &format, &pcm, &rate, &byte_rate, &width, b"data", &size, &data]
        .concat()
}

/// Each file's path and text, without the fixture's indentation.
pub fn split(fixture: &str) -> Vec<(String, String)> {
    let indent = fixture
        .lines()
        .find(|line| !line.trim().is_empty())
        .map_or(0, |line| line.len() - line.trim_start().len());
    let mut files: Vec<(String, String)> = Vec::new();
    for line in fixture.trim_end().lines().map(|line| line.strip_prefix(&" ".repeat(indent)).unwrap_or(line))
    {
        match (line.strip_prefix("--- "), files.last_mut()) {
            (Some(path), _) => files.push((path.into(), String::new())),
            (None, Some((_, text))) => *text += &format!("{line}\n"),
            (None, None) => assert!(line.trim().is_empty(), "a fixture begins with `--- path`"),
        }
    }
    files
}

/// Unless the fixture has its own, the game is 32 x 32 and runs `scripts/main.lua` if there is one.
/// It always has `assets/dot.png`, white and 8 x 8, and `assets/strip.png`: red, green, blue and white cells of 4.
pub fn files(fixture: &str) -> Files {
    let mut files = Files::default();
    let script = if fixture.contains("--- scripts/main.lua") { "script = 'main'\n" } else { "" };
    files.insert("game.toml", format!("size = [32, 32]\n{script}").into_bytes());
    files.insert("assets/dot.png", png(8, 8, |_, _| WHITE));
    files.insert("assets/strip.png", png(16, 4, |x, _| [RED, GREEN, BLUE, WHITE][x as usize / 4]));
    split(fixture).into_iter().for_each(|(path, text)| files.insert(&path, text.into_bytes()));
    files
}

/// What the terminal would show for a game that does not start.
pub fn faults_of(files: &Files) -> String {
    let loaded = Builder::default()
        .build(files)
        .and_then(|build| Game::load(build, &Start::default(), watchdog::watch));
    render(&loaded.err().expect("the game should have faults"))
}

#[track_caller]
pub fn assert_has(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "expected {part:?} in:\n{text}");
    }
}

pub struct Play {
    pub files: Files,
    pub game: Game,
    pub input: InputFrame,
    builder: Builder,
}

impl Play {
    #[track_caller]
    pub fn new(fixture: &str) -> Self {
        Self::start(files(fixture), &Start::default())
    }

    #[track_caller]
    pub fn start(files: Files, start: &Start) -> Self {
        let mut builder = Builder::default();
        let loaded = builder.build(&files).and_then(|build| Game::load(build, start, watchdog::watch));
        let mut game = loaded.unwrap_or_else(|faults| panic!("{}", render(&faults)));
        game.start();
        Self { files, game, input: InputFrame::default(), builder }
    }

    /// Plays, and gives what has been printed: lines joined by `|`, and words by spaces.
    #[track_caller]
    pub fn run(&mut self, ticks: u32) -> String {
        assert_eq!(self.faults_after(ticks), "");
        self.printed()
    }

    /// The last line that some ticks print.
    #[track_caller]
    pub fn last(&mut self, ticks: u32) -> String {
        self.run(ticks).rsplit('|').next().unwrap().to_owned()
    }

    pub fn printed(&mut self) -> String {
        String::from_utf8(self.game.take_printed()).unwrap().trim_end().replace('\n', "|").replace('\t', " ")
    }

    pub fn faults_after(&mut self, ticks: u32) -> String {
        (0..ticks).for_each(|_| self.game.tick(self.input.latch()));
        render(self.game.faults())
    }

    pub fn press(&mut self, name: &str) {
        self.input.keys().press(Buttons::named(name).unwrap());
    }

    pub fn release(&mut self, name: &str) {
        self.input.keys().release(Buttons::named(name).unwrap());
    }

    /// Presses each key in turn, with two ticks for each.
    #[track_caller]
    pub fn tap(&mut self, names: &str) -> String {
        for name in names.split(' ') {
            self.press(name);
            self.release(name);
            assert_eq!(self.faults_after(2), "");
        }
        self.printed()
    }

    #[track_caller]
    pub fn click(&mut self, x: f64, y: f64) -> String {
        self.input.mouse = [x, y];
        self.tap("mouse:left")
    }

    pub fn pixel(&mut self, x: u32, y: u32) -> [u8; 4] {
        self.game.screenshot()[(x, y)].0
    }

    /// The top left of the screen as letters: the colours above by their initials, black as `.`, others as `?`.
    pub fn picture(&mut self, width: u32, height: u32) -> String {
        let (screen, letters) =
            (self.game.screenshot(), [(RED, 'R'), (GREEN, 'G'), (BLUE, 'B'), (WHITE, 'W'), (BLACK, '.')]);
        let letter = |x, y| {
            letters.iter().find(|(color, _)| screen[(x, y)].0 == *color).map_or('?', |&(_, letter)| letter)
        };
        (0..height)
            .map(|y| (0..width).map(|x| letter(x, y)).collect::<String>())
            .collect::<Vec<_>>()
            .join("|")
    }

    /// Changes a file, without reloading.
    #[track_caller]
    pub fn change(&mut self, path: &str, from: &str, to: &str) -> &mut Self {
        let text = String::from_utf8(self.files.get(path).unwrap().to_vec()).unwrap();
        assert!(text.contains(from), "{path} has no {from:?}");
        self.files.insert(path, text.replacen(from, to, 1).into_bytes());
        self
    }

    pub fn try_reload(&mut self) -> Result<Reloaded, Faults> {
        self.builder.build(&self.files).and_then(|build| self.game.reload(build))
    }

    /// Gives the line that tells of it.
    #[track_caller]
    pub fn reload(&mut self) -> String {
        self.try_reload().unwrap_or_else(|faults| panic!("{}", render(&faults))).to_string()
    }

    #[track_caller]
    pub fn refused(&mut self) -> String {
        render(&self.try_reload().expect_err("the save should be refused"))
    }

    #[track_caller]
    pub fn edit(&mut self, path: &str, from: &str, to: &str) -> String {
        self.change(path, from, to).reload()
    }
}

/// A game with a plain kind `thing`, whose script's `init` is `body`, from line 2 of `scripts/main.lua`.
pub fn with_init(body: &str) -> Play {
    let mut files = files("--- scripts/main.lua\n--- assets/things.toml\nentities.thing.sprite = 'dot'");
    files.insert("scripts/main.lua", format!("return {{ init = function(self)\n{body}\nend }}").into_bytes());
    Play::start(files, &Start::default())
}

/// Asserts that a line of `init` fails there, with these words.
#[track_caller]
pub fn assert_refused(line: &str, words: &str) {
    assert_has(&with_init(line).faults_after(0), &["scripts/main.lua:2", words]);
}
