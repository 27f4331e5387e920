//! Each runaway is an error with a line, which a fix resumes.

use crate::support::{HOT, Play, assert_has, with_init};

/// Three entities run `runaway` on line 4, once their `update` is compiled.
#[track_caller]
fn is_stopped(limits: &str, runaway: &str, expected: &str) {
    let mut play = Play::new(&format!(
        "--- game.toml\n[limits]\n{limits}\n--- assets/a.toml\nentities.a.script = 'a'\nentities.b = {{}}\n\
         --- levels/one.toml\nspawn = [{{ kind = 'a' }}, {{ kind = 'a' }}, {{ kind = 'a' }}]\n\
         --- scripts/a.lua\nlocal function spin() while true do end end\nlocal A = {{}}\n\
         function A:update() self.x = self.x + 1 if game.tick >= {HOT} then\n{runaway}\nend end\n\
         function A:draw() if game.tick > {HOT} and self.id == 1 then print(self.x, world.spawn('b').kind) end end\nreturn A"
    ));
    let shown = play.faults_after(HOT);
    assert_has(&shown, &["scripts/a.lua:4", expected]);
    assert_eq!(shown.matches("error:").count(), 1, "{shown}");
    play.edit("scripts/a.lua", &format!("then\n{runaway}"), "then\n");
    assert_eq!(play.last(1), format!("{} b", HOT + 1));
}

const QUICK: &str = "callback_seconds = 0.2";
const PATIENT: &str = "callback_seconds = 100";

#[test]
fn an_endless_loop() {
    is_stopped(QUICK, "while true do end", "has run for over 0.2 s");
    is_stopped(QUICK, "local function f() return f() end f()", "endless loop");
    is_stopped(QUICK, "while true do world.count() self.x = self.x end", "endless loop");
    is_stopped(QUICK, "self:task(function() while true do end end)", "endless loop");
}

#[test]
fn a_loop_that_catches_errors() {
    is_stopped(QUICK, "while true do pcall(spin) end", "endless loop");
    is_stopped(QUICK, "while true do load(spin) end", "endless loop");
    is_stopped(QUICK, "while true do xpcall(spin, spin) end", "endless loop");
    is_stopped(QUICK, "while true do coroutine.resume(coroutine.create(spin)) end", "endless loop");
    is_stopped(QUICK, "load('while true do end', '=hotcel/engine')() print()", "endless loop");
}

#[test]
fn an_endless_loop_at_the_top_level() {
    let mut play = Play::new(
        "--- game.toml\nscript = 'main'\nlimits.callback_seconds = 0.2\n--- scripts/main.lua\n\nreturn {}",
    );
    assert_has(
        &play.change("scripts/main.lua", "\n", "\nwhile true do end ").refused(),
        &["main.lua:2", "endless loop"],
    );
    assert_eq!(play.run(1), "");
}

#[test]
fn many_callbacks_that_are_each_in_time_are_no_error() {
    let mut play = Play::new(
        "--- game.toml\nscript = 'main'\nlimits.callback_seconds = 0.2\n--- assets/a.toml\nentities.a.script = 'a'\n\
         --- scripts/a.lua\nreturn { update = function(self) for i = 1, 1e5 do self.n = math.sin(i) end end }\n\
         --- scripts/main.lua\nreturn { init = function() for i = 1, 500 do world.spawn('a') end end, draw = function() print('done') end }",
    );
    assert_eq!(play.run(1), "done");
}

#[test]
fn runaway_memory() {
    let limits = format!("{PATIENT}\nmemory_mb = 32");
    is_stopped(&limits, "local t = {} while true do t[#t + 1] = {} end", "over 32 MB");
    is_stopped(&limits, "leak = {} while true do pcall(table.insert, leak, {}) end", "over 32 MB");
    is_stopped(&limits, "local s = 'x' while true do s = s .. s end", "over 32 MB");
    is_stopped(&limits, "local s = ('x'):rep(1e9)", "over 32 MB");
}

#[test]
fn a_game_goes_on_with_what_a_runaway_left_but_not_with_its_timers() {
    let mut play = Play::new(
        "--- game.toml\nscript = 'main'\n[limits]\nmemory_mb = 16\ncallback_seconds = 100\n--- scripts/main.lua\n\
         return { update = function(self) self.junk = { game.tick, ('x'):rep(1e5) .. game.tick }\n\
         self.kept = {} while true do table.insert(self.kept, ('x'):rep(9999) .. #self.kept) self:after(1, error) end\nprint(#self.kept > 999) end }",
    );
    assert_has(&play.faults_after(1), &["over 16 MB"]);
    play.edit("scripts/main.lua", "self.kept = {} while true", "while false");
    assert_eq!(play.last(200), "true");
}

#[test]
fn garbage_does_not_count_against_the_limit() {
    let mut play = Play::new(
        "--- game.toml\nscript = 'main'\n[limits]\nmemory_mb = 16\ncallback_seconds = 100\n--- scripts/main.lua\n\
         return { init = function() kept = {} for i = 1, 150000 do kept[i] = {} end for i = 1, 1e6 do kept[1] = { i } end print('done') end }",
    );
    assert_eq!(play.run(0), "done");
}

#[test]
fn deep_recursion() {
    is_stopped(PATIENT, "local function f(n) return 1 + f(n + 1) end f(1)", "stack overflow");
    assert_has(
        &with_init("local function f() load(f) end f()").faults_after(0),
        &["main.lua:", "stack overflow"],
    );
}

#[test]
fn recursion_through_c_and_through_the_engine() {
    for runaway in [
        "local function f() return (('a'):gsub('a', f)) end f()",
        "local function f() table.sort({ 1, 2 }, f) end f()",
        "local function f() coroutine.wrap(f)() end f()",
        "local function f() self:task(f) end f()",
    ] {
        is_stopped(PATIENT, runaway, "nested too deeply");
    }
    let runaway =
        "local t = setmetatable({}, { __tostring = function(t) return (('%s'):format(t)) end }) print(t)";
    is_stopped(&format!("{PATIENT}\nnesting = 20"), runaway, "nested too deeply");
}

#[test]
fn an_init_that_spawns_its_own_kind() {
    let mut play = Play::new(
        "--- assets/a.toml\nentities.a.script = 'a'\n--- levels/one.toml\nspawn = [{ kind = 'a' }]\n\
         --- scripts/a.lua\nreturn { init = function(self)\nworld.spawn('a') world.spawn('a')\nend }",
    );
    assert_has(&play.faults_after(0), &["scripts/a.lua:2", "`world.spawn` is nested too deeply"]);
    play.edit("scripts/a.lua", "world.spawn('a') world.spawn('a')", "print(self.id)");
    assert_eq!(play.run(1).split('|').count(), 101, "each init that was abandoned runs again");
}

#[test]
fn a_storm_of_spawns() {
    is_stopped(
        &format!("{PATIENT}\nentities = 5000"),
        "while true do pcall(world.spawn, 'b') end",
        "full at 5000 entities",
    );
    is_stopped(
        &format!("{PATIENT}\nentities = 5000"),
        "while true do world.spawn('b'):remove() end",
        "spawning without end",
    );
}

#[test]
fn a_flood_of_printing() {
    is_stopped(PATIENT, "local line = ('x'):rep(1e6) while true do print(line) end", "printed in one tick");
}
