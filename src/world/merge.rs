//! Carries the running world over to edited content.
//!
//! Each value is compared three ways: the old file's, the new file's and the live one. What was
//! edited takes effect, and what was not keeps its live value.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::columns::Slot;
use super::{World, matching};
use crate::content::fields::{Field, NO_SHADER, NO_SPRITE, Row, STORED};
use crate::content::{Blueprint, Cell, Content, Keys, Named, POSITION, Placement, TileMap};

/// How many entities each remark, such as "missile.vy", applies to.
pub type Tally = BTreeMap<String, usize>;

/// What a merge did, and what it leaves for the scripts' side.
#[derive(Default)]
pub struct Merge {
    /// The entities whose starting vars were edited.
    pub edits: Vec<Edit>,
    /// The slots of new placements, which have yet to be given to Lua.
    pub added: Vec<Slot>,
    /// The entities whose placement has another name.
    pub renamed: Vec<Slot>,
    pub changed: Tally,
    pub kept: Tally,
    pub cells: usize,
}

pub struct Edit {
    pub slots: Vec<Slot>,
    pub old: Arc<Blueprint>,
    pub new: Arc<Blueprint>,
    /// The vars that the placement itself edited, which apply even if play has changed them.
    pub forced: Vec<String>,
}

/// The new id of each old one.
pub struct Renumbering {
    sprites: Vec<u32>,
    layers: Vec<u32>,
    shaders: Vec<u32>,
    cells: Vec<Cell>,
}

impl Renumbering {
    fn between(old: &Content, new: &Content) -> Self {
        fn ids<T>(old: &Named<T>, new: &Named<T>) -> impl Iterator<Item = Option<u32>> {
            old.keys().map(|name| new.get_index_of(name).map(|id| id as u32))
        }
        let layers = ids(&old.settings.layers, &new.settings.layers);
        let tiles = ids(&old.tiles, &new.tiles).map(|id| id.map_or(0, |id| id as Cell + 1));
        Self {
            sprites: ids(&old.sprites, &new.sprites).map(|id| id.unwrap_or(NO_SPRITE)).collect(),
            shaders: ids(&old.shaders, &new.shaders).map(|id| id.unwrap_or(NO_SHADER)).collect(),
            layers: layers.map(|id| id.unwrap_or(new.settings.default_layer())).collect(),
            cells: [0].into_iter().chain(tiles).collect(),
        }
    }

    pub(super) fn value(&self, field: Field, value: f64) -> f64 {
        match field {
            Field::Sprite => self.sprites.get(value as usize).map_or(NO_SPRITE, |&id| id).into(),
            Field::Layer => self.layers[value as usize].into(),
            Field::Shader => self.shaders.get(value as usize).map_or(NO_SHADER, |&id| id).into(),
            _ => value,
        }
    }

    fn row(&self, row: &Row) -> Row {
        Row::from_fn(|stored| self.value(stored.field, row[stored.field]))
    }
}

/// The step from the running content to edited content.
pub struct Changeover {
    old: Arc<Content>,
    new: Arc<Content>,
    ids: Renumbering,
    level: usize,
    successors: Vec<Option<usize>>,
}

impl World {
    /// Plans a merge. If the level that is being played is gone, so is everything placed in it.
    pub fn changeover_to(&self, new: Arc<Content>) -> Changeover {
        let ids = Renumbering::between(&self.content, &new);
        let level = new.levels.get_index_of(self.level_name()).unwrap_or(new.start as usize);
        let (before, after) = (&self.level().placements, &new.levels[level].placements);
        let successors = matching::successors((&self.content, before), (&new, after), &ids);
        Changeover { old: self.content.clone(), new, ids, level, successors }
    }

    /// The entities whose kind or placement was deleted. They must be removed before the merge.
    pub fn orphans(&self, changeover: &Changeover) -> Vec<Slot> {
        let columns = &self.entities.columns;
        let is_orphan = |&slot: &Slot| match columns.placement[slot as usize].checked_sub(1) {
            Some(placement) => changeover.successors[placement as usize].is_none(),
            None => !changeover.new.kinds.contains_key(self.kind_name(slot)),
        };
        self.entities.live().filter(is_orphan).collect()
    }

    pub fn kind_name(&self, slot: Slot) -> &str {
        self.content.kinds.get_index(self.group_of(slot).kind as usize).map_or("", |(name, _)| name)
    }

    /// The world must have no gaps, since their groups cannot be renumbered.
    pub fn merge(&mut self, changeover: Changeover) -> Merge {
        let Changeover { old, new, ids, level, successors } = &changeover;
        let mut merge = Merge::default();
        let (old_level, new_level) = (&old.levels[self.level], &new.levels[*level]);

        let mut spawned: BTreeMap<String, Vec<Slot>> = BTreeMap::new();
        for slot in 0..self.entities.columns.len() as Slot {
            let kind = self.kind_name(slot).to_owned();
            let columns = &mut self.entities.columns;
            for field in [Field::Sprite, Field::Layer, Field::Shader] {
                let (before, after) = (columns.get(slot, field), ids.value(field, columns.get(slot, field)));
                if before != after {
                    columns.set(slot, field, after);
                }
            }
            let Some(index) = columns.placement[slot as usize].checked_sub(1) else {
                match [old, new].map(|content| self.origin_in(slot, content)) {
                    [Some(before), Some(after)] => {
                        self.merge_fields(&kind, &[slot], [ids.row(&before.row), after.row], &[], &mut merge);
                        self.rebind(new, vec![slot], [&before, &after], Vec::new(), &mut merge);
                    }
                    _ => spawned.entry(kind).or_default().push(slot),
                }
                continue;
            };
            let Some(successor) = successors[index as usize] else { continue };
            columns.placement[slot as usize] = successor as u32 + 1;
            let (before, after) = (&old_level.placements[index as usize], &new_level.placements[successor]);
            if before.name.as_ref().map(|name| &name.value) != after.name.as_ref().map(|name| &name.value) {
                merge.renamed.push(slot);
                *merge.changed.entry(format!("{kind}.name")).or_default() += 1;
            }
            let rows = [ids.row(&before.row()), after.row()];
            self.merge_fields(&kind, &[slot], rows, &forced_fields(before, after, ids), &mut merge);
            let forced = forced_vars(&before.overrides, &after.overrides);
            self.rebind(new, vec![slot], [&before.blueprint, &after.blueprint], forced, &mut merge);
        }
        for (kind, slots) in spawned {
            let (before, after) = (&old.kinds[&kind], &new.kinds[&kind]);
            self.merge_fields(&kind, &slots, [ids.row(&before.row), after.row], &[], &mut merge);
            self.rebind(new, slots, [before, after], Vec::new(), &mut merge);
        }

        self.maps = merge_maps([&old_level.maps, &new_level.maps], &self.maps, ids, &mut merge.cells);
        self.clearings.clear();
        self.particles.renumber(old, new);
        (self.content, self.level) = (new.clone(), *level);
        self.tick_seconds = 1.0 / f64::from(new.settings.tick_rate);
        self.close_gaps();
        let mut is_new = vec![true; new_level.placements.len()];
        successors.iter().flatten().for_each(|&successor| is_new[successor] = false);
        merge.added =
            (0..is_new.len()).filter(|&index| is_new[index]).map(|index| self.place(index)).collect();
        merge
    }

    fn merge_fields(
        &mut self,
        kind: &str,
        slots: &[Slot],
        [old, new]: [Row; 2],
        forced: &[Field],
        merge: &mut Merge,
    ) {
        let columns = &mut self.entities.columns;
        for stored in STORED.iter().filter(|stored| old[stored.field] != new[stored.field]) {
            let field = stored.field;
            let mut changed = 0;
            for &slot in slots {
                if columns.get(slot, field) == old[field] || forced.contains(&field) {
                    let stays_put =
                        old[Field::Y] == new[Field::Y] || columns.y[slot as usize] != new[Field::Y];
                    // A body grows from its feet, and not into the floor.
                    if field == Field::H && columns.ground[slot as usize] != 0 && stays_put {
                        columns.y[slot as usize] += columns.h[slot as usize] - new[field];
                    }
                    columns.set(slot, field, new[field]);
                    changed += 1;
                    if field == Field::Sprite {
                        let group = &self.content.groups[columns.group[slot as usize] as usize];
                        columns.restart_animation(slot, self.time.clocks[group.clock()]);
                    }
                }
            }
            for (tally, count) in [(&mut merge.changed, changed), (&mut merge.kept, slots.len() - changed)] {
                if count > 0 {
                    *tally.entry(format!("{kind}.{}", stored.name)).or_default() += count;
                }
            }
        }
    }

    fn rebind(
        &mut self,
        content: &Content,
        slots: Vec<Slot>,
        [old, new]: [&Arc<Blueprint>; 2],
        forced: Vec<String>,
        merge: &mut Merge,
    ) {
        for key in self.content.groups[old.group as usize].keys_unlike(&content.groups[new.group as usize]) {
            *merge.changed.entry(format!("{}.{key}", self.kind_name(slots[0]))).or_default() += slots.len();
        }
        for &slot in &slots {
            // Its age stays as it is, even if it now lives by the other clock.
            let [before, after] = [self.group_of(slot), &content.groups[new.group as usize]]
                .map(|group| self.time.clocks[group.clock()]);
            let columns = &mut self.entities.columns;
            for since in [&mut columns.born, &mut columns.sprite_start, &mut columns.immune_until]
                .map(|column| &mut column[slot as usize])
            {
                *since = since.saturating_add(after).saturating_sub(before);
            }
            columns.group[slot as usize] = new.group;
        }
        if old.vars != new.vars {
            merge.edits.push(Edit { slots, old: old.clone(), new: new.clone(), forced });
        }
    }
}

/// The fields that a placement's own text now gives another value.
fn forced_fields(old: &Placement, new: &Placement, ids: &Renumbering) -> Vec<Field> {
    let written = |field| old.overrides.fields[field].map(|value| ids.value(field, value));
    let edited = STORED
        .iter()
        .map(|stored| stored.field)
        .filter(|&field| written(field) != new.overrides.fields[field]);
    let anchor = |placement: &Placement, axis: usize| {
        placement.foot.map(|foot| foot[axis]).or(placement.overrides.centre[axis])
    };
    edited
        .chain((0..2).filter(|&axis| anchor(old, axis) != anchor(new, axis)).map(|axis| POSITION[axis]))
        .collect()
}

fn forced_vars(old: &Keys, new: &Keys) -> Vec<String> {
    let names = old.vars.keys().chain(new.vars.keys());
    names.filter(|&name| old.vars.get(name) != new.vars.get(name)).cloned().collect()
}

/// The new maps, with what play did to each cell that was not edited. The most alike are taken for the same map.
fn merge_maps(
    [old, new]: [&[TileMap]; 2],
    live: &[TileMap],
    ids: &Renumbering,
    edited: &mut usize,
) -> Vec<TileMap> {
    let mut maps = new.to_vec();
    // Pairing them takes long when they are many and large.
    let is_renumbered = |(old, new): (&TileMap, &TileMap)| {
        old.cells.iter().map(|&cell| ids.cells[usize::from(cell)]).eq(new.cells.iter().copied())
    };
    if old.iter().zip(live).all(|(old, live)| old.cells == live.cells)
        && old.len() == new.len()
        && old.iter().zip(new).all(is_renumbered)
    {
        return maps;
    }
    let likeness = |old: &TileMap, new: &TileMap| {
        let same = shared_cells(old, new).filter(|&(was, is)| {
            new.cells[is] != 0 && ids.cells[usize::from(old.cells[was])] == new.cells[is]
        });
        (same.count(), old.look == new.look, ids.layers[old.layer as usize] == new.layer)
    };
    let mut pairs: Vec<_> = (0..old.len()).flat_map(|was| (0..new.len()).map(move |is| (was, is))).collect();
    if pairs.len() > 1 {
        pairs.sort_by_cached_key(|&(was, is)| std::cmp::Reverse(likeness(&old[was], &new[is])));
    }
    while let Some(&(was, is)) = pairs.first() {
        pairs.retain(|pair| pair.0 != was && pair.1 != is);
        for (from, to) in shared_cells(&old[was], &new[is]) {
            let [written, played] = [old, live].map(|maps| ids.cells[usize::from(maps[was].cells[from])]);
            match &mut maps[is].cells[to] {
                cell if *cell == written => *cell = played,
                _ => *edited += 1,
            }
        }
    }
    maps
}

/// The index in each map of every cell that both have.
fn shared_cells(a: &TileMap, b: &TileMap) -> impl Iterator<Item = (usize, usize)> + use<> {
    let (maps, sizes) = (
        [a, b].map(|map| (map.first.map(i64::from), map.columns as i64)),
        [a, b].map(|map| [map.columns as i64, map.rows as i64]),
    );
    let [columns, rows] = [0, 1].map(|axis| {
        maps[0].0[axis].max(maps[1].0[axis])
            ..(maps[0].0[axis] + sizes[0][axis]).min(maps[1].0[axis] + sizes[1][axis])
    });
    rows.flat_map(move |row| {
        columns.clone().map(move |column| {
            maps.map(|(first, width)| ((row - first[1]) * width + column - first[0]) as usize).into()
        })
    })
}
