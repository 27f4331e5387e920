use hotcel::content::{Filter, Scaling, Settings};
use hotcel::game::Start;
use hotcel::scene::{Viewport, rasterise};
use proptest::prelude::*;

use crate::support::{BLACK, GREEN, Play, RED, WHITE, assert_has, files, png, seeded};

const SPRITES: &str = "
--- assets/a.toml
sheets.s = { image = 'strip.png', grid = 2 }
sprites.red = { sheet = 's', cell = [0, 0] }
sprites.green = { sheet = 's', cell = [2, 0] }
sprites.blue = { sheet = 's', cell = [4, 0] }
sprites.flag = { sheet = 's', rect = [3, 0, 2, 1] }
sprites.post = { sheet = 's', rect = [3, 0, 2, 1], anchor = [0, 1] }
tiles.blue.sprite = 'blue'
entities.a = {}
entities.marked.script = 'marked'
--- scripts/marked.lua
return { draw = function(self) draw.rect(self.x, self.y, 1, 1) end }
";

fn placed(layers: &str, level: &str) -> Play {
    let mut play = Play::new(&format!(
        "{SPRITES}--- game.toml\nsize = [32, 32]\n{layers}\n--- levels/one.toml\n{level}"
    ));
    play.run(1);
    play
}

fn one(keys: &str) -> String {
    placed("", &format!("spawn = [{{ kind = 'a', {keys} }}]")).picture(5, 4)
}

fn drawn(code: &str) -> Play {
    let mut play =
        Play::new(&format!("{SPRITES}--- scripts/main.lua\nreturn {{ draw_ui = function()\n{code}\nend }}"));
    play.faults_after(1);
    play
}

#[test]
fn sprites_turn_scale_and_flip_about_their_anchor() {
    assert_eq!(one("sprite = 'flag', x = 1, y = 1"), ".....|.RG..|.....|.....");
    assert_eq!(one("sprite = 'flag', x = 1, y = 1, flip_x = true"), ".....|.GR..|.....|.....");
    assert_eq!(one("sprite = 'flag', x = 1, y = 1, scale_x = 2, scale_y = 3"), "RRGG.|RRGG.|RRGG.|.....");
    assert_eq!(one("sprite = 'post', x = 2, y = 0, angle = 90"), ".....|..R..|..G..|.....");
    assert_eq!(one("sprite = 'post', x = 2, y = 0, flip_x = true, flip_y = true"), ".....|GR...|.....|.....");
    assert_eq!(
        one("sprite = 'red', w = 4, h = 4"),
        ".....|.RR..|.RR..|.....",
        "the anchor sits on the same fraction of the box"
    );
    assert_eq!(one("sprite = 'red', visible = false"), ".....|.....|.....|.....");
}

#[test]
fn colour_and_alpha_multiply() {
    let mut play = placed(
        "",
        "background = '#0000ff'\nspawn = [{ kind = 'a', sprite = 'dot', color = '#ff8000', alpha = 0.5 }]",
    );
    assert_eq!(play.pixel(0, 0), [128, 64, 127, 255]);
}

#[test]
fn layers_then_tiles_then_z_then_spawn_order() {
    let level = "legend.b.tile = 'blue'\nmaps = [{ grid = 2, rows = 'bbbbb' }]\nspawn = [
        { kind = 'a', sprite = 'red', x = 0, z = 1 }, { kind = 'a', sprite = 'green', x = 1 },
        { kind = 'a', sprite = 'red', x = 4 }, { kind = 'a', sprite = 'green', x = 5 },
        { kind = 'a', sprite = 'red', x = 9, z = 99, layer = 'back' }]";
    assert_eq!(
        placed("layers = [{ name = 'back' }, { name = 'main' }]", level).picture(11, 1),
        "RRGBRGGBBBR"
    );
}

#[test]
fn y_sorting_goes_by_the_bottom_and_is_stable() {
    let level = "spawn = [{ kind = 'a', sprite = 'red', y = 1 }, { kind = 'a', sprite = 'green' },
        { kind = 'a', sprite = 'red', x = 2 }, { kind = 'a', sprite = 'green', x = 2 }]";
    assert_eq!(placed("layers = [{ name = 'front', sort = 'y' }]", level).picture(4, 3), "GGGG|RRGG|RR..");
}

#[test]
fn an_entitys_drawing_is_over_its_sprite_and_under_the_next() {
    let level = "spawn = [{ kind = 'marked', sprite = 'red' }, { kind = 'marked', sprite = 'red', x = 3 }, { kind = 'a', sprite = 'green', x = 2 }]";
    assert_eq!(placed("", level).picture(5, 1), "WRGGR");
}

#[test]
fn the_camera_moves_layers_by_their_parallax_and_not_the_ui() {
    let mut play = Play::new(&format!(
        "{SPRITES}--- game.toml\nscript = 'main'\nlayers = [{{ name = 'far', parallax = 0.5 }}, {{ name = 'main' }}]\n\
         --- levels/one.toml\nspawn = [{{ kind = 'a', sprite = 'red', x = 52, layer = 'far', name = 'far' }}, {{ kind = 'a', sprite = 'green', x = 100 }}]\n\
         --- scripts/main.lua\nreturn {{ init = function() camera.x = 100 print(world.find('far').offscreen) end,\n\
         draw = function() draw.rect(104, 0, 1, 1, '#00f') end, draw_ui = function() draw.rect(5, 0, 1, 1) end }}"
    ));
    assert_eq!(play.run(1), "false");
    assert_eq!(play.picture(7, 1), "GGRRBW.");
}

#[test]
fn frames_between_ticks_are_interpolated_but_teleports_and_spawns_are_not() {
    let mut play = Play::new(&format!(
        "{SPRITES}--- levels/one.toml\nspawn = [{{ kind = 'marked', sprite = 'red', vx = 240 }}, {{ kind = 'a', sprite = 'green', name = 'jumper' }}]\n\
         --- scripts/main.lua\nreturn {{ update = function() world.find('jumper'):teleport(8, 0) world.spawn('a', {{ sprite = 'blue' }}).x = 12 end }}"
    ));
    play.run(1);
    let images = play.game.content().images.clone();
    let halfway = rasterise(play.game.scene(), &images, Filter::Nearest, 0.5);
    assert_eq!([1, 2, 3, 4, 8].map(|x| halfway[(x, 0)].0), [BLACK, WHITE, RED, BLACK, GREEN]);
    assert_eq!(halfway[(12, 0)].0, crate::support::BLUE);
}

#[test]
fn shapes() {
    assert_eq!(drawn("draw.rect(1, 0, 2, 2, { color = '#f00' })").picture(4, 3), ".RR.|.RR.|....");
    assert_eq!(drawn("draw.rect(0, 0, 4, 3, { outline = true })").picture(4, 3), "WWWW|W..W|WWWW");
    assert_eq!(drawn("draw.circle(2, 2, 2)").picture(4, 4), ".WW.|WWWW|WWWW|.WW.");
    assert_eq!(drawn("draw.circle(2, 2, 2, { outline = 1 })").picture(4, 4), ".WW.|W..W|W..W|.WW.");
    assert_eq!(
        drawn("draw.line(0, 0, 2, 0) draw.line(3, 2, 3, 1, { 0, 1, 0 })").picture(4, 3),
        "WWW.|...G|...G"
    );
    assert_eq!(drawn("draw.line(0, 0, 2, 2)").picture(4, 3), "W...|.W..|..W.");
    assert_has(
        &drawn("draw.rect(0, 0, 1, 1, { colour = '#fff' })").faults_after(0),
        &["main.lua:2", "`color`?"],
    );
}

#[test]
fn text_is_aligned_and_has_more_than_ascii() {
    let ink = |code: &str| {
        let screen = drawn(code).game.screenshot();
        screen
            .enumerate_pixels()
            .filter(|(.., pixel)| pixel.0 == WHITE)
            .map(|(x, y, _)| (x, y))
            .collect::<Vec<_>>()
    };
    let left = ink("draw.text('HH', 0, 0)");
    assert!(left.len() > 20 && left.iter().all(|&(x, y)| x < 12 && y < 12));
    assert_eq!(ink("draw.text('HH', 6, 0, { align = 'center' })"), left);
    assert_eq!(ink("draw.text('HH', 12, 0, { align = 'right' })"), left);
    assert_eq!(ink("draw.text('HH', 0, 0, { scale = 2 })").len(), left.len() * 4);
    assert_eq!(ink("draw.text('\\nHH', 0, -12)"), left);
    for letter in ["é", "ł", "ж", "Ω"] {
        assert_ne!(ink(&format!("draw.text('{letter}', 0, 0)")), ink("draw.text('?', 0, 0)"), "{letter}");
    }
}

#[test]
fn the_three_scaling_modes() {
    let fit =
        |scaling| Viewport::fit(&Settings { size: [320, 180], scaling, ..Settings::default() }, [800, 600]);
    assert_eq!(fit(Scaling::Integer), Viewport { view: [320, 180], scale: 2.0, origin: [80.0, 120.0] });
    assert_eq!(fit(Scaling::Fit), Viewport { view: [320, 180], scale: 2.5, origin: [0.0, 75.0] });
    assert_eq!(fit(Scaling::Expand), Viewport { view: [320, 240], scale: 2.5, origin: [0.0, 0.0] });
    assert_eq!(fit(Scaling::Integer).to_screen([100.0, 130.0]), [10.0, 5.0]);
}

#[test]
fn a_large_map_costs_only_what_is_in_view() {
    let rows = vec!["b".repeat(1000); 1000].join("\\n");
    let mut play = placed("", &format!("legend.b.tile = 'blue'\nmaps = [{{ grid = 2, rows = \"{rows}\" }}]"));
    let quads: usize = play.game.scene().batches.iter().map(|batch| batch.quads.len()).sum();
    assert!((256..500).contains(&quads), "{quads}");
}

proptest! {
    #![proptest_config(seeded(30))]

    /// The tile's neighbours in its sheet are green and white.
    #[test]
    fn tiles_have_no_seams_and_never_show_their_neighbours(x in 0.0..20.0, y in 0.0..20.0, zoom in prop_oneof![Just(1.0), 0.6..5.0], filter in "nearest|linear") {
        let rows = vec!["b".repeat(20); 20].join("\\n");
        let mut play = Play::new(&format!(
            "--- assets/a.toml\nsheets.s = {{ image = 'strip.png', grid = 4 }}\nsprites.b = {{ sheet = 's', cell = [2, 0] }}\ntiles.b.sprite = 'b'\n\
             --- game.toml\nsize = [32, 32]\nscript = 'main'\nfilter = '{filter}'\n\
             --- levels/one.toml\nlegend.b.tile = 'b'\nmaps = [{{ grid = 4, rows = \"{rows}\" }}]\n\
             --- scripts/main.lua\nreturn {{ init = function() camera.x, camera.y, camera.zoom = {x}, {y}, {zoom} end }}"
        ));
        play.run(1);
        prop_assert!(play.picture(32, 32).chars().all(|letter| "B|".contains(letter)));
    }
}

#[test]
fn a_turned_sprite_has_no_dark_fringe() {
    let mut files = files(
        "--- game.toml\nsize = [32, 32]\nfilter = 'linear'\nbackground = '#fff'\n--- assets/a.toml\n\
         entities.a = { sprite = 'ring', x = 12, y = 12, angle = 33, scale_x = 2.3 }\n--- levels/a.toml\nspawn = [{ kind = 'a' }]",
    );
    // Clear pixels are black, as editors leave them.
    files.insert("assets/ring.png", png(8, 8, |x, y| if (x + y) % 3 == 0 { RED } else { [0; 4] }));
    let picture = Play::start(files, &Start::default()).game.screenshot();
    assert!(
        picture.pixels().all(|pixel| pixel.0[0] == 255) && picture.pixels().any(|pixel| pixel.0[1] < 128)
    );
}
