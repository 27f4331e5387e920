//! Runs a game's Lua tests, each in a fresh game with no saves.

use std::sync::Arc;

use crate::content::Image;
use crate::diagnostic::{Diagnostic, Faults};
use crate::files::{Files, Role};
use crate::game::{Build, Builder, Game, Start};
use crate::geom::Color;
use crate::script::{Program, Pulse, Request};
use crate::timeline::{Entry, Journal, Recording, Replay};
use crate::world::InputFrame;

/// Of the game's time, for one test.
const LONGEST_SECONDS: f64 = 3600.0;
const TOO_LONG: &str = "this test goes on for over an hour of the game's time";
/// Other requests count for a part of a tick, so that an endless loop of any kind comes to an end.
const REQUESTS_A_TICK: u64 = 64;
/// How far a channel may be off, since systems round turned sprites differently.
const TOLERANCE: u8 = 2;

pub struct Runner<'a> {
    pub build: &'a Build,
    /// Whether a stored picture that differs is replaced, instead of failing.
    pub updates: bool,
    /// Whether each verdict has a recording of the test's input.
    pub records: bool,
    pub watch: fn(&Arc<Pulse>),
}

#[derive(Default)]
pub struct Verdict {
    pub faults: Faults,
    pub printed: Vec<u8>,
    pub recording: Option<Vec<u8>>,
    /// What to write into the game's folder, or with `None`, to delete from it.
    pub pictures: Vec<(String, Option<Image>)>,
}

/// Those in subfolders are only for `require`.
pub fn test_files(files: &Files) -> impl Iterator<Item = &str> {
    files.with_role(Role::Test).map(|(path, _)| path).filter(|path| path.matches('/').count() == 1)
}

fn tick(game: &mut Game, input: InputFrame, journal: Option<&mut Journal>) {
    let Some(journal) = journal.filter(|_| game.faults().is_empty()) else { return game.tick(input) };
    journal.add_tick(&input);
    game.tick(input);
    journal.add(Entry::check_of(game));
}

impl Runner<'_> {
    fn fresh_game(&self) -> Result<Game, Faults> {
        let mut game = Game::load(self.build.clone(), &Start::fixed(0), self.watch)?;
        game.start();
        if game.faults().is_empty() { Ok(game) } else { Err(game.faults().clone()) }
    }

    pub fn list(&self, path: &str) -> Result<Vec<String>, Faults> {
        let mut game = self.fresh_game()?;
        let names = game.with_scripts(|scripts| scripts.list_tests(Program::name_of(path)));
        if !game.faults().is_empty() {
            return Err(game.faults().clone());
        } else if names.is_empty() {
            let hint = "return a table of functions; a file that is only for `require` goes in a subfolder";
            return Err(Diagnostic::in_file(path, "this file has no tests").with_hint(hint).into());
        }
        Ok(names)
    }

    pub fn run(&self, path: &str, name: &str) -> Verdict {
        let mut verdict = Verdict::default();
        let mut game = match self.fresh_game() {
            Ok(game) => game,
            Err(faults) => return Verdict { faults, ..verdict },
        };
        let (mut input, mut refusal) = (InputFrame::default(), None);
        let mut journal = self.records.then(|| Journal::new(Start::fixed(0), self.build.clone()));
        let mut allowance = u64::from(game.content().settings.ticks(LONGEST_SECONDS)) * REQUESTS_A_TICK;
        game.with_scripts(|scripts| scripts.begin_test(Program::name_of(path), name));
        while game.faults().is_empty()
            && let Some(request) = game.with_scripts(|scripts| scripts.step_test(refusal.take()))
        {
            let cost = if let Request::Ticks(count) = request {
                count.max(1).saturating_mul(REQUESTS_A_TICK)
            } else {
                1
            };
            let Some(left) = allowance.checked_sub(cost) else {
                if std::mem::take(&mut allowance) == 0 {
                    return Verdict { faults: Diagnostic::in_file(path, TOO_LONG).into(), ..verdict };
                }
                refusal = Some(TOO_LONG.into());
                continue;
            };
            allowance = left;
            match request {
                Request::Ticks(count) => {
                    (0..count).for_each(|_| tick(&mut game, input.latch(), journal.as_mut()))
                }
                Request::Level(level) => game.go_now(&level),
                Request::Hold(buttons, device) => input.devices[device].press(buttons),
                Request::Release(buttons, device) => input.devices[device].release(buttons),
                Request::Point(point) => input.mouse = point,
                Request::Type(text) => input.typed += &text,
                Request::Screen(name) => {
                    refusal = self.compare(&name, game.screenshot(), &mut verdict.pictures)
                }
            }
            input.devices[1..].iter_mut().for_each(|pad| pad.is_connected |= pad.held != Default::default());
            game.take_sounds();
        }
        Verdict {
            faults: game.faults().clone(),
            printed: game.take_printed(),
            recording: journal.as_ref().map(Recording::encode),
            ..verdict
        }
    }

    /// It passes if it plays as it did, and ends with no error.
    pub fn replay(&self, path: &str, bytes: &[u8]) -> Verdict {
        let played = || {
            let recording = Recording::decode(path, bytes)?;
            let first = Builder::after(self.build).build(&recording.first_files(&self.build.files))?;
            let mut replay = Replay::new(&recording.start, &first, self.watch)?;
            let drift =
                recording.entries.iter().try_for_each(|entry| replay.play(entry)).err().map(|drift| {
                    let mut error = Diagnostic::in_file(path, &drift.error().message);
                    error.hint = (!recording.fits(&self.build.files))
                        .then(|| "the game's files have changed since this was recorded".into());
                    error
                });
            Ok::<Faults, Faults>(replay.game.faults().iter().cloned().chain(drift).collect())
        };
        Verdict { faults: played().unwrap_or_else(|faults| faults), ..Verdict::default() }
    }

    /// Returns what is wrong, if anything is.
    fn compare(
        &self,
        name: &str,
        screen: Image,
        pictures: &mut Vec<(String, Option<Image>)>,
    ) -> Option<String> {
        let (path, difference_path) =
            (format!("tests/screens/{name}.png"), format!("tests/screens/{name}.difference.png"));
        let stored = self
            .build
            .files
            .get(&path)
            .and_then(|bytes| image::load_from_memory(bytes).ok())
            .map(|image| image.into_rgba8());
        let differs = |stored: &Image, x, y| {
            stored.get_pixel_checked(x, y).is_none_or(|old| {
                old.0.iter().zip(screen[(x, y)].0).any(|(old, new)| old.abs_diff(new) > TOLERANCE)
            })
        };
        let count = stored
            .as_ref()
            .filter(|stored| stored.dimensions() == screen.dimensions())
            .map(|stored| screen.enumerate_pixels().filter(|&(x, y, _)| differs(stored, x, y)).count());
        if count == Some(0) || self.updates {
            pictures.push((difference_path, None));
            pictures.extend((count != Some(0)).then_some((path, Some(screen))));
            return None;
        }
        let Some(stored) = stored else {
            return Some(format!("there is no picture in `{path}`; `hotcel test --update` makes it"));
        };

        // Side by side: what is stored, what was drawn, and in red where they differ.
        let (width, height) = screen.dimensions();
        let sheet = Image::from_fn(width * 3, height, |x, y| match (x / width, x % width) {
            (0, x) => stored.get_pixel_checked(x, y).copied().unwrap_or([0; 4].into()),
            (1, x) => screen[(x, y)],
            (_, x) if differs(&stored, x, y) => [255, 0, 0, 255].into(),
            (_, x) => Color(screen[(x, y)].0).faded(0.25).0.into(),
        });
        pictures.push((difference_path.clone(), Some(sheet)));
        let what = count.map_or("the screen's size differs".into(), |count| format!("{count} pixels differ"));
        Some(format!(
            "{what} from `{path}`; see `{difference_path}`, and if the change is right, run `hotcel test --update`"
        ))
    }
}
