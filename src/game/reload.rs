//! Applies a save to the running game, whole or not at all.

use std::fmt;

use super::{Build, Game};
use crate::diagnostic::Faults;
use crate::scene::Canvas;
use crate::world::{Merge, Tally, World};

/// What a reload did.
#[derive(Debug, Default, PartialEq)]
pub struct Reloaded {
    pub files: Vec<String>,
    pub changed: Tally,
    /// What kept the value that play had given it.
    pub kept: Tally,
    /// What could not be updated.
    pub stale: Tally,
}

impl Game {
    /// On an error the game is exactly as it was. Otherwise it resumes, if it was paused.
    pub fn reload(&mut self, mut build: Build) -> Result<Reloaded, Faults> {
        let mut report =
            Reloaded { files: build.files.changed_since(&self.build.files), ..Reloaded::default() };
        // It goes by the files alone, as a replay's builds are not the ones that were played.
        let content_changed = !self.build.has_content_of(&build.files);
        if !content_changed {
            build.content = self.content().clone();
        }
        self.scripts.stage(&build.program, content_changed.then_some(&*build.content))?;

        let level_is_gone = !build.content.levels.contains_key(self.world().level_name());
        let mut merge =
            if content_changed { self.merge_world(&build, &mut report) } else { Merge::default() };
        if level_is_gone {
            merge.added.iter().for_each(|&slot| self.world_mut().remove(slot));
            self.world_mut().close_gaps();
            merge.added.clear();
        }
        let swap = self.scripts.commit(build.program.clone(), &merge);
        report.changed.extend(merge.changed.into_iter().chain(swap.changed));
        report.kept.extend(merge.kept.into_iter().chain(swap.kept));
        report.stale.extend(swap.stale);
        self.build = build;

        if level_is_gone {
            report.stale.insert("the level, which is gone; the first one has started".into(), 1);
            self.restart_level();
        } else {
            self.scripts.resume();
            self.faults = self.scripts.take_faults();
        }
        Ok(report)
    }

    fn merge_world(&mut self, build: &Build, report: &mut Reloaded) -> Merge {
        if build.content.settings.tick_rate != self.content().settings.tick_rate {
            report.stale.insert(
                "running timers and ages, which need a restart (Shift+F5) to follow `tick_rate`".into(),
                1,
            );
        }
        if build.content.settings.id != self.content().settings.id {
            report.stale.insert(
                "the save folder, which needs a restart (Shift+F5) to follow `id` or `title`".into(),
                1,
            );
        }
        let changeover = self.world().changeover_to(build.content.clone());
        // The `on_leave` of what an orphan touched may spawn more of a kind that is gone.
        for round in 0.. {
            let orphans = self.world().orphans(&changeover);
            for &slot in &orphans {
                *report.changed.entry(format!("-{}", self.world().kind_name(slot))).or_default() += 1;
            }
            self.scripts.discard(&orphans);
            if orphans.is_empty() || round > 0 {
                break;
            }
            self.step(World::end_broken_contacts);
        }
        self.world_mut().close_gaps();
        self.scripts.compact();

        let merge = self.world_mut().merge(changeover);
        for &slot in &merge.added {
            *report.changed.entry(format!("+{}", self.world().kind_name(slot))).or_default() += 1;
        }
        report.changed.extend((merge.cells > 0).then(|| ("map cells".to_owned(), merge.cells)));
        // What was drawn names the old images, fonts and slots.
        self.sim.borrow_mut().canvas = Canvas::default();
        self.scene_is_current = false;
        merge
    }
}

/// One line.
impl fmt::Display for Reloaded {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "reloaded {}", abridged(self.files.clone(), 3))?;
        for (heading, tally) in
            [("changed", &self.changed), ("kept live", &self.kept), ("could not update", &self.stale)]
        {
            let counted = tally
                .iter()
                .map(|(name, &count)| if count > 1 { format!("{name} x{count}") } else { name.clone() });
            if !tally.is_empty() {
                write!(f, "; {heading}: {}", abridged(counted.collect(), 6))?;
            }
        }
        Ok(())
    }
}

fn abridged(names: Vec<String>, most: usize) -> String {
    match names.len().checked_sub(most) {
        Some(more @ 2..) => format!("{} and {more} more", names[..most].join(", ")),
        _ => names.join(", "),
    }
}
