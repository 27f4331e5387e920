//! A project with 4-pixel cells from `assets/strip.png`: a field of 4 x 2, and a cave in a file of its own.

use super::remarks;
use crate::support::{BLUE, Play, assert_has, files};

const PROJECT: &str = "levels/world.ldtk";

pub const WORLD: &str = r##"--- levels/world.ldtk
{"jsonVersion": "1.5.3", "worldLayout": "Free", "defs": {
  "tilesets": [{"uid": 1, "identifier": "Strip", "relPath": "../assets/strip.png", "tileGridSize": 4,
                "enumTags": [{"enumValueId": "Wet", "tileIds": [2]}]}],
  "layers": [{"uid": 2}, {"uid": 3}, {"uid": 4, "intGridValues": [{"value": 1, "identifier": "wall"}, {"value": 2, "identifier": "grass"}]}],
  "entities": [{"uid": 5}, {"uid": 6, "resizableX": true}]},
 "levels": [
  {"identifier": "Field", "iid": "f", "worldX": 0, "worldY": 0, "pxWid": 16, "pxHei": 8, "__bgColor": "#000000",
   "__neighbours": [{"levelIid": "c", "dir": "e"}],
   "fieldInstances": [{"__identifier": "mood", "__value": "calm"}],
   "layerInstances": [
    {"__identifier": "Things", "layerDefUid": 2, "__gridSize": 4, "__cWid": 4, "__cHei": 2, "entityInstances": [
      {"__identifier": "Lever", "iid": "l", "defUid": 5, "px": [2, 4], "__pivot": [0.5, 1], "width": 4, "height": 4, "fieldInstances": [
        {"__identifier": "Name", "__value": "first"}, {"__identifier": "Health", "__value": 3}, {"__identifier": "Pulls", "__value": null},
        {"__identifier": "opens", "__value": [{"entityIid": "d", "levelIid": "f"}]},
        {"__identifier": "far", "__value": {"entityIid": "x", "levelIid": "c"}},
        {"__identifier": "spot", "__value": {"cx": 1, "cy": 0}}]},
      {"__identifier": "Door", "iid": "d", "defUid": 6, "px": [8, 0], "__pivot": [0, 0], "width": 6, "height": 4},
      {"__identifier": "Zone", "iid": "z", "defUid": 6, "px": [4, 4], "__pivot": [0, 0], "width": 8, "height": 4}]},
    {"__identifier": "Paint", "layerDefUid": 3, "__gridSize": 4, "__cWid": 4, "__cHei": 2, "__tilesetDefUid": 1, "gridTiles": [
      {"px": [0, 0], "src": [0, 0], "t": 0}, {"px": [4, 0], "src": [0, 0], "t": 0}, {"px": [4, 0], "src": [8, 0], "t": 2}]},
    {"__identifier": "Ground", "layerDefUid": 4, "__gridSize": 4, "__cWid": 4, "__cHei": 2, "__tilesetDefUid": 1,
     "intGridCsv": [0,0,0,0,1,2,0,0], "autoLayerTiles": [{"px": [0, 4], "src": [4, 0], "t": 1}]}]},
  {"identifier": "Cave", "iid": "c", "worldX": 16, "worldY": -4, "pxWid": 8, "pxHei": 8, "externalRelPath": "world/Cave.ldtkl",
   "bgRelPath": "../assets/strip.png", "__bgPos": {"topLeftPx": [0, 0], "scale": [1, 1], "cropRect": [4, 0, 8, 4]}}]}
--- levels/world/Cave.ldtkl
{"identifier": "Cave", "iid": "c", "pxWid": 8, "pxHei": 8, "__bgColor": "#0000ff", "layerInstances": [
  {"__identifier": "Things", "layerDefUid": 2, "__gridSize": 4, "__cWid": 2, "__cHei": 2, "entityInstances": [
    {"__identifier": "Door", "iid": "x", "defUid": 6, "px": [0, 0], "__pivot": [0, 0], "width": 1, "height": 1}]}]}
--- assets/a.toml
entities.lever = { w = 2, h = 2, vars = { pulls = 0 } }
entities.door = {}
entities.drop = { w = 2, h = 1, body = true, vy = 60 }
--- game.toml
size = [32, 32]
start = "Field"
script = "main"
--- scripts/main.lua
return { update = function()
  -- each tick
end }
"##;

fn world(each_tick: &str) -> Play {
    Play::new(&WORLD.replace("-- each tick", each_tick))
}

#[test]
fn tile_and_auto_layers_are_drawn_and_int_grid_values_are_tiles() {
    let mut play = world(
        "if game.tick == 1 then world.spawn('drop', { x = 1 }) world.spawn('drop', { x = 5 }) end
         local drops = world.all('drop')
         print(drops[1].y, drops[2].y > 8, world.tile_at(1, 5), world.tile_at(5, 5), world.spawn('drop', { x = 5 }):touches_tile('Wet'))",
    );
    assert_eq!(play.last(20), "3 true wall grass Strip.2");
    assert_eq!([play.picture(9, 1), play.picture(9, 5)[40..].into()], ["RRRRBBBB.", "GGGG....."]);
}

#[test]
fn entities_have_their_fields_and_references_and_others_are_objects() {
    let mut play = world(
        "local lever, zone = world.find('first'), world.objects('Zone')[1]
         print(lever.x, lever.y, lever.health, lever.pulls, lever.spot.x, lever.spot.y, lever.opens[1].w, lever.opens[1] == world.all('door')[1])
         print(zone.x, zone.w, world.properties.mood, world.width)",
    );
    assert_eq!(play.run(1), "1 2 3 0 6 2 6 true|4 8 calm 16");
}

#[test]
fn a_neighbour_and_a_reference_lead_to_another_level_with_its_background() {
    let mut play = world(
        "if game.tick == 1 then
           local far, east = world.find('first').far, world.neighbours[1]
           print(east.level, east.direction, east.x, east.y, far.level)
           game.state.wanted = far.placement_id
           game.go(east.level)
         else print(world.all()[1].placement_id == game.state.wanted) end",
    );
    assert_eq!(play.run(2), "Cave east 16 -4 Cave|true");
    assert_eq!((play.picture(6, 1), play.pixel(8, 0)), ("GGGGBB".into(), BLUE));
}

#[test]
fn a_save_merges_as_a_toml_level_does() {
    let mut play = world(
        "local lever = world.find('first') lever.pulls = lever.pulls + 1
         print(lever.x, lever.pulls, lever.health, lever.opens[1].x, world.tile_at(9, 5), world.properties.mood)",
    );
    play.run(1);
    play.change(PROJECT, "[8, 0], \"__pivot", "[9, 0], \"__pivot").change(PROJECT, "1,2,0,0", "1,2,1,0");
    play.change(PROJECT, "calm", "grim").edit(PROJECT, r#""__value": 3"#, r#""__value": 5"#);
    assert_eq!(play.run(1), "1 2 5 9 wall grim");
}

#[test]
fn the_levels_of_several_worlds_have_the_worlds_name_first() {
    let level = |id| {
        format!(
            r#"{{"identifier": "Start", "iid": "{id}", "pxWid": {id}, "pxHei": 8, "layerInstances": []}}"#
        )
    };
    let project = format!(
        r#"{{"defs": {{}}, "worlds": [{{"identifier": "Day", "levels": [{}]}}, {{"identifier": "Night", "levels": [{}]}}]}}"#,
        level(8),
        level(9)
    );
    let fixture = format!(
        "--- {PROJECT}\n{project}\n--- game.toml\nstart = 'Night/Start'\nscript = 'main'\n\
         --- scripts/main.lua\nreturn {{ update = function() print(world.width) game.go('Day/Start') end }}"
    );
    assert_eq!(Play::new(&fixture).run(2), "9|8");
}

#[test]
fn a_fault_names_its_file_its_line_and_its_cause() {
    for (from, to, place, words) in [
        ("world/Cave.ldtkl\"", "world/Gone.ldtkl\"", "world.ldtk:23", "Gone.ldtkl"),
        ("0,0,0,0,1,2", "1,2", "world.ldtk:22", "should have 4 x 2 cells, and has 4"),
        ("\"x\", \"defUid\": 6", "\"x\", \"defUid\": 9", "Cave.ldtkl:3", "saved together"),
        ("\"__value\": 3", "\"__value\": \"three\"", "world.ldtk:13", "number"),
        (
            "\"__cWid\": 4, \"__cHei\": 2, \"__tilesetDefUid",
            "\"__cWid\": 99999, \"__cHei\": 99999, \"__tilesetDefUid",
            "world.ldtk:19",
            "at most",
        ),
    ] {
        let fixture = WORLD.replacen(from, to, 1).replace("script = \"main\"", "");
        assert_has(&remarks(&files(&fixture)), &[place, words]);
    }
}

#[test]
fn a_tile_that_is_smaller_than_its_cell_lies_at_the_layers_pivot() {
    let game = WORLD
        .replace(r#"{"uid": 3}"#, r#"{"uid": 3, "tilePivotX": 1}"#)
        .replace(r#""tileGridSize": 4"#, r#""tileGridSize": 2"#);
    let mut play = Play::new(&game);
    play.run(1);
    assert_eq!(play.picture(8, 1), "..RR..BB");
}
