//! The names that the game sets and reads anywhere, so that a check can tell a slip from a habit.

use std::collections::{BTreeSet, HashSet};

use emmylua_parser::{LuaAssignStat, LuaAstNode, LuaIndexExpr};

use super::syntax::{self, File, Member};
use crate::content::Content;
use crate::script::api;

#[derive(Default)]
pub struct Survey {
    /// Lua's and the engine's.
    pub given_globals: BTreeSet<&'static str>,
    pub set_globals: BTreeSet<String>,
    /// Members of any table that are given a value, other than from their own old one.
    pub set: BTreeSet<String>,
    /// Members that are read, other than to update them, and every string, which may be used as a key.
    pub read: HashSet<String>,
    pub vars: BTreeSet<String>,
}

impl Survey {
    pub fn of(files: &[File], content: &Content) -> Self {
        let mut survey = Self::default();
        for (library, members) in api::LIBRARIES {
            survey
                .given_globals
                .extend(if library.is_empty() { members } else { library }.split_whitespace());
        }
        for class in api::classes() {
            survey
                .given_globals
                .extend(class.global().into_iter().chain(class.members().filter(|_| class.is_globals())));
        }
        survey.given_globals.extend(["_G", "package"]);

        let placed =
            content.levels.values().flat_map(|level| &level.placements).map(|placement| &placement.blueprint);
        survey.vars.extend(
            content.kinds.values().chain(placed).flat_map(|blueprint| blueprint.vars.keys().cloned()),
        );
        files.iter().for_each(|file| survey.add(file));
        survey
    }

    fn add(&mut self, file: &File) {
        let assigned =
            file.names.iter().filter(|(_, node)| file.is_global(node) && syntax::assigned(node).is_some());
        self.set_globals.extend(assigned.map(|(name, _)| name.clone()));
        for member in file.members.iter().filter(|member| !is_in_own_update(member, file)) {
            if syntax::assigned(member.node.syntax()).is_none() {
                self.read.insert(member.name.clone());
            } else if file.global(&member.object).as_deref() == Some("_G") {
                self.set_globals.insert(member.name.clone());
            } else {
                self.set.insert(member.name.clone());
            }
        }
        for call in &file.calls {
            if let [table, key, ..] = &syntax::arguments(call)[..]
                && file.global(table).as_deref() == Some("_G")
            {
                self.set_globals.extend(file.literals(key).into_iter().map(|(name, _)| name));
            }
        }
        self.set
            .extend(file.table_fields.iter().filter_map(|field| Some(file.key(&field.get_field_key()?)?.0)));
        self.read.extend(file.strings.iter().cloned());
    }

    /// Whether the game plainly means this name.
    pub fn is_established(&self, name: &str) -> bool {
        self.vars.contains(name) || self.set.contains(name) && self.read.contains(name)
    }
}

/// Either side of `self.fuel = self.fuel - 1`, which says nothing of whether `fuel` exists.
fn is_in_own_update(member: &Member, file: &File) -> bool {
    let is_namesake = |node: LuaIndexExpr| file.member(&node).is_some_and(|other| other.name == member.name);
    let statement =
        member.node.syntax().ancestors().find(|node| emmylua_parser::LuaStat::can_cast(node.kind().into()));
    statement.and_then(LuaAssignStat::cast).is_some_and(|statement| {
        let (targets, values) = statement.get_var_and_expr_list();
        let is_arithmetic =
            |value: &&emmylua_parser::LuaExpr| !value.syntax().text().to_string().contains(" or ");
        targets.iter().filter_map(|target| LuaIndexExpr::cast(target.syntax().clone())).any(is_namesake)
            && values
                .iter()
                .filter(is_arithmetic)
                .flat_map(|value| value.descendants::<LuaIndexExpr>())
                .any(is_namesake)
    })
}
