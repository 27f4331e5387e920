//! GLSL shaders, and the uniforms that their text declares. Only a GPU can tell whether one compiles.

use std::sync::Arc;

use super::names::{Declared, Named, look_up, names};
use super::toml::{At, ByName, Node, Raw, choice};
use crate::diagnostic::{Faults, Place, Source};
use crate::files::{self, Files, Role};
use crate::geom::Color;

choice! {
    pub enum Blend {
        /// It covers what is behind it.
        Normal = "normal",
        /// It adds its light.
        Add = "add",
        /// It darkens, as a filter does.
        Multiply = "multiply",
        /// It lightens, without burning out.
        Screen = "screen",
    }
}

/// By their number of components, from 1.
pub const UNIFORM_TYPES: [&str; 4] = ["float", "vec2", "vec3", "vec4"];
/// What the engine declares ahead of every shader.
const GIVEN: [&str; 2] = ["time", "size"];

#[derive(Clone, Debug, PartialEq)]
pub struct Shader {
    pub source: Arc<Source>,
    pub uniforms: Named<Uniform>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Uniform {
    pub components: usize,
    pub start: [f32; 4],
}

/// Each file under the name of its path, with the starting values that are declared for it.
pub fn load(files: &Files, declared: &Declared<ByName<Node>>, faults: &mut Faults) -> Named<Shader> {
    let mut shaders = Named::new();
    for (path, bytes) in files.with_role(Role::Shader) {
        let source = faults.note(files::decode(path, bytes));
        let uniforms = source.as_ref().map(|source| scan(source, faults)).unwrap_or_default();
        let source = source.unwrap_or_else(|| Arc::new(Source { path: path.into(), text: String::new() }));
        shaders.insert(files::name_of(path).to_owned(), Shader { source, uniforms });
    }
    for (name, table) in declared {
        let name = At { value: name.clone(), place: table.place.clone() };
        let Some(id) = faults.note(look_up(&shaders, "shader", &name)) else { continue };
        let uniforms = &mut shaders[id as usize].uniforms;
        for (key, node) in table.value.iter().flat_map(|values| &values.0) {
            match uniforms.get_mut(&key.value).zip(node.as_ref()) {
                Some((uniform, node)) => uniform.read_start(node, faults),
                None => faults.push(key.place.unknown("uniform", &key.value, names(uniforms))),
            }
        }
    }
    shaders
}

impl Uniform {
    fn read_start(&mut self, node: &Node, faults: &mut Faults) {
        let numbers = match (&node.value, self.components) {
            (_, 1) => node.read(faults).map(|number| vec![number]),
            (Raw::Text(_), 3 | 4) => node
                .read::<Color>(faults)
                .map(|color| color.0.map(|channel| f64::from(channel) / 255.0).into()),
            (Raw::List(items), count) if items.len() == count => node.read(faults),
            (_, count) => node.expected(&format!("a list of {count} numbers"), faults),
        };
        self.start
            .iter_mut()
            .zip(numbers.unwrap_or_default())
            .for_each(|(start, number)| *start = number as f32);
    }
}

/// The words and punctuation outside comments.
fn tokens(source: &Arc<Source>) -> Vec<Place> {
    let (mut tokens, mut rest) = (Vec::new(), source.text.trim_start());
    while let Some(first) = rest.chars().next() {
        let length = if rest.starts_with("//") {
            rest.find('\n').unwrap_or(rest.len())
        } else if let Some(comment) = rest.strip_prefix("/*") {
            comment.find("*/").map_or(rest.len(), |end| end + 4)
        } else {
            let word = rest.find(|character: char| !character.is_alphanumeric() && character != '_');
            let (start, length) =
                (source.text.len() - rest.len(), word.unwrap_or(rest.len()).max(first.len_utf8()));
            tokens.push(Place::new(source, start..start + length));
            length
        };
        rest = rest[length..].trim_start();
    }
    tokens
}

fn scan(source: &Arc<Source>, faults: &mut Faults) -> Named<Uniform> {
    let tokens = tokens(source);
    let find = |words: [&str; 2]| tokens.windows(2).find(|pair| [pair[0].text(), pair[1].text()] == words);
    let shape =
        "a shader is GLSL ES 1.00 with one entry, such as `vec4 shade(vec2 uv) { return pixel(uv); }`";
    if let Some(foreign) = find(["void", "main"]).or(find(["#", "version"])) {
        faults.push(
            foreign[1]
                .error(format!("the engine gives a shader its `{}`", foreign[1].text()))
                .with_hint(shape),
        );
    } else if find(["vec4", "shade"]).is_none() {
        faults.push(Place::line(source, 1).error("this shader has no `shade` function").with_hint(shape));
    }

    let mut uniforms = Named::new();
    for start in (0..tokens.len()).filter(|&index| tokens[index].text() == "uniform") {
        let statement = tokens[start + 1..].iter().take_while(|token| token.text() != ";");
        let mut words = statement.filter(|token| !["lowp", "mediump", "highp", ","].contains(&token.text()));
        let Some(kind) = words.next() else { continue };
        let Some(index) = UNIFORM_TYPES.iter().position(|known| *known == kind.text()) else {
            faults.push(kind.error("a uniform is a `float`, `vec2`, `vec3` or `vec4`"));
            continue;
        };
        for name in words {
            if GIVEN.contains(&name.text()) {
                faults.push(
                    name.error(format!("the engine declares `{}`", name.text()))
                        .with_hint("use it without declaring it"),
                );
            } else if !name.text().starts_with(|first: char| first.is_ascii_alphabetic() || first == '_') {
                faults.push(name.error("expected `;`").with_hint(
                    "a uniform is not an array, and its starting value goes under `[shaders]` in TOML",
                ));
                break;
            }
            uniforms.insert(name.text().to_owned(), Uniform { components: index + 1, start: [0.0; 4] });
        }
    }
    uniforms
}
