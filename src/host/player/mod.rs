//! Plays a game for the window or without one: starts it, runs its ticks, and reloads it.

mod captures;
mod history;
mod options;
mod output;
mod playback;
mod wishes;

use std::io;
use std::sync::mpsc::Receiver;
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

pub use options::Options;

use super::audio::Speakers;
use super::clock::Clock;
use super::follower::SharedJournal;
use super::pads::Pads;
use super::recorder::Recorder;
use super::rewind::Rewind;
use super::saves::SaveFolder;
use super::watcher::{Update, Watcher};
use super::{terminal, watchdog};
use crate::content::Settings;
use crate::devtools::tools::Tools;
use crate::diagnostic::Faults;
use crate::game::{Build, Builder, Command, Game, Start};
use crate::timeline::{Deed, Edit, Entry, Journal, Recording};
use crate::world::InputFrame;
use playback::Playback;

/// A recording has a check after every tick, so that it can name the first that differs.
const TICKS_BETWEEN_CHECKS: u64 = 60;
/// Of the versions of files that are kept for going back.
const MOST_EDITED_BYTES: usize = 48 << 20;

#[derive(Default)]
pub struct Player {
    pub options: Options,
    pub input: InputFrame,
    /// `None` until the files have been good once.
    pub game: Option<Game>,
    pub tools: Tools,
    pub rewind: Option<Rewind>,
    /// `None` where nothing would read it.
    journal: Option<SharedJournal>,
    recorder: Option<Recorder>,
    /// One that has yet to start, and then the same as it is played.
    recording: Option<Recording>,
    playback: Option<Playback>,
    watcher: Option<Watcher>,
    typed_lines: Option<Receiver<String>>,
    clock: Clock,
    /// To a command that runs as the loop begins.
    awaits_an_answer: bool,
    is_paused: bool,
    slowness: u32,
    speakers: Speakers,
    /// The running game's. A replay has none.
    saves: Option<io::Result<SaveFolder>>,
    /// Where a packed game has left the report of its error.
    report: Option<String>,
    ticks_played: u64,
    /// Why the files on disk are not the ones that are playing.
    refused: Faults,
    findings: Faults,
    /// What the GPU has against the game's shaders.
    broken_shaders: Faults,
    /// The latest build, even if the running game has refused it.
    latest: Option<Build>,
    notice: Option<(String, Instant)>,
    /// Each gives the line that tells how it went.
    captures: Vec<JoinHandle<String>>,
    captures_begun: u32,
    defaults: Settings,
}

impl Player {
    /// With a watcher, it goes on from the `first` build to each that follows.
    pub fn new(
        first: Result<Build, Faults>,
        watcher: Option<Watcher>,
        options: Options,
        recording: Option<Recording>,
    ) -> Self {
        let recorder = options.record.clone().map(Recorder::start);
        let mut player = Self { options, watcher, recording, recorder, slowness: 1, ..Self::default() };
        player.apply_build(first);
        player
    }

    /// Takes the lines of standard input as the console's.
    pub fn listen(&mut self) {
        self.typed_lines = Some(terminal::lines());
    }

    pub fn settings(&self) -> &Settings {
        self.game.as_ref().map_or(&self.defaults, |game| &game.content().settings)
    }

    pub fn is_stopped(&self) -> bool {
        self.game.as_ref().is_none_or(|game| !game.faults().is_empty())
    }

    /// Whether nothing on the screen moves.
    pub fn is_at_rest(&self) -> bool {
        self.is_paused || self.is_stopped() && !self.is_held()
    }

    pub fn is_live(&self) -> bool {
        self.watcher.is_some()
    }

    pub fn is_over(&self) -> bool {
        let gives_up = self.options.ticks.is_some() || self.options.headless && !self.is_live();
        let is_replayed =
            self.playback.as_ref().is_some_and(|playback| playback.has_ended) && !self.is_at_rest();
        let has_quit = self.game.as_ref().is_some_and(Game::has_quit) && !self.is_held();
        self.options.ticks.map_or(is_replayed, |ticks| self.ticks_played >= ticks)
            || gives_up && self.is_stopped()
            || has_quit
    }

    /// Applies what has been saved, waiting up to `patience` for it.
    pub fn take_updates(&mut self, mut patience: Duration) {
        if !self.is_live() {
            return std::thread::sleep(patience);
        }
        while let Some(update) =
            self.watcher.as_ref().and_then(|watcher| watcher.updates.recv_timeout(patience).ok())
        {
            match update {
                Update::Built(built) => self.apply_build(built),
                Update::Findings(findings) => {
                    terminal::report(&findings);
                    self.findings = findings;
                }
            }
            patience = Duration::ZERO;
        }
    }

    pub fn read_pads(&mut self, pads: &mut Pads) {
        let dead_zone = self.settings().dead_zone;
        pads.update(&mut self.input, dead_zone);
    }

    pub fn until_next_tick(&self) -> Duration {
        self.clock.until_next(self.settings().tick_rate.into())
    }

    /// Runs the ticks that are due. Returns how far it is from the last of them to the next.
    pub fn advance(&mut self) -> f32 {
        self.attend_to_the_maker();
        let flat_out = self.options.uncapped || self.options.is_a_batch();
        let rate = f64::from(self.settings().tick_rate) / f64::from(self.slowness);
        let due = if flat_out { 1 } else { self.clock.take_due(rate) };
        match &mut self.rewind {
            _ if self.is_paused => drop(self.input.latch()),
            Some(rewind) if rewind.holds_the_game() => rewind.play_loop(due),
            _ => (0..due).for_each(|_| self.tick()),
        }
        if let (Some(recorder), Some(journal)) = (&mut self.recorder, &self.journal) {
            recorder.offer(journal);
        }
        if flat_out || self.is_at_rest() { 1.0 } else { self.clock.between() }
    }

    fn attend_to_the_maker(&mut self) {
        for wish in std::mem::take(&mut self.tools.wishes) {
            self.grant(wish);
        }
        while let Some(line) = self.typed_lines.as_ref().and_then(|lines| lines.try_recv().ok()) {
            self.run_command(Command { line, subject: self.tools.selected() });
        }
        for capture in self.captures.extract_if(.., |capture| capture.is_finished()).collect::<Vec<_>>() {
            self.announce(capture.join().unwrap_or_default());
        }
        if let (Some(rewind), Some(latest)) = (&mut self.rewind, &self.latest) {
            match rewind.poll(&latest.files) {
                Ok(None) => {}
                Ok(Some(replay)) => self.take_over(replay),
                Err(why) => self.give_up_history(&why.message),
            }
        }
        self.keep_timing();
    }

    fn tick(&mut self) {
        let live = self.input.latch();
        if self.is_stopped() || self.is_over() || self.is_held() {
            return;
        }
        let input = self.playback.as_mut().and_then(Playback::next_input).unwrap_or(live);
        self.ticks_played += 1;
        self.journal.iter().for_each(|journal| journal.write().add_tick(&input));
        self.with_game(|game| game.tick(input));
        if let (Some(journal), Some(game)) = (&self.journal, &mut self.game) {
            if self.recorder.is_some()
                || !game.faults().is_empty()
                || self.ticks_played.is_multiple_of(TICKS_BETWEEN_CHECKS)
            {
                journal.write().add(Entry::check_of(game));
            }
            self.rewind.iter_mut().for_each(|rewind| rewind.after_tick(game));
        }
        self.leave_a_report();
        self.play_between_ticks();
        self.close_a_full_journal();
    }

    fn restart_level(&mut self) {
        self.rewind.iter_mut().for_each(|rewind| rewind.scrub(u64::MAX));
        self.act(Deed::RestartLevel, Game::restart_level);
        self.announce("restarted the level".into());
    }

    fn restart_game(&mut self) {
        match self.latest.clone().map(|build| self.start(build)) {
            None => {}
            Some(Err(faults)) => self.refuse(faults),
            Some(Ok(())) => {
                self.refused = Faults::default();
                self.announce("restarted the game".into());
            }
        }
    }

    fn apply_build(&mut self, built: Result<Build, Faults>) {
        match built.and_then(|build| self.take_on(build)) {
            Ok(()) => self.refused = Faults::default(),
            Err(faults) => self.refuse(faults),
        }
    }

    fn take_on(&mut self, build: Build) -> Result<(), Faults> {
        self.latest = Some(build.clone());
        if self.rewind.as_mut().is_some_and(|rewind| rewind.revise_loop(|_| {})) {
            self.announce("reloaded; the loop is played again".into());
        }
        if self.is_held() {
            return Ok(());
        }
        let Some(game) = &mut self.game else { return self.start(build) };
        if let Some(journal) = &self.journal {
            let edit = Edit::between(journal.read().files(), &build.files);
            journal.write().add(Deed::Edit(edit).into());
        }
        let reloaded = game.reload(build).map(|reloaded| match reloaded.files.is_empty() {
            true => "the files are as they were".into(),
            false => reloaded.to_string(),
        });
        self.announce(reloaded?);
        self.with_game(|_| {});
        if self.journal.as_ref().is_some_and(|journal| journal.read().edited_bytes() > MOST_EDITED_BYTES) {
            self.give_up_history(&format!("over {} MB of files have been saved", MOST_EDITED_BYTES >> 20));
        }
        Ok(())
    }

    fn start(&mut self, mut build: Build) -> Result<(), Faults> {
        let folder = self.options.replay.is_none().then(|| SaveFolder::of_game(&build.content.settings.id));
        let mut start = Start {
            saves: folder.iter().flatten().next().map(SaveFolder::load).unwrap_or_default(),
            ..self.options.start()
        };
        if let Some(recording) = &self.recording {
            (start, build) = (
                recording.start.clone(),
                Builder::after(&build).build(&recording.first_files(&build.files))?,
            );
        }
        start.interprets = self.options.no_jit;
        self.game = Some(Game::load(build.clone(), &start, watchdog::watch)?);
        self.playback = self.recording.take().map(|recording| Playback::new(recording.entries, &build));

        let rewinds =
            self.is_live() && !self.options.headless && !self.options.uncapped || self.options.gif.is_some();
        let reports = self.options.is_packed && !self.options.uncapped;
        self.journal = (rewinds || reports || self.recorder.is_some())
            .then(|| SharedJournal::new(Journal::new(start, build)));
        self.rewind = self.journal.clone().filter(|_| rewinds).map(Rewind::new);
        (self.saves, self.is_paused) = (folder, false);
        self.speakers.reset();
        self.with_game(Game::start);
        self.leave_a_report();
        self.play_between_ticks();
        self.clock.hurry();
        Ok(())
    }
}
