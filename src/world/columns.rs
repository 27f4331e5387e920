//! Entities' fields, one array for each, laid out so that Lua can read and write them in place.

use std::cell::Cell;
use std::rc::Rc;

use crate::content::Sort;
use crate::content::fields::{Field, Row, STORED, is_styling, with_stored_fields};
use crate::geom::Rect;

/// An entity's index in every column.
pub type Slot = u32;

/// Where each column starts, in the order of [`Columns::LAYOUT`]. It is kept up to date as they grow.
pub type Addresses = Rc<[Cell<*mut u8>]>;

macro_rules! declare_columns {
    ($(#[doc = $doc:literal] $variant:ident $name:ident: $type:ident($column:ty) = $default:expr,)*) => {
        declare_columns! {
            fields { $($variant $name: $column,)* }
            bookkeeping {
                /// Where it was a tick ago, for the frames between ticks.
                was_x: f64,
                was_y: f64,
                was_angle: f64,
                id: f64,
                group: u32,
                /// The clock at its spawn.
                born: u32,
                /// The clock when its sprite or its `animation_speed` last changed,
                sprite_start: u32,
                /// and how many ticks' worth of the sprite had been played by then.
                played: f64,
                /// How many of its sprite's frames have had their events.
                frames_begun: f64,
                /// Its placement's position in the level, plus 1; 0 if a script spawned it.
                placement: u32,
                /// The clock at which its `immunity` ends.
                immune_until: u32,
                removed: u8,
                /// What a body stands on, if anything.
                ground: u8,
                /// Whether any of the styling fields has been set.
                styled: u8,
                /// Whether `on_animation_end` has been called for this sprite.
                animation_ended: u8,
                /// Whether `on_death` has been called since its health was last above 0.
                mourned: u8,
            }
        }
    };
    (
        fields { $($variant:ident $field:ident: $field_type:ty,)* }
        bookkeeping { $($(#[$doc:meta])* $extra:ident: $extra_type:ty,)* }
    ) => {
        /// All columns have the same length. Only the methods here may change it, since Lua
        /// holds their addresses.
        pub struct Columns {
            $(pub $field: Vec<$field_type>,)*
            $($(#[$doc])* pub $extra: Vec<$extra_type>,)*
            /// Whether the `solid` column may have changed since its slots were listed.
            pub solids_changed: bool,
            capacity: usize,
            addresses: Addresses,
        }

        impl Default for Columns {
            fn default() -> Self {
                let addresses = Self::LAYOUT.iter().map(|_| Cell::new(std::ptr::null_mut())).collect();
                Self { $($field: Vec::new(),)* $($extra: Vec::new(),)* solids_changed: true, capacity: 0, addresses }
            }
        }

        impl Columns {
            /// Each column's name and element type.
            pub const LAYOUT: &[(&str, &str)] = &[
                $((stringify!($field), stringify!($field_type)),)*
                $((stringify!($extra), stringify!($extra_type)),)*
            ];

            /// Adds an entity with these fields, and zero in the other columns.
            pub(super) fn push(&mut self, row: &Row) {
                if self.len() == self.capacity {
                    self.grow();
                }
                $(self.$field.push(row[Field::$variant] as $field_type);)*
                $(self.$extra.push(<$extra_type>::default());)*
                let slot = self.len() - 1;
                self.solids_changed |= self.solid[slot] != 0;
                self.styled[slot] = [$(is_styling(Field::$variant) && row[Field::$variant] != STORED[Field::$variant as usize].default),*].contains(&true).into();
            }

            fn grow(&mut self) {
                let more = self.capacity.max(256);
                self.capacity += more;
                $(self.$field.reserve_exact(more);)*
                $(self.$extra.reserve_exact(more);)*
                let starts = [$(self.$field.as_mut_ptr().cast(),)* $(self.$extra.as_mut_ptr().cast(),)*];
                self.addresses.iter().zip(starts).for_each(|(address, start)| address.set(start));
            }

            /// Keeps only these slots, which are in rising order, and closes the gaps.
            pub(super) fn keep(&mut self, slots: &[Slot]) {
                self.solids_changed = true;
                $(keep(&mut self.$field, slots);)*
                $(keep(&mut self.$extra, slots);)*
            }

            pub fn get(&self, slot: Slot, field: Field) -> f64 {
                match field {
                    $(Field::$variant => self.$field[slot as usize].into(),)*
                }
            }

            pub fn set(&mut self, slot: Slot, field: Field, value: f64) {
                self.styled[slot as usize] |= u8::from(is_styling(field));
                self.solids_changed |= field == Field::Solid;
                match field {
                    $(Field::$variant => self.$field[slot as usize] = value as $field_type,)*
                }
            }
        }
    };
}

with_stored_fields!(declare_columns);

/// An integer that sorts as the number does. Adding 0 makes -0 the same as 0.
fn sortable(number: f64) -> u64 {
    let bits = (number + 0.0).to_bits();
    if number < 0.0 { !bits } else { bits | 1 << 63 }
}

/// Scans test so many values at once, which the compiler vectorises.
pub const CHUNK: usize = 64;

/// Visits the slots whose value passes a test that most fail.
#[inline]
pub fn each_where<T: Copy>(column: &[T], passes: impl Fn(T) -> bool, mut visit: impl FnMut(Slot)) {
    for (first, chunk) in (0..).step_by(CHUNK).zip(column.chunks(CHUNK)) {
        if chunk.iter().fold(false, |any, &value| any | passes(value)) {
            (first..).zip(chunk).filter(|&(_, &value)| passes(value)).for_each(|(slot, _)| visit(slot));
        }
    }
}

/// Replaces a list with the slots whose flag is set.
pub fn list_flagged(column: &[u8], slots: &mut Vec<Slot>) {
    slots.clear();
    for (first, flags) in (0..).step_by(CHUNK).zip(column.chunks(CHUNK)) {
        match flags.iter().sum::<u8>() {
            0 => {}
            all if usize::from(all) == CHUNK => slots.extend(first..first + CHUNK as Slot),
            _ => slots.extend((first..).zip(flags).filter(|&(_, &flag)| flag != 0).map(|(slot, _)| slot)),
        }
    }
}

fn keep<T: Copy>(column: &mut Vec<T>, slots: &[Slot]) {
    for (to, &from) in slots.iter().enumerate() {
        column[to] = column[from as usize];
    }
    column.truncate(slots.len());
}

impl Columns {
    /// The number of slots, counting those of removed entities.
    pub fn len(&self) -> usize {
        self.x.len()
    }

    pub fn is_empty(&self) -> bool {
        self.x.is_empty()
    }

    pub fn addresses(&self) -> &Addresses {
        &self.addresses
    }

    #[inline]
    pub fn rect(&self, slot: Slot) -> Rect {
        let slot = slot as usize;
        Rect { x: self.x[slot], y: self.y[slot], w: self.w[slot], h: self.h[slot] }
    }

    /// What is drawn later in a layer has the greater depth: by z, then by the box's bottom if the layer
    /// sorts that way, then in spawn order.
    #[inline]
    pub fn depth(&self, slot: Slot, sort: Sort) -> (u64, u64, Slot) {
        let bottom = if sort == Sort::Y { self.rect(slot).bottom() } else { 0.0 };
        (sortable(self.z[slot as usize]), sortable(bottom), slot)
    }

    #[inline]
    pub fn is_live(&self, slot: Slot) -> bool {
        self.removed.get(slot as usize) == Some(&0)
    }

    pub fn restart_animation(&mut self, slot: Slot, clock: u32) {
        let slot = slot as usize;
        (self.sprite_start[slot], self.played[slot], self.frames_begun[slot], self.animation_ended[slot]) =
            (clock, 0.0, 0.0, 0);
    }

    /// From slot `first` on, makes the present place the one that frames interpolate from.
    pub(super) fn remember_places(&mut self, first: usize) {
        self.was_x[first..].copy_from_slice(&self.x[first..]);
        self.was_y[first..].copy_from_slice(&self.y[first..]);
        self.was_angle[first..].copy_from_slice(&self.angle[first..]);
    }
}
