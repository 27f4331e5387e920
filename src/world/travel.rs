//! Enters a level, bringing the persistent entities along.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::{Camera, Slot, World};
use crate::content::fields::Field;
use crate::content::{Blueprint, Content};

pub struct Origin {
    level: String,
    placement_id: String,
}

impl World {
    /// Only the entities that come along may be left, with no gaps; `named` has those with a name. Returns the
    /// slots of what has been placed.
    pub fn enter(&mut self, level: usize, named: &BTreeMap<String, Slot>) -> Vec<Slot> {
        let mut origins = BTreeMap::new();
        for slot in 0..self.entities.columns.len() as Slot {
            let id = self.entities.columns.id[slot as usize] as u64;
            let origin = self.origins.remove(&id).or_else(|| {
                Some(Origin { level: self.level_name().into(), placement_id: self.placement_id(slot)? })
            });
            origins.extend(origin.map(|origin| (id, origin)));
        }
        self.origins = origins;
        self.entities.columns.placement.fill(0);

        self.level = level;
        self.time.unpause();
        self.particles.clear();
        self.maps = self.level().maps.clone();
        self.clearings.clear();
        self.camera = Camera::new(self.camera.size);
        self.index.forget();

        let (content, name) = (self.content.clone(), self.level_name().to_owned());
        let away: BTreeSet<String> = self
            .origins
            .values()
            .filter(|origin| origin.level == name)
            .map(|origin| origin.placement_id.clone())
            .collect();
        let mut placed = Vec::new();
        for (index, placement) in content.levels[level].placements.iter().enumerate() {
            if let Some(&slot) = placement.name.as_ref().and_then(|name| named.get(&name.value)) {
                let (row, columns, slot) = (placement.row(), &mut self.entities.columns, slot as usize);
                columns.x[slot] = row[Field::X] + (row[Field::W] - columns.w[slot]) / 2.0;
                columns.y[slot] = row[Field::Y] + row[Field::H] - columns.h[slot];
            } else if away.is_empty() || !away.contains(&placement.id(&name, &content)) {
                placed.push(self.place(index));
            }
        }
        placed
    }

    pub fn placement_id(&self, slot: Slot) -> Option<String> {
        match self.entities.columns.placement.get(slot as usize)?.checked_sub(1) {
            Some(index) => Some(self.level().placements[index as usize].id(self.level_name(), &self.content)),
            None => Some(self.origin_of(slot)?.placement_id.clone()),
        }
    }

    fn origin_of(&self, slot: Slot) -> Option<&Origin> {
        self.origins.get(&(self.entities.columns.id[slot as usize] as u64))
    }

    /// What some content says of the placement that an entity has come along from.
    pub(super) fn origin_in(&self, slot: Slot, content: &Content) -> Option<Arc<Blueprint>> {
        let origin = self.origin_of(slot)?;
        let mut placements = content.levels.get(&origin.level)?.placements.iter();
        let placement =
            placements.find(|placement| placement.id(&origin.level, content) == origin.placement_id)?;
        (content.kinds.keys()[placement.kind as usize] == self.kind_name(slot))
            .then(|| placement.blueprint.clone())
    }
}
