//! All that leaves the player: the game's printing, sounds and saves, messages, and the files of its end.

use std::process::ExitCode;
use std::time::{Duration, Instant};

use super::Player;
use super::captures::write_encoded;
use crate::content::png_of;
use crate::devtools::animation;
use crate::devtools::overlay::Messages;
use crate::devtools::tools::Tone;
use crate::diagnostic::{self, Faults};
use crate::game::Game;
use crate::host::{disk, terminal};
use crate::timeline::Recording;

const NOTICE_TIME: Duration = Duration::from_secs(4);

impl Player {
    /// Lets the game run, and passes on what it printed, played and saved, and the errors that it raised.
    pub(super) fn with_game(&mut self, run: impl FnOnce(&mut Game)) {
        self.with_game_past(0, run);
    }

    /// The same, but so many of its errors have been told of already.
    pub(super) fn with_game_past(&mut self, told: usize, run: impl FnOnce(&mut Game)) {
        let Some(game) = &mut self.game else { return };
        run(game);
        let (printed, sounds, saves) = (game.take_printed(), game.take_sounds(), game.take_saves());
        terminal::print(&printed);
        if !self.options.headless {
            self.speakers.play(game.content(), sounds);
            self.tools.console.say(&String::from_utf8_lossy(&printed), Tone::Printed);
        }
        if game.faults().len() > told {
            terminal::report(&game.faults()[told..]);
        }
        if game.scripts().has_been_stopped() && self.watcher.is_some() {
            self.give_up_history(
                "a script was stopped at a limit, which no replay would do at the same point",
            );
        }
        for (slot, bytes) in saves {
            let written = self.saves.as_ref().map(|folder| {
                folder
                    .as_ref()
                    .map_err(ToString::to_string)?
                    .write(&slot, &bytes)
                    .map_err(|error| error.to_string())
            });
            if let Some(Err(why)) = written {
                self.announce(format!(
                    "{} could not be written, and the last one stays: {why}",
                    crate::save::title(&slot)
                ));
            }
        }
    }

    pub fn report_shaders(&mut self, faults: Faults) {
        if faults != self.broken_shaders {
            terminal::report(&faults);
        }
        self.broken_shaders = faults;
    }

    pub(super) fn refuse(&mut self, faults: Faults) {
        terminal::report(&faults);
        self.refused = faults;
    }

    pub(super) fn announce(&mut self, notice: String) {
        terminal::say(&notice);
        self.show_notice(notice);
        self.clock.hurry();
    }

    pub(super) fn show_notice(&mut self, notice: String) {
        self.notice = Some((notice, Instant::now()));
    }

    pub fn messages(&self) -> Messages<'_> {
        let notice = self
            .notice
            .as_ref()
            .filter(|(_, since)| since.elapsed() < NOTICE_TIME)
            .map(|(text, _)| text.as_str());
        let shows_findings = notice.is_some() || self.findings.has_errors();
        let findings = if shows_findings { &self.findings[..] } else { &[] };
        let (mut paused_by, refused) =
            self.game.as_ref().map_or((&self.refused[..], &[][..]), |game| (game.faults(), &self.refused));
        if self
            .rewind
            .as_ref()
            .is_some_and(|rewind| rewind.still().is_some() && (self.is_paused || !rewind.holds_the_game()))
        {
            paused_by = &[];
        }
        let refused = [refused, &self.broken_shaders].concat();
        Messages {
            paused_by,
            refused,
            findings,
            notice,
            is_live: self.is_live(),
            is_packed: self.options.is_packed,
            report: self.report.as_deref(),
        }
    }

    /// If a packed game has stopped at an error.
    pub(super) fn leave_a_report(&mut self) {
        if let (Some(game), Some(Ok(folder))) = (&self.game, &self.saves)
            && self.options.is_packed
            && !game.faults().is_empty()
        {
            let (settings, errors) = (&game.content().settings, diagnostic::render(game.faults()));
            let (version, system) = (env!("CARGO_PKG_VERSION"), std::env::consts::OS);
            let log = format!(
                "{} {}, Hotcel {version} on {system}, tick {}\n\n{errors}",
                settings.title, settings.version, self.ticks_played
            );
            let recording = self.journal.as_ref().map(|journal| Recording::encode(&journal.read()));
            match folder.write_report(&log, recording.as_deref()) {
                Ok(place) => self.report = Some(place),
                Err(error) => terminal::say(format!("no report could be written: {error}")),
            }
            self.report
                .iter()
                .for_each(|place| terminal::say(format!("a report for the game's maker is in {place}")));
        }
    }

    /// Writes what the flags ask for, and gives the exit status.
    pub fn finish(&mut self) -> ExitCode {
        self.captures.drain(..).filter_map(|capture| capture.join().ok()).for_each(terminal::say);
        let mut faults = Faults::default();
        if let (Some(path), Some(game)) = (&self.options.screenshot, &mut self.game) {
            faults.note(
                disk::replace(path, &png_of(&game.screenshot())).map_err(|why| disk::unwritten(path, why)),
            );
        }
        if let (Some(path), Some(rewind)) = (&self.options.gif, &self.rewind) {
            faults.note(
                write_encoded(path, |bytes| animation::write_gif(&rewind.stills, rewind.shown(), bytes))
                    .map_err(|why| disk::unwritten(path, why)),
            );
        }
        if let Some((recorder, journal)) = self.recorder.take().zip(self.journal.as_ref()) {
            faults.note(recorder.finish(journal));
        }
        terminal::report(&faults);
        let has_drifted = self.playback.as_ref().is_some_and(|playback| playback.has_drifted);
        let has_broken_shaders = self.options.ticks.is_some() && !self.broken_shaders.is_empty();
        ExitCode::from(u8::from(self.is_stopped() || has_drifted || has_broken_shaders || !faults.is_empty()))
    }
}
