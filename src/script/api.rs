//! The API as its own annotations in `lua/api/` declare it.
//!
//! The reference, the editor's definitions and `hotcel check` are all made from this.

use std::sync::LazyLock;

use super::host::ENGINE_LUA;
use crate::content::fields::{self, DERIVED, STORED};

/// In the order of the reference.
pub(super) const FILES: [&str; 19] = [
    "script",
    "entity",
    "timers",
    "world",
    "game",
    "input",
    "draw",
    "camera",
    "particles",
    "shaders",
    "ui",
    "sound",
    "save",
    "window",
    "language",
    "random",
    "utf8",
    "globals",
    "test",
];

/// What games have of Lua's own globals (under "") and libraries. `lua/sandbox` replaces some of them.
pub const LIBRARIES: [(&str, &str); 8] = [
    (
        "",
        "_VERSION assert collectgarbage error getfenv getmetatable ipairs load loadstring next pairs pcall \
          rawequal rawget rawset require select setfenv setmetatable tonumber tostring type unpack xpcall",
    ),
    ("bit", "arshift band bnot bor bswap bxor lshift rol ror rshift tobit tohex"),
    ("coroutine", "create resume running status wrap yield"),
    ("debug", "getinfo traceback"),
    (
        "math",
        "abs acos asin atan atan2 ceil cos cosh deg exp floor fmod frexp huge ldexp log log10 max min \
              modf pi pow rad random randomseed sin sinh sqrt tan tanh",
    ),
    ("os", "clock date difftime time"),
    ("string", "byte char find format gmatch gsub len lower match rep reverse sub upper"),
    ("table", "concat getn insert maxn move remove sort unpack"),
];

pub const ENTITY: &str = "hotcel.Entity";
pub const TIMERS: &str = "hotcel.Timers";
pub const SCRIPT: &str = "hotcel.Script";

#[derive(Debug, Default)]
pub struct Class {
    /// Such as `hotcel.World`.
    pub name: &'static str,
    /// What it inherits from, with the colon.
    pub parents: &'static str,
    /// The variable that its functions are declared on, such as `world`.
    pub variable: Option<&'static str>,
    pub doc: Vec<&'static str>,
    pub fields: Vec<Item>,
    pub functions: Vec<Function>,
}

/// A field, parameter or result.
#[derive(Clone, Debug)]
pub struct Item {
    /// With a `?` if it is optional.
    pub name: &'static str,
    pub in_lua: &'static str,
    pub doc: String,
}

#[derive(Debug, Default)]
pub struct Function {
    pub name: &'static str,
    pub is_method: bool,
    pub doc: Vec<&'static str>,
    pub parameters: Vec<Item>,
    pub results: Vec<Item>,
}

impl Class {
    /// The name of a global table such as `world`.
    pub fn global(&self) -> Option<&'static str> {
        self.variable.filter(|name| name.starts_with(char::is_lowercase) && !self.is_globals())
    }

    /// Whether its members are globals themselves.
    pub fn is_globals(&self) -> bool {
        self.variable == Some("globals")
    }

    pub fn parent(&self) -> Option<&'static Class> {
        self.parents.strip_prefix(": ").map(class)
    }

    pub fn members(&self) -> impl Iterator<Item = &'static str> + Clone {
        let inherited = self.parent().into_iter().flat_map(|parent| &parent.fields);
        let fields = self.fields.iter().chain(inherited).map(|field| field.name.trim_end_matches('?'));
        fields
            .filter(|name| !name.starts_with('['))
            .chain(self.functions.iter().map(|function| function.name))
    }

    pub fn function(&self, name: &str) -> Option<&Function> {
        self.functions.iter().find(|function| function.name == name)
    }
}

static CLASSES: LazyLock<Vec<Class>> = LazyLock::new(|| {
    let texts = FILES.iter().filter_map(|name| ENGINE_LUA.get(&*format!("api/{name}.lua")).copied());
    let mut classes: Vec<Class> = texts.flat_map(parse).collect();
    let stored = STORED.iter().map(|field| Item {
        name: field.name,
        in_lua: field.holds.in_lua(),
        doc: field.doc.into(),
    });
    let derived = DERIVED.iter().map(|field| {
        let access = if field.writable { "" } else { " Read only." };
        Item { name: field.name, in_lua: field.in_lua, doc: format!("{}{access}", field.doc) }
    });
    if let Some(entity) = classes.iter_mut().find(|class| class.name == ENTITY) {
        entity.fields.splice(0..0, stored.chain(derived));
    }
    classes
});

pub fn classes() -> &'static [Class] {
    &CLASSES
}

pub fn class(name: &str) -> &'static Class {
    classes().iter().find(|class| class.name == name).expect("the API declares this class")
}

/// The methods that every entity has.
pub fn entity_methods() -> impl Iterator<Item = &'static Function> + Clone {
    [ENTITY, TIMERS].into_iter().flat_map(|name| &class(name).functions)
}

/// The fields, methods and callbacks that no var may be called.
pub fn engine_names() -> &'static [&'static str] {
    static NAMES: LazyLock<Vec<&str>> = LazyLock::new(|| {
        let functions = entity_methods().chain(&class(SCRIPT).functions).map(|function| function.name);
        fields::field_names().chain(functions).collect()
    });
    &NAMES
}

/// Reads the doc comments of public classes and of the functions on their variables.
fn parse(text: &'static str) -> Vec<Class> {
    let mut classes: Vec<Class> = Vec::new();
    let mut comment: Vec<&str> = Vec::new();
    for line in text.lines() {
        if let Some(doc) = line.strip_prefix("---") {
            comment.push(doc);
            continue;
        }
        let comment = std::mem::take(&mut comment);
        let doc = comment.iter().copied().filter(|line| !line.starts_with('@')).collect();
        let tagged = |tag: &'static str| comment.iter().filter_map(move |line| line.strip_prefix(tag));
        if let Some(heading) = tagged("@class ").find(|heading| heading.starts_with("hotcel.")) {
            let (name, parents) = heading.split_at(heading.find(':').unwrap_or(heading.len()));
            let variable = line.strip_prefix("local ").and_then(|rest| rest.split(' ').next());
            classes.push(Class {
                name,
                parents,
                variable,
                doc,
                fields: tagged("@field ").map(item).collect(),
                ..Class::default()
            });
        } else if let Some((path, _)) = line.strip_prefix("function ").and_then(|rest| rest.split_once('(')) {
            let Some((variable, name)) = path.split_once(['.', ':']) else { continue };
            let Some(class) = classes.iter_mut().find(|class| class.variable == Some(variable)) else {
                continue;
            };
            let results = tagged("@return ").map(item).map(|Item { name, in_lua, doc }| Item {
                name: in_lua,
                in_lua: name,
                doc,
            });
            let parameters = tagged("@param ").map(item).collect();
            class.functions.push(Function {
                name,
                is_method: path.contains(':'),
                doc,
                parameters,
                results: results.collect(),
            });
        }
    }
    classes
}

/// Two words and a description. A word may have spaces inside brackets, and after a colon.
fn item(text: &'static str) -> Item {
    fn word(text: &str) -> (&str, &str) {
        let (mut depth, mut last) = (0, ' ');
        let end = text.find(|c: char| {
            depth += i32::from("(<{".contains(c)) - i32::from(")>}".contains(c));
            std::mem::replace(&mut last, c) != ':' && c == ' ' && depth == 0
        });
        end.map_or((text, ""), |end| (&text[..end], &text[end + 1..]))
    }
    let (name, rest) = word(text);
    let (in_lua, doc) = word(rest);
    Item { name, in_lua, doc: doc.to_owned() }
}
