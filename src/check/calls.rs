//! Checks what is written as a literal against the API's declarations and the game's names.

use emmylua_parser::{LuaAstNode, LuaCallExpr, LuaExpr};

use super::survey::Survey;
use super::syntax::{self, File, Member};
use crate::content::{Content, Table, Value};
use crate::diagnostic::spelling::nearest;
use crate::diagnostic::{Diagnostic, Faults, Place};
use crate::geom::Color;
use crate::script::Program;
use crate::script::api::{self, Class};

pub fn check(file: &File, content: &Content, program: &Program, survey: &Survey, faults: &mut Faults) {
    let mut checker = Checker { file, content, survey, faults };
    for member in &file.members {
        checker.check_member(member);
    }
    for call in &file.calls {
        checker.check_call(call, program);
    }
}

struct Checker<'a> {
    file: &'a File<'a>,
    content: &'a Content,
    survey: &'a Survey,
    faults: &'a mut Faults,
}

impl<'a> Checker<'a> {
    /// The name of a global that the game has left as it was given.
    fn given_global(&self, expression: &LuaExpr) -> Option<String> {
        self.file.global(expression).filter(|name| !self.survey.set_globals.contains(name))
    }

    fn api_table(&self, expression: &LuaExpr) -> Option<&'static Class> {
        let name = self.given_global(expression)?;
        // Games add to `utf8`, as they do to Lua's own libraries.
        api::classes().iter().find(|class| class.global() == Some(&name) && name != "utf8")
    }

    fn check_member(&mut self, member: &Member) {
        let (name, node) = (member.name.as_str(), member.node.syntax());
        if let Some(value) = syntax::assigned(node).flatten()
            && self.file.is_for_entities
            && self.file.is_own_self(&member.object)
        {
            self.check_field(api::class(api::ENTITY), name, &value);
            self.check_writable(api::class(api::ENTITY), member);
        }
        if let Some(table) = self.data_table(&member.object)
            && !table.contains_key(name)
            && !self.survey.set.contains(name)
        {
            let what = format!("member of `{}`:", member.object.syntax().text());
            let warning = member.place.unknown(&what, name, table.keys().map(String::as_str)).into_warning();
            // Deeper down, a key that is like no other may be one that is optional.
            let is_a_slip = nearest(name, table.keys().map(String::as_str)).is_some();
            self.faults.extend((is_a_slip || std::ptr::eq(table, &self.content.data)).then_some(warning));
        }
        let Some(global) = self.given_global(&member.object) else { return };
        let what = format!("member of `{global}`:");
        if let Some(class) = self.api_table(&member.object) {
            self.check_writable(class, member);
            if !class.members().any(|known| known == name) {
                self.faults.push(
                    self.file.unless_protected(node, member.place.unknown(&what, name, class.members())),
                );
            }
        } else if let Some((_, members)) = api::LIBRARIES.iter().find(|(library, _)| *library == global)
            && !self.survey.set.contains(name)
            && !members.split_whitespace().any(|known| known == name)
        {
            self.faults.push(member.place.unknown(&what, name, members.split_whitespace()).into_warning());
        }
    }

    /// What `data`, or `data.a.b`, is declared as.
    fn data_table(&self, expression: &LuaExpr) -> Option<&'a Table> {
        let LuaExpr::IndexExpr(index) = expression else {
            return (self.given_global(expression)? == "data").then_some(&self.content.data);
        };
        let member = self.file.member(index)?;
        match self.data_table(&member.object)?.get(&member.name)? {
            Value::Table(table) => Some(table),
            _ => None,
        }
    }

    fn check_call(&mut self, call: &LuaCallExpr, program: &Program) -> Option<()> {
        let (callee, arguments) = (call.get_prefix_expr()?, syntax::arguments(call));
        let LuaExpr::IndexExpr(callee) = callee else {
            match self.given_global(&callee)?.as_str() {
                "require" if !self.file.is_library => self.check_require(arguments.first()?, program),
                "tr" => self.check_value("hotcel.Phrase", arguments.first()?),
                _ => {}
            }
            return None;
        };
        let member = self.file.member(&callee)?;
        let function = match self.api_table(&member.object) {
            Some(class) if !call.is_colon_call() => class.function(&member.name)?,
            Some(class) => {
                let error = member.place.error(format!(
                    "call this with `.`, not `:`: `{}.{}`",
                    class.global()?,
                    member.name
                ));
                self.faults.push(self.file.unless_protected(call.syntax(), error));
                return None;
            }
            None if call.is_colon_call() && !self.survey.set.contains(&member.name) => {
                api::entity_methods().find(|method| method.name == member.name)?
            }
            None => return None,
        };
        let may_be_several = matches!(arguments.last(), Some(LuaExpr::CallExpr(_)))
            || arguments.last().is_some_and(|last| last.syntax().text() == "...");
        let is_certain = !call.is_colon_call() || self.file.is_own_self(&member.object);
        if let Some(missing) = function
            .parameters
            .get(arguments.len())
            .filter(|next| !next.name.ends_with('?') && is_certain && !may_be_several)
        {
            let error =
                member.place.error(format!("`{}` needs its argument `{}`", member.name, missing.name));
            self.faults.push(self.file.unless_protected(call.syntax(), error));
        }
        for (parameter, argument) in function.parameters.iter().zip(&arguments) {
            self.check_value(
                if parameter.name == "fields?" { api::ENTITY } else { parameter.in_lua },
                argument,
            );
        }
        None
    }

    fn check_require(&mut self, argument: &LuaExpr, program: &Program) {
        for (module, place) in self.file.literals(argument) {
            if program.resolve(&module).is_none() && !self.survey.given_globals.contains(module.as_str()) {
                let error = place.unknown("module", &module, program.modules().iter().map(String::as_str));
                let is_provided = self.survey.set.contains(&module);
                self.faults
                    .extend((!is_provided).then(|| self.file.unless_protected(argument.syntax(), error)));
            }
        }
    }

    fn check_writable(&mut self, class: &Class, member: &Member) {
        let is_read_only =
            class.fields.iter().any(|field| field.name == member.name && field.doc.ends_with("Read only."));
        if is_read_only && syntax::assigned(member.node.syntax()).is_some() {
            let error = member.place.error(format!("`{}` is read only", member.name));
            self.faults.push(self.file.unless_protected(member.node.syntax(), error));
        }
    }

    fn check_field(&mut self, class: &Class, name: &str, value: &LuaExpr) {
        if let Some(field) = class.fields.iter().find(|field| field.name.trim_end_matches('?') == name) {
            self.check_value(field.in_lua, value);
        }
    }

    /// `in_lua` is the type that the API declares for it.
    fn check_value(&mut self, in_lua: &str, value: &LuaExpr) {
        let choices: Vec<&str> = in_lua.trim_end_matches('?').split('|').collect();
        for (text, place) in self.file.literals(value) {
            let error = choices.iter().find_map(|choice| self.misnamed(choice, &text, &place));
            self.faults.extend(error.map(|error| self.file.unless_protected(value.syntax(), error)));
        }
        let (LuaExpr::TableExpr(table), Some(class)) =
            (value, api::classes().iter().find(|class| choices.contains(&class.name)))
        else {
            return;
        };
        for field in table.get_fields() {
            let key = field.get_field_key().and_then(|key| self.file.key(&key));
            let (Some((name, place)), Some(value)) = (key, field.get_value_expr()) else { continue };
            self.check_field(class, &name, &value);
            if class.name == api::ENTITY {
                self.faults.extend(super::spelling::of_field(&name, &place, self.survey));
            } else if !class.members().any(|known| known == name) {
                self.faults.push(
                    self.file
                        .unless_protected(table.syntax(), place.unknown("option", &name, class.members())),
                );
            }
        }
    }

    fn misnamed(&self, in_lua: &str, text: &str, place: &Place) -> Option<Diagnostic> {
        if in_lua == "hotcel.Color" {
            return text
                .parse::<Color>()
                .is_err()
                .then(|| place.error("expected a colour such as \"#ff8800\""));
        }
        let (_, known) = self
            .content
            .name_lists()
            .into_iter()
            .find(|(what, _)| in_lua.strip_prefix("hotcel.") == Some(what))?;
        let what = in_lua["hotcel.".len()..].to_lowercase();
        let error = (!known.contains(&text)).then(|| place.unknown(&what, text, known))?;
        // Asking after a tag that nothing has is harmless.
        Some(if what == "tag" { error.into_warning() } else { error })
    }
}
