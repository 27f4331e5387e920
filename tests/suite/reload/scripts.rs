//! What you edited takes effect, and what you did not keeps its live value.

use super::{MAIN, hot, script};
use crate::support::{Play, assert_has};

/// The line that is printed after one edit to `main.lua`.
#[track_caller]
fn after(fixture: &str, from: &str, to: &str) -> String {
    let mut play = hot(fixture);
    play.edit(MAIN, from, to);
    play.last(1)
}

#[test]
fn live_entities_get_new_functions_and_keep_their_fields() {
    let mut play = hot("
        --- assets/a.toml
        entities.a = { script = 'a', vars = { n = 0 } }
        --- levels/one.toml
        spawn = [{ kind = 'a' }]
        --- scripts/a.lua
        local A = {}
        function A:init() print('init') end
        function A:step() return 1 end
        function A:update() self.n, self.x = self.n + self:step(), self.x + 1 end
        function A:draw() print(self.n, self.x) end
        return A");
    assert_eq!(
        play.edit("scripts/a.lua", "return 1", "return 10"),
        "reloaded scripts/a.lua; changed: A:step"
    );
    assert_eq!(play.run(1), "410 401", "`init` does not run again");
    play.edit("scripts/a.lua", "function A:update()", "function A:unused()");
    assert_eq!(play.run(1), "410 401", "a deleted callback is no longer called");
    play.edit("scripts/a.lua", "A:unused", "A:update");
    assert_eq!(play.run(1), "420 402");
}

#[test]
fn an_edited_constant_changes_and_a_counter_keeps_counting() {
    let mut play = hot(&script("local SPEED, count = 2, 0", "count = count + 1", "SPEED * 2, count"));
    assert_eq!(
        play.edit(MAIN, "2, 0", "5, 0"),
        "reloaded scripts/main.lua; changed: SPEED; kept live: count"
    );
    assert_eq!(play.last(1), "10 401");
    play.edit(MAIN, "5, 0", "5, 1000");
    assert_eq!(play.last(1), "10 1001");
}

#[test]
fn a_local_that_is_declared_first_keeps_its_value_through_many_saves() {
    let mut play =
        hot("--- scripts/main.lua\nlocal n = 0\nreturn { update = function() n = n + 1 print(n, 0) end }");
    for save in 0..3 {
        play.edit(MAIN, &format!("{save})"), &format!("{})", save + 1));
        assert_eq!(play.last(1), format!("{} {}", 401 + save, save + 1));
    }
}

#[test]
fn a_constant_that_is_edited_into_a_variable_is_not_frozen() {
    let mut play = hot(&script("local K = 1\nlocal function read() return K end", "-- nothing", "read()"));
    play.edit(MAIN, "-- nothing", "K = K + 1");
    assert_eq!(play.last(400), "401");
}

#[test]
fn closures_from_a_factory_stay_apart() {
    let top = "local function counter(step) local n = 0 return function(go) n = n + (go and step or 0) return n end end\n\
               local a, b = counter(1), counter(2)";
    let fixture = script(top, "a(true) b(true)", "a(), b()");
    assert_eq!(after(&fixture, "return n end", "return -n end"), "-401 -802");
    assert_eq!(after(&fixture, "counter(2)", "counter(100)"), "401 900");
}

#[test]
fn a_local_that_is_unused_for_one_save_keeps_its_value() {
    let mut play = hot(&script("local count = 0", "count = count + 1", "count"));
    play.change(MAIN, "count = count + 1", "--[[off]]").edit(MAIN, "{ count }", "{ 'none' }");
    assert_eq!(play.last(1), "none");
    play.edit(MAIN, "{ 'none' }", "{ count }");
    assert_eq!(play.last(1), "400");
}

#[test]
fn shadowed_locals_and_those_in_blocks_keep_their_own_values() {
    let top = "local n = 0\nlocal function first() return n end\nlocal function bump() n = n + 1 end\nlocal n = 7\n\
               do local hidden = 0 function M.secret(by) hidden = hidden + by return hidden end end";
    assert_eq!(
        after(&script(top, "bump() M.secret(2)", "first(), n, M.secret(0)"), "n = 7", "n = 8"),
        "401 8 802"
    );
}

#[test]
fn a_random_starting_value_does_not_look_edited() {
    let mut play = hot(&script("local x, y = math.random(), 1", "x = 5 math.random()", "y"));
    assert_eq!(play.edit(MAIN, "(), 1", "(), 2"), "reloaded scripts/main.lua; changed: y; kept live: x");
}

#[test]
fn new_code_refers_to_the_live_tables() {
    let top = "local KEY = {}\nlocal seen = { [KEY] = 'start' }";
    let fixture =
        script(top, "if game.tick == 1 then M.mark, seen[KEY], game.state[KEY] = 'm', 'live', 'k' end", "0");
    assert_eq!(after(&fixture, "{ 0 }", "{ M.mark, seen[KEY], game.state[KEY] }"), "m live k");
    assert_eq!(after(&fixture.replace("{ 0 }", "{ seen[KEY] }"), "'start'", "'edited'"), "edited");
}

#[test]
fn stored_functions_are_replaced_wherever_they_are() {
    let top = "function M.idle() return 'old' end\nfunction M:init() self.state, game.state[M.idle], self.list = M.idle, 'key', { { M.idle } } end";
    let fixture =
        script(top, "", "self.state(), self.state == M.idle, game.state[M.idle], self.list[1][1]()");
    assert_eq!(after(&fixture, "'old'", "'new'"), "new true key new");
    assert_eq!(
        after(&fixture, "function M.idle() return 'old'", "M.idle = function() return 'other'"),
        "other true key other"
    );
}

#[test]
fn a_state_machine_stays_in_its_state() {
    let top = "local states = {}\nfunction states.idle() return 'idle' end\nfunction states.run() return 'run' end\nM.current = states.idle";
    let moved_on = script(top, "if game.tick == 1 then M.current = states.run end", "M.current()");
    assert_eq!(after(&moved_on, "'run'", "'sprint'"), "sprint");
    let untouched = script(
        top,
        "game.state.held = game.state.held or states.idle",
        "M.current(), states.idle(), game.state.held()",
    );
    assert_eq!(after(&untouched, "= states.idle", "= states.run"), "run idle idle");
}

#[test]
fn a_module_that_returns_a_function_is_swapped() {
    let mut play = hot(&(script(
        "local f = require('f')",
        "game.state.f = game.state.f or f",
        "f(), game.state.f(), require('f')()",
    ) + "--- scripts/f.lua\nreturn function() return 1 end"));
    play.edit("scripts/f.lua", "1", "2");
    assert_eq!(play.last(1), "2 2 2");
}

#[test]
fn pointing_a_variable_at_another_table_overwrites_neither() {
    let modes = "{ easy = { speed = 1 }, hard = { speed = 2 } }";
    for (top, current, all) in [
        (format!("local modes = {modes}\nlocal cur = modes.easy"), "cur", "modes"),
        (format!("local cur\nlocal modes = {modes}\ncur = modes.easy"), "cur", "modes"),
        (format!("M.modes = {modes}\nM.cur = M.modes.easy"), "M.cur", "M.modes"),
        ("local modes = { easy = {}, hard = {} }\nM.a = modes.easy".to_owned(), "M.a", "modes"),
    ] {
        let each_tick = format!("if game.tick == 1 then {all}.easy.plays, {all}.hard.plays = 'e', 'h' end");
        let fixture = script(
            &top,
            &each_tick,
            &format!("{current} == {all}.hard, {all}.easy.plays, {all}.hard.plays, {all}.easy.speed ~= 2"),
        );
        assert_eq!(after(&fixture, "modes.easy\n", "modes.hard\n"), "true e h true", "{top}");
    }
}

const CLASSES: &str = "\
--- scripts/class.lua
return function(parent)
  local class = setmetatable({}, parent)
  class.__index = class
  function class.new(fields) return setmetatable(fields, class) end
  return class
end
--- scripts/walker.lua
local Walker = require('class')()
function Walker:move() return 'walks' end
return Walker
--- scripts/flyer.lua
local Flyer = require('class')()
function Flyer:move() return 'flies' end
return Flyer
--- scripts/enemy.lua
local Enemy = require('class')(require('walker'))
function Enemy:describe() return self.name .. ' ' .. self:move() end
return Enemy
";

#[test]
fn objects_follow_their_classes_and_a_new_parent_leaves_the_old_one_alone() {
    let top = "local Enemy = require('enemy')\nfunction M:init() self.bat, self.man = Enemy.new({ name = 'bat' }), getmetatable(Enemy).new({}) end";
    let mut play = hot(&(script(top, "", "self.bat:describe(), self.man:move()") + CLASSES));
    play.edit("scripts/walker.lua", "walks", "strolls");
    assert_eq!(play.last(1), "bat strolls strolls");
    play.edit("scripts/enemy.lua", "walker", "flyer");
    assert_eq!(play.last(1), "bat flies strolls");
}

#[test]
fn an_array_is_one_value() {
    let fixture = script(
        "local queue, other = { 1, 2, 3 }, 1",
        "if game.tick < 3 then table.remove(queue, 1) end",
        "table.concat(queue, ',')",
    );
    assert_eq!(after(&fixture, "3 }", "3, 4 }"), "1,2,3,4");
    assert_eq!(after(&fixture, "}, 1", "}, 2"), "3");
}

#[test]
fn items_of_an_array_keep_their_identity() {
    let top = "local weapons = { { name = 'bow', power = 1 }, { name = 'axe', power = 2 } }\nfunction M:init() self.held = weapons[2] self.held.uses = 9 end";
    let fixture = script(top, "", "self.held.name, self.held.power, weapons[#weapons].uses");
    assert_eq!(after(&fixture, "power = 2", "power = 5"), "axe 5 9");
    assert_eq!(after(&fixture, "{ { name", "{ { name = 'club' }, { name"), "axe 2 9");
    assert_eq!(after(&fixture, "power = 2 }", "power = 5 }, { name = 'club', uses = 0 }"), "axe 5 0");
}

#[test]
fn a_table_takes_the_edited_keys_even_after_play_has_replaced_it() {
    let top = "local state = { score = 0, speed = 1, old = true }";
    let shown = "state.score, state.speed, state.old";
    assert_eq!(
        after(
            &script(top, "state.score = game.tick < 9 and 7 or state.score", shown),
            "speed = 1, old = true",
            "speed = 3"
        ),
        "7 3"
    );
    let replaced =
        script(top, "if game.tick == 1 then state = { score = 7, speed = 1, old = true } end", shown);
    assert_eq!(after(&replaced, "speed = 1", "speed = 3"), "7 3 true");
}

#[test]
fn globals_merge_like_locals() {
    let fixture = script(
        "score, SPEED, doomed = 0, 1, true\nfunction helper() return 'a' end",
        "score = score + 1",
        "score, SPEED, helper(), _G.doomed or 'gone'",
    );
    assert_eq!(
        after(&fixture, "0, 1, true\nfunction helper() return 'a'", "0, 2\nfunction helper() return 'b'"),
        "401 2 b gone"
    );
}

#[test]
fn files_that_require_an_edited_one_are_merged_too() {
    let top = "local config = require('config')\nlocal double, first = config.speed * 2, config.lives";
    let mut play = hot(&(script(top, "config.lives = 1", "config.speed, double, first")
        + "--- scripts/config.lua\nreturn { speed = 3, lives = 5 }"));
    assert_eq!(
        play.edit("scripts/config.lua", "3", "4"),
        "reloaded scripts/config.lua; changed: config.speed, double"
    );
    assert_eq!(play.last(1), "4 8 5", "what play did to `config` does not look like an edit");
}

#[test]
fn a_handler_that_the_top_level_registers_is_there_once() {
    let events = "--- scripts/events.lua\nlocal handlers = {}\nreturn { on = function(f) table.insert(handlers, f) end,\n\
                  emit = function() local all = {} for i, f in ipairs(handlers) do all[i] = f() end return table.concat(all, '+') end }";
    let top = "local events = require('events')\nevents.on(function() return 'top' end)\nfunction M:init() events.on(function() return 'init' end) end";
    let mut play = hot(&(script(top, "", "events.emit()") + events));
    play.edit(MAIN, "'top'", "'new'");
    assert_eq!(play.last(1), "new+init");
    play.edit("scripts/events.lua", "'+'", "'&'");
    assert_eq!(play.last(1), "new&init");
    play.edit(MAIN, "function M:init", "events.on(function() return 'more' end)\nfunction M:init");
    assert_eq!(play.last(1), "new&more&init", "what play subscribed stays subscribed");
}

#[test]
fn a_module_that_is_first_required_during_play_reloads_too() {
    let late = "--- scripts/late.lua\nlocal n, STEP = 0, 1\nlate_global = 0\nreturn { bump = function() n, late_global = n + STEP, late_global + 1 end, get = function() return n end }";
    let mut play = hot(&(script("", "require('late').bump()", "require('late').get(), late_global") + late));
    play.edit("scripts/late.lua", "0, 1", "0, 100");
    assert_eq!(play.last(1), "500 401");
    play.edit("scripts/late.lua", "return n", "return -n");
    assert_eq!(play.last(1), "-600 402");
}

#[test]
fn additions_to_lua_libraries_reload() {
    let fixture =
        script("function string.tag(s) return s .. 1 end\nlocal f = math.floor", "", "('a'):tag(), f(1.5)");
    assert_eq!(after(&fixture, "1 end\nlocal f = math.floor", "2 end\nlocal f = math.ceil"), "a2 2");
}

#[test]
fn only_an_edited_files_top_level_prints() {
    let mut play = Play::new(
        "--- scripts/other.lua\nprint('other')\n--- scripts/main.lua\nrequire('other') print('main', 1) return {}",
    );
    assert_eq!(play.printed(), "other|main 1");
    play.edit(MAIN, "1", "2");
    assert_eq!(play.printed(), "main 2");
    assert_has(&play.change(MAIN, "2)", "3) error()").refused(), &["main.lua:1"]);
    assert_eq!(play.printed(), "");
}

#[test]
fn comments_and_layout_change_nothing() {
    let top = "local n = 0\nlocal K = 1\nlocal function word() return 'a' end\nfunction M:init() self.f = function() return K .. word() end end";
    for ending in
        [" -- note", " --[[ note ]]", " ---@type any", ";", "; -- note", "\n-- note\n", "\r", " --[==[\n]==]"]
    {
        let mut play = hot(&script(top, "n = n + 1", "n, self.f()"));
        let report = play.edit(MAIN, top, &format!("{}{ending}", top.replace('\n', &format!("{ending}\n"))));
        assert_eq!(report, "reloaded scripts/main.lua; kept live: n", "{ending:?}");
        play.change(MAIN, "K = 1", "K = 2").edit(MAIN, "K .. word()", "word() .. K");
        assert_eq!(play.last(1), "401 a2", "{ending:?}");
    }
}

const BUS: &str = "--- scripts/bus.lua\nlocal lists = {}\nreturn { count = 0,\n\
    on = function(event, f) lists[event] = lists[event] or {} table.insert(lists[event], f) end,\n\
    emit = function(event) local all = {} for i, f in ipairs(lists[event] or {}) do all[i] = f() end return table.concat(all, '+') end }\n";

#[test]
fn subscriptions_stay_when_the_top_level_gains_or_loses_the_list() {
    let top = "local bus = require('bus')\n-- here\nfunction M:init() bus.on('e', function() return 'play' end) end";
    let mut play = hot(&(script(top, "", "bus.emit('e')") + BUS));
    play.edit(MAIN, "-- here", "bus.on('e', function() return 'top' end)");
    assert_eq!(play.last(1), "top+play");
    play.edit(MAIN, "bus.on('e', function() return 'top' end)", "");
    assert_eq!(play.last(1), "play");
}

#[test]
fn what_a_late_module_took_from_the_running_game_or_did_to_it_is_no_edit() {
    let late = "--- scripts/late.lua\nlocal bus = require('bus')\nbus.count = bus.count + 1\nbus.on('e', function() return 'late' end)\n\
                return { seen = bus.count, width = WORLD.width, version = 1 }";
    let top = "local bus = require('bus')\nbus.on('e', function() return 'top' end)\nfunction M:init() WORLD, bus.count = { width = 7 }, 10 end";
    let mut play =
        hot(&(script(top, "L = require('late')", "L.seen, L.width, L.version, bus.count, bus.emit('e')")
            + BUS
            + late));
    play.edit(MAIN, "'top'", "'new'");
    assert_eq!(play.last(1), "11 7 1 11 new+late");
    play.change("scripts/late.lua", "version = 1", "version = 2").edit(
        "scripts/late.lua",
        "'late'",
        "'later'",
    );
    assert_eq!(play.last(1), "11 7 2 11 new+later");
}

#[test]
fn a_slip_that_is_put_right_loses_nothing() {
    let top = "local score = 0\nlocal other = require('other')";
    let mut play = hot(&(script(
        top,
        "if other then score, other.n = score + 1, other.n + 1 end",
        "score, other and other.n",
    ) + "--- scripts/other.lua\nlocal O = { n = 0 }\nreturn O"));
    play.edit(MAIN, "local score", "local scroe");
    assert_has(&play.faults_after(1), &["global 'score'"]);
    play.edit(MAIN, "local scroe", "local score");
    assert_eq!(play.last(1), "401 401");
    play.edit(MAIN, "local other", "-- local other");
    play.run(1);
    play.edit(MAIN, "-- local other", "local other");
    assert_eq!(play.last(1), "402 402");
    assert_has(
        &play.change("scripts/other.lua", "return O", "").refused(),
        &["other.lua", "now returns nothing"],
    );
}
