//! The passes that follow the clock: animation, lifetimes and death.

use super::World;
use super::columns::Slot;
use super::events::{Event, What};
use super::motion::has_left;
use crate::content::{Edges, Group, Sprite};

impl World {
    pub fn step_animation(&mut self) {
        self.time.animation = self.time.clocks;
        if self.content.sprites.values().all(|sprite| sprite.looping) {
            return;
        }
        for slot in 0..self.entities.columns.len() as Slot {
            let ends = self.sprite_of(slot).is_some_and(|sprite| sprite.has_ended(self.animation_ms(slot)));
            if ends && std::mem::replace(&mut self.entities.columns.animation_ended[slot as usize], 1) == 0 {
                self.events.push(Event::new(What::AnimationEnd, slot));
            }
        }
    }

    #[inline]
    pub fn sprite_of(&self, slot: Slot) -> Option<&Sprite> {
        let id = *self.entities.columns.sprite.get(slot as usize)?;
        self.content.sprites.get_index(id as usize).map(|(_, sprite)| sprite)
    }

    /// How long an entity's sprite has been playing.
    #[inline]
    pub fn animation_ms(&self, slot: Slot) -> f64 {
        let (columns, [world, game]) = (&self.entities.columns, self.time.animation);
        let now = if world == game { world } else { self.time.animation[self.group_of(slot).clock()] };
        f64::from(now.saturating_sub(columns.sprite_start[slot as usize])) * self.dt() * 1000.0
    }

    #[inline]
    pub(super) fn group_of(&self, slot: Slot) -> &Group {
        &self.content.groups[self.entities.columns.group[slot as usize] as usize]
    }

    /// The time that all tiles animate by.
    pub fn tile_ms(&self) -> f64 {
        f64::from(self.time.animation[0]) * self.dt() * 1000.0
    }

    /// Reports the entities that are dead, and those whose lifetime or `edges` removes them.
    pub fn step_endings(&mut self) {
        self.entities.purge_groups();
        let columns = &self.entities.columns;
        // The test of a whole chunk is vectorised.
        for (first, chunk) in (0..).step_by(64).zip(columns.health.chunks(64)) {
            if chunk.iter().fold(false, |any, &health| any | (health <= 0.0)) {
                let dead = (first..).zip(chunk).filter(|&(_, &health)| health <= 0.0);
                self.events.extend(dead.map(|(slot, _)| Event::new(What::Dead, slot)));
            }
        }
        let size = self.level().size;
        let expired = |&slot: &Slot| Event::new(What::Expired, slot);
        for (id, group) in (0..).zip(&self.content.groups) {
            let members = self.entities.members(id).iter();
            if let Some(lifetime) = group.lifetime {
                let now = self.now_for(id);
                let too_old = |&&slot: &&Slot| now.saturating_sub(columns.born[slot as usize]) >= lifetime;
                self.events.extend(members.clone().take_while(too_old).map(expired));
            }
            if group.edges == Edges::Remove && self.dt_of(group) > 0.0 {
                self.events.extend(members.filter(|&&slot| has_left(columns, slot, size)).map(expired));
            }
        }
        self.events.sort_unstable();
    }
}
