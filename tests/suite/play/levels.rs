use hotcel::game::Start;

use crate::support::{Play, files};

const TILES: &str = "
--- assets/a.toml
sheets.s = { image = 'strip.png', grid = 2 }
sprites.red = { sheet = 's', cell = [0, 0] }
sprites.water = { sheet = 's', cells = [[2, 0], [4, 0]] }
tiles.wall = { sprite = 'red', solid = true }
tiles.water.sprite = 'water'
entities.hero = { w = 4, h = 6, script = 'hero', vars = { speed = 1, coins = 2 } }
--- scripts/hero.lua
return { init = function(self) print(self.x, self.y, self.speed, self.coins, world.find('last') ~= nil) end }
";

#[test]
fn placements_override_keys_and_map_entities_stand_on_their_cell() {
    let mut play = Play::new(&format!(
        "{TILES}--- levels/one.toml\nlegend.'@' = {{ entity = 'hero', vars = {{ coins = 7 }} }}\n\
         maps = [{{ grid = [16, 10], rows = \"..\\n.@\" }}]\nspawn = [{{ kind = 'hero', name = 'last', cx = 10, y = 3, vars = {{ speed = 5 }} }}]"
    ));
    assert_eq!(play.run(0), "22 14 1 7 true|8 3 5 2 true");
}

#[test]
fn a_level_is_as_large_as_it_says_or_its_maps_or_the_screen() {
    let size = |level: &str| {
        Play::new(&format!("--- levels/one.toml\n{level}\n--- scripts/main.lua\nreturn {{ init = function() print(world.width, world.height) end }}")).run(0)
    };
    assert_eq!(size(""), "32 32");
    assert_eq!(
        size("maps = [{ grid = 8, rows = \"...\\n.\" }, { grid = 4, rows = \".\\n.\\n.\\n.\\n.\" }]"),
        "24 20"
    );
    assert_eq!(size("size = [640, 360]\nmaps = [{ grid = 8, rows = '.' }]"), "640 360");
}

#[test]
fn tiles_animate_in_step_and_can_be_read_and_changed() {
    let mut play = Play::new(&format!(
        "{TILES}--- levels/one.toml\nlegend = {{ '#' = {{ tile = 'wall' }}, '~' = {{ tile = 'water' }} }}\nmaps = [{{ grid = 2, rows = '#~.~' }}]\n\
         --- scripts/main.lua\nreturn {{ update = function() if game.tick == 7 then\n\
         print(world.tile_at(1.9, 0), world.tile_at(2, 0), world.tile_at(4, 0), world.tile_at(-0.1, 0))\n\
         world.set_tile(0, 0, nil) world.set_tile(5, 1, 'water') end end }}"
    ));
    play.run(5);
    assert_eq!(play.picture(8, 1), "RRGG..GG");
    play.run(1);
    assert_eq!(play.picture(8, 1), "RRBB..BB");
    assert_eq!(play.run(1), "wall water nil nil");
    assert_eq!(play.picture(8, 1), "..BBBBBB");
}

const TWO_LEVELS: &str = "
    --- game.toml
    start = 'one'
    script = 'main'
    --- assets/a.toml
    entities.a.script = 'a'
    --- scripts/a.lua
    return { on_remove = error }
    --- levels/one.toml
    script = 'one'
    spawn = [{ kind = 'a', name = 'n', x = 5 }]
    --- scripts/one.lua
    return {
      init = function(self) game.state.kept, camera.x = world.find('n'), 9 self:after(0.1, error) end,
      update = function() game.go('two', { door = 3 }) print('still', game.level) end,
    }
    --- levels/two.toml
    script = 'two'
    --- scripts/two.lua
    return { init = function(_, args)
      local kept = game.state.kept or {}
      print(game.level, game.tick, args and args.door, world.count(), kept.removed, kept.x, camera.x)
    end }
    --- scripts/main.lua
    return { init = function(self) self:after(0.1, function() print('the game goes on') game.quit() end) end }";

#[test]
fn going_to_a_level_ends_all_but_the_game_and_its_state() {
    let mut play = Play::new(TWO_LEVELS);
    assert_eq!(play.run(10), "still one|two 1 3 0 true 5 0|the game goes on");
    assert!(play.game.has_quit());
    play.game.restart_level();
    assert_eq!(play.run(0), "two 10 3 0 true 5 0");
}

#[test]
fn a_game_can_start_in_any_level() {
    let start = Start { level: Some("two".into()), ..Start::default() };
    assert_eq!(Play::start(files(TWO_LEVELS), &start).run(0), "two 0 nil 0 nil nil 0");
}

#[test]
fn the_games_script_and_the_levels_can_reach_each_other() {
    let mut play = Play::new(
        "--- levels/a.toml\nscript = 'a'\n--- scripts/a.lua\nreturn { init = function(self) self.wave = game.script.lives end }\n\
         --- scripts/main.lua\nreturn { init = function(self) self.lives = 3 end, update = function() print(world.script.wave) end }",
    );
    assert_eq!(play.run(1), "3");
}
