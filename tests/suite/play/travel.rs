use crate::support::{Play, assert_has, faults_of, files};

const TWO_ROOMS: &str = "
--- game.toml
size = [8, 8]
start = 'hall'
script = 'main'
tick_rate = 10
--- assets/a.toml
entities.hero = { script = 'hero', persistent = true, w = 4, h = 4, hits = ['chest'], vars.coins = 0 }
entities.pet = { persistent = true }
entities.chest = { w = 9, h = 9 }
transitions.quick = { style = 'wipe', seconds = 0.4, color = '#f00' }
--- levels/hall.toml
spawn = [{ kind = 'hero', name = 'hero' }, { kind = 'pet', x = 50, tags = ['friend'] }, { kind = 'chest', x = 1 }, { kind = 'chest', x = 1 }]
--- levels/cave.toml
background = '#00f'
spawn = [{ kind = 'hero', name = 'hero', x = 100, y = 20 }]
--- scripts/hero.lua
return {
  init = function(self) print('init') self:every(0.1, function() self.coins = self.coins + 1 end) end,
  on_leave = function() print('left') end,
  on_new_level = function(self) print(game.level, self.x, self.y, self.coins, world.count('hero'), world.count('friend'), world.count()) end,
}
--- scripts/main.lua
return { update = function() STEP end }";

fn travelling(step: &str) -> Play {
    let mut play = Play::new(&TWO_ROOMS.replace("STEP", step));
    assert_eq!(play.printed(), "init");
    play
}

#[test]
fn a_persistent_entity_comes_along_takes_its_namesakes_place_and_is_never_doubled() {
    let mut play =
        travelling("if game.tick % 2 == 0 then game.go(game.level == 'hall' and 'cave' or 'hall') end");
    assert_eq!(play.run(2), "left|left|cave 100 20 2 1 1 2");
    play.edit("assets/a.toml", "w = 9", "w = 8");
    assert_eq!(play.run(2), "hall 0 0 4 1 1 4", "a reload leaves it the keys of its placement");
}

#[test]
fn one_that_has_been_removed_is_placed_afresh() {
    let mut play = travelling("if game.tick == 1 then world.find('hero'):remove() game.go('cave') end");
    assert_eq!(play.run(2), "init");
}

#[test]
fn placement_ids_are_unique_and_outlast_other_edits_removal_and_travel() {
    let step = "local all = world.all() all[#all]:remove() all[#all + 1] = world.spawn('chest') for _, e in ipairs(all) do print(e.placement_id) end game.go('cave')";
    let mut play = travelling(step);
    play.edit("levels/hall.toml", "{ kind = 'chest'", "{ kind = 'chest', x = 7 }, { kind = 'chest'");
    assert_has(&play.run(1), &["hall:hero|hall:pet@50,0|hall:chest@1,0|hall:chest@1,0#2|hall:chest@7,0|nil"]);
    assert_has(&play.run(1), &["hall:hero|hall:pet@50,0|nil"]);
}

#[test]
fn a_transition_stills_the_world_covers_the_screen_and_then_changes_the_level() {
    let mut play = travelling(
        "if game.level == 'hall' then game.go(game.tick == 1 and 'cave' or 'hall', nil, 'quick') end",
    );
    let seen = [(); 4].map(|()| format!("{} {}", play.run(1).replace("left|", ""), play.picture(8, 1)));
    assert_eq!(seen, [" RRRR....", "cave 100 20 1 1 1 2 RRRRRRRR", " BBBBRRRR", " BBBBBBBB"]);
}

#[test]
fn every_stock_transition_covers_all_and_a_plain_go_cuts_it_short() {
    for name in ["fade", "wipe", "iris"] {
        let mut play = travelling(&format!(
            "if game.tick == 1 then game.go('cave') elseif game.tick == 2 then game.go('hall', nil, '{name}') end"
        ));
        play.run(2);
        assert_ne!(play.picture(8, 8).replace(['.', '|'], ""), "", "{name}");
        play.run(2);
        assert_eq!(play.picture(8, 8).replace(['.', '|'], ""), "", "{name}");
    }
    let mut play = travelling(
        "if game.tick < 3 then game.go(game.tick == 1 and 'cave' or 'hall', nil, game.tick == 1 and 'fade' or nil) end print(game.level, game.in_transition)",
    );
    assert_eq!(play.last(9), "hall false");
}

#[test]
fn a_level_extends_another() {
    let levels = "--- game.toml\nstart = 'room'\n--- assets/a.toml\nentities.a = {}\nentities.b = {}\n--- levels/base.toml\nbackground = '#f00'\nlegend = { x.entity = 'a', y.entity = 'a' }\nspawn = [{ kind = 'b' }]\n\
                  --- levels/room.toml\nextends = 'base'\nlegend.y.entity = 'b'\nmaps = [{ grid = 4, rows = 'xy' }]";
    let mut play = Play::new(levels);
    play.edit("levels/base.toml", "{ kind = 'b' }", "{ kind = 'b' }, { kind = 'a', x = 5 }");
    assert_eq!(play.picture(1, 1), "R");
    let world = play.game.world();
    assert_eq!(world.entities.live().map(|slot| world.kind_name(slot)).collect::<String>(), "abba");
    assert_has(
        &faults_of(&files(&levels.replace("background", "extends = 'room'\nbackground"))),
        &["base > room > base"],
    );
}

#[test]
fn an_unbounded_levels_edges_are_the_views() {
    let mut play = Play::new(
        "--- assets/a.toml\nentities.hero = { x = -9000, y = -9000 }\nentities.shot = { edges = 'remove', vx = 60 }\nentities.held = { edges = 'stop' }\n--- levels/one.toml\nunbounded = true\n\
         --- scripts/main.lua\nreturn { init = function(self) camera.follow(world.spawn('hero'), { bounds = true }) world.spawn('shot', { x = -9000, y = -9000 }) self.held = world.spawn('held') end,\n\
         draw = function(self) print(world.width, camera.x, self.held.x, world.count('shot')) end }",
    );
    assert_eq!([15, 2].map(|ticks| play.last(ticks)), ["inf -9016 -8984 1", "inf -9016 -8984 0"]);
}
