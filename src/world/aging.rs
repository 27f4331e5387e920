//! The passes that follow the clock: animation, lifetimes and death.

use super::World;
use super::columns::{Slot, each_where};
use super::events::{Event, What};
use super::motion::has_left;
use crate::content::{Edges, Group, Sprite};

impl World {
    pub fn step_animation(&mut self) {
        self.time.animation = self.time.clocks;
        self.particles.step(&self.content, self.dt(), self.time.pace());
        if self.content.sprites.values().all(|sprite| sprite.looping && sprite.events.is_empty()) {
            return;
        }
        for slot in 0..self.entities.columns.len() {
            let id = self.entities.columns.sprite[slot];
            let Some((_, sprite)) = self.content.sprites.get_index(id as usize) else { continue };
            if sprite.looping && sprite.events.is_empty() {
                continue;
            }
            let (ms, columns) = (self.animation_ms(slot as Slot), &mut self.entities.columns);
            if !sprite.events.is_empty() {
                let (now, count) = (sprite.frames_begun(ms), sprite.frames.len() as f64);
                // However fast it plays, a tick has at most one round of events.
                let first = std::mem::replace(&mut columns.frames_begun[slot], now).max(now - count);
                for frame in (0..(now - first) as usize).map(|step| ((first + step as f64) % count) as usize)
                {
                    let event = sprite.events.iter().position(|(index, _)| *index == frame);
                    self.events.extend(event.map(|number| Event {
                        obstacle: id as i32,
                        ..Event::between(What::AnimationEvent, slot as Slot, number as u32)
                    }));
                }
            }
            if sprite.has_ended(ms) && std::mem::replace(&mut columns.animation_ended[slot], 1) == 0 {
                self.events.push(Event::new(What::AnimationEnd, slot as Slot));
            }
        }
    }

    #[inline]
    pub fn sprite_of(&self, slot: Slot) -> Option<&Sprite> {
        let id = *self.entities.columns.sprite.get(slot as usize)?;
        self.content.sprites.get_index(id as usize).map(|(_, sprite)| sprite)
    }

    /// How long an entity's sprite has been playing.
    #[inline(always)]
    pub fn animation_ms(&self, slot: Slot) -> f64 {
        let (columns, [world, game]) = (&self.entities.columns, self.time.animation);
        let now = if world == game { world } else { self.time.animation[self.group_of(slot).clock()] };
        let (slot, ticks) =
            (slot as usize, f64::from(now.saturating_sub(columns.sprite_start[slot as usize])));
        let played = if columns.styled[slot] == 0 {
            ticks
        } else {
            columns.played[slot] + ticks * columns.animation_speed[slot]
        };
        played * self.dt() * 1000.0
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
        each_where(
            &columns.health,
            |health| health <= 0.0,
            |slot| self.events.push(Event::new(What::Dead, slot)),
        );
        let bounds = self.bounds();
        let expired = |&slot: &Slot| Event::new(What::Expired, slot);
        for (id, group) in (0..).zip(&self.content.groups) {
            let members = self.entities.members(id).iter();
            if let Some(lifetime) = group.lifetime {
                let now = self.now_for(id);
                let too_old = |&&slot: &&Slot| now.saturating_sub(columns.born[slot as usize]) >= lifetime;
                self.events.extend(members.clone().take_while(too_old).map(expired));
            }
            if group.edges == Edges::Remove && self.dt_of(group) > 0.0 {
                for slot in members {
                    if has_left(columns, *slot, &bounds) {
                        self.events.push(expired(slot));
                    }
                }
            }
        }
        self.events.sort_unstable();
    }
}
