use crate::support::{HOT, Play, assert_has, with_init};

#[test]
fn a_tick_runs_in_the_documented_order() {
    let mut play = Play::new(
        "
        --- assets/a.toml
        sheets.s = { image = 'dot.png' }
        sprites.once = { sheet = 's', loop = false, ms = 1 }
        entities.zebra = { script = 'log', sprite = 'dot', x = 100 }
        entities.ant = { script = 'log', sprite = 'once', edges = 'stop', vx = -60, health = 1, hits = ['rock'] }
        entities.rock = { w = 4, h = 4, damage = 1 }
        --- levels/one.toml
        script = 'level'
        spawn = [{ kind = 'zebra' }, { kind = 'ant' }, { kind = 'rock' }]
        --- scripts/log.lua
        local function logger(label, names)
          local script = {}
          for name in names:gmatch('%S+') do
            script[name] = function(self) print((label or self.kind) .. '.' .. name) end
          end
          return script
        end
        local Log = logger(nil, 'init update on_wall on_damage on_hit on_leave on_death on_animation_end on_remove draw draw_ui')
        Log.logger = logger
        return Log
        --- scripts/level.lua
        return require('log').logger('level', 'init update draw draw_ui')
        --- scripts/main.lua
        local Main = require('log').logger('game', 'update draw draw_ui')
        function Main:init() print('game.init', world.count()) self:after(0, function() print('timer') end) end
        return Main",
    );
    assert_eq!(play.run(0), "game.init 3|level.init|zebra.init|ant.init");
    assert_eq!(
        play.run(1),
        "timer|game.update|level.update|ant.update|zebra.update|ant.on_wall|ant.on_damage|ant.on_hit|ant.on_death|\
         ant.on_animation_end|ant.on_remove|game.draw|level.draw|zebra.draw|zebra.draw_ui|level.draw_ui|game.draw_ui"
    );
}

#[test]
fn an_entity_updates_from_the_tick_after_its_spawn() {
    let mut play = Play::new(
        "
        --- assets/a.toml
        entities.a = { script = 'a', vx = 60 }
        --- scripts/a.lua
        return { init = function() print('init', game.tick) end, update = function(self) print(game.tick, self.x) end }
        --- scripts/main.lua
        return { init = function(self) self:after(0, function() world.spawn('a') print('spawned') end) end }",
    );
    assert_eq!(play.run(3), "init 1|spawned|2 1|3 2");
}

#[test]
fn timers_count_ticks() {
    let mut play = with_init(
        "self:after(2, function(owner) print('after', game.tick, game.time, owner == self) end)
         local calls, timer = 0
         timer = self:every(0.025, function() calls = calls + 1 print(game.tick) if calls == 4 then timer:cancel() end end)
         self:after(1, error):cancel()",
    );
    assert_eq!(play.run(200), "2|3|5|6|after 120 2 true");
}

#[test]
fn tasks_wait_and_end_with_their_owner() {
    let mut play = with_init(
        "local e = world.spawn('thing')
         e:task(function(owner)
           print('began', owner == e)
           while true do wait(0.5) print(game.tick) end
         end)
         e:every(1.5, error)
         self:task(function() wait() print('next', game.tick) wait(1.1) e:remove() end)",
    );
    assert_eq!(play.run(300), "began true|next 1|30|60");
}

#[test]
fn an_error_abandons_one_callback_and_pauses_after_the_tick() {
    let mut play = Play::new(
        "
        --- assets/a.toml
        entities.a = { script = 'a', vars = { fuel = 3 } }
        --- levels/one.toml
        spawn = [{ kind = 'a', name = 'bad', x = 12 }, { kind = 'a' }]
        --- scripts/a.lua
        local A = {}
        local function burn(e)
          local burnt = e.name and e.fuel.amount
          return burnt
        end
        function A:update()
          burn(self)
          print('updated', self.id)
        end
        function A:draw() print('drew', self.id) end
        return A",
    );
    let shown = play.faults_after(5);
    assert_has(
        &shown,
        &[
            "error: attempt to index field 'fuel'",
            "scripts/a.lua:3:3",
            "2 | local function burn(e)",
            "5 | end",
        ],
    );
    assert_has(
        &shown,
        &[
            "scripts/a.lua:3 in burn",
            "scripts/a.lua:7 in A:update",
            "self is a #1 (\"bad\"): x = 12",
            "fuel = 3",
        ],
    );
    assert!(!shown.contains("hotcel"), "the engine's frames are hidden: {shown}");
    assert_eq!(play.printed(), "updated 2|drew 1|drew 2");
}

#[test]
fn errors_of_every_shape_have_a_line() {
    let cases = [
        ("error('boom', 0)", "boom"),
        ("error({})", "error with a table"),
        ("error()", "error with nil"),
        ("error(setmetatable({}, { __tostring = function() return 'worded' end }))", "worded"),
        ("self:task(function() wait(0) error('late') end)", "late"),
        ("self:after(0, function() error('later') end)", "later"),
        ("coroutine.wrap(function() error('inner') end)()", "inner"),
        ("string.format('%d', {})", "bad argument #2"),
        ("table.sort({ 1, 'a' })", "attempt to compare"),
        ("for _ in pairs(nil) do end", "must be a table, not nil"),
    ];
    for (code, expected) in cases {
        assert_has(&with_init(code).faults_after(2), &["--> scripts/main.lua:2:1", expected]);
    }
}

#[test]
fn an_init_cannot_wait_for_the_task_that_spawned_it() {
    let mut play = Play::new(
        "--- assets/a.toml\nentities.a.script = 'a'\n--- scripts/a.lua\nreturn { init = function() wait(1) end }\n\
         --- scripts/main.lua\nreturn { init = function(self) self:task(function() world.spawn('a') end) end }",
    );
    assert_has(&play.faults_after(0), &["scripts/a.lua:1", "cannot wait"]);
}

#[test]
fn after_an_error_the_others_of_its_phase_are_each_called_once() {
    for callback in ["update", "on_wall", "ring", "draw"] {
        let mut play = Play::new(&format!(
            "--- assets/a.toml\nentities.thing = {{ script = 'thing', edges = 'stop', gravity = 999, y = 32 }}
--- scripts/thing.lua
local Thing = {{ ring = function() end }}
function Thing:init() self:every(0, self.ring) end
function Thing:{callback}()
  for _ = 1, 3 do game.state.calls = game.state.calls + 1 end
  if game.tick == {HOT} and self.id % 4 == 1 then error('number ' .. self.id) end
end
return Thing
--- scripts/main.lua
return {{
  init = function() game.state.calls = 0 for _ = 1, 9 do world.spawn('thing') end end,
  draw_ui = function() print(game.state.calls) game.state.calls = 0 end,
}}"
        ));
        let faults = play.faults_after(HOT);
        assert_has(&faults, &["number 1", "thing #1", "number 5", "thing #5", "number 9", "thing #9"]);
        assert!(play.printed().split('|').all(|calls| calls == "27"), "{callback}");
    }
}

#[test]
fn the_stack_of_a_task_has_the_line_that_failed() {
    let mut play = crate::support::with_init("self:task(function()\nwait()\nself.none.x = 1\nend)");
    assert_has(&play.faults_after(2), &["scripts/main.lua:4 in a function given to task"]);
}
