//! Finds which entities are in contact, and reports what has changed since the last tick.

use super::World;
use super::columns::Slot;
use super::events::{Event, What};
use super::grid::Grid;
use crate::content::GroupId;

/// Thousands on one spot that all hit each other would otherwise take all memory.
pub const MOST_CONTACTS: usize = 4_000_000;

/// More than [`MOST_CONTACTS`], with the group of an entity that has a part in them.
pub struct TooManyContacts(pub GroupId);

/// The earlier spawn first.
type Pair = [Slot; 2];

#[derive(Default)]
pub struct Contacts {
    /// In order, each with the clock at which it began.
    lasting: Vec<(Pair, u32)>,
    /// The clock at the last step.
    last_step: u32,
    // Kept to save allocating each tick.
    previous: Vec<(Pair, u32)>,
    found: Vec<Pair>,
    grid: Grid,
}

impl Contacts {
    /// Follows [`super::Entities::keep`].
    pub(super) fn keep(&mut self, slots: &[Slot]) {
        self.lasting.retain_mut(|(pair, _)| match pair.map(|slot| slots.binary_search(&slot)) {
            [Ok(first), Ok(second)] => {
                *pair = [first as Slot, second as Slot];
                true
            }
            _ => false,
        });
    }
}

impl World {
    pub fn step_contacts(&mut self) -> Result<(), TooManyContacts> {
        let now = self.time.clocks[0];
        let last = std::mem::replace(&mut self.contacts.last_step, now);
        if self.time.pace() == 0.0 {
            return Ok(());
        }
        self.find_contacts()?;
        let Contacts { lasting, previous, found, .. } = &mut self.contacts;
        let columns = &self.entities.columns;
        std::mem::swap(lasting, previous);
        lasting.clear();
        let mut earlier = previous.iter().copied().peekable();
        let ended = |([first, second], _): (Pair, u32)| Event::between(What::Leave, first, second);
        for &pair in found.iter() {
            self.events.extend(std::iter::from_fn(|| earlier.next_if(|(old, _)| *old < pair)).map(ended));
            let Some((_, since)) = earlier.next_if(|(old, _)| *old == pair) else {
                self.events.push(Event::between(What::Hit, pair[0], pair[1]));
                lasting.push((pair, now));
                continue;
            };
            lasting.push((pair, since));
            for [victim, dealer] in [pair, [pair[1], pair[0]]] {
                let interval = self.content.groups[columns.group[dealer as usize] as usize].damage_every;
                if interval.is_some_and(|ticks| (now - since) / ticks > (last - since) / ticks) {
                    self.events.push(Event::between(What::Hurt, victim, dealer));
                }
            }
        }
        self.events.extend(earlier.map(ended));
        Ok(())
    }

    /// Ends the contacts of entities that have been removed.
    pub fn end_broken_contacts(&mut self) {
        self.contacts.lasting.retain(|&([first, second], _)| {
            let lasts = self.entities.columns.is_live(first) && self.entities.columns.is_live(second);
            if !lasts {
                self.events.push(Event::between(What::Leave, first, second));
            }
            lasts
        });
    }

    /// For each tag, files the smaller side (those who have it, or those who hit it) in the grid
    /// and looks up the other. So crowds that ignore each other cost nothing.
    fn find_contacts(&mut self) -> Result<(), TooManyContacts> {
        let Contacts { found, grid, .. } = &mut self.contacts;
        let (entities, columns) = (&self.entities, &self.entities.columns);
        let count = |groups: &[GroupId]| groups.iter().map(|&group| entities.count_in(group)).sum::<usize>();
        found.clear();
        for tag in self.content.tags.values().filter(|tag| !tag.hitters.is_empty()) {
            let mut sides = [&tag.hitters, &tag.bearers].map(|groups| (count(groups), groups));
            sides.sort_by_key(|&(count, _)| count);
            let [(filed_count, filed), (_, seekers)] = sides;
            if filed_count == 0 {
                continue;
            }
            grid.reset(filed_count);
            entities.live_in(filed).for_each(|slot| grid.insert(slot, &columns.rect(slot)));
            for &group in seekers {
                for &slot in entities.members(group).iter().filter(|&&slot| columns.is_live(slot)) {
                    let rect = columns.rect(slot);
                    grid.visit(&rect, |other| {
                        if other != slot && rect.overlaps(&columns.rect(other)) {
                            found.push([slot.min(other), slot.max(other)]);
                        }
                    });
                    if found.len() > MOST_CONTACTS {
                        return Err(TooManyContacts(group));
                    }
                }
            }
        }
        found.sort_unstable();
        found.dedup();
        Ok(())
    }
}
