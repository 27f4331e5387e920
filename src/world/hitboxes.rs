//! The part of an entity that makes contacts.

use super::World;
use super::columns::Slot;
use crate::content::{Group, Sprite};
use crate::geom::Rect;

/// A box, or a circle as a box of no size with a radius.
#[derive(Clone, Copy, Default)]
pub struct Hitbox {
    pub core: Rect,
    pub radius: f64,
}

impl Hitbox {
    /// `None` in a frame whose hitbox is hidden.
    #[inline(always)]
    pub fn of(world: &World, slot: Slot, group: &Group) -> Option<Self> {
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
    pub fn bounds(&self) -> Rect {
        let Self { core, radius } = self;
        Rect::new([core.x - radius, core.y - radius], [core.w + radius * 2.0, core.h + radius * 2.0])
    }

    #[inline]
    pub fn overlaps(&self, other: &Hitbox) -> bool {
        match self.radius + other.radius {
            0.0 => self.core.overlaps(&other.core),
            reach => self.core.is_within(reach, &other.core),
        }
    }
}
