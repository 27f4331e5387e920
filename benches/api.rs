//! Times every function and field of the API from Lua, in a small world and a large one, slowest first.
//!
//!     cargo bench --bench api [-- NAME...]
//!
//! A call's cost is that of a frame which makes many, less that of the next, which makes none.

mod support;

use hotcel::content::fields::{DERIVED, STORED};
use hotcel::script::api::{self, Class};
use support::{files_in, frame, game_of, load, median};

/// The large one is ten times the survivors game's crowd. Both are as dense, and one in fifty is solid.
const ENTITIES: [usize; 2] = [100, 30_000];

const THINGS: &str = r#"
sheets.tiles = { image = "tiles.png", grid = 8 }
sprites.dot = { sheet = "tiles", cells = [[0, 0], [1, 0]] }
tiles.wall = { sprite = "dot", solid = true }
entities.dot = { sprite = "dot" }
entities.rare = { sprite = "dot", solid = true }
entities.spark = { sprite = "dot", lifetime = 0.05 }
particles.dust = { count = 4, lifetime = 0.05 }
languages.en.score = "{points} points"
"#;

const SCRIPT: &str = r#"
local Main, list, record = {}, { "c", "a", "d", "b" }, { one = 1, two = 2, three = 3, four = 4 }
local function nothing() end
local function waits() wait() end
local function has_a_field() ui.field("Name", "text") end

function Main:init()
  self.all, self.results = {}, {}
  for i = 1, COUNT do
    local place = { x = 360 + math.random() * (SIDE - 400), y = math.random() * SIDE, name = i == 1 and "first" or nil }
    self.all[i] = world.spawn(i % 50 == 0 and "rare" or "dot", place)
  end
  self.timer, self.voice, self.generator = self:after(1, nothing), sound.play("beep"), random.generator(1)
  save.write("slot", record)
end

function Main:draw_ui()
  local all, results, timer, voice, generator = self.all, self.results, self.timer, self.voice, self.generator
  for i = 1, game.tick % 2 * CALLS do
    local e, o, x, y, r = all[i % 97 + 1], all[100], i * 37 % SIDE, i * 91 % SIDE, nil
    STATEMENT
    results[i % 8] = r
  end
end

return Main
"#;

fn main() {
    let (chosen, mut rows) = (support::arguments(), Vec::new());
    for (name, statement) in
        statements().into_iter().filter(|(name, _)| chosen.is_empty() || chosen.contains(name))
    {
        rows.push((ENTITIES.map(|entities| nanoseconds(&statement, entities)), name));
    }
    rows.sort_by(|(a, _), (b, _)| b[0].max(b[1]).total_cmp(&a[0].max(a[1])));
    println!("| | ns among {} | ns among {} |\n|---|---|---|", ENTITIES[0], ENTITIES[1]);
    rows.iter().for_each(|([small, large], name)| println!("| `{name}` | {small:.0} | {large:.0} |"));
}

/// By name. It fails if `api.toml` lacks one of the API's functions.
fn statements() -> Vec<(String, String)> {
    let listed: toml::Table = include_str!("api.toml").parse().unwrap();
    let mut all: Vec<_> =
        listed.iter().filter_map(|(name, text)| Some((name.clone(), text.as_str()?.to_owned()))).collect();
    for class in api::classes().iter().filter(|class| !["hotcel.Script", "hotcel.Test"].contains(&class.name))
    {
        for function in &class.functions {
            let name = format!("{}{}", owner(class, function.is_method), function.name);
            assert!(listed.contains_key(&name), "api.toml lacks `{name}`");
        }
        for field in class.fields.iter().filter(|_| class.global().is_some()) {
            let name = format!("{}{}", owner(class, false), field.name.trim_end_matches('?'));
            all.push((name.clone(), format!("r = {name}")));
        }
    }
    let stored = STORED.iter().map(|field| (field.name, true));
    for (field, is_writable) in stored.chain(DERIVED.iter().map(|field| (field.name, field.writable))) {
        let write = if is_writable { format!("e.{field} = r") } else { String::new() };
        all.push((format!("self.{field}"), format!("r = e.{field} {write}")));
    }
    all
}

fn owner(class: &Class, is_method: bool) -> String {
    match class.variable.unwrap_or_default() {
        "globals" => String::new(),
        "Entity" | "Timers" => "self:".into(),
        variable => format!("{}{}", variable.to_lowercase(), if is_method { ':' } else { '.' }),
    }
}

/// From as many calls as take a millisecond or so.
fn nanoseconds(statement: &str, entities: usize) -> f64 {
    let side = 400 + (entities as f64).sqrt() as usize * 24;
    let cell = |column: usize, row: usize| if column % 7 == 3 && row % 5 < 3 { '#' } else { '.' };
    let rows: Vec<String> =
        (0..side / 16).map(|row| (0..side / 16).map(|column| cell(column, row)).collect()).collect();
    let level =
        format!("legend.'#'.tile = 'wall'\n[[maps]]\ngrid = 16\nrows = '''\n{}\n'''", rows.join("\n"));
    let sounds = files_in("");
    let (_, beep) = sounds.iter().find(|(path, _)| path.starts_with("assets/sounds/")).unwrap();
    let mut costs = [20, 400, 10_000].into_iter().map(|calls: usize| {
        let numbers = [("COUNT", entities), ("SIDE", side), ("CALLS", calls)];
        let script = numbers
            .iter()
            .fold(SCRIPT.into(), |text: String, (name, value)| text.replace(name, &value.to_string()));
        let mut files = game_of(&[
            ("game.toml", "script = 'main'\ninput = { left = ['left'], right = ['right'] }"),
            ("assets/things.toml", THINGS),
            ("assets/tint.glsl", "uniform float amount;\nvec4 shade(vec2 uv) { return pixel(uv) * amount; }"),
            ("levels/one.toml", &level),
            ("scripts/main.lua", &script.replace("STATEMENT", statement)),
        ]);
        files.insert("assets/beep.ogg", beep.clone());
        let mut game = load(&files, None);
        let ms = median((0..24).map(|_| frame(&mut game) - frame(&mut game)));
        (ms, ms.max(0.0) * 1e6 / calls as f64, calls)
    });
    costs.find(|&(ms, _, calls)| ms > 1.0 || calls == 10_000).unwrap().1
}
