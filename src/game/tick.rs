//! One tick, top to bottom.

use super::Game;
use crate::diagnostic::Diagnostic;
use crate::world::{InputFrame, MOST_CONTACTS, TooManyContacts, World};

impl Game {
    /// Does nothing while the game is paused by a fault. An error abandons its callback, and the
    /// rest of the tick still runs.
    pub fn tick(&mut self, input: InputFrame) {
        if !self.faults.is_empty() {
            return;
        }
        self.sim.borrow_mut().profile.begin();
        if self.world_mut().compact() {
            self.scripts.compact();
        }

        self.world_mut().begin_tick(input);
        self.scripts.run_timers();
        self.end_phase("timers");
        self.scripts.update();
        self.end_phase("update");

        self.step(World::step_motion);
        self.scripts.place_attached();
        self.end_phase("motion");
        if let Err(crowded) = self.step(World::step_contacts) {
            self.report(crowded);
        }
        self.end_phase("contacts");
        self.step(World::step_animation);
        self.step(World::step_endings);
        let mut any_removed = self.scripts.ask_removable();
        while any_removed {
            self.step(World::end_broken_contacts);
            any_removed = self.scripts.announce_removals();
        }
        self.end_phase("endings");

        self.sim.borrow_mut().begin_drawing();
        let next_level = self.scripts.draw();
        self.world_mut().step_shake();
        self.world_mut().settle_newcomers();
        self.scene_is_current = false;

        if let Some(level) = next_level.and_then(|name| self.content().levels.get_index_of(&name)) {
            // This tick's picture is still the old level's.
            self.scene();
            self.sim.borrow_mut().canvas.clear();
            self.enter(level, false);
        }
        self.faults.extend(self.scripts.take_faults());
        self.end_phase("draw");
    }

    fn end_phase(&self, name: &'static str) {
        self.sim.borrow_mut().profile.end_phase(name);
    }

    /// Runs a step of the world, and then the callbacks for what happened in it.
    pub(super) fn step<T>(&mut self, step: impl FnOnce(&mut World) -> T) -> T {
        let result = {
            let world = &mut self.sim.borrow_mut().world;
            let result = step(world);
            std::mem::swap(&mut world.events, &mut self.events);
            result
        };
        self.scripts.dispatch(&self.events);
        self.events.clear();
        result
    }

    fn report(&mut self, TooManyContacts(group): TooManyContacts) {
        let kind = self.content().kinds.keys()[self.content().groups[group as usize].kind as usize].clone();
        let error = Diagnostic::general(format!(
            "there are over {MOST_CONTACTS} contacts at once, with `{kind}` among them"
        ));
        self.faults
            .push(error.with_hint("take tags out of their `hits`, or spread them out and restart the level"));
    }
}
