//! Finds which entities are in contact, and reports what has changed since the last tick.

use super::World;
use super::columns::Slot;
use super::events::{Event, What};
use super::grid::Grid;
use crate::content::{Group, GroupId, Sprite};
use crate::geom::Rect;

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
    /// What the grid holds, by the number that it is filed under.
    filed: Vec<(Slot, Shape)>,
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

/// The part of an entity that makes contacts: a box, or a circle as a box of no size with a radius.
#[derive(Clone, Copy)]
struct Shape {
    core: Rect,
    radius: f64,
}

impl Shape {
    /// `None` in a frame whose hitbox is hidden.
    #[inline(always)]
    fn of(world: &World, slot: Slot, group: &Group) -> Option<Self> {
        let columns = &world.entities.columns;
        let whole = columns.rect(slot);
        let mut core = group.hitbox.map_or(whole, |part| Rect {
            x: if columns.flip_x[slot as usize] == 0 {
                whole.x + part.x
            } else {
                whole.right() - part.right()
            },
            y: if columns.flip_y[slot as usize] == 0 {
                whole.y + part.y
            } else {
                whole.bottom() - part.bottom()
            },
            ..part
        });
        if world.content.has_sprite_hitboxes
            && group.hitbox.is_none()
            && let Some(sprite) = world.sprite_of(slot).filter(|sprite| !sprite.hitboxes.is_empty())
        {
            core = Self::of_frame(world, slot, sprite)?;
        }
        Some(group.hit_radius.map_or(Self { core, radius: 0.0 }, |radius| Self {
            core: Rect::new(core.centre(), [0.0; 2]),
            radius,
        }))
    }

    #[inline(never)]
    fn of_frame(world: &World, slot: Slot, sprite: &Sprite) -> Option<Rect> {
        let (columns, part) =
            (&world.entities.columns, sprite.hitboxes[sprite.frame_at(world.animation_ms(slot))]);
        let (whole, flips) =
            (columns.rect(slot), [columns.flip_x[slot as usize] != 0, columns.flip_y[slot as usize] != 0]);
        let start = |axis: usize| {
            let from_anchor =
                if flips[axis] { -part.start(axis) - part.length(axis) } else { part.start(axis) };
            whole.start(axis) + whole.length(axis) * f64::from(sprite.anchor[axis]) + from_anchor
        };
        (part.w > 0.0).then(|| Rect::new([0, 1].map(start), [part.w, part.h]))
    }

    #[inline]
    fn bounds(&self) -> Rect {
        let Self { core, radius } = self;
        Rect::new([core.x - radius, core.y - radius], [core.w + radius * 2.0, core.h + radius * 2.0])
    }

    #[inline]
    fn overlaps(&self, other: &Shape) -> bool {
        match self.radius + other.radius {
            0.0 => self.core.overlaps(&other.core),
            reach => self.core.is_within(reach, &other.core),
        }
    }
}

impl World {
    /// The box round the part of an entity that makes contacts, and whether that part is a circle.
    pub fn contact_area(&self, slot: Slot) -> Option<(Rect, bool)> {
        Shape::of(self, slot, self.group_of(slot)).map(|shape| (shape.bounds(), shape.radius > 0.0))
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
        Contacts { found, grid, filed, .. }: &mut Contacts,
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
            filed.clear();
            for slot in entities.live_in(few) {
                filed.extend(Shape::of(self, slot, self.group_of(slot)).map(|shape| (slot, shape)));
            }
            (0..).zip(filed.iter()).for_each(|(number, (_, shape))| grid.insert(number, &shape.bounds()));
            for &group in seekers {
                let declared = &self.content.groups[group as usize];
                for &slot in entities.members(group).iter().filter(|&&slot| columns.is_live(slot)) {
                    let Some(shape) = Shape::of(self, slot, declared) else { continue };
                    grid.visit(&shape.bounds(), |number| {
                        let (other, other_shape) = &filed[number as usize];
                        if *other != slot && shape.overlaps(other_shape) {
                            found.push([slot.min(*other), slot.max(*other)]);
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
