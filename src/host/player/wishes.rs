//! Carries out what the maker asks for with the tools.

use std::sync::LazyLock;
use std::time::Instant;

use super::Player;
use crate::devtools::animation;
use crate::devtools::tools::{Rewrite, Tone, Transport, Wish};
use crate::files;
use crate::game::Command;
use crate::host::{disk, terminal};
use crate::timeline::Deed;

const SLOWEST: u32 = 16;
const ON_ITS_WAY: &str = "the game is on its way back; try again";

fn stopwatch() -> f64 {
    static STARTED: LazyLock<Instant> = LazyLock::new(Instant::now);
    STARTED.elapsed().as_secs_f64()
}

impl Player {
    pub fn grant(&mut self, wish: Wish) {
        let shown = self.rewind.as_ref().map(|rewind| rewind.shown());
        match (wish, &mut self.rewind) {
            (Wish::RestartLevel, Some(rewind)) if rewind.holds_the_game() => {
                let why = if rewind.is_on_its_way() { ON_ITS_WAY } else { "end the loop first" };
                self.announce(why.into())
            }
            (Wish::RestartLevel, _) => self.restart_level(),
            (Wish::RestartGame, _) => self.restart_game(),
            (Wish::PauseOrResume, rewind) => {
                self.is_paused = !self.is_paused;
                if let Some((rewind, latest)) =
                    rewind.as_mut().zip(self.latest.as_ref()).filter(|_| !self.is_paused)
                {
                    rewind.resume(&latest.files);
                }
            }
            (Wish::ChangeSpeed, _) => {
                self.slowness = if self.slowness < SLOWEST { self.slowness * 4 } else { 1 }
            }
            (Wish::Step(1), rewind) if rewind.as_ref().is_none_or(|rewind| rewind.still().is_none()) => {
                self.is_paused = true;
                self.tick();
            }
            (Wish::Step(ticks), Some(_)) => {
                self.grant(Wish::Scrub(shown.unwrap_or(0).saturating_add_signed(ticks)))
            }
            (Wish::Scrub(tick), Some(rewind)) => {
                rewind.scrub(tick);
                self.is_paused = true;
            }
            (Wish::MarkLoop, Some(rewind)) => {
                rewind.mark_loop();
                self.is_paused &= !rewind.holds_the_game();
                self.catch_up_with_files();
            }
            (Wish::Screenshot, _) => self.save_screenshot(),
            (Wish::Gif, Some(rewind)) => {
                let (stills, last) = (rewind.stills.clone(), rewind.shown());
                self.capture("gif", move |bytes| animation::write_gif(&stills, last, bytes));
            }
            (Wish::Command(command), _) => self.run_command(command),
            (Wish::Rewrite(rewrite), _) => {
                let written = rewrite.and_then(|rewrite| self.rewrite(&rewrite));
                self.announce(written.unwrap_or_else(|why| format!("nothing was written: {why}")));
            }
            (Wish::Step(_) | Wish::Scrub(_) | Wish::MarkLoop | Wish::Gif, None) => {
                self.announce("this run has no history".into())
            }
        }
    }

    pub fn transport(&self) -> Transport {
        let of_rewind = self.rewind.as_ref().map(|rewind| rewind.transport(self.tools.selected()));
        Transport { is_paused: self.is_paused, slowness: self.slowness, ..of_rewind.unwrap_or_default() }
    }

    /// Ticks are timed only while the tools are open.
    pub(super) fn keep_timing(&mut self) {
        if let Some(game) = self.game.as_ref().filter(|game| game.scripts().is_timed() != self.tools.is_open)
        {
            game.scripts().time_with(self.tools.is_open.then_some(stopwatch));
        }
    }

    pub(super) fn run_command(&mut self, command: Command) {
        if let Some(rewind) = &mut self.rewind {
            self.awaits_an_answer = rewind.revise_loop(|commands| commands.push(command.clone()));
            if self.awaits_an_answer {
                return;
            } else if rewind.holds_the_game() {
                return self.tell(Err(ON_ITS_WAY.into()));
            } else if rewind.still().is_some() {
                let tick = rewind.shown();
                return self
                    .tell(Err(format!("tick {tick} is only a picture; press F6 twice to go there first")));
            }
        }
        let mut answer = Ok(String::new());
        self.act(Deed::Command(command.clone()), |game| answer = game.command(&command));
        self.tell(answer);
    }

    pub(super) fn tell(&mut self, answer: Result<String, String>) {
        let (text, tone) =
            answer.map_or_else(|error| (format!("error: {error}"), Tone::Error), |text| (text, Tone::Answer));
        if !text.is_empty() {
            terminal::say(&text);
            self.tools.console.say(&text, tone);
        }
    }

    fn rewrite(&mut self, Rewrite { path, old, new, replaces }: &Rewrite) -> Result<String, String> {
        let on_disk = self.watcher.as_ref().ok_or("the game has no folder")?.root.join(path);
        let bytes = std::fs::read(&on_disk).map_err(|error| format!("{path}: {error}"))?;
        if files::without_mark(&bytes) != old.as_bytes() {
            return Err(format!("{path} has changed since the game read it"));
        }
        let mark = &bytes[..bytes.len() - old.len()];
        disk::replace(&on_disk, &[mark, new.as_bytes()].concat())
            .map_err(|error| format!("{path}: {error}"))?;
        if let Some(rewind) = &mut self.rewind {
            rewind.revise_loop(|commands| commands.retain(|command| !command.line.starts_with(replaces)));
        }
        Ok(format!("wrote {path}"))
    }
}
