//! Finds which entities are in contact, and reports what has changed since the last tick.

use super::World;
use super::columns::Slot;
use super::events::{Event, What};
use super::grid::Grid;
use super::hitboxes::Hitbox;
use crate::content::GroupId;
use crate::geom::{Rect, floor};

/// Thousands on one spot that all hit each other would otherwise take all memory.
pub const MOST_CONTACTS: usize = 4_000_000;

/// A grid of more is read in the order of their places.
const FIT_IN_CACHE: usize = 8192;

/// More than [`MOST_CONTACTS`], with the group of an entity that has a part in them.
pub struct TooManyContacts(pub GroupId);

/// The earlier spawn first.
type Pair = [Slot; 2];
type Hitboxes = Vec<(Slot, Hitbox)>;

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
    /// What the grid holds, by the number that it is filed under.
    filed: Hitboxes,
    seeking: Hitboxes,
    spare: Hitboxes,
    starts: Vec<usize>,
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
    /// The box round the part of an entity that makes contacts, and whether that part is a circle.
    pub fn contact_area(&self, slot: Slot) -> Option<(Rect, bool)> {
        Hitbox::of(self, slot, self.group_of(slot)).map(|hitbox| (hitbox.bounds(), hitbox.radius > 0.0))
    }

    pub fn contacts(&self) -> impl Iterator<Item = Pair> {
        self.contacts.lasting.iter().map(|(pair, _)| *pair)
    }

    pub fn step_contacts(&mut self) -> Result<(), TooManyContacts> {
        let now = self.time.clocks[0];
        let last = std::mem::replace(&mut self.contacts.last_step, now);
        if self.time.pace() == 0.0 {
            return Ok(());
        }
        let mut contacts = std::mem::take(&mut self.contacts);
        let searched = self.find_contacts(&mut contacts);
        self.contacts = contacts;
        searched?;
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
    #[inline(never)]
    fn find_contacts(
        &self,
        Contacts { found, grid, filed, seeking, spare, starts, .. }: &mut Contacts,
    ) -> Result<(), TooManyContacts> {
        let (entities, columns) = (&self.entities, &self.entities.columns);
        let count = |groups: &[GroupId]| groups.iter().map(|&group| entities.count_in(group)).sum::<usize>();
        found.clear();
        for tag in self.content.tags.values().filter(|tag| !tag.hitters.is_empty()) {
            let mut sides = [&tag.hitters, &tag.bearers].map(|groups| (count(groups), groups));
            if sides[0].0 > sides[1].0 {
                sides.reverse();
            }
            let [(filed_count, few), (seeker_count, seekers)] = sides;
            if filed_count == 0 {
                continue;
            }
            let usual_seeker = entities.live_in(seekers).next().and_then(|slot| self.contact_area(slot));
            let usual_size = usual_seeker.map_or(0.0, |(area, _)| area.w.max(area.h));
            grid.reset(
                (filed_count * 16).min(seeker_count),
                if seeker_count > filed_count * 8 { usual_size } else { 0.0 },
            );
            let is_crowded = filed_count > FIT_IN_CACHE;
            filed.clear();
            self.each_hitbox(few, |slot, hitbox| filed.push((slot, hitbox)));
            if is_crowded {
                gather_neighbours(filed, spare, starts);
            }
            (0..).zip(filed.iter()).for_each(|(number, (_, hitbox))| grid.insert(number, &hitbox.bounds()));
            let mut search = Search { grid, filed, found, flooded_by: None };
            if few == seekers {
                filed.iter().for_each(|(slot, hitbox)| search.seek(*slot, hitbox, *slot));
            } else if is_crowded {
                seeking.clear();
                self.each_hitbox(seekers, |slot, hitbox| seeking.push((slot, hitbox)));
                gather_neighbours(seeking, spare, starts);
                seeking.iter().for_each(|(slot, hitbox)| search.seek(*slot, hitbox, 0));
            } else {
                self.each_hitbox(
                    seekers,
                    #[inline(always)]
                    |slot, hitbox| search.seek(slot, &hitbox, 0),
                );
            }
            if let Some(slot) = search.flooded_by {
                return Err(TooManyContacts(columns.group[slot as usize]));
            }
        }
        found.sort_unstable();
        found.dedup();
        Ok(())
    }

    #[inline(always)]
    fn each_hitbox(&self, groups: &[GroupId], mut visit: impl FnMut(Slot, Hitbox)) {
        for &group in groups {
            let declared = &self.content.groups[group as usize];
            for &slot in
                self.entities.members(group).iter().filter(|&&slot| self.entities.columns.is_live(slot))
            {
                if let Some(hitbox) = Hitbox::of(self, slot, declared) {
                    visit(slot, hitbox);
                }
            }
        }
    }
}

struct Search<'a> {
    grid: &'a Grid,
    filed: &'a [(Slot, Hitbox)],
    found: &'a mut Vec<Pair>,
    /// The entity at which there were too many.
    flooded_by: Option<Slot>,
}

impl Search<'_> {
    /// Finds an entity's contacts with those that are filed, from slot `first` on.
    #[inline(always)]
    fn seek(&mut self, slot: Slot, hitbox: &Hitbox, first: Slot) {
        if self.found.len() > MOST_CONTACTS {
            self.flooded_by.get_or_insert(slot);
            return;
        }
        self.grid.visit(&hitbox.bounds(), |number| {
            let (other, others) = &self.filed[number as usize];
            if *other != slot && *other >= first && hitbox.overlaps(others) {
                self.found.push([slot.min(*other), slot.max(*other)]);
            }
        });
    }
}

/// A counting sort by the patch of the level that each is in, so that one look-up finds its cells in the cache from the last.
fn gather_neighbours(hitboxes: &mut Hitboxes, spare: &mut Hitboxes, starts: &mut Vec<usize>) {
    const PATCH: f64 = 512.0;
    const PATCHES_A_SIDE: i64 = 64;
    let patch = |hitbox: &Hitbox| {
        let [column, row] = [hitbox.core.x, hitbox.core.y].map(|at| floor(at / PATCH) & (PATCHES_A_SIDE - 1));
        (row * PATCHES_A_SIDE + column) as usize
    };
    starts.clear();
    starts.resize(PATCHES_A_SIDE.pow(2) as usize, 0);
    hitboxes.iter().for_each(|(_, hitbox)| starts[patch(hitbox)] += 1);
    starts.iter_mut().fold(0, |start, count| start + std::mem::replace(count, start));
    spare.resize(hitboxes.len(), Default::default());
    for entry in hitboxes.iter() {
        let start = &mut starts[patch(&entry.1)];
        (spare[*start], *start) = (*entry, *start + 1);
    }
    std::mem::swap(hitboxes, spare);
}
