//! A game's scripts, with their syntax checked, ready to be run.

use std::collections::BTreeMap;
use std::sync::Arc;

use emmylua_parser::{
    LuaFeatures, LuaFeaturesSet, LuaLanguageLevel, LuaParseErrorKind, LuaParser, LuaSyntaxTree, ParserConfig,
};
use mlua::chunk::ChunkMode;
use mlua::{Lua, StdLib};

use super::outline::Outline;
use crate::diagnostic::{Diagnostic, Faults, Place, Source};
use crate::files::{self, Bytes, Files, Role};

/// The parser and the walks over its tree recurse once for each level.
const DEEPEST_SYNTAX: usize = 2000;

pub struct Script {
    pub source: Arc<Source>,
    pub tree: LuaSyntaxTree,
    pub outline: Outline,
    bytes: Bytes,
}

/// By name: `scripts/lib/foo.lua` is `lib/foo`.
#[derive(Clone, Default)]
pub struct Program(BTreeMap<String, Arc<Script>>);

impl Program {
    /// Takes over each script of `earlier` whose file is unchanged.
    pub fn compile(files: &Files, earlier: &Program, faults: &mut Faults) -> Self {
        let checker = std::cell::LazyCell::new(|| {
            Lua::new_with(StdLib::NONE, Default::default()).expect("out of memory")
        });
        let scripts =
            files.with_role(Role::Script).chain(files.with_role(Role::Test)).filter_map(|(path, bytes)| {
                let name = Self::name_of(path);
                let known = earlier
                    .0
                    .get(name)
                    .filter(|old| old.source.path == path && files::same_bytes(&old.bytes, bytes));
                let script = known
                    .cloned()
                    .or_else(|| Script::compile(path, bytes, &checker, faults).map(Arc::new))?;
                Some((name.to_owned(), script))
            });
        Self(scripts.collect())
    }

    /// A test's name keeps its folder.
    pub fn name_of(path: &str) -> &str {
        if Role::of(path) == Some(Role::Test) {
            &path[..path.len() - ".lua".len()]
        } else {
            files::name_of(path)
        }
    }

    pub fn get(&self, name: &str) -> Option<&Arc<Script>> {
        self.0.get(name)
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &Arc<Script>)> {
        self.0.iter().map(|(name, script)| (name.as_str(), script))
    }

    /// The script that `require(module)` loads: `lib.foo` is `lib/foo` or `lib/foo/init`.
    pub fn resolve(&self, module: &str) -> Option<&str> {
        let name = module.replace(['.', '\\'], "/");
        let found =
            [format!("{name}/init"), name].into_iter().rev().find_map(|name| self.0.get_key_value(&name));
        found.map(|(name, _)| name.as_str())
    }

    /// The names that `require` takes.
    pub fn modules(&self) -> Vec<String> {
        self.0.keys().map(|name| name.trim_end_matches("/init").replace('/', ".")).collect()
    }

    /// Lua shortens a long path to `...` and its end.
    pub fn by_path(&self, path: &str) -> Option<&Arc<Script>> {
        match path.strip_prefix("...") {
            Some(end) => self.0.values().find(|script| script.source.path.ends_with(end)),
            None => self.0.get(Self::name_of(path)).filter(|script| script.source.path == path),
        }
    }

    pub fn line(&self, path: &str, line: usize) -> Option<Place> {
        Some(Place::line(&self.by_path(path)?.source, line))
    }
}

impl Script {
    fn compile(path: &str, bytes: &Bytes, checker: &Lua, faults: &mut Faults) -> Option<Self> {
        let source = faults.note(files::decode(path, bytes))?;
        // LuaJIT goes first: it limits nesting, and its messages are the ones that people know.
        let chunk = checker.load(&source.text).set_name("=").set_mode(ChunkMode::Text);
        faults.note(chunk.into_function().map_err(|error| syntax_error(&source, &error)))?;

        let extras = LuaFeaturesSet::new(vec![LuaFeatures::Goto]);
        let config = ParserConfig::new(LuaLanguageLevel::Lua51, None, Default::default(), extras, false);
        let tree = LuaParser::parse(&source.text, config);
        if faults.note(check_depth(&tree, &source)).is_none() {
            // Dropping it would recurse as deeply.
            std::mem::forget(tree);
            return None;
        }
        if let Some(error) =
            tree.get_errors().iter().find(|error| error.kind == LuaParseErrorKind::SyntaxError)
        {
            let error = Place::new(&source, error.range.into()).error("this is not Lua 5.1");
            return faults.note(Err(error.with_hint(
                "extensions such as `continue`, `+=`, `!=`, `&&` and `?.` are refused; `goto` and `bit` are there",
            )));
        }
        let outline = Outline::of(&tree.get_red_root(), &source.text);
        Some(Self { source, tree, outline, bytes: bytes.clone() })
    }

    /// The file as a chunk that takes `keep` and returns the file's top level as a function.
    ///
    /// Each file-level local is handed to `keep` inside a function that assigns to it. That lets a
    /// reload find the variable, and stops the JIT from taking its value for a constant.
    /// Every line keeps its number.
    pub(super) fn instrumented(&self) -> String {
        let text = &self.source.text;
        let mut chunk = String::from("local __hotcel_keep = ... return function(...) ");
        if text.starts_with('#') {
            chunk += "--";
        }
        let mut copied = 0;
        for local in &self.outline.file_locals {
            chunk += &text[std::mem::replace(&mut copied, local.declared_by)..local.declared_by];
            chunk += &format!(" do __hotcel_keep(function() {0} = {0} end) end ", local.name);
        }
        chunk + &text[copied..] + "\nend"
    }
}

fn syntax_error(source: &Arc<Source>, error: &mlua::Error) -> Diagnostic {
    let text = match error {
        mlua::Error::SyntaxError { message, .. } => message.clone(),
        other => other.to_string(),
    };
    let position = text.strip_prefix(':').and_then(|rest| rest.split_once(": "));
    let (line, message) =
        position.and_then(|(line, message)| Some((line.parse().ok()?, message))).unwrap_or((1, &text));
    let mut place = Place::line(source, line);
    let token = message.rsplit_once(" near '").and_then(|(_, token)| token.strip_suffix('\''));
    if let Some((token, start)) =
        token.and_then(|token| Some((token, place.span.start + place.text().rfind(token)?)))
    {
        place = Place::new(source, start..start + token.len());
    }
    let error = place.error(message.replace("'<eof>'", "the end of the file"));
    let before = source.text[..place.span.start].trim_end();
    let earlier = Place::line(source, before.lines().count());
    let ends_open = before.ends_with(['=', '+', '-', '*', '/', '.', ',', '(', ':', '<', '>']);
    if ends_open && earlier.line_and_column().0 < line {
        error.with_related(&earlier, "is this unfinished?")
    } else {
        error
    }
}

/// A long chain such as `a .. b + c + ...` is flat to LuaJIT, but deep as a tree.
fn check_depth(tree: &LuaSyntaxTree, source: &Arc<Source>) -> Result<(), Diagnostic> {
    let mut pending = vec![(tree.get_red_root(), 0)];
    while let Some((node, depth)) = pending.pop() {
        if depth > DEEPEST_SYNTAX {
            let place = Place::new(source, node.text_range().into());
            return Err(place.error(format!("this expression has over {DEEPEST_SYNTAX} parts; split it up")));
        }
        pending.extend(node.children().map(|child| (child, depth + 1)));
    }
    Ok(())
}
