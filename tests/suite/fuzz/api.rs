//! Calls of every function, and writes to every field, with arguments of the right type and of any other.

use hotcel::game::Start;
use hotcel::script::api::{self, Class};

use super::{Chance, fuzz, game, play, start};

const NUMBERS: &str = "0 1 1 2 3 -1 0.5 9 30 -0.0 1e-300 255 1e6 2^31 -2^31 2^32 2^53 1e19 1.7e308 -1.7e308 1.7e308 -1.7e308 1/0 -1/0 0/0";
const STRINGS: &str =
    r#"'a' 'a' 'a' 'b' 'b' '' '#f80' 'add' 'space' 'x' 'left' '\0' '\255é\n' '%s%d%' ('ab\32'):rep(3000)"#;
const ENTITIES: &str = "a a a b b b world.spawn('a') world.spawn('b') gone";
const OTHERS: &str = "nil nil true false {} {1,2} {0,0,1e308,1e308} {'a','b'} {x=1/0} {[{}]=1} circle odd self _G world \
                      print error math.random nothing coroutine.create(nothing) last last";

const PRELUDE: &str = r#"
local function nothing() return 0.5 end
local circle, last = {}, nil
circle[1], circle.a = circle, circle
local odd = setmetatable({}, { __index = function() return 1 end })
local a, b, gone
local function try(times, call)
  for _ = 1, times do
    local ok, result = pcall(call)
    last = ok and result or last
    if not ok and type(result) == "string" and result:find("hotcel/") then print(result) end
  end
end
local Main = {}
"#;

fn word(chance: &mut Chance, words: &str) -> String {
    chance.pick(&words.split_whitespace().collect::<Vec<_>>()).to_string()
}

fn value(chance: &mut Chance, in_lua: &str, depth: u32) -> String {
    let wanted = word(chance, &in_lua.replace(['|', '?'], " "));
    let class = api::classes().iter().find(|class| class.name == wanted);
    let words = match (wanted.as_str(), class) {
        _ if chance.one_in(12) || depth == 0 => *chance.pick(&[NUMBERS, STRINGS, ENTITIES, OTHERS, OTHERS]),
        ("number" | "integer", _) => NUMBERS,
        ("boolean", _) => "true false",
        (api::ENTITY, _) => ENTITIES,
        ("number[]", _) => return format!("{{ {} }}", [(); 4].map(|()| word(chance, NUMBERS)).join(", ")),
        (_, Some(class)) => return table(chance, class, depth),
        (table_of, _) if table_of.starts_with("table") => {
            return table(chance, api::class(api::ENTITY), depth);
        }
        (function, _) if function.starts_with("fun") => {
            return format!("function() return {} end", call(chance, depth - 1));
        }
        (list, _) if list.ends_with("[]") || list == "any" => OTHERS,
        _ => STRINGS,
    };
    word(chance, words)
}

fn table(chance: &mut Chance, class: &Class, depth: u32) -> String {
    let fields = (0..chance.below(4)).filter_map(|_| {
        let field = class.fields.get(chance.below(class.fields.len()))?;
        Some(format!("[{:?}] = {}", field.name.trim_end_matches('?'), value(chance, field.in_lua, depth - 1)))
    });
    format!("{{ {} }}", fields.collect::<Vec<_>>().join(", "))
}

fn receiver(chance: &mut Chance, class: &Class) -> String {
    match class.name {
        api::ENTITY | api::TIMERS => word(chance, ENTITIES),
        "hotcel.Voice" => "sound.play('a')".into(),
        "hotcel.Generator" => "random.generator(1)".into(),
        _ if class.is_globals() => "_G".into(),
        _ => class.global().unwrap_or("last").into(),
    }
}

fn call(chance: &mut Chance, depth: u32) -> String {
    if chance.one_in(8) {
        let (library, members) = chance.pick(&api::LIBRARIES);
        let arguments: Vec<_> = (0..chance.below(5)).map(|_| value(chance, "number|string|any", 1)).collect();
        let library = if library.is_empty() { "_G" } else { library };
        return format!("{library}.{}({})", word(chance, members), arguments.join(", "));
    }
    let classes = api::classes().iter().filter(|class| ![api::SCRIPT, "hotcel.Test"].contains(&class.name));
    let functions: Vec<_> =
        classes.flat_map(|class| class.functions.iter().map(move |each| (class, each))).collect();
    let (class, function) = *chance.pick(&functions);
    let given = function.parameters.len().saturating_sub(usize::from(chance.one_in(4)));
    let arguments: Vec<_> =
        function.parameters[..given].iter().map(|each| value(chance, each.in_lua, depth)).collect();
    let separator = if function.is_method { ':' } else { '.' };
    format!("({}){separator}{}({})", receiver(chance, class), function.name, arguments.join(", "))
}

fn line(chance: &mut Chance) -> String {
    let owners = api::classes().iter().filter(|class| class.global().is_some() || class.name == api::ENTITY);
    let fields: Vec<_> =
        owners.flat_map(|class| class.fields.iter().map(move |field| (class, field))).collect();
    let (class, field) = *chance.pick(&fields);
    let action = match chance.below(4) {
        0 => format!(
            "({})[{:?}] = {}",
            receiver(chance, class),
            field.name.trim_end_matches('?'),
            value(chance, field.in_lua, 2)
        ),
        _ => format!("return ({})", call(chance, 2)),
    };
    // Some, often enough to be compiled.
    format!("try({}, function() {action} end)\n", chance.pick(&[1, 1, 1, 1, 20]))
}

#[test]
fn any_arguments() {
    fuzz("api", 30, |chance| {
        let mut script = PRELUDE.to_owned();
        for (opening, closing) in [
            ("init() a, b, gone = world.spawn('a'), world.spawn('b'), world.spawn('a') gone:remove()", ""),
            ("update() a, b = world.find('a') or a, world.find('b') or b", ""),
            ("draw()", ""),
            ("draw_ui() pcall(ui.menu, 'a', nil, function()", "end)"),
        ] {
            let lines: String = (0..30).map(|_| line(chance)).collect();
            script += &format!("function Main:{opening}\n{lines}{closing} end\n");
        }
        if std::env::var_os("FUZZ_SEED").is_some() {
            println!("{script}");
        }
        let mut files = game();
        files.insert("scripts/main.lua", (script + "return Main").into_bytes());
        let mut game = start(&files, &Start::default()).unwrap();
        play(&mut game, 6);
        // An error that names one of the engine's lines has got past its checks.
        let printed = String::from_utf8_lossy(&game.take_printed()).into_owned();
        let is_the_engines = |line: &&str| line.starts_with("hotcel/") && !line.starts_with("hotcel/sandbox");
        assert_eq!(printed.lines().find(is_the_engines), None);
    });
}
