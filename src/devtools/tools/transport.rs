//! The bar along the bottom: pausing, stepping, the timeline and the loop.

use super::Wish;
use super::outlines::Toggles;
use super::widgets::Widgets;
use crate::devtools::page::{BLUE, DIM, GREEN, LETTER, LINE, MARGIN, PLAIN, YELLOW};
use crate::geom::Rect;
use crate::timeline::Mark;

/// Where the game is in its time. All are ticks.
#[derive(Default)]
pub struct Transport {
    /// The first and last that can be gone to.
    pub span: [u64; 2],
    pub shown: u64,
    pub is_paused: bool,
    /// How many times slower than usual it plays.
    pub slowness: u32,
    /// The loop's ends, as far as they are marked.
    pub stretch: [Option<u64>; 2],
    /// From 0 to 1, while it is on its way back.
    pub progress: Option<f64>,
    /// The selected entity through the loop: before the last change, and now.
    pub trails: [Vec<Mark>; 2],
}

impl Transport {
    pub(super) fn is_plain_play(&self) -> bool {
        !self.is_paused && self.slowness == 1 && self.stretch[0].is_none() && self.progress.is_none()
    }

    /// Returns its top.
    pub(super) fn show(
        &self,
        ui: &mut Widgets,
        toggles: Option<&mut Toggles>,
        wishes: &mut Vec<Wish>,
    ) -> f64 {
        let ([width, bottom], height) = (ui.page.size, LINE * 2.0 + MARGIN * 2.0);
        ui.panel(Rect::new([0.0, bottom - height], [width, height]));
        let mut at = [MARGIN, bottom - LINE - MARGIN / 2.0];
        let marking = ["F10 loop from here", "F10 loop to here", "F10 end the loop"]
            [self.stretch.iter().flatten().count()];
        for (label, is_on, wish) in [
            (if self.is_paused { "F6 resume" } else { "F6 pause " }, self.is_paused, Wish::PauseOrResume),
            ("F7 <", false, Wish::Step(-1)),
            ("F8 >", false, Wish::Step(1)),
            (&format!("F9 speed 1/{}", self.slowness), self.slowness > 1, Wish::ChangeSpeed),
            (marking, self.stretch[0].is_some(), Wish::MarkLoop),
        ] {
            wishes.extend(ui.button(&mut at, label, is_on).then_some(wish));
        }
        at[0] += LETTER * 2.0;
        toggles.into_iter().for_each(|toggles| toggles.show(ui, &mut at));

        let (label, top) = (format!("tick {:<7}", self.shown), bottom - height + MARGIN / 2.0);
        ui.page.text(&label, [MARGIN, top], PLAIN);
        let left = MARGIN + label.len() as f64 * LETTER;
        let (track, [first, last]) = (Rect::new([left, top], [width - left - MARGIN, LINE]), self.span);
        let ticks = (last - first).max(1) as f64;
        let x_of = |tick: u64| track.x + track.w * tick.saturating_sub(first) as f64 / ticks;
        let mut bar = |from: f64, to: f64, thickness: f64, color| {
            ui.page.fill(Rect::new([from, top + (LINE - thickness) / 2.0], [to - from, thickness]), color)
        };
        bar(track.x, track.right(), 2.0, DIM);
        self.stretch[0].into_iter().for_each(|start| {
            bar(x_of(start), x_of(self.stretch[1].unwrap_or(self.shown).max(start)) + 1.0, 6.0, BLUE)
        });
        self.progress.into_iter().for_each(|share| bar(track.x, track.x + track.w * share, 4.0, GREEN));
        bar(x_of(self.shown) - 1.0, x_of(self.shown) + 2.0, LINE, YELLOW);
        let share = ((ui.pointer.at[0] - track.x) / track.w).clamp(0.0, 1.0);
        wishes.extend(ui.is_held(track).then_some(Wish::Scrub(first + (share * ticks).round() as u64)));
        bottom - height
    }
}
