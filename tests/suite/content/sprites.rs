use std::sync::Arc;

use hotcel::game::{Builder, Start};
use proptest::prelude::*;

use crate::support::{BLUE, GREEN, Play, RED, files, png, seeded};

fn drawing(declarations: &str, draw: &str) -> Play {
    Play::new(&format!(
        "--- assets/a.toml\nsheets.s = {{ image = 'strip.png', grid = [2, 2] }}\n{declarations}\n\
         --- scripts/main.lua\nreturn {{ draw = function() {draw} end }}"
    ))
}

fn picture(declarations: &str, draw: &str, width: u32, height: u32) -> String {
    let mut play = drawing(declarations, draw);
    play.run(1);
    play.picture(width, height)
}

#[test]
fn sprites_are_cut_by_cell_span_and_rectangle() {
    let show =
        |cut: &str| picture(&format!("sprites.a = {{ sheet = 's', {cut} }}"), "draw.sprite('a', 0, 0)", 5, 3);
    assert_eq!(show("cell = [2, 1]"), "GG...|GG...|.....");
    assert_eq!(show("cell = [3, 0], span = [2, 1]"), "GGBB.|GGBB.|.....");
    assert_eq!(show("rect = [3, 1, 3, 1]"), "RGG..|.....|.....");
    assert_eq!(show("frames = [{ cell = [0, 0], offset = [2, 1] }]"), ".....|..RR.|..RR.");
}

#[test]
fn margin_spacing_and_colour_key_apply() {
    let sheet =
        "sheets.t = { image = 'strip.png', grid = 2, margin = 1, spacing = [4, 0], color_key = '#00ff00' }";
    let shown = picture(
        &format!("{sheet}\nsprites.a = {{ sheet = 't', cell = [1, 0] }}"),
        "draw.sprite('a', 0, 0) draw.sprite('strip', -4, 2)",
        3,
        3,
    );
    assert_eq!(shown, ".B.|.B.|GGG", "the key leaves the plain image as it is");
}

#[test]
fn a_declared_sprite_wins_over_an_image_of_its_name() {
    assert_eq!(
        picture("sprites.dot = { sheet = 's', cell = [0, 0] }", "draw.sprite('dot', 0, 0)", 3, 1),
        "RR."
    );
}

#[test]
fn any_clock_picks_the_frame() {
    let frames = "frames = [{ cell = [0, 0] }, { cell = [2, 0], ms = 200 }, { cell = [4, 0], ms = 50 }]";
    let times = "for i, t in ipairs({ 0, 0.099, 0.1, 0.299, 0.3, 0.349, 0.35, 0.45, -0.01 }) do draw.sprite('a', i - 1, 0, { time = t }) end";
    assert_eq!(picture(&format!("sprites.a = {{ sheet = 's', {frames} }}"), times, 9, 1), "RRGGBBRGB");
    assert_eq!(
        picture(&format!("sprites.a = {{ sheet = 's', loop = false, {frames} }}"), times, 9, 1),
        "RRGGBBBBR"
    );
}

#[test]
fn an_image_is_decoded_once_across_sheets_and_builds() {
    let mut files = files("--- assets/a.toml\nsheets.a.image = 'dot.png'\nsheets.b.image = './dot.png'");
    let mut builder = Builder::default();
    let first = builder.build(&files).unwrap().content;
    files.insert("assets/strip.png", png(1, 1, |_, _| RED));
    let second = builder.build(&files).unwrap().content;
    assert_eq!(first.images.len(), 2);
    assert!(Arc::ptr_eq(&first.images[0], &second.images[0]));
    assert!(!Arc::ptr_eq(&first.images[1], &second.images[1]));
}

#[test]
fn images_in_folders_are_named_by_their_path() {
    let mut files =
        files("--- scripts/main.lua\nreturn { draw = function() draw.sprite('ui/heart', 0, 0) end }");
    files.insert("assets/ui/heart.png", png(2, 1, |x, _| [GREEN, BLUE][x as usize]));
    let mut play = Play::start(files, &Start::default());
    play.run(1);
    assert_eq!(play.picture(3, 1), "GB.");
}

proptest! {
    #![proptest_config(seeded(40))]

    /// Whole-number arithmetic is the reference: after its Nth tick, a sprite shows the frame for N x dt.
    #[test]
    fn every_frame_gets_exactly_its_time(
        durations in prop::collection::vec(prop::sample::select(vec![1u64, 10, 17, 50, 100, 150, 333]), 1..6),
        rate in prop::sample::select(vec![30u64, 50, 60, 144]),
        looping: bool,
    ) {
        let frames: Vec<String> = durations.iter().map(|ms| format!("{{ cell = [0, 0], ms = {ms} }}")).collect();
        let mut play = Play::new(&format!(
            "--- game.toml\ntick_rate = {rate}\n--- levels/one.toml\n[[spawn]]\nkind = 'a'\n\
             --- assets/a.toml\nsheets.s = {{ image = 'dot.png', grid = 8 }}\nentities.a = {{ sprite = 'a', script = 'a' }}\n\
             sprites.a = {{ sheet = 's', loop = {looping}, frames = [{}] }}\n\
             --- scripts/a.lua\nreturn {{ draw = function(self) print(self.frame) end }}",
            frames.join(", ")
        ));
        let ends: Vec<u64> = durations.iter().scan(0, |end, ms| { *end += ms * rate; Some(*end) }).collect();
        let expected = (1..=300).map(|tick| {
            let time = if looping { tick * 1000 % ends[ends.len() - 1] } else { tick * 1000 };
            (ends.iter().position(|&end| time < end).unwrap_or(ends.len() - 1) + 1).to_string()
        });
        prop_assert_eq!(play.run(300), expected.collect::<Vec<_>>().join("|"));
    }
}
