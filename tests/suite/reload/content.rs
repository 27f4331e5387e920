//! Saving declarations, levels, images, data and settings.

use crate::support::{BLUE, GREEN, Play, RED, assert_has, png};

const THINGS: &str = "assets/a.toml";
const LEVEL: &str = "levels/one.toml";

/// Each tick it prints `shown` for every entity `e`, after running `first_tick` once.
fn world(things: &str, level: &str, first_tick: &str, shown: &str) -> Play {
    let mut play = Play::new(&format!(
        "--- {THINGS}\n{things}\n--- {LEVEL}\n{level}\n--- scripts/main.lua\nreturn {{ update = function()\n\
         local all = world.all()\nif game.tick == 1 then {first_tick} end\n\
         for _, e in ipairs(world.all()) do print({shown}) end end }}\n\
         --- scripts/greets.lua\nreturn {{ init = function(self) print('init', self.id) end, on_remove = error, word = 'hello' }}"
    ));
    play.run(1);
    play
}

#[test]
fn an_edited_key_reaches_entities_unless_play_or_the_placement_changed_it() {
    let level = "spawn = [{ kind = 'a' }, { kind = 'a' }, { kind = 'a', damage = 1, vars = { fuel = 1 } }]";
    let first_tick = "all[2].damage, all[2].fuel = 7, 7 world.spawn('child')";
    let things = "entities.a = { damage = 1, vars = { fuel = 1 } }\nentities.child.extends = 'a'";
    let mut play = world(things, level, first_tick, "e.damage, e.fuel, e.more");
    let report =
        play.edit(THINGS, "damage = 1, vars = { fuel = 1 }", "damage = 2, vars = { fuel = 3, more = 'm' }");
    assert_eq!(play.run(1), "2 3 m|7 7 m|1 1 m|2 3 m");
    assert_has(
        &report,
        &["changed: a.damage, a.fuel, a.more x3, child.damage", "kept live: a.damage, a.fuel"],
    );
}

#[test]
fn a_table_in_vars_merges_by_key() {
    let mut play = world(
        "entities.a.vars.stats = { hp = 1, speed = 1 }",
        "spawn = [{ kind = 'a' }]",
        "all[1].stats.hp = 9",
        "e.stats.hp, e.stats.speed",
    );
    play.edit(THINGS, "speed = 1", "speed = 2");
    assert_eq!(play.run(1), "9 2");
}

#[test]
fn tags_scripts_and_rules_change_on_live_entities() {
    let mut play = world(
        "entities.a = { x = 40 }",
        "spawn = [{ kind = 'a' }]",
        "",
        "e.x, e:has_tag('foe'), world.count('foe'), e.word",
    );
    let report = play.edit(THINGS, "x = 40", "x = 40, tags = ['foe'], edges = 'stop', script = 'greets'");
    assert_has(&report, &["changed: a.edges, a.script, a.tags"]);
    assert_eq!(play.run(2), "init 1|40 true 1 hello|32 true 1 hello");
}

#[test]
fn entities_keep_their_sprites_and_layers_when_others_are_declared() {
    let things = "sheets.s = { image = 'strip.png', grid = 4 }\nentities.z = { sprite = 'dot' }";
    let mut play =
        world(things, "spawn = [{ kind = 'z' }]", "all[1].sprite = 'strip'", "e.kind, e.sprite, e.layer");
    play.change("game.toml", "size", "layers = [{ name = 'back' }, { name = 'main' }]\nsize");
    play.edit(
        THINGS,
        "entities.z",
        "sprites.aaa = { sheet = 's', cell = [2, 0] }\nentities.aaa = {}\nentities.z",
    );
    assert_eq!(play.run(1), "z strip main");
    assert_eq!(play.pixel(0, 2), GREEN);
}

#[test]
fn entities_go_with_their_kind() {
    let mut play = world(
        "entities.a = {}\nentities.b.script = 'greets'",
        "",
        "world.spawn('b') world.spawn('a')",
        "e.kind",
    );
    assert_has(&play.edit(THINGS, "entities.b.script = 'greets'", ""), &["-b"]);
    assert_eq!(play.run(1), "a");
}

const PLACED: &str = "\
[[spawn]]\nkind = 'a'\nname = 'hero'\nx = 1\n\
[[spawn]]\nkind = 'a'\nx = 2\n\
[[spawn]]\nkind = 'a'\nx = 3\n\
[[spawn]]\nkind = 'a'\nx = 4\ny = 4\n";

/// The hero has walked, and the second placement has been destroyed.
fn played_level() -> Play {
    world(
        "entities.a = {}\nentities.b.script = 'greets'",
        PLACED,
        "all[1].x, all[3].y = 50, 30 all[2]:remove()",
        "e.id, e.x, e.y",
    )
}

#[test]
fn placements_appear_go_and_take_edits_while_the_rest_stays() {
    let mut play = played_level();
    assert_eq!(play.run(1), "1 50 0|3 3 30|4 4 4");
    assert_has(&play.edit(LEVEL, "[[spawn]]", "[[spawn]]\nkind = 'b'\nx = 9\n[[spawn]]"), &["+b"]);
    assert_eq!(play.run(1), "init 5|1 50 0|3 3 30|4 4 4|5 9 0");
    play.edit(LEVEL, "x = 3", "x = 33");
    assert_eq!(play.run(1), "1 50 0|3 33 30|4 4 4|5 9 0");
    play.edit(LEVEL, "x = 1", "x = 11");
    assert_eq!(
        play.run(1),
        "1 11 0|3 33 30|4 4 4|5 9 0",
        "an edited key applies even if play had changed it"
    );
    play.edit(LEVEL, "[[spawn]]\nkind = 'b'\nx = 9\n", "");
    play.edit(LEVEL, "x = 2", "x = 22");
    assert_eq!(play.run(1), "1 11 0|3 33 30|4 4 4", "what was destroyed stays destroyed");
}

#[test]
fn unnamed_placements_keep_their_identity_when_lines_move() {
    let mut play = played_level();
    play.change(LEVEL, "[[spawn]]\nkind = 'a'\nx = 3\n", "").change(LEVEL, "x = 4\n", "x = 44\n");
    play.edit(
        LEVEL,
        "[[spawn]]",
        "# moved up\n[[spawn]]\nx = 3.0\nkind = 'a'\n[[spawn]]\nkind = 'a'\nx = 7\ny = 7\n[[spawn]]",
    );
    assert_eq!(play.run(1), "1 50 0|3 3 30|4 44 4|5 7 7");
}

#[test]
fn edited_cells_change_and_the_others_stay_as_play_left_them() {
    let things = "sheets.s = { image = 'strip.png', grid = 1 }\nsprites.r = { sheet = 's', cell = [0, 0] }\nsprites.g = { sheet = 's', cell = [4, 0] }\n\
                  tiles.r.sprite = 'r'\ntiles.g.sprite = 'g'\nentities.coin = {}";
    let level = "legend = { r = { tile = 'r' }, g = { tile = 'g' }, o = { entity = 'coin' } }\nmaps = [{ grid = 1, rows = 'rrr.oo' }]";
    let mut play = world(
        things,
        level,
        "world.set_tile(0, 0, nil) world.set_tile(1, 0, nil) all[1]:remove()",
        "e.id, e.x",
    );
    assert_has(&play.edit(LEVEL, "rrr.oo", "rgr.ooog"), &["+coin", "map cells"]);
    assert_eq!(play.run(1), "2 5.5|3 6.5");
    assert_eq!(play.picture(8, 1), ".GR....G");
}

#[test]
fn images_sprites_data_and_settings_change_in_place() {
    let mut play = Play::new(
        "
        --- assets/a.toml
        sheets.s = { image = 'strip.png', grid = 4 }
        sprites.a = { sheet = 's', cell = [0, 0] }
        entities.a.sprite = 'a'
        data.waves = { gap = 1, count = 1 }
        --- levels/one.toml
        spawn = [{ kind = 'a' }]
        --- scripts/main.lua
        local waves, gap = data.waves, data.waves.gap
        return { init = function() waves.count = 9 end, update = function() print(waves.gap, gap, waves.count, camera.w) end }",
    );
    assert_eq!((play.run(1), play.pixel(0, 0)), ("1 1 9 32".into(), RED));
    play.change(THINGS, "[0, 0]", "[2, 0]").change(THINGS, "gap = 1", "gap = 2").edit(
        "game.toml",
        "[32, 32]",
        "[40, 32]\nbackground = '#0f0'",
    );
    assert_eq!((play.run(1), play.pixel(0, 0), play.pixel(39, 0)), ("2 2 9 40".into(), BLUE, GREEN));
    play.files.insert("assets/strip.png", png(12, 4, |_, _| RED));
    assert_eq!(play.reload(), "reloaded assets/strip.png");
    assert_eq!(play.pixel(0, 0), RED);
    assert_has(&play.edit("game.toml", "size", "tick_rate = 30\nsize"), &["need a restart"]);
}

#[test]
fn a_new_level_script_starts_and_a_deleted_level_gives_way() {
    let mut play = world("entities.a = {}", "spawn = [{ kind = 'a' }]", "", "game.level, e.x");
    play.edit(LEVEL, "spawn", "script = 'greets'\nspawn");
    assert_eq!(play.run(1), "init nil|one 0");
    play.files.remove(LEVEL);
    play.files.insert("levels/two.toml", &b"spawn = [{ kind = 'a', x = 5 }, { kind = 'a', x = 6 }]"[..]);
    assert_has(&play.reload(), &["the level, which is gone"]);
    assert_eq!(play.run(1), "two 5|two 6");
}

#[test]
fn a_renamed_placement_is_the_same_entity() {
    let mut play = world(
        "entities.a = {}",
        "spawn = [{ kind = 'a', name = 'p' }]",
        "",
        "e.id, e.name, world.find('p'), world.find('q')",
    );
    play.edit(LEVEL, "'p'", "'q'");
    assert_eq!(play.run(1), "1 q nil a #1");
}

#[test]
fn a_body_that_is_made_taller_stays_on_its_floor() {
    let things = "tiles.w.solid = true\nentities.a = { w = 4, h = 4, body = true, gravity = 900 }";
    let mut play = world(
        things,
        "legend = { w.tile = 'w', a.entity = 'a' }\nmaps = [{ grid = 8, rows = \"a\\n.\\nw\" }]",
        "",
        "e.y + e.h",
    );
    play.run(30);
    play.edit(THINGS, "h = 4", "h = 9");
    assert_eq!(play.last(30), "16");
}

#[test]
fn a_map_keeps_what_play_did_when_another_is_added_before_it() {
    let level = "legend.w.tile = 'w'\nmaps = [{ grid = 1, rows = 'ww' }]\nspawn = [{ kind = 'a' }]";
    let mut play = world(
        "tiles.w = {}\nentities.a = {}",
        level,
        "world.set_tile(0, 0, nil)",
        "world.tile_at(0, 0), world.tile_at(1, 0), world.tile_at(2, 0)",
    );
    play.edit(LEVEL, "maps = [", "maps = [{ grid = 1, rows = '..w' }, ");
    assert_eq!(play.run(1), "nil w w");
}
