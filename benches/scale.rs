//! Times large things without a window: crowds, particles, maps, and editors' files.
//!
//!     cargo bench --bench scale

mod support;

use std::io::Write;

use base64::prelude::*;
use hotcel::files::Files;
use support::{files_in, frame, game_of, load, report, timed};

#[path = "../tests/suite/import/aseprite_file.rs"]
#[allow(dead_code)]
mod aseprite_file;

fn main() {
    println!("| | Median ms | Worst ms |\n|---|---|---|");
    time_frames("Survivors with 3,000 enemies, a tick", &files_in("examples/survivors"), Some("swarm"));
    time_frames("100,000 particles, a frame", &particles(), None);
    for side in [[41, 24], [4096, 4096]] {
        time_frames(
            &format!("Scrolling a map of {} x {}, a frame", side[0], side[1]),
            &scrolling(side),
            None,
        );
    }
    for (encoding, files) in large_maps() {
        report(
            &format!("Loading 1000 x 1000 cells in four layers, {encoding}"),
            (0..11).map(|_| timed(|| load(&files, None))),
        );
    }
    let film = film();
    report(
        "Loading 200 Aseprite frames of 64 x 64 in three layers",
        (0..21).map(|_| timed(|| load(&film, None))),
    );
}

/// After five seconds of play.
fn time_frames(label: &str, files: &Files, level: Option<&str>) {
    let mut game = load(files, level);
    report(label, (0..900).map(|_| frame(&mut game)).collect::<Vec<_>>().into_iter().skip(300));
}

fn particles() -> Files {
    game_of(&[
        ("game.toml", "script = 'main'"),
        (
            "assets/a.toml",
            "particles.sparks = { count = 1667, speed = [20, 150], gravity = 30, drag = 0.5, spin = [-90, 90], colors = ['#fff', '#f800'] }",
        ),
        ("scripts/main.lua", "return { update = function() particles.burst('sparks', 320, 180) end }"),
    ])
}

/// Any of the 256 tiles, with no pattern that packs well.
fn cells(count: usize) -> Vec<u32> {
    (0..count as u32)
        .map(|index| (index.wrapping_mul(0x9e37_79b9).rotate_left(7).wrapping_mul(0x85eb_ca6b) >> 24) + 1)
        .collect()
}

fn tmx([columns, rows]: [usize; 2], layers: usize, data: &str) -> String {
    let size = format!("width='{columns}' height='{rows}'");
    format!(
        "<map {size} tilewidth='16' tileheight='16'><tileset firstgid='1' tilewidth='16' tileheight='16'>\
         <image source='../assets/tiles.png'/></tileset>{}</map>",
        format!("<layer {size}>{data}</layer>").repeat(layers)
    )
}

fn packed(cells: &[u32]) -> String {
    let mut encoder = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::default());
    encoder.write_all(bytemuck::cast_slice(cells)).unwrap();
    format!(
        "<data encoding='base64' compression='zlib'>{}</data>",
        BASE64_STANDARD.encode(encoder.finish().unwrap())
    )
}

fn scrolling(size: [usize; 2]) -> Files {
    let script = "return { update = function()
        camera.x, camera.y = game.tick * 7 % (world.width - 640), game.tick * 5 % (world.height - 360) end }";
    let map = tmx(size, 1, &packed(&cells(size[0] * size[1])));
    game_of(&[("game.toml", "script = 'main'"), ("scripts/main.lua", script), ("levels/one.tmx", &map)])
}

fn large_maps() -> [(&'static str, Files); 3] {
    let cells = cells(1_000_000);
    let listed = cells.iter().map(u32::to_string).collect::<Vec<_>>().join(",");
    let layer = format!(r#"{{"type": "tilelayer", "width": 1000, "height": 1000, "data": [{listed}]}}"#);
    let json = format!(
        r#"{{"width": 1000, "height": 1000, "tilewidth": 16, "tileheight": 16, "layers": [{}],
            "tilesets": [{{"firstgid": 1, "tilewidth": 16, "tileheight": 16, "image": "../assets/tiles.png"}}]}}"#,
        [layer.as_str(); 4].join(",")
    );
    [
        (
            "XML with CSV",
            game_of(&[(
                "levels/one.tmx",
                &tmx([1000; 2], 4, &format!("<data encoding='csv'>{listed}</data>")),
            )]),
        ),
        ("XML with zlib", game_of(&[("levels/one.tmx", &tmx([1000; 2], 4, &packed(&cells)))])),
        ("JSON", game_of(&[("levels/one.tmj", &json)])),
    ]
}

/// Each cel is a disc of noise in sixteen colours, and those of the top layer are half clear.
fn film() -> Files {
    let noise = cells(64 * 64 + 600);
    let cel = |frame: usize, layer: usize| {
        let pixel = |index: usize| {
            let (shade, [x, y]) =
                ((noise[index + frame * 3 + layer] % 16 * 16) as u8, [index % 64, index / 64]);
            let is_inside = x.abs_diff(32).pow(2) + y.abs_diff(32).pow(2) < (32 - layer * 6).pow(2);
            if is_inside { [shade, 255 - shade, 90, if layer == 2 { 128 } else { 255 }] } else { [0; 4] }
        };
        aseprite_file::packed_cel(
            layer as i32,
            0,
            0,
            [64, 64],
            &(0..64 * 64).flat_map(pixel).collect::<Vec<_>>(),
        )
    };
    let frames = (0..200).map(|frame| {
        let layers = (0..if frame == 0 { 3 } else { 0 }).map(|_| aseprite_file::layer(true, false, 0));
        (100, layers.chain((0..3).map(|layer| cel(frame, layer))).collect())
    });
    let mut files = game_of(&[]);
    files.insert("assets/hero.aseprite", aseprite_file::file([64, 64], &frames.collect::<Vec<_>>()));
    files
}
