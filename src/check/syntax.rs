//! The questions that the checks ask of a script's syntax tree.

use emmylua_parser::{
    BinaryOperator, LuaAssignStat, LuaAstNode, LuaCallExpr, LuaClosureExpr, LuaExpr, LuaFuncStat,
    LuaIndexExpr, LuaIndexKey, LuaLiteralToken, LuaStat, LuaSyntaxKind, LuaSyntaxNode, LuaTableField,
};

use crate::content::Content;
use crate::diagnostic::{Diagnostic, Place};
use crate::script::{Script, span_of};

pub struct File<'a> {
    script: &'a Script,
    pub is_library: bool,
    pub is_for_entities: bool,
    /// If it is an entity's, a level's or the game's script: the variable that it returns.
    pub table: Option<String>,
    pub names: Vec<(String, LuaSyntaxNode)>,
    pub members: Vec<Member>,
    pub calls: Vec<LuaCallExpr>,
    pub table_fields: Vec<LuaTableField>,
    pub strings: Vec<String>,
}

/// `object.name`, `object:name` or `object["name"]`.
pub struct Member {
    pub node: LuaIndexExpr,
    pub object: LuaExpr,
    pub name: String,
    pub place: Place,
}

impl<'a> File<'a> {
    pub fn new(name: &str, script: &'a Script, content: &Content) -> Self {
        let is_for_entities = content.groups.iter().any(|group| group.script.as_deref() == Some(name));
        let has_callbacks = is_for_entities || content.director_scripts().any(|director| director == name);
        let mut file = Self {
            script,
            is_library: name.starts_with("lib/"),
            is_for_entities,
            table: returned_variable(script).filter(|_| has_callbacks),
            names: Vec::new(),
            members: Vec::new(),
            calls: Vec::new(),
            table_fields: Vec::new(),
            strings: Vec::new(),
        };
        for node in script.tree.get_red_root().descendants() {
            match LuaExpr::cast(node.clone()) {
                Some(LuaExpr::NameExpr(name)) => {
                    file.names.extend(name.get_name_text().map(|name| (name, node)))
                }
                Some(LuaExpr::IndexExpr(index)) => file.members.extend(file.member(&index)),
                Some(LuaExpr::CallExpr(call)) => file.calls.push(call),
                Some(other) => file.strings.extend(string(&other)),
                None => file.table_fields.extend(LuaTableField::cast(node)),
            }
        }
        file
    }

    pub fn member(&self, node: &LuaIndexExpr) -> Option<Member> {
        let (name, place) = self.key(&node.get_index_key()?)?;
        Some(Member { node: node.clone(), object: node.get_prefix_expr()?, name, place })
    }

    pub fn key(&self, key: &LuaIndexKey) -> Option<(String, Place)> {
        let name = match key {
            LuaIndexKey::Name(name) => name.get_name_text().to_owned(),
            LuaIndexKey::String(text) => text.get_value(),
            _ => return None,
        };
        Some((name, Place::new(&self.script.source, key.get_range()?.into())))
    }

    pub fn place(&self, node: &LuaSyntaxNode) -> Place {
        Place::new(&self.script.source, span_of(node))
    }

    pub fn is_global(&self, name: &LuaSyntaxNode) -> bool {
        self.script.outline.globals.contains(&span_of(name).start)
    }

    /// The name, if the expression is a global variable.
    pub fn global(&self, expression: &LuaExpr) -> Option<String> {
        variable(expression).filter(|_| self.is_global(expression.syntax()))
    }

    /// The name of every local and parameter.
    pub fn local_names(&self) -> Vec<String> {
        let nodes = self.script.tree.get_red_root().descendants();
        let declared = nodes
            .filter(|node| matches!(node.kind().into(), LuaSyntaxKind::LocalName | LuaSyntaxKind::ParamName));
        declared.map(|node| node.text().to_string()).collect()
    }

    /// Whether a statement is the `local Missile = { ... }` or `return { ... }` of the script's table.
    pub fn makes_own_table(&self, statement: &LuaSyntaxNode) -> bool {
        let is_outermost = !statement.ancestors().any(|node| LuaClosureExpr::can_cast(node.kind().into()));
        let name = match LuaStat::cast(statement.clone()) {
            Some(LuaStat::ReturnStat(_)) => Some(String::new()),
            Some(LuaStat::LocalStat(local)) => {
                local.get_local_name_list().next().map(|name| name.syntax().text().to_string())
            }
            _ => None,
        };
        is_outermost && name.is_some() && name == self.table
    }

    /// Whether the expression is the `self` of one of the script's own methods.
    pub fn is_own_self(&self, expression: &LuaExpr) -> bool {
        let binder = || {
            expression.ancestors::<LuaClosureExpr>().find_map(|function| {
                let declared =
                    function.get_parent::<LuaFuncStat>().and_then(|statement| statement.get_func_name());
                let member = declared.and_then(|name| LuaIndexExpr::cast(name.syntax().clone()));
                let is_method = member
                    .as_ref()
                    .and_then(LuaIndexExpr::get_index_token)
                    .is_some_and(|token| token.is_colon());
                let first = function.get_params_list()?.get_params().next();
                let binds_self = is_method || first.is_some_and(|first| first.syntax().text() == "self");
                binds_self.then(|| member.and_then(|member| variable(&member.get_prefix_expr()?)))
            })
        };
        self.table.is_some()
            && variable(expression).as_deref() == Some("self")
            && binder().flatten() == self.table
    }

    /// The strings that an expression can plainly be: `"a"`, or `ready and "a" or "b"`.
    pub fn literals(&self, expression: &LuaExpr) -> Vec<(String, Place)> {
        let parts = match expression {
            LuaExpr::ParenExpr(inner) => inner.get_expr().into_iter().collect(),
            LuaExpr::BinaryExpr(binary) => {
                match (binary.get_op_token().map(|token| token.get_op()), binary.get_exprs()) {
                    (Some(BinaryOperator::OpOr), Some((left, right))) => vec![left, right],
                    (Some(BinaryOperator::OpAnd), Some((_, right))) => vec![right],
                    _ => Vec::new(),
                }
            }
            _ => {
                return string(expression)
                    .map(|text| (text, self.place(expression.syntax())))
                    .into_iter()
                    .collect();
            }
        };
        parts.iter().flat_map(|part| self.literals(part)).collect()
    }

    /// Code that is handed to `pcall` may be meant to fail.
    pub fn unless_protected(&self, node: &LuaSyntaxNode, error: Diagnostic) -> Diagnostic {
        let callees = node
            .ancestors()
            .skip(1)
            .filter_map(LuaCallExpr::cast)
            .filter_map(|call| self.global(&call.get_prefix_expr()?));
        if callees.into_iter().any(|callee| callee.ends_with("pcall")) { error.into_warning() } else { error }
    }
}

pub fn variable(expression: &LuaExpr) -> Option<String> {
    match expression {
        LuaExpr::NameExpr(name) => name.get_name_text(),
        _ => None,
    }
}

fn string(expression: &LuaExpr) -> Option<String> {
    let LuaExpr::LiteralExpr(literal) = expression else { return None };
    match literal.get_literal()? {
        LuaLiteralToken::String(text) => Some(text.get_value()),
        _ => None,
    }
}

pub fn arguments(call: &LuaCallExpr) -> Vec<LuaExpr> {
    call.get_args_list().map_or(Vec::new(), |list| list.get_args().collect())
}

/// If a name or a member is being assigned to or defined: the value, where that can be told.
pub fn assigned(target: &LuaSyntaxNode) -> Option<Option<LuaExpr>> {
    let statement = target.parent()?;
    if let Some(definition) = LuaFuncStat::cast(statement.clone()) {
        return Some(definition.get_closure().map(LuaExpr::ClosureExpr));
    }
    let (targets, values) = LuaAssignStat::cast(statement)?.get_var_and_expr_list();
    Some(values.get(targets.iter().position(|each| each.syntax() == target)?).cloned())
}

fn returned_variable(script: &Script) -> Option<String> {
    match script.tree.get_chunk_node().get_block()?.get_stats().last()? {
        LuaStat::ReturnStat(last) => Some(variable(&last.get_expr_list().next()?).unwrap_or_default()),
        _ => None,
    }
}
