//! Where the frames' time goes, and how much there is of everything.

use std::collections::{BTreeMap, VecDeque};

use super::widgets::Widgets;
use crate::devtools::page::{BLUE, DIM, GREEN, LINE, MARGIN, PLAIN, RED, YELLOW};
use crate::game::Game;
use crate::geom::{Color, Rect};
use crate::script::Profile;

/// Each takes a column.
const FRAMES: usize = 216;
const HEIGHT: f64 = 36.0;
const COLORS: [Color; 7] =
    [Color([200, 150, 255, 255]), GREEN, BLUE, RED, Color([110, 220, 220, 255]), YELLOW, DIM];
const SCRIPTS_SHOWN: usize = 5;

#[derive(Default)]
pub struct Graph {
    frames: VecDeque<Frame>,
}

/// In seconds.
struct Frame {
    phases: Vec<(&'static str, f64)>,
    scripts: BTreeMap<String, f64>,
}

impl Graph {
    pub fn add(&mut self, profile: Profile, seconds: f64) {
        let mut phases = totals(profile.phases);
        if !phases.is_empty() {
            phases.push(("the rest", (seconds - phases.iter().map(|(_, time)| time).sum::<f64>()).max(0.0)));
            self.frames.push_back(Frame { phases, scripts: profile.scripts });
            self.frames.drain(..self.frames.len().saturating_sub(FRAMES));
        }
    }

    pub fn show(&self, ui: &mut Widgets, game: &mut Game, bottom: f64) {
        let row = |name: &str, seconds: f64| {
            format!("{name:<26.26}{:>7.3} ms", seconds * 1000.0 / self.frames.len() as f64)
        };
        let phases = totals(self.frames.iter().flat_map(|frame| frame.phases.iter().copied()));
        let mut scripts = totals(
            self.frames.iter().flat_map(|frame| &frame.scripts).map(|(name, time)| (name.as_str(), *time)),
        );
        scripts.sort_by(|a, b| b.1.total_cmp(&a.1));
        let mut lines: Vec<(String, Color)> =
            phases.iter().map(|&(name, time)| row(name, time)).zip(COLORS).collect();
        lines.extend(
            scripts.iter().take(SCRIPTS_SHOWN).map(|&(name, time)| (row(&format!(" {name}"), time), PLAIN)),
        );
        let entities = game.world().entities.count();
        let runs: usize = game.scene().batches.iter().map(|batch| batch.runs().count()).sum();
        lines.push((format!("entities: {entities}, Lua: {:.1} MB", game.lua_memory() as f64 / 1e6), DIM));
        lines.push((format!("quads: {}, draws: {runs}", game.scene().quad_count()), DIM));
        for line in game.scripts().uncompiled().iter().take(SCRIPTS_SHOWN) {
            let text = format!("not compiled: {}", line.trim_start_matches("scripts/"));
            lines.extend(crate::devtools::page::wrapped(&text, 36).into_iter().map(|part| (part, YELLOW)));
        }

        let (width, floor) = (FRAMES as f64, MARGIN + HEIGHT);
        lines.truncate(((bottom - floor - MARGIN * 2.0) / LINE) as usize);
        ui.panel(Rect::new(
            [0.0; 2],
            [width + MARGIN * 2.0, floor + lines.len() as f64 * LINE + MARGIN * 1.5],
        ));
        let tick = 1.0 / f64::from(game.content().settings.tick_rate);
        ui.page.fill(Rect::new([MARGIN; 2], [width, 1.0]), DIM.faded(0.4));
        for (column, frame) in self.frames.iter().enumerate() {
            let mut top = floor;
            for ((_, seconds), color) in frame.phases.iter().zip(COLORS) {
                let height = (seconds / tick * HEIGHT).min(top - MARGIN);
                top -= height;
                ui.page.fill(Rect::new([MARGIN + column as f64, top], [1.0, height]), color);
            }
        }
        for (index, (text, color)) in lines.iter().enumerate() {
            ui.page.clipped(text, [MARGIN, floor + MARGIN / 2.0 + index as f64 * LINE], width, *color);
        }
    }
}

/// In the order in which each first comes.
fn totals<'a>(times: impl IntoIterator<Item = (&'a str, f64)>) -> Vec<(&'a str, f64)> {
    let mut totals = indexmap::IndexMap::new();
    times.into_iter().for_each(|(name, seconds)| *totals.entry(name).or_default() += seconds);
    totals.into_iter().collect()
}
