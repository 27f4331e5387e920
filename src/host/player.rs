//! Plays a game for the window or without one: starts it, reloads it, and tells of its faults.

use std::io;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::{Duration, Instant, SystemTime};

use super::audio::Speakers;
use super::clock::Clock;
use super::saves::SaveFolder;
use super::watcher::{Update, Watcher};
use super::{terminal, watchdog};
use crate::content::Settings;
use crate::devtools::overlay::Messages;
use crate::diagnostic::{Diagnostic, Faults};
use crate::game::{Build, Game, Start};
use crate::world::InputFrame;

const NOTICE_TIME: Duration = Duration::from_secs(4);

#[derive(Clone, Debug, Default, clap::Args)]
pub struct Options {
    /// Start in this level
    #[arg(long, value_name = "NAME")]
    pub level: Option<String>,
    /// Fix the random seed, and the date that the game sees
    #[arg(long, value_name = "N", allow_hyphen_values = true)]
    pub seed: Option<i128>,
    /// Exit after N ticks; an error then ends the run instead of pausing it
    #[arg(long, value_name = "N")]
    pub ticks: Option<u64>,
    /// No window and no sound: flat out with --ticks, otherwise in real time and reloading
    #[arg(long)]
    pub headless: bool,
    /// One tick a frame, without vsync or a frame limiter
    #[arg(long)]
    pub uncapped: bool,
    /// On exit, write the last tick's picture at the game's size
    #[arg(long, value_name = "F.png")]
    pub screenshot: Option<PathBuf>,
}

pub struct Player {
    pub options: Options,
    pub input: InputFrame,
    /// `None` until the files have been good once.
    pub game: Option<Game>,
    watcher: Option<Watcher>,
    clock: Clock,
    speakers: Speakers,
    /// The running game's.
    saves: io::Result<SaveFolder>,
    ticks_played: u64,
    /// Why the files on disk are not the ones that are playing.
    refused: Faults,
    findings: Faults,
    /// What the GPU has against the game's shaders.
    broken_shaders: Faults,
    /// The latest build, even if the running game has refused it.
    latest: Option<Build>,
    notice: Option<(String, Instant)>,
    defaults: Settings,
}

impl Player {
    /// With a watcher, it goes on from the `first` build to each that follows.
    pub fn new(first: Result<Build, Faults>, watcher: Option<Watcher>, options: Options) -> Self {
        let mut player = Self {
            options,
            input: InputFrame::default(),
            game: None,
            watcher,
            clock: Clock::start(),
            ticks_played: 0,
            refused: Faults::default(),
            findings: Faults::default(),
            broken_shaders: Faults::default(),
            saves: Err(io::ErrorKind::NotFound.into()),
            speakers: Speakers::default(),
            latest: None,
            notice: None,
            defaults: Settings::default(),
        };
        player.apply(Update::Built(first));
        player
    }

    pub fn settings(&self) -> &Settings {
        self.game.as_ref().map_or(&self.defaults, |game| &game.content().settings)
    }

    pub fn is_stopped(&self) -> bool {
        self.game.as_ref().is_none_or(|game| !game.faults().is_empty())
    }

    pub fn is_live(&self) -> bool {
        self.watcher.is_some()
    }

    pub fn is_over(&self) -> bool {
        let gives_up = self.options.ticks.is_some() || self.options.headless && !self.is_live();
        self.options.ticks.is_some_and(|ticks| self.ticks_played >= ticks)
            || gives_up && self.is_stopped()
            || self.game.as_ref().is_some_and(Game::has_quit)
    }

    /// Applies what has been saved, waiting up to `patience` for it.
    pub fn take_updates(&mut self, mut patience: Duration) {
        if !self.is_live() {
            return std::thread::sleep(patience);
        }
        while let Some(update) =
            self.watcher.as_ref().and_then(|watcher| watcher.updates.recv_timeout(patience).ok())
        {
            self.apply(update);
            patience = Duration::ZERO;
        }
    }

    pub fn until_next_tick(&self) -> Duration {
        self.clock.until_next(self.settings().tick_rate)
    }

    /// Runs the ticks that are due. Returns how far it is from the last of them to the next.
    pub fn advance(&mut self) -> f32 {
        let flat_out = self.options.uncapped || self.options.headless && self.options.ticks.is_some();
        let due = if flat_out { 1 } else { self.clock.take_due(self.settings().tick_rate) };
        for _ in 0..due {
            let input = self.input.latch();
            if !self.is_stopped() && !self.is_over() {
                self.ticks_played += 1;
                self.with_game(|game| game.tick(input));
            }
        }
        if flat_out || self.is_stopped() { 1.0 } else { self.clock.between() }
    }

    pub fn restart_level(&mut self) {
        self.with_game(Game::restart_level);
        self.announce("restarted the level".into());
    }

    pub fn restart_game(&mut self) {
        if let Some(build) = self.latest.clone() {
            match self.start(build) {
                Ok(()) => {
                    self.refused = Faults::default();
                    self.announce("restarted the game".into());
                }
                Err(faults) => self.refuse(faults),
            }
        }
    }

    fn apply(&mut self, update: Update) {
        match update {
            Update::Built(built) => match built.and_then(|build| self.take_on(build)) {
                Ok(()) => self.refused = Faults::default(),
                Err(faults) => self.refuse(faults),
            },
            Update::Findings(findings) => {
                terminal::report(&findings);
                self.findings = findings;
            }
        }
    }

    pub fn report_shaders(&mut self, faults: Faults) {
        if faults != self.broken_shaders {
            terminal::report(&faults);
        }
        self.broken_shaders = faults;
    }

    fn refuse(&mut self, faults: Faults) {
        terminal::report(&faults);
        self.refused = faults;
    }

    fn take_on(&mut self, build: Build) -> Result<(), Faults> {
        self.latest = Some(build.clone());
        let Some(game) = &mut self.game else { return self.start(build) };
        let reloaded = game.reload(build)?;
        self.announce(if reloaded.files.is_empty() {
            "the files are as they were".into()
        } else {
            reloaded.to_string()
        });
        self.with_game(|_| {});
        Ok(())
    }

    fn start(&mut self, build: Build) -> Result<(), Faults> {
        let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
        let start =
            self.options.seed.map_or(
                Start { seed: now.as_nanos() as u64, time: now.as_secs(), ..Start::default() },
                |seed| Start::fixed(seed as u64),
            );
        let folder = SaveFolder::of_game(&build.content.settings.id);
        let saves = folder.as_ref().map(SaveFolder::load).unwrap_or_default();
        self.game = Some(Game::load(
            build,
            &Start { level: self.options.level.clone(), saves, ..start },
            watchdog::watch,
        )?);
        self.saves = folder;
        self.speakers.reset();
        self.with_game(Game::start);
        self.clock.hurry();
        Ok(())
    }

    /// Lets the game run, and passes on what it printed, played and saved, and the errors that it raised.
    fn with_game(&mut self, run: impl FnOnce(&mut Game)) {
        if let Some(game) = &mut self.game {
            run(game);
            terminal::print(&game.take_printed());
            let sounds = game.take_sounds();
            if !self.options.headless {
                self.speakers.play(game.content(), sounds);
            }
            for (slot, bytes) in game.take_saves() {
                let folder = self.saves.as_ref().map_err(ToString::to_string);
                if let Err(why) =
                    folder.and_then(|folder| folder.write(&slot, &bytes).map_err(|error| error.to_string()))
                {
                    let notice = format!(
                        "{} could not be written, and the last one stays: {why}",
                        crate::save::title(&slot)
                    );
                    terminal::say(&notice);
                    self.notice = Some((notice, Instant::now()));
                }
            }
            if !game.faults().is_empty() {
                terminal::report(game.faults());
            }
        }
    }

    fn announce(&mut self, notice: String) {
        terminal::say(&notice);
        self.notice = Some((notice, Instant::now()));
        self.clock.hurry();
    }

    pub fn messages(&self) -> Messages<'_> {
        let notice = self
            .notice
            .as_ref()
            .filter(|(_, since)| since.elapsed() < NOTICE_TIME)
            .map(|(text, _)| text.as_str());
        let shows_findings = notice.is_some() || self.findings.has_errors();
        let findings = if shows_findings { &self.findings[..] } else { &[] };
        let (paused_by, refused) =
            self.game.as_ref().map_or((&self.refused[..], &[][..]), |game| (game.faults(), &self.refused));
        let refused = [refused, &self.broken_shaders].concat();
        Messages { paused_by, refused, findings, notice, is_live: self.is_live() }
    }

    /// Writes the screenshot, and gives the exit status.
    pub fn finish(&mut self) -> ExitCode {
        let mut failed = self.is_stopped() || self.options.ticks.is_some() && !self.broken_shaders.is_empty();
        if let (Some(path), Some(game)) = (&self.options.screenshot, &mut self.game)
            && let Err(error) = game.screenshot().save_with_format(path, image::ImageFormat::Png)
        {
            terminal::report(&[Diagnostic::general(format!("cannot write {}: {error}", path.display()))]);
            failed = true;
        }
        ExitCode::from(u8::from(failed))
    }
}
