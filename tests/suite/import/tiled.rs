//! Maps of 4-pixel cells from `assets/strip.png`, whose tiles 1 to 4 are red, green, blue and white.

use std::io::Write;
use std::process::Command;

use base64::prelude::*;
use hotcel::devtools::portrait;
use hotcel::files::Files;
use proptest::prelude::*;

use super::aseprite_file::zlib;
use super::{mismatches, remarks};
use crate::support::folder::{Finished, Folder};
use crate::support::{Play, assert_has, files, png, seeded};

const MAP: &str = "levels/one.tmx";

/// A map of 4 x 2, with what its tileset says of its tiles, and then its layers.
pub fn map(tiles: &str, layers: &str) -> String {
    format!(
        r#"--- {MAP}
<map orientation="orthogonal" width="4" height="2" tilewidth="4" tileheight="4">
<tileset firstgid="1" name="strip" tilewidth="4" tileheight="4"><image source="../assets/strip.png"/>{tiles}</tileset>
{layers}
</map>
"#
    )
}

pub fn layer(attributes: &str, cells: &str) -> String {
    format!(r#"<layer {attributes} width="4" height="2"><data encoding="csv">{cells}</data></layer>"#)
}

fn objects(objects: &str) -> String {
    format!("<objectgroup name='things'>{objects}</objectgroup>")
}

fn property(name: &str, kind: &str, value: &str) -> String {
    format!("<properties><property name='{name}' type='{kind}' value='{value}'/></properties>")
}

/// A pixel of each cell.
fn cells(play: &mut Play) -> String {
    let rows = play.picture(16, 8);
    rows.split('|')
        .step_by(4)
        .map(|row| row.chars().step_by(4).collect::<String>())
        .collect::<Vec<_>>()
        .join("|")
}

fn each_tick(body: &str) -> String {
    format!("--- scripts/main.lua\nreturn {{ update = function() {body} end }}\n")
}

fn started(fixture: &str) -> Play {
    let mut play = Play::new(fixture);
    play.run(1);
    play
}

#[test]
fn every_encoding_gives_the_same_cells_in_xml_and_in_json() {
    let ids: [u32; 8] = [1, 2, 0, 3, 0, 0, 4, 1];
    let bytes = ids.map(u32::to_le_bytes).concat();
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    gzip.write_all(&bytes).unwrap();
    // One raw block, in a frame that states its size.
    let zstd = [&[0x28, 0xb5, 0x2f, 0xfd, 0x20, 32, 1, 1, 0][..], &bytes].concat();
    let xml = |data: String| map("", &format!("<layer width='4' height='2'>{data}</layer>"));
    let json = |data: String| {
        format!(
            r#"--- levels/one.tmj
{{"type": "map", "orientation": "orthogonal", "width": 4, "height": 2, "tilewidth": 4, "tileheight": 4,
  "tilesets": [{{"firstgid": 1, "source": "strip.tsj"}}], "layers": [{{"type": "tilelayer", "width": 4, "height": 2, {data}}}]}}
--- levels/strip.tsj
{{"name": "strip", "image": "../assets/strip.png", "tilewidth": 4, "tileheight": 4}}"#
        )
    };
    let mut fixtures = vec![
        xml(format!("<data>{}</data>", ids.map(|id| format!("<tile gid='{id}'/>")).concat())),
        xml("<data encoding='csv'>\r\n1,2,0,3,\r\n0,0,4,1\r\n</data>".into()),
        json(format!(r#""data": {ids:?}"#)),
    ];
    for (name, packed) in
        [("", bytes.clone()), ("zlib", zlib(&bytes)), ("gzip", gzip.finish().unwrap()), ("zstd", zstd)]
    {
        let text = BASE64_STANDARD.encode(packed);
        fixtures.push(xml(format!("<data encoding='base64' compression='{name}'>\n  {text}\n</data>")));
        fixtures.push(json(format!(r#""encoding": "base64", "compression": "{name}", "data": "{text}""#)));
    }
    for fixture in fixtures {
        assert_eq!(cells(&mut started(&fixture)), "RG.B|..WR", "{fixture}");
    }
}

#[test]
fn tiles_animate_in_step_on_the_games_clock() {
    let animation = "<tile id='0'><animation><frame tileid='1' duration='50'/><frame tileid='2' duration='100'/></animation></tile>";
    let mut play = started(&map(animation, &layer("", "1,0,0,1,0,0,0,0")));
    assert_eq!(cells(&mut play), "G..G|....");
    play.run(2);
    assert_eq!(cells(&mut play), "B..B|....");
}

#[test]
fn an_object_of_a_kind_is_spawned_with_its_fields_and_references() {
    let things = objects(&format!(
        "<object id='1' type='Door' name='gate' x='1' y='2' width='3' height='5'><properties>\
           <property name='damage' type='int' value='2'/><property name='tags' value='exit, locked'/>\
           <property name='key' type='object' value='2'/><property name='route' type='object' value='3'/>\
           <property name='loot' type='class'>{}</property></properties></object>\
         <object id='2' class='key' x='10' y='8'><point/></object>\
         <object id='3' name='patrol' x='4' y='4'><polyline points='0,0 8,-2'/></object>",
        property("gold", "int", "7")
    ));
    let script = "local door = world.find('gate')
        print(door.kind, door.x, door.y, door.w, door.h, door.damage, door:has_tag('locked'), door.loot.gold, door.open)
        print(door.key == world.all('key')[1], door.key.cx, door.key.y, door.route.points[2].x, door.route.points[2].y)
        print(#world.objects(), world.objects('patrol')[1].shape, #world.objects('things'), #world.objects('none'))";
    let kinds = "--- assets/a.toml\nentities.door.vars.open = false\nentities.key.sprite = 'dot'\n";
    let mut play = Play::new(&[&map("", &things), kinds, &each_tick(script)].concat());
    assert_eq!(play.run(1), "door 1 2 3 5 2 true 7 false|true 10 0 12 2|1 polyline 1 0");
}

#[test]
fn a_tile_object_gives_its_picture_to_an_entity_or_is_scenery_and_templates_fill_objects_in() {
    let things = objects(
        "<object id='1' gid='1' x='0' y='4' width='8' height='4'/><object id='2' template='gem.tx' x='8' y='8'/>",
    );
    let template = format!(
        "--- levels/gem.tx\n<template><tileset firstgid='1' source='gems.tsx'/><object gid='3' width='4' height='4'>{}</object></template>\n\
         --- levels/gems.tsx\n<tileset name='gems' tilewidth='4' tileheight='4'><image source='../assets/strip.png'/><tile id='2' type='gem'/></tileset>\n\
         --- assets/a.toml\nentities.gem = {{}}\n",
        property("worth", "float", "1.5")
    );
    let script =
        each_tick("local gem = world.all()[1] print(world.count(), gem.kind, gem.x, gem.y, gem.worth)");
    let mut play = Play::new(&[map("", &things), template, script].concat());
    assert_eq!(play.run(1), "1 gem 8 4 1.5");
    assert_eq!(cells(&mut play), "RR..|..B.");
}

#[test]
fn a_tile_objects_picture_stays_where_it_was_put_on_a_kind_with_a_smaller_box() {
    let tree = objects("<object id='1' type='tree' gid='2' x='4' y='8' width='4' height='8'/>");
    let mut play = started(&(map("", &tree) + "--- assets/a.toml\nentities.tree = { w = 2, h = 2 }"));
    assert_eq!(cells(&mut play), ".G..|.G..");
}

#[test]
fn properties_collision_shapes_declared_tiles_and_layers_make_tiles_solid() {
    let tiles = format!(
        "<tile id='0'>{}</tile><tile id='2' type='wall'/>\
         <tile id='1'>{}<objectgroup><object x='0' y='3' width='4' height='1'/></objectgroup></tile>",
        property("solid", "bool", "true"),
        property("sharp", "bool", "true"),
    );
    let hidden = layer("visible='0'", "0,0,0,0,0,0,0,4")
        .replace("<data", &(property("solid", "bool", "true") + "<data"));
    let fixture = [
        &map(&tiles, &(layer("", "4,4,4,4,1,2,3,0") + &hidden)),
        "--- assets/a.toml\ntiles.wall.solid = true\nentities.drop = { w = 2, h = 1, body = true, vy = 60 }\n",
        &each_tick(
            "if game.tick == 1 then for x = 1, 13, 4 do world.spawn('drop', { x = x }) end end
             local all = world.all()
             print(all[1].y, all[2].y, all[3].y, all[4].y, world.tile_at(9, 5), world.tile_at(5, 5), world.spawn('drop', { x = 5, y = 7 }):touches_tile('sharp'))",
        ),
    ];
    let mut play = Play::new(&fixture.concat());
    assert_eq!(play.last(20), "3 6 3 3 wall strip.1 strip.1");
    assert_eq!(cells(&mut play), "WWWW|RGB.");
}

#[test]
fn layers_above_the_entities_are_drawn_over_them_unless_they_are_named_for_one_of_the_games() {
    let hero = objects("<object id='1' type='hero' x='0' y='0' width='8' height='8'/>");
    let layers = [
        layer("", "1,1,1,0,0,0,0,0"),
        hero,
        layer("name='roof'", "0,2,0,0,0,0,0,0"),
        layer("name='Sky'", "0,0,0,0,0,3,3,0"),
    ];
    let rest = "--- assets/a.toml\nentities.hero.sprite = 'dot'\n--- game.toml\nsize = [32, 32]\nlayers = [{ name = 'sky' }, { name = 'main' }]";
    assert_eq!(cells(&mut started(&(map("", &layers.concat()) + rest))), "WGR.|WWB.");
}

#[test]
fn a_layer_with_parallax_lies_where_it_was_put_when_the_views_centre_is_on_the_maps_origin() {
    let fixture = map(
        "",
        &format!(
            "<group parallaxx='0.5' offsetx='-16' offsety='-16'>{}</group>",
            layer("", "1,2,3,4,0,0,0,0")
        ),
    );
    let mut play = started(&(fixture + &each_tick("camera.x, camera.y = game.tick * 8 - 24, -16")));
    assert_eq!(cells(&mut play), "RGBW|....");
    play.run(1);
    assert_eq!(cells(&mut play), "GBW.|....");
}

#[test]
fn a_map_has_properties_a_script_and_if_infinite_cells_left_of_zero() {
    let chunk =
        "<layer><data encoding='csv'><chunk x='-2' y='0' width='2' height='1'>0,3</chunk></data></layer>";
    let layers =
        [property("script", "string", "cave"), property("music", "string", "drips"), chunk.into()].concat();
    let fixture = map("", &layers.replacen("</properties><properties>", "", 1))
        .replace("<map ", "<map infinite='1' ")
        + "--- scripts/cave.lua\nreturn { init = function() print(world.properties.music, world.left, world.width, world.tile_at(-1, 1)) end }";
    assert_eq!(Play::new(&fixture).run(1), "drips -64 64 strip.2");
}

#[test]
fn a_save_merges_as_a_toml_level_does() {
    let coin = |id, x| format!("<object id='{id}' type='coin' x='{x}' y='0' width='1' height='1'/>");
    let layers =
        layer("", "1,1,0,0,0,0,0,0") + &objects(&[coin(1, 1), coin(2, 2), coin(3, 3), coin(4, 4)].concat());
    let script = "local all = world.all()
        if game.tick == 1 then all[1]:remove() all[2].y = 9 world.set_tile(0, 0, nil) end
        for _, coin in ipairs(world.all()) do print(coin.x, coin.y) end";
    let mut play =
        started(&[&map("", &layers), "--- assets/a.toml\nentities.coin = {}\n", &each_tick(script)].concat());
    play.change(MAP, "x='1'", "x='11'").change(MAP, "x='2'", "x='12'").change(MAP, &coin(3, 3), &coin(5, 5));
    play.edit(MAP, "1,1,0,0", "1,3,2,0");
    assert_eq!(play.run(1), "12 9|4 0|5 0");
    assert_eq!(cells(&mut play), ".BG.|....");
    assert_has(&play.change(MAP, "</map>", "").refused(), &[MAP]);
    assert_eq!(play.run(1), "12 9|4 0|5 0");
}

#[test]
fn a_fault_names_its_file_its_line_and_its_cause() {
    let whole = map(
        "",
        &[layer("", "1,0,0,0,0,0,0,0"), "\n".into(), objects("<object id='1' type='coin'/>")].concat(),
    ) + "--- assets/a.toml\nentities.coin = {}";
    let bomb = BASE64_STANDARD.encode(zlib(&vec![0; 1 << 22]));
    for (from, to, line, words) in [
        ("strip.png", "stirp.png", 2, "strip.png"),
        ("../assets", "../../assets", 2, "outside the game"),
        (r#"name="strip""#, r#"source="lost.tsx""#, 2, "lost.tsx"),
        ("orthogonal", "orthagonal", 1, "`orthogonal`"),
        ("1,0,0,", "1,", 3, "should have 4 x 2 cells, and has 6"),
        (r#"firstgid="1""#, r#"firstgid="5""#, 3, "tile 1, which is in no tileset"),
        (
            r#"width="4" height="2"><data"#,
            r#"width="60000" height="60000"><data"#,
            3,
            "at most the area of 8192 x 8192",
        ),
        (r#""csv">1,0,0,0,0,0,0,0"#, &format!(r#""base64" compression="zlib">{bomb}"#), 3, "and has more"),
        ("type='coin'", "type='con'", 4, "`coin`"),
        (
            "type='coin'/>",
            &format!("type='coin'>{}</object>", property("health", "string", "lots")),
            4,
            "number",
        ),
        ("<layer ", "<layer mode='overlay' ", 3, "`overlay` is drawn as `normal`"),
        ("type='coin'/>", "><text>Hello</text></object>", 4, "text object is not drawn"),
    ] {
        assert!(whole.contains(from), "{from}");
        assert_has(&remarks(&files(&whole.replacen(from, to, 1))), &[&format!("{MAP}:{line}:"), words]);
    }
}

prop_compose! {
    /// Tiles of 12 x 10 on a grid of 8 x 6, so that they overlap.
    fn any_map()(
        orientation in prop::sample::select(vec!["orthogonal", "isometric", "staggered", "hexagonal"]),
        order in prop::sample::select(vec!["right-down", "right-up", "left-down", "left-up"]),
        (axis, index, is_infinite) in (prop::sample::select(vec!["x", "y"]), prop::sample::select(vec!["odd", "even"]), any::<bool>()),
        (offset, tile_offset, first) in ([-9..9, -9..9], [-3..3, -3..3], [-20..20, -20..20]),
        tiles in prop::collection::vec((0..5u32, 0..8u32), 15),
    ) -> String {
        // Turned hexagons are sampled differently, and Tiled 1.8 cuts an infinite isometric map off.
        let is_infinite = is_infinite && orientation != "isometric";
        let flags = if orientation == "hexagonal" { 6 } else { 7 };
        let cells: Vec<String> = tiles.iter().map(|&(id, turn)| if id == 0 { 0 } else { id | (turn & flags) << 29 }.to_string()).collect();
        let (open, close) = match is_infinite {
            true => (format!("<chunk x='{}' y='{}' width='5' height='3'>", first[0], first[1]), "</chunk>"),
            false => (String::new(), ""),
        };
        format!(
            "<map orientation='{orientation}' renderorder='{order}' width='5' height='3' tilewidth='8' tileheight='6' infinite='{}' \
                  hexsidelength='{}' staggeraxis='{axis}' staggerindex='{index}'>\
             <tileset firstgid='1' name='a' tilewidth='12' tileheight='10' margin='1' spacing='2'>\
             <tileoffset x='{}' y='{}'/><image source='a.png' trans='ff00ff' width='28' height='24'/></tileset>\
             <group offsetx='{}'><layer offsety='{}' width='5' height='3'><data encoding='csv'>{open}{}{close}</data></layer></group></map>",
            u8::from(is_infinite), if orientation == "hexagonal" { 2 } else { 0 },
            tile_offset[0], tile_offset[1], offset[0], offset[1], cells.join(","),
        )
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    #[ignore = "needs Tiled's tmxrasterizer"]
    fn any_map_looks_as_it_does_in_tiled(map in any_map()) {
        let folder = Folder::empty();
        folder.write("a.png", png(28, 24, |x, y| if (x * 7 + y * 3) % 5 == 0 { [255, 0, 255, 255] } else { [x as u8 * 9, y as u8 * 10, 80, 255] }));
        folder.write("a.tmx", &map);
        let mut command = Command::new("tmxrasterizer");
        command.args(["--no-smoothing", "a.tmx", "theirs.png"]).current_dir(folder.path()).env("QT_QPA_PLATFORM", "offscreen");
        Finished::of(&mut command).with_status(0);
        let theirs = image::open(folder.join("theirs.png")).unwrap().into_rgba8();
        let (ours, _) = portrait::draw(&Files::loose(&folder.join("a.tmx")).unwrap(), 1, None).ok().unwrap();
        prop_assert_eq!((ours.dimensions(), mismatches(&ours, &theirs, false)), (theirs.dimensions(), 0));
    }
}

#[test]
fn an_animation_rests_on_a_frame_that_has_no_duration() {
    let animation = "<tile id='0'><animation><frame tileid='1' duration='50'/><frame tileid='2' duration='0'/></animation></tile>";
    let mut play = started(&map(animation, &layer("", "1,0,0,0,0,0,0,0")));
    play.run(2);
    for _ in 0..5 {
        assert_eq!(cells(&mut play), "B...|....");
        play.run(1);
    }
}

#[test]
fn a_tile_that_is_turned_in_the_editor_is_drawn_turned() {
    use crate::support::{GREEN, RED, files, png};
    // A quarter turn clockwise is the diagonal flip and the horizontal one.
    let mut files = files(&map("", &layer("", &format!("1,{},0,0,0,0,0,0", 0xa000_0001u32))));
    files.insert(
        "assets/strip.png",
        png(16, 4, |x, y| [[RED, GREEN], [[0; 4]; 2]][usize::from(y > 0)][usize::from(x > 0)]),
    );
    assert_eq!(Play::start(files, &Default::default()).picture(8, 2), "RGGG...R|.......G");
}
