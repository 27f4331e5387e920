//! Whatever is done to a file, the game is refused with that file's name, or it plays.

use hotcel::diagnostic::render;
use hotcel::files::Files;
use hotcel::game::Start;

use super::{aseprite, aseprite_file, atlases, bmfont, images, ldtk, remarks, tiled};
use crate::fuzz::{fuzz, play, start};
use crate::support::{assert_has, files};

/// Each is a game, and the path of its file that is to be damaged.
fn samples() -> Vec<(Files, &'static str)> {
    let with = |path: &'static str, bytes: Vec<u8>| {
        let mut files = files("");
        files.insert(path, bytes);
        (files, path)
    };
    let tile = "<tile id='1' type='a'><objectgroup><object x='0' y='4'><polygon points='0,0 4,-4 4,0'/></object></objectgroup>\
                <animation><frame tileid='2' duration='50'/></animation></tile>";
    let layers = tiled::layer("offsetx='2' opacity='0.5' parallaxx='2'", "1,2,3,4,0,0,2147483650,1")
        + "<objectgroup><object id='1' gid='1' x='1' y='5' width='4' height='4' rotation='30'/></objectgroup>\
           <imagelayer repeatx='1' offsety='3'><image source='../assets/dot.png'/></imagelayer>";
    let map = tiled::map(tile, &layers);
    let hexagons =
        map.replace("\"orthogonal\"", "'hexagonal' hexsidelength='2' staggeraxis='x' staggerindex='odd'");
    let mut samples = vec![
        (files(&map), "levels/one.tmx"),
        (files(&hexagons), "levels/one.tmx"),
        (files(ldtk::WORLD), "levels/world.ldtk"),
        (files(atlases::EXPORT), "assets/strip.json"),
        with("assets/hero.ase", aseprite::sample()),
    ];
    samples.extend(images::FORMATS.map(|format| with("assets/flag.png", images::flag(format))));
    samples.extend(bmfont::forms().map(|bytes| with("assets/a.fnt", bytes)));
    samples
}

#[test]
fn no_damage_panics_or_hangs() {
    let samples = samples();
    fuzz("importers", 600, |chance| {
        let (mut files, path) = chance.pick(&samples).clone();
        let mut bytes = files.get(path).unwrap().to_vec();
        chance.damage(&mut bytes);
        files.insert(path, bytes);
        match start(&files, &Start::default()) {
            Ok(mut game) => play(&mut game, 1),
            // A level that has lost its name is missed by `game.toml`.
            Err(faults) => {
                let text = render(&faults);
                assert!([path, "game.toml", "Cave.ldtkl"].iter().any(|name| text.contains(name)), "{text}");
            }
        }
    });
}

#[test]
fn an_absurd_size_is_refused_before_it_is_made() {
    let layer = aseprite_file::layer(true, false, 0);
    let bomb = aseprite_file::packed_cel(0, 0, 0, [65535, 65535], &[0; 64]);
    let mut wide = images::flag(image::ImageFormat::Qoi);
    wide[4..12].copy_from_slice(&[20000u32.to_be_bytes(); 2].concat());
    for (path, bytes, words) in [
        ("assets/a.ase", aseprite_file::file([60000, 60000], &[(100, vec![])]), "60000 x 60000; the limit"),
        ("assets/a.ase", aseprite_file::file([4096, 4096], &vec![(100, vec![]); 9]), "its 9 frames"),
        ("assets/a.ase", aseprite_file::file([4, 4], &[(100, vec![layer, bomb])]), "cels are too large"),
        ("assets/a.qoi", wide, "20000 x 20000; the limit"),
        ("levels/a.tmj", "[".repeat(100_000).into_bytes(), "recursion limit"),
        ("levels/a.tmx", format!("<map>{}", "<group>".repeat(100_000)).into_bytes(), "deep"),
    ] {
        let mut files = files("");
        files.insert(path, bytes);
        assert_has(&remarks(&files), &[path, words]);
    }
}
