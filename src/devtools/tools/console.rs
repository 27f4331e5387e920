//! A line of Lua that is being typed, with its history, and what has been said.

use std::collections::VecDeque;

use super::widgets::Widgets;
use crate::devtools::page::{DIM, GREEN, LETTER, LINE, MARGIN, PLAIN, RED, YELLOW, wrapped};
use crate::game::Game;
use crate::geom::{Color, Rect};

/// With the focus, and without it.
const ROWS: [usize; 2] = [10, 2];

#[derive(Clone, Copy, PartialEq)]
pub enum Tone {
    Printed,
    Entered,
    Answer,
    Error,
}

#[derive(Default)]
pub struct Console {
    pub(super) has_focus: bool,
    line: Vec<char>,
    caret: usize,
    history: Vec<String>,
    /// How far back in the history the line is from.
    recalled: usize,
    said: VecDeque<(String, Color)>,
    /// Those that wait for the game, in order: to be run, or with `true`, completed.
    pending: Vec<(String, bool)>,
}

impl Console {
    pub fn say(&mut self, text: &str, tone: Tone) {
        let color = [PLAIN, DIM, GREEN, RED][tone as usize];
        let last: Vec<&str> = text.lines().rev().take(ROWS[0]).collect();
        self.said.extend(last.into_iter().rev().map(|line| (line.replace('\t', "  "), color)));
        self.said.drain(..self.said.len().saturating_sub(ROWS[0]));
    }

    pub(super) fn begin(&mut self, line: &str) {
        self.line = line.chars().collect();
        (self.caret, self.has_focus) = (self.line.len(), true);
    }

    pub(super) fn type_character(&mut self, character: char) {
        self.line.insert(self.caret, character);
        self.caret += 1;
    }

    pub(super) fn press(&mut self, key: &str) {
        let text = String::from_iter(&self.line);
        match key {
            "enter" | "kp_enter" if !text.trim().is_empty() => {
                self.say(&format!("> {text}"), Tone::Entered);
                self.history.retain(|old| *old != text);
                self.history.push(text.clone());
                self.pending.push((text, false));
                (self.line, self.caret, self.recalled) = Default::default();
            }
            "tab" => self.pending.push((text, true)),
            "escape" => self.has_focus = false,
            "up" | "down" => {
                self.recalled = self
                    .recalled
                    .saturating_add_signed(if key == "up" { 1 } else { -1 })
                    .min(self.history.len());
                self.begin(
                    &self.history.get(self.history.len() - self.recalled).cloned().unwrap_or_default(),
                );
            }
            "backspace" if self.caret > 0 => {
                self.caret -= 1;
                self.line.remove(self.caret);
            }
            "delete" if self.caret < self.line.len() => drop(self.line.remove(self.caret)),
            "left" => self.caret = self.caret.saturating_sub(1),
            "right" => self.caret = self.line.len().min(self.caret + 1),
            "home" => self.caret = 0,
            "end" => self.caret = self.line.len(),
            _ => {}
        }
    }

    /// Completes what has asked for that, and gives the lines to run.
    pub(super) fn take_entered(&mut self, game: &Game, subject: Option<u64>) -> Vec<String> {
        let (to_complete, to_run): (Vec<_>, Vec<_>) =
            self.pending.drain(..).partition(|(_, completes)| *completes);
        for (start, _) in to_complete {
            let ways = game.scripts().completions(&start, game.slot_of(subject));
            let Some(first) = ways.first() else { continue };
            let is_shared = |length: &usize| {
                first.get(..*length).is_some_and(|part| ways.iter().all(|way| way.starts_with(part)))
            };
            let shared = &first[..(0..=first.len()).rfind(is_shared).unwrap_or(0)];
            self.begin(&String::from_iter(&self.line).replacen(&start, shared, 1));
            if ways.len() > 1 {
                let names = ways
                    .iter()
                    .filter_map(|way| way.rsplit(|c: char| !c.is_alphanumeric() && c != '_').next());
                self.say(&names.collect::<Vec<_>>().join("  "), Tone::Entered);
            }
        }
        to_run.into_iter().map(|(line, _)| line).collect()
    }

    /// Returns its top.
    pub(super) fn show(&mut self, ui: &mut Widgets, bottom: f64) -> f64 {
        let columns = (((ui.page.size[0] - MARGIN * 2.0) / LETTER) as usize).max(8);
        let rows = self
            .said
            .iter()
            .flat_map(|(text, color)| wrapped(text, columns).into_iter().map(|row| (row, *color)));
        let mut rows: Vec<(String, Color)> = rows.collect();
        rows.drain(..rows.len().saturating_sub(ROWS[usize::from(!self.has_focus)]));
        let first_shown = self.caret.saturating_sub(columns - 3);
        rows.push(match self.has_focus {
            true => (format!("> {}", String::from_iter(&self.line[first_shown..])), PLAIN),
            false => ("> ` or a click to type Lua; `it` is the selected entity".into(), DIM),
        });

        let height = rows.len() as f64 * LINE + MARGIN / 2.0;
        let area = Rect::new([0.0, bottom - height], [ui.page.size[0], height]);
        ui.panel(area);
        self.has_focus = if ui.pointer.is_fresh { ui.is_pressed(area) } else { self.has_focus };
        for (index, (text, color)) in rows.iter().rev().enumerate() {
            ui.page.text(text, [MARGIN, bottom - (index + 1) as f64 * LINE], *color);
        }
        if self.has_focus {
            ui.page.fill(
                Rect::new(
                    [MARGIN + (self.caret - first_shown + 2) as f64 * LETTER, bottom - LINE],
                    [1.0, LINE],
                ),
                YELLOW,
            );
        }
        area.y
    }
}
