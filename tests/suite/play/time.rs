//! Tweens, and slowing or stopping the world.

use crate::support::{Play, assert_has, with_init};

#[test]
fn a_tween_ends_exactly_and_a_new_one_takes_over_its_fields() {
    let mut play = with_init(
        "local e = world.spawn('thing', { glow = 1 })
         e:tween(4 / 60, { x = 8, y = 8, glow = 0.1 })
         self:after(2 / 60, function() e:tween(1 / 60, { y = -1 }) end)
         self:task(function() for _ = 1, 6 do wait() print(e.x, e.y) end print(e.glow) end)",
    );
    assert_eq!(play.run(9), "0 0|2 2|4 2|6 -1|8 -1|8 -1|0.1");
}

#[test]
fn every_easing_goes_from_start_to_goal_without_a_jump() {
    let mut play = with_init(
        "local count = 0
         for family in ('quad cubic sine expo back elastic bounce'):gmatch('%a+') do
           for _, way in ipairs({ 'in_', 'out_', 'in_out_' }) do
             local e, last = world.spawn('thing'), 0
             e:tween(10, { x = 100, w = 0 }, way .. family)
             e:every(0, function() assert(math.abs(e.x - last) < 4, way .. family) last = e.x end)
             e:after(5 + 1 / 60, function() assert(way ~= 'in_out_' or math.abs(e.x - 50) < 1e-9) end)
             e:after(11, function() count = count + e.x end)
           end
         end
         self.level = 0
         self:tween(1, { level = 1 }, function() return 0.5 end):cancel()
         self:after(12, function() print(count, self.level) end)",
    );
    assert_eq!(play.run(720), "2100 0");
}

#[test]
fn a_wrong_tween_is_an_error_on_its_line() {
    for (call, expected) in [
        ("{ x = 1 }, 'out_qaud'", "`out_quad`?"),
        ("{ nothing = 1 }", "not nil"),
        ("{ age = 1 }", "read only"),
        ("{ x = 'a' }", "not \"a\""),
    ] {
        assert_has(
            &with_init(&format!("world.spawn('thing'):tween(1, {call})")).faults_after(0),
            &["main.lua:2", expected],
        );
    }
}

#[test]
fn a_tween_is_smooth_in_slow_motion_and_a_bad_easing_has_a_line() {
    let mut slow = with_init(
        "world.time_scale = 0.25 local e = world.spawn('thing') e:tween(1, { x = 240 }) self:every(0, function() print(e.x) end)",
    );
    assert_eq!(slow.run(4), "0|1|2|3");
    assert_has(
        &with_init("world.spawn('thing'):tween(1, { x = 1 }, function() end)").faults_after(1),
        &["main.lua:2", "not nil"],
    );
}

/// A pausable and an unpausable entity, which the game describes at tick 60.
fn paced(at_start: &str) -> Play {
    Play::new(&format!(
        "
        --- game.toml
        script = 'main'
        input.jump = ['space']
        --- assets/a.toml
        sheets.s = {{ image = 'strip.png', grid = 4 }}
        sprites.a = {{ sheet = 's', cells = [[0, 0], [1, 0], [2, 0], [3, 0]], ms = 300 }}
        entities.a = {{ sprite = 'a', script = 'a', vx = 10, lifetime = 1.5, vars = {{ lived = 0, fired = 0, moved = 0 }} }}
        entities.menu = {{ extends = 'a', unpausable = true }}
        entities.acid = {{ w = 99, h = 9, damage = 1, damage_every = 0.25, hits = ['a'] }}
        --- levels/one.toml
        spawn = [{{ kind = 'a', health = 9 }}, {{ kind = 'menu' }}, {{ kind = 'acid' }}]
        --- scripts/a.lua
        return {{
          init = function(self) self:every(0.25, function() self.fired = self.fired + 1 end) self:tween(2, {{ moved = 2 }}) end,
          update = function(self, dt) self.lived = self.lived + dt if input.pressed('jump') then print(self.kind, 'jumps at', game.tick) end end,
        }}
        --- scripts/main.lua
        return {{ init = function() {at_start} end, draw = function()
          for i, e in ipairs(game.tick == 60 and world.all() or {{}}) do
            if i < 3 then print(('%g %g %g %g'):format(e.x, e.lived, e.age, e.moved), e.fired, e.frame, e.health) end
          end
        end }}"
    ))
}

#[test]
fn time_scale_slows_or_stops_all_but_the_unpausable() {
    let menu = "10 1 1 1 4 4 inf";
    assert_eq!(paced("").run(60), format!("10 1 1 1 4 4 5|{menu}"));
    assert_eq!(paced("world.time_scale = 0.5").run(60), format!("5 0.5 0.5 0.5 2 2 6|{menu}"));
    let mut stopped = paced("world.time_scale = 0");
    assert_eq!(stopped.run(200), format!("0 0 0 0 0 1 9|{menu}"));
    assert_eq!(stopped.game.world().entities.count(), 2, "only the unpausable one has outlived its lifetime");
}

#[test]
fn a_hit_stop_keeps_presses_for_the_next_live_tick() {
    let mut play = paced("world.hit_stop(0.1)");
    play.run(2);
    play.press("space");
    play.release("space");
    assert_eq!(play.run(10), "a jumps at 7|menu jumps at 7");
}
