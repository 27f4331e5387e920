//! Guesses at misspelt globals, callbacks, fields and methods.

use emmylua_parser::{LuaAstNode, LuaCallExpr, LuaExpr, LuaSyntaxNode, LuaTableExpr};

use super::survey::Survey;
use super::syntax::{self, File, Member};
use crate::content::Group;
use crate::content::fields::field_names;
use crate::diagnostic::spelling::{did_you_mean, nearest, within};
use crate::diagnostic::{Diagnostic, Faults, Place};
use crate::script::api;

/// Shorter names are all near each other.
const SHORTEST_GUESS: usize = 4;

pub fn check(file: &File, survey: &Survey, faults: &mut Faults) {
    faults.extend(file.names.iter().filter_map(|(name, node)| of_global(name, node, file, survey)));
    for member in &file.members {
        if file.is_own_self(&member.object) {
            faults.extend(of_own_member(member, file, survey));
        } else if file.table.is_some() && syntax::variable(&member.object) == file.table {
            let defines =
                matches!(syntax::assigned(member.node.syntax()), Some(Some(LuaExpr::ClosureExpr(_))));
            faults.extend(defines.then(|| of_callback(&member.name, &member.place, survey)).flatten());
        }
    }
    for field in &file.table_fields {
        let statement = field.get_parent::<LuaTableExpr>().and_then(|table| table.syntax().parent());
        if statement.is_some_and(|statement| file.makes_own_table(&statement))
            && let Some(LuaExpr::ClosureExpr(_)) = field.get_value_expr()
            && let Some((name, place)) = field.get_field_key().and_then(|key| file.key(&key))
        {
            faults.extend(of_callback(&name, &place, survey));
        }
    }
}

fn guess(place: &Place, message: String, meant: &str) -> Diagnostic {
    place.error(message).with_hint(did_you_mean(meant)).into_warning()
}

fn of_global(name: &str, node: &LuaSyntaxNode, file: &File, survey: &Survey) -> Option<Diagnostic> {
    if !file.is_global(node) || survey.given_globals.contains(name) || survey.set_globals.contains(name) {
        return None;
    }
    let locals = file.names.iter().filter(|(_, node)| !file.is_global(node)).map(|(name, _)| name.as_str());
    let declared = file.local_names();
    let globals = survey.given_globals.iter().copied().chain(survey.set_globals.iter().map(String::as_str));
    let hint = match nearest(name, globals.chain(locals).chain(declared.iter().map(String::as_str))) {
        _ if ["io", "ffi", "jit", "dofile", "loadfile"].contains(&name) => {
            "games have no access to files, processes or native code".into()
        }
        Some(meant) if meant == name => "a local of this name is not in scope here".into(),
        Some(meant) => did_you_mean(meant),
        None if survey.vars.contains(name) || field_names().any(|field| field == name) => {
            did_you_mean(&format!("self.{name}"))
        }
        None => "it is nil here; declare it with `local`, or assign to it".into(),
    };
    Some(file.place(node).error(format!("nothing sets the global `{name}`")).with_hint(hint).into_warning())
}

fn of_callback(name: &str, place: &Place, survey: &Survey) -> Option<Diagnostic> {
    let meant = nearest(name, api::class(api::SCRIPT).members()).filter(|&meant| meant != name)?;
    (!survey.read.contains(name))
        .then(|| guess(place, format!("`{name}` is not a callback, and nothing calls it"), meant))
}

fn of_own_member(member: &Member, file: &File, survey: &Survey) -> Option<Diagnostic> {
    let name = member.name.as_str();
    let call = member.node.get_parent::<LuaCallExpr>().filter(LuaCallExpr::is_colon_call);
    if call.is_none() {
        return of_field(name, &member.place, survey)
            .filter(|_| file.is_for_entities || !survey.set.contains(name));
    }
    let methods = api::entity_methods().map(|method| method.name);
    if survey.set.contains(name) || methods.clone().any(|method| method == name) {
        return None;
    }
    let own = survey.set.iter().map(String::as_str);
    let error =
        member.place.unknown("method", name, methods.clone().map(|method| -> &str { method }).chain(own));
    // One of the game's own could have been defined under a computed name.
    Some(match nearest(name, methods) {
        Some(_) => file.unless_protected(member.node.syntax(), error),
        None => error.into_warning(),
    })
}

/// A field of an entity that the game never both sets and reads, and that is close to one that it does.
pub fn of_field(name: &str, place: &Place, survey: &Survey) -> Option<Diagnostic> {
    if name.len() < SHORTEST_GUESS || survey.is_established(name) || api::engine_names().contains(&name) {
        return None;
    }
    if Group::RULES.contains(&name) {
        let error = place.error(format!("`{name}` is a key in TOML, and as a field it does nothing"));
        return Some(error.with_hint("set it where the entity is declared or placed").into_warning());
    }
    let own = survey.vars.iter().chain(survey.set.iter().filter(|known| survey.is_established(known)));
    let known = field_names().map(|field| -> &str { field }).chain(own.map(String::as_str));
    let meant = within(name, known.filter(|known| known.len() >= SHORTEST_GUESS), 1 + name.len() / 8)?;
    let problem =
        if survey.set.contains(name) { "is set but never read" } else { "is never given a starting value" };
    Some(guess(place, format!("the field `{name}` {problem}"), meant))
}
