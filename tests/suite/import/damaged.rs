//! Whatever is done to a file, the game is refused with that file's name, or it plays.

use hotcel::diagnostic::render;
use hotcel::files::Files;
use hotcel::game::{Builder, Game, Start};
use hotcel::host::watchdog;
use proptest::prelude::*;
use proptest::sample::Index;

use super::{aseprite, aseprite_file, atlases, images, ldtk, remarks, tiled};
use crate::support::{assert_has, files, seeded};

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
    samples
}

#[derive(Clone, Debug)]
enum Damage {
    Cut(Index),
    Byte(Index, u8),
    /// Replaces a number in a text.
    Number(Index, &'static str),
}

impl Damage {
    fn apply(&self, bytes: &mut Vec<u8>) {
        let starts = |at: &usize| bytes[*at].is_ascii_digit() && !bytes[at - 1].is_ascii_alphanumeric();
        let numbers: Vec<usize> = (1..bytes.len()).filter(starts).collect();
        match *self {
            Self::Cut(at) => bytes.truncate(at.index(bytes.len()).max(1)),
            Self::Number(which, number) if !numbers.is_empty() => {
                let start = *which.get(&numbers);
                let length = bytes[start..].iter().take_while(|byte| byte.is_ascii_digit()).count();
                bytes.splice(start..start + length, number.bytes());
            }
            Self::Number(..) => {}
            Self::Byte(at, byte) => *at.get_mut(bytes) = byte,
        }
    }
}

fn any_damage() -> impl Strategy<Value = Damage> {
    let numbers =
        vec!["0", "-1", "0.001", "3", "65536", "-2147483648", "4294967295", "1e18", "1e308", "-1e308", "NaN"];
    prop_oneof![
        1 => any::<Index>().prop_map(Damage::Cut),
        3 => (any::<Index>(), prop_oneof![Just(0), Just(255), any::<u8>()]).prop_map(|(at, byte)| Damage::Byte(at, byte)),
        8 => (any::<Index>(), prop::sample::select(numbers)).prop_map(|(which, number)| Damage::Number(which, number)),
    ]
}

#[test]
fn no_damage_panics_or_hangs() {
    let samples = samples();
    proptest!(seeded(600), |(which: Index, damages in prop::collection::vec(any_damage(), 1..4))| {
        let (mut files, path) = which.get(&samples).clone();
        let mut bytes = files.get(path).unwrap().to_vec();
        damages.iter().for_each(|damage| damage.apply(&mut bytes));
        files.insert(path, bytes);
        match Builder::default().build(&files).and_then(|build| Game::load(build, &Start::default(), watchdog::watch)) {
            Ok(mut game) => {
                game.start();
                game.tick(Default::default());
                prop_assert_eq!(game.screenshot().dimensions(), (32, 32));
            }
            // A level that has lost its name is missed by `game.toml`.
            Err(faults) => prop_assert!([path, "game.toml", "Cave.ldtkl"].iter().any(|name| render(&faults).contains(name)), "{}", render(&faults)),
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
