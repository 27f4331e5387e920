use crate::support::{HOT, Play, assert_has, with_init};

#[test]
fn fields_have_their_defaults() {
    let mut play = with_init(
        "local e = world.spawn('thing')
         print(e.x, e.y, e.w, e.h, e.cx, e.health, e.damage, e.sprite, e.layer, e.visible, e.flip_x, e.scale_x, e.alpha, e.color)
         print(e.id, e.kind, e.name, e.age, e.frame, e.alive, e.removed, e.offscreen, e.anything, e)",
    );
    assert_eq!(
        play.run(0),
        "0 0 8 8 4 inf 0 dot main true false 1 1 #ffffff|1 thing nil 0 1 true false false nil thing #1"
    );
}

#[test]
fn what_is_written_is_read_back() {
    let mut play = with_init(
        "local e = world.spawn('thing')
         e.w, e.z, e.flip_y, e.color, e.sprite, e.own = 10, 0.1, true, '#F80', nil, 'mine'
         e.cx, e.y = 20, -8
         print(e.x, e.z, e.flip_y, e.color, e.sprite, e.own, e.offscreen)
         e.color = { 1, 0, 0, 0.5 }
         print(e.color)",
    );
    assert_eq!(play.run(0), "15 0.1 true #ff8800 nil mine true|#ff000080");
}

#[test]
fn spawn_fields_apply_in_an_order_that_makes_sense() {
    let mut play = with_init(
        "local e = world.spawn('thing', { cx = 50, cy = 50, sprite = 'strip', h = 10, name = 'it', hits = 3 })
         print(e.x, e.y, e.w, e.h, e.name, e.hits, world.find('it') == e)",
    );
    assert_eq!(play.run(0), "42 45 16 10 it 3 true");
}

#[test]
fn a_wrong_write_is_an_error_on_its_line_even_in_compiled_code() {
    let cases = [
        ("self.x = '1'", "`x` must be a finite number, not \"1\""),
        ("self.x = true", "not true"),
        ("self.y = 0 / 0", "not nan"),
        ("self.cx = math.huge", "not inf"),
        ("self.vx = nil", "not nil"),
        ("self.w = -1", "0 or more"),
        ("self.health = 0 / 0", "`health` must be a number"),
        ("self.visible = 1", "true or false"),
        ("self.sprite = 'dto'", "did you mean `dot`?"),
        ("self.layer = nil", "`layer` must be a string"),
        ("self.color = { 255, 0, 0 }", "from 0 to 1"),
        ("self.id = 1", "it is read only"),
        ("self.remove = 1", "one of the engine's methods"),
        ("self.update = print", "a callback"),
        ("self.remove()", "with `:`, not `.`"),
        ("self:distance_to({})", "must be an entity, not a table"),
        ("world.spawn('a', { x = 'far' })", "not \"far\""),
        ("world.spwan('a')", "did you mean `spawn`?"),
        ("game.tick = 1", "read only"),
        ("game.score = 1", "unknown member of `game`"),
        ("draw.rect(0, 0, 1, 1)", "outside `draw`"),
        ("wait(1)", "only works inside a task"),
    ];
    for (statement, expected) in cases {
        let mut play = Play::new(&format!(
            "--- assets/a.toml\nentities.a.script = 'a'\n--- levels/one.toml\n[[spawn]]\nkind = 'a'\n--- scripts/a.lua\n\
             return {{ update = function(self)\nself.x = game.tick\nif game.tick == {HOT} then\n{statement}\nend end }}"
        ));
        assert_has(&play.faults_after(HOT), &["scripts/a.lua:4:1", expected]);
        assert_eq!(play.game.world().entities.count(), 1, "a refused spawn leaves nothing");
    }
}

#[test]
fn extends_inherits_keys_and_each_entity_has_its_own_vars() {
    let mut play = Play::new(
        "
        --- assets/a.toml
        entities.missile = { sprite = 'dot', damage = 2, vy = -5, tags = ['shot'], vars = { fuel = 3, bag = { n = 1 } } }
        entities.big = { extends = 'missile', sprite = 'strip', damage = 5, vars = { fuel = 9 } }
        --- scripts/main.lua
        return { init = function()
          local a, b = world.spawn('big'), world.spawn('big')
          a.bag.n = 2
          print(a.damage, a.vy, a.w, a.fuel, b.bag.n, a:has_tag('shot'), a:has_tag('big'), a:has_tag('missile'))
        end }",
    );
    assert_eq!(play.run(0), "5 -5 16 9 1 true true false");
}

#[test]
fn methods_measure_from_centres() {
    let mut play = with_init(
        "local a, b = world.spawn('thing'), world.spawn('thing', { x = 30, y = 40 })
         print(a:distance_to(b), a:overlaps(b))
         b:teleport(0, 8)
         print(a:angle_to(b), a:overlaps(b))
         b.y = 7.9
         a:aim(-90, 10)
         print(a:overlaps(b), a.vx, a.vy, a.angle)",
    );
    assert_eq!(play.run(0), "50 false|90 false|true 0 -10 0");
}

#[test]
fn a_removed_entity_keeps_its_values_and_touches_nothing() {
    let mut play = Play::new(
        "
        --- assets/a.toml
        entities.a = { vx = 60, sprite = 'dot' }
        --- scripts/main.lua
        local gone
        return { update = function()
          if game.tick == 1 then
            gone = world.spawn('a', { x = 7, name = 'n', own = 1 })
            gone:remove()
            gone:remove()
            print(gone.removed, gone.alive, world.count('a'), world.find('n'))
          end
          for _, e in ipairs(world.all()) do e:remove() end
          for i = 1, 100 do world.spawn('a') end
          gone.y = 99
          if game.tick == 20 then
            print(gone.x, gone.y, gone.sprite, gone.kind, gone.id, gone.own, gone.age, #world.in_rect(0, 50, 99, 99))
          end
        end }",
    );
    assert_eq!(play.run(20), "true false 0 nil|7 99 dot a 1 1 0 0");
}

#[test]
fn entities_keep_their_identity_while_others_come_and_go() {
    let mut play = Play::new(
        "
        --- assets/a.toml
        entities.a.script = 'a'
        --- scripts/a.lua
        return {
          init = function(self) self.x, self.mark = self.id, self.id end,
          update = function(self)
            assert(self.x == self.mark and self.id == self.mark and self.id > game.state.last)
            game.state.last, game.state.updates = self.id, game.state.updates + 1
            if math.random() < 0.05 then self:remove() end
          end,
        }
        --- scripts/main.lua
        return {
          update = function()
            game.state.last, game.state.updates, game.state.before = 0, 0, world.count()
            for i = 1, 50 do world.spawn('a') end
          end,
          draw = function() print(game.state.updates == game.state.before) end,
        }",
    );
    assert!(play.run(300).split('|').all(|line| line == "true"));
    assert!(play.game.world().entities.columns.len() < 2000, "gaps are closed");
}

#[test]
fn removal_follows_health_the_script_and_lifetime() {
    let mut play = Play::new(
        "
        --- assets/a.toml
        entities.plain = { script = 'plain', health = 1 }
        entities.lingers = { script = 'lingers', health = 1 }
        entities.timed = { script = 'lingers', lifetime = 2, health = 1, vars = { stays = true } }
        --- levels/one.toml
        spawn = [{ kind = 'plain' }, { kind = 'lingers' }, { kind = 'timed' }]
        --- scripts/plain.lua
        return {
          update = function(self) if game.tick == 3 then self.health = 0 end end,
          on_death = function(self, source) print(game.tick, self.kind, 'died', source) end,
          on_remove = function(self) print(game.tick, self.kind, 'removed') end,
        }
        --- scripts/lingers.lua
        local Lingers = setmetatable({}, { __index = require('plain') })
        function Lingers:is_removable() return not self.alive and game.tick >= 10 and not self.stays end
        return Lingers",
    );
    assert_eq!(
        play.run(200),
        "3 plain died nil|3 lingers died nil|3 timed died nil|3 plain removed|10 lingers removed|120 timed removed"
    );
}

#[test]
fn an_animation_ends_once_after_its_last_frame_and_restarts_with_a_new_sprite() {
    let mut play = Play::new(
        "
        --- assets/a.toml
        sheets.s = { image = 'strip.png', grid = 4 }
        sprites.two = { sheet = 's', cells = [[0, 0], [1, 0]], loop = false }
        sprites.one = { sheet = 's', cell = [0, 0], loop = false }
        entities.a = { sprite = 'two', script = 'a' }
        --- levels/one.toml
        spawn = [{ kind = 'a' }]
        --- scripts/a.lua
        return {
          update = function(self) self.sprite = game.tick < 50 and 'two' or 'one' end,
          on_animation_end = function(self) print(game.tick, self.sprite, self.frame) end,
        }",
    );
    assert_eq!(play.run(100), "12 two 2|56 one 1");
}

#[test]
fn a_removed_entity_keeps_its_styling_whether_it_had_any_or_not() {
    let mut play = with_init(
        "local plain, styled = world.spawn('thing'), world.spawn('thing', { alpha = 0.5, visible = false })
         plain:remove() styled:remove() plain.z = 3
         print(plain.alpha, plain.visible, plain.color, plain.shader, plain.z, styled.alpha, styled.visible, styled.z)",
    );
    assert_eq!(play.run(0), "1 true #ffffff nil 3 0.5 false 0");
}
