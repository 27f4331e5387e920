//! Tells which placement of an edited level is which of the old one.
//!
//! First by an editor's id or by name. Then those that are written the same, wherever they now stand in the file.
//! What is left was edited, added or deleted: within a kind, the most alike are taken as edits.

use std::collections::{BTreeMap, HashMap, VecDeque};
use std::hash::Hash;

use crate::content::fields::STORED;
use crate::content::{Content, Placement};

use super::merge::Renumbering;

/// Past this many comparisons, the leftovers of a kind are paired in order.
const MOST_COMPARISONS: usize = 250_000;

/// What identifies a placement, in terms that hold across loads.
struct Identity<'a> {
    kind: &'a str,
    name: Option<&'a str>,
    label: Option<&'a str>,
    on_map: bool,
    /// Each key that it writes, with its value.
    keys: Vec<String>,
}

impl<'a> Identity<'a> {
    fn of(placement: &'a Placement, content: &'a Content, renumbering: Option<&Renumbering>) -> Self {
        let own = &placement.overrides;
        let fields = STORED.iter().filter_map(|stored| {
            let value = own.fields[stored.field]?;
            Some(format!(
                "{} {}",
                stored.name,
                renumbering.map_or(value, |ids| ids.value(stored.field, value))
            ))
        });
        let position = (0..2).filter_map(|axis| {
            Some(format!("{axis} {}", placement.foot.map(|foot| foot[axis]).or(own.centre[axis])?))
        });
        let vars = own.vars.iter().map(|(name, value)| format!("vars.{name} {value:?}"));
        Self {
            kind: content.kinds.get_index(placement.kind as usize).map_or("", |(name, _)| name),
            name: placement.name.as_ref().map(|name| name.value.as_str()),
            label: placement.label.as_deref(),
            on_map: placement.foot.is_some(),
            keys: fields.chain(position).chain(vars).collect(),
        }
    }

    fn likeness(&self, other: &Identity) -> usize {
        self.keys.iter().filter(|key| other.keys.contains(key)).count()
    }
}

/// For each old placement, the new one that it has become.
pub fn successors(
    (old_content, old): (&Content, &[Placement]),
    (new_content, new): (&Content, &[Placement]),
    renumbering: &Renumbering,
) -> Vec<Option<usize>> {
    let old: Vec<_> =
        old.iter().map(|placement| Identity::of(placement, old_content, Some(renumbering))).collect();
    let new: Vec<_> = new.iter().map(|placement| Identity::of(placement, new_content, None)).collect();
    let mut pairs =
        Pairs { successor: vec![None; old.len()], taken: vec![false; new.len()], old: &old, new: &new };
    pairs.pair_equal(|identity| Some((identity.kind, identity.label?)));
    pairs.pair_equal(|identity| Some((identity.kind, identity.name?)));
    pairs.pair_equal(|identity| Some((identity.kind, &identity.keys)));
    pairs.pair_alike();
    pairs.successor
}

struct Pairs<'a> {
    old: &'a [Identity<'a>],
    new: &'a [Identity<'a>],
    successor: Vec<Option<usize>>,
    taken: Vec<bool>,
}

impl<'a> Pairs<'a> {
    fn pair(&mut self, old: usize, new: usize) {
        if self.successor[old].is_none() && !self.taken[new] {
            (self.successor[old], self.taken[new]) = (Some(new), true);
        }
    }

    fn unpaired(&self) -> (Vec<usize>, Vec<usize>) {
        let old = (0..self.old.len()).filter(|&index| self.successor[index].is_none());
        (old.collect(), (0..self.new.len()).filter(|&index| !self.taken[index]).collect())
    }

    fn pair_equal<K: Hash + Eq>(&mut self, key: impl Fn(&'a Identity) -> Option<K>) {
        let (old, new) = self.unpaired();
        let mut waiting: HashMap<K, VecDeque<usize>> = HashMap::new();
        for (key, index) in new.into_iter().filter_map(|index| Some((key(&self.new[index])?, index))) {
            waiting.entry(key).or_default().push_back(index);
        }
        for index in old {
            if let Some(new) = key(&self.old[index]).and_then(|key| waiting.get_mut(&key)?.pop_front()) {
                self.pair(index, new);
            }
        }
    }

    fn pair_alike(&mut self) {
        let (old, new) = self.unpaired();
        let mut by_kind: BTreeMap<_, [Vec<usize>; 2]> = BTreeMap::new();
        for (side, (indices, identities)) in [(old, self.old), (new, self.new)].into_iter().enumerate() {
            // A name that is gone is a deletion, and a new name is an addition.
            for index in indices
                .into_iter()
                .filter(|&index| identities[index].name.or(identities[index].label).is_none())
            {
                by_kind.entry((identities[index].kind, identities[index].on_map)).or_default()[side]
                    .push(index);
            }
        }
        for [old, new] in by_kind.into_values() {
            if old.len() * new.len() <= MOST_COMPARISONS {
                let all = old.iter().flat_map(|&old| new.iter().map(move |&new| (old, new)));
                let mut ranked: Vec<_> =
                    all.map(|(old, new)| (self.old[old].likeness(&self.new[new]), old, new)).collect();
                ranked.retain(|&(likeness, ..)| likeness > 0);
                ranked.sort_by_key(|&(likeness, ..)| std::cmp::Reverse(likeness));
                ranked.into_iter().for_each(|(_, old, new)| self.pair(old, new));
            }
            let old: Vec<usize> = old.into_iter().filter(|&index| self.successor[index].is_none()).collect();
            let new: Vec<usize> = new.into_iter().filter(|&index| !self.taken[index]).collect();
            if old.len() == new.len() {
                old.into_iter().zip(new).for_each(|(old, new)| self.pair(old, new));
            }
        }
    }
}
