//! The entities of the level that is being played.
//!
//! Slots are in spawn order, so every pass reads memory front to back. Removal leaves an inert
//! gap, and the gaps are closed between ticks once there are enough of them.

use super::columns::{Columns, Slot};
use crate::content::GroupId;
use crate::content::fields::{NO_SPRITE, Row};

/// Gaps are closed when they take more than one slot in this many.
const SLOTS_FOR_A_GAP: usize = 4;
const FEW_GAPS: usize = 32;

#[derive(Default)]
pub struct Entities {
    pub columns: Columns,
    groups: Vec<Members>,
    gaps: usize,
    last_id: u64,
}

#[derive(Clone, Default)]
struct Members {
    /// In spawn order, with up to `gaps` removed entities among them.
    slots: Vec<Slot>,
    gaps: usize,
}

impl Entities {
    pub fn count(&self) -> usize {
        self.columns.len() - self.gaps
    }

    pub fn count_in(&self, group: GroupId) -> usize {
        let members = &self.groups[group as usize];
        members.slots.len() - members.gaps
    }

    pub(super) fn spawn(&mut self, group: GroupId, row: &Row, clock: u32) -> Slot {
        let slot = self.columns.len();
        let columns = &mut self.columns;
        columns.push(row);
        self.last_id += 1;
        columns.id[slot] = self.last_id as f64;
        columns.group[slot] = group;
        columns.born[slot] = clock;
        columns.sprite_start[slot] = clock;
        self.groups[group as usize].slots.push(slot as Slot);
        slot as Slot
    }

    /// Leaves values that no pass acts on, so that passes need not look for gaps.
    pub(super) fn remove(&mut self, slot: Slot) {
        let (columns, slot) = (&mut self.columns, slot as usize);
        columns.removed[slot] = 1;
        columns.health[slot] = f64::INFINITY;
        columns.sprite[slot] = NO_SPRITE;
        columns.solids_changed |= columns.solid[slot] != 0;
        (columns.body[slot], columns.solid[slot]) = (0, 0);
        self.groups[columns.group[slot] as usize].gaps += 1;
        self.gaps += 1;
    }

    /// Drops removed entities from the groups' lists.
    pub(super) fn purge_groups(&mut self) {
        for members in self.groups.iter_mut().filter(|members| members.gaps > 0) {
            // Unlike `retain`, this has no branch to mispredict.
            let (slots, mut kept) = (&mut members.slots[..], 0);
            for index in 0..slots.len() {
                slots[kept] = slots[index];
                kept += usize::from(self.columns.is_live(slots[index]));
            }
            members.slots.truncate(kept);
            members.gaps = 0;
        }
    }

    /// A group's slots in spawn order, with any that were removed since [`Self::purge_groups`].
    pub(super) fn members(&self, group: GroupId) -> &[Slot] {
        &self.groups[group as usize].slots
    }

    pub(super) fn members_and_columns(&mut self, group: GroupId) -> (&[Slot], &mut Columns) {
        (&self.groups[group as usize].slots, &mut self.columns)
    }

    /// The live entities of some groups, each group's in spawn order.
    pub(super) fn live_in<'a>(&'a self, groups: &'a [GroupId]) -> impl Iterator<Item = Slot> + 'a {
        groups
            .iter()
            .flat_map(|&group| self.members(group))
            .copied()
            .filter(|&slot| self.columns.is_live(slot))
    }

    pub fn live(&self) -> impl Iterator<Item = Slot> + '_ {
        (0..self.columns.len() as Slot).filter(|&slot| self.columns.is_live(slot))
    }

    /// Unless it has been removed.
    pub fn with_id(&self, id: u64) -> Option<Slot> {
        let found = self.columns.id.binary_search_by(|known| known.total_cmp(&(id as f64)));
        found.ok().map(|slot| slot as Slot).filter(|&slot| self.columns.is_live(slot))
    }

    pub(super) fn has_many_gaps(&self) -> bool {
        self.gaps > FEW_GAPS && self.gaps * SLOTS_FOR_A_GAP > self.columns.len()
    }

    /// Keeps only these slots, and files them under `group_count` groups.
    pub(super) fn keep(&mut self, slots: &[Slot], group_count: usize) {
        self.columns.keep(slots);
        self.gaps = 0;
        self.groups.resize(group_count, Members::default());
        for members in &mut self.groups {
            members.slots.clear();
            members.gaps = 0;
        }
        for (slot, &group) in self.columns.group.iter().enumerate() {
            self.groups[group as usize].slots.push(slot as Slot);
        }
    }
}
