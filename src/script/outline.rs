//! What a script's syntax tells: its functions, its file-level locals and its globals.

use std::collections::{BTreeMap, HashSet};
use std::ops::Range;

use emmylua_parser::{
    LuaAssignStat, LuaAstNode, LuaCallExpr, LuaClosureExpr, LuaFuncStat, LuaLocalFuncStat, LuaLocalStat,
    LuaSyntaxKind as Kind, LuaSyntaxNode, LuaSyntaxToken, LuaTableField, LuaTokenKind,
};

#[derive(Debug, Default, PartialEq)]
pub struct Outline {
    /// In the order in which they begin.
    pub functions: Vec<Function>,
    pub file_locals: Vec<FileLocal>,
    /// Where each name that is not a local begins.
    pub globals: HashSet<usize>,
}

#[derive(Debug, PartialEq)]
pub struct Function {
    /// What it is assigned to, or the call that it is passed to.
    pub label: String,
    pub parent: Option<usize>,
    /// From its parameters to its `end`.
    pub span: Range<usize>,
    pub line: usize,
    /// Whether it was declared with `:`, and so has a hidden `self`.
    pub is_method: bool,
    /// The file-level locals that it, or a function in it, uses.
    pub file_locals: BTreeMap<String, usize>,
}

#[derive(Debug, PartialEq)]
pub struct FileLocal {
    pub name: String,
    /// The end of the statement that declares it.
    pub declared_by: usize,
}

pub fn span_of(node: &LuaSyntaxNode) -> Range<usize> {
    node.text_range().into()
}

impl Outline {
    pub fn of(root: &LuaSyntaxNode, text: &str) -> Self {
        let line_starts = text.match_indices('\n').map(|(newline, _)| newline + 1).collect();
        let mut walk = Walk { outline: Outline::default(), scope: Vec::new(), function: None, line_starts };
        walk.visit(root);
        walk.outline
    }

    /// For each function of `old`, the one of `new` that it has become. Among those with the same
    /// parent and label, the ones with the same text pair up, and then the rest if as many are left.
    pub fn successors(
        (old, old_text): (&Outline, &str),
        (new, new_text): (&Outline, &str),
    ) -> Vec<Option<usize>> {
        let (old_families, new_families) = (old.families(), new.families());
        let mut successors: Vec<Option<usize>> = vec![None; old.functions.len()];
        for ((parent, label), before) in old_families {
            let Some(parent) = parent.map_or(Some(None), |parent| successors[parent].map(Some)) else {
                continue;
            };
            let mut after = new_families.get(&(parent, label)).cloned().unwrap_or_default();
            let mut edited = Vec::new();
            for index in before {
                let text = &old_text[old.functions[index].span.clone()];
                match after.iter().position(|&other| new_text[new.functions[other].span.clone()] == *text) {
                    Some(position) => successors[index] = Some(after.remove(position)),
                    None => edited.push(index),
                }
            }
            if edited.len() == after.len() {
                edited.into_iter().zip(after).for_each(|(old, new)| successors[old] = Some(new));
            }
        }
        successors
    }

    /// Parents come before their children.
    fn families(&self) -> BTreeMap<(Option<usize>, String), Vec<usize>> {
        let mut families: BTreeMap<_, Vec<usize>> = BTreeMap::new();
        for (index, function) in self.functions.iter().enumerate() {
            families.entry((function.parent, function.label.replace(':', "."))).or_default().push(index);
        }
        families
    }
}

struct Walk {
    outline: Outline,
    /// The locals in scope, each with its index if it is file-level.
    scope: Vec<(String, Option<usize>)>,
    function: Option<usize>,
    line_starts: Vec<usize>,
}

impl Walk {
    fn visit(&mut self, node: &LuaSyntaxNode) {
        let outer = self.scope.len();
        match node.kind().into() {
            Kind::Comment => {}
            Kind::NameExpr => self.use_name(node),
            Kind::ClosureExpr => self.visit_function(node),
            Kind::LocalStat => {
                self.visit_children(node);
                self.declare_locals(node);
            }
            Kind::LocalFuncStat => {
                self.declare_locals(node);
                self.visit_children(node);
            }
            Kind::ForStat | Kind::ForRangeStat => {
                let (body, range): (Vec<_>, Vec<_>) =
                    node.children().partition(|child| is(child, Kind::Block));
                range.iter().for_each(|child| self.visit(child));
                self.scope.extend(own_names(node).map(|name| (name, None)));
                body.iter().for_each(|child| self.visit(child));
                self.scope.truncate(outer);
            }
            Kind::Block | Kind::RepeatStat => {
                self.visit_children(node);
                // The condition of `until` sees the locals of the loop's body.
                if !node.parent().is_some_and(|parent| is(&parent, Kind::RepeatStat)) {
                    self.scope.truncate(outer);
                }
            }
            _ => self.visit_children(node),
        }
    }

    fn visit_children(&mut self, node: &LuaSyntaxNode) {
        node.children().for_each(|child| self.visit(&child));
    }

    fn declare_locals(&mut self, statement: &LuaSyntaxNode) {
        let at_file_level =
            statement.parent().and_then(|block| block.parent()).is_some_and(|up| is(&up, Kind::Chunk));
        for name in statement
            .children()
            .filter(|child| is(child, Kind::LocalName))
            .flat_map(|child| own_names(&child))
        {
            let index = at_file_level.then(|| {
                self.outline
                    .file_locals
                    .push(FileLocal { name: name.clone(), declared_by: code_end(statement) });
                self.outline.file_locals.len() - 1
            });
            self.scope.push((name, index));
        }
    }

    fn use_name(&mut self, node: &LuaSyntaxNode) {
        let Some(name) = own_names(node).next() else { return };
        match self.scope.iter().rev().find(|(local, _)| *local == name) {
            None => drop(self.outline.globals.insert(span_of(node).start)),
            Some((_, None)) => {}
            Some(&(_, Some(local))) => {
                let mut inside = self.function;
                while let Some(function) = inside.map(|index| &mut self.outline.functions[index]) {
                    function.file_locals.insert(name.clone(), local);
                    inside = function.parent;
                }
            }
        }
    }

    fn visit_function(&mut self, node: &LuaSyntaxNode) {
        let Some(parameters) =
            LuaClosureExpr::cast(node.clone()).and_then(|closure| closure.get_params_list())
        else {
            return;
        };
        let start = span_of(parameters.syntax()).start;
        let declaration =
            node.parent().filter(|parent| is(parent, Kind::FuncStat) || is(parent, Kind::LocalFuncStat));
        let label = label_of(node).unwrap_or_else(|| "a function".into());
        let is_method = declaration.is_some() && label.contains(':');
        let begins = declaration.map_or(start, |statement| span_of(&statement).start);
        self.outline.functions.push(Function {
            label,
            parent: self.function,
            span: start..code_end(node),
            line: self.line_starts.partition_point(|&line| line <= begins) + 1,
            is_method,
            file_locals: BTreeMap::new(),
        });

        let outer = (self.scope.len(), self.function.replace(self.outline.functions.len() - 1));
        let names = parameters.syntax().children().flat_map(|parameter| own_names(&parameter));
        self.scope.extend(names.chain(is_method.then(|| "self".into())).map(|name| (name, None)));
        self.visit_children(node);
        self.scope.truncate(outer.0);
        self.function = outer.1;
    }
}

fn is(node: &LuaSyntaxNode, kind: Kind) -> bool {
    Kind::from(node.kind()) == kind
}

/// The names that are tokens of the node itself.
fn own_names(node: &LuaSyntaxNode) -> impl Iterator<Item = String> + use<> {
    let tokens = node.children_with_tokens().filter_map(|child| child.into_token());
    tokens
        .filter(|token| LuaTokenKind::from(token.kind()) == LuaTokenKind::TkName)
        .map(|token| token.text().to_owned())
}

/// Where a node ends, without the comments and spaces that trail it.
fn code_end(node: &LuaSyntaxNode) -> usize {
    use LuaTokenKind::{TkEndOfLine, TkLongComment, TkShortComment, TkWhitespace};
    let is_code = |token: &LuaSyntaxToken| {
        !matches!(token.kind().into(), TkWhitespace | TkEndOfLine | TkShortComment | TkLongComment)
    };
    let last = std::iter::successors(node.last_token(), LuaSyntaxToken::prev_token).find(is_code);
    last.map_or(span_of(node).end, |token| token.text_range().end().into())
}

fn label_of(function: &LuaSyntaxNode) -> Option<String> {
    let parent = function.parent()?;
    let text = |node: &LuaSyntaxNode| node.text().to_string().trim().to_owned();
    match parent.kind().into() {
        Kind::FuncStat => Some(text(LuaFuncStat::cast(parent)?.get_func_name()?.syntax())),
        Kind::LocalFuncStat => Some(text(LuaLocalFuncStat::cast(parent)?.get_local_name()?.syntax())),
        Kind::LocalStat => {
            let statement = LuaLocalStat::cast(parent)?;
            let position = statement.get_value_exprs().position(|value| value.syntax() == function)?;
            Some(text(statement.get_local_name_list().nth(position)?.syntax()))
        }
        Kind::AssignStat => {
            let (targets, values) = LuaAssignStat::cast(parent)?.get_var_and_expr_list();
            Some(text(targets.get(values.iter().position(|value| value.syntax() == function)?)?.syntax()))
        }
        Kind::TableFieldAssign => Some(LuaTableField::cast(parent)?.get_field_key()?.get_path_part()),
        Kind::CallArgList => {
            let callee = LuaCallExpr::cast(parent.parent()?)?.get_prefix_expr()?;
            Some(format!("a function given to {}", callee.syntax().last_token()?.text()))
        }
        _ => None,
    }
}
