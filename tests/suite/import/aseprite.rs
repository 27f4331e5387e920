//! The corpus has Aseprite's own pictures of every blend and colour mode.

use super::aseprite_file::{Chunk, cel, file, layer, linked, packed_cel, slice, tags};
use super::{drawing, play_with, remarks};
use crate::support::{BLUE, GREEN, RED, WHITE, assert_has, files};

/// Red, green and blue frames of one pixel, which last 50, 100 and 50 ms.
fn lights(more: Chunk) -> Vec<u8> {
    let first = vec![layer(true, false, 0), cel(0, 0, 0, &[RED]), more];
    file([1, 1], &[(50, first), (100, vec![cel(0, 0, 0, &[GREEN])]), (50, vec![cel(0, 0, 0, &[BLUE])])])
}

pub fn sample() -> Vec<u8> {
    let labels = [tags(&[("run", [0, 1], 2, 3)]), slice("box", 3, &[&[0, 0, 0, 4, 1, 1, 0, 2, 1, 2, 1]])];
    let layers = [layer(true, true, 0), layer(true, false, 1), cel(1, -1, 0, &[RED, GREEN, BLUE])];
    file([4, 1], &[(50, [&layers[..], &labels].concat()), (50, vec![linked(1, 0)])])
}

#[test]
fn hidden_layers_and_groups_links_and_z_indices_decide_what_shows() {
    let layers = [
        layer(true, false, 0),
        layer(true, false, 0),
        layer(false, false, 0),
        layer(false, true, 0),
        layer(true, false, 1),
    ];
    let first =
        [cel(0, 0, 0, &[RED; 3]), cel(1, 2, 0, &[GREEN; 9]), cel(2, 0, 0, &[BLUE]), cel(4, 1, 0, &[BLUE])];
    let second = vec![linked(0, 0), cel(1, 2, -1, &[WHITE; 2])];
    let hero = file([4, 1], &[(100, [&layers[..], &first].concat()), (100, second)]);
    let mut play = play_with("assets/hero.aseprite", hero, &drawing(&[("hero", 0, 0.0), ("hero", 5, 0.1)]));
    play.run(1);
    assert_eq!(play.picture(10, 1), "RRGG.RRRW.");
}

#[test]
fn a_tag_has_its_durations_its_direction_and_its_repeat_count() {
    let labels = tags(&[
        ("on", [1, 2], 0, 0),
        ("back", [0, 2], 1, 0),
        ("swing", [0, 2], 2, 0),
        ("twice", [0, 1], 0, 2),
    ]);
    for (name, seen) in [
        ("lamp", "RGGBRGGB"),
        ("lamp.on", "GGBGGBGG"),
        ("lamp.back", "BGGRBGGR"),
        ("lamp.swing", "RGGBGGRG"),
        ("lamp.twice", "RGGRGGGG"),
    ] {
        let times: Vec<_> = (0..8).map(|step| (name, step, f64::from(step) * 0.05 + 0.01)).collect();
        let mut play = play_with("assets/lamp.ase", lights(labels.clone()), &drawing(&times));
        play.run(1);
        assert_eq!(play.picture(8, 1), seen, "{name}");
    }
}

#[test]
fn a_tag_that_repeats_a_number_of_times_ends() {
    let fixture = "--- assets/a.toml\nentities.lamp = { sprite = 'lamp.twice', script = 'lamp' }\n\
        --- levels/one.toml\nspawn = [{ kind = 'lamp' }]\n\
        --- scripts/lamp.lua\nreturn { on_animation_end = function() print(game.tick) end }";
    assert_eq!(play_with("assets/lamp.ase", lights(tags(&[("twice", [0, 1], 0, 2)])), fixture).run(60), "18");
}

#[test]
fn slices_give_an_anchor_a_hitbox_for_each_frame_and_sprites_of_their_own() {
    let slices = [
        slice("Anchor", 2, &[&[0, 0, 0, 4, 1, 4, 1]]),
        slice("hitbox", 0, &[&[0, 0, 0, 0, 0], &[1, 3, 0, 1, 1]]),
        slice("tip", 0, &[&[0, 2, 0, 2, 1]]),
    ];
    let first = [&[layer(true, false, 0), cel(0, 0, 0, &[RED, GREEN, BLUE, WHITE])][..], &slices].concat();
    let fixture = "--- assets/a.toml\nentities.sword = { sprite = 'sword', hits = ['rock'], script = 'sword' }\n\
        entities.rock = { w = 1, h = 1 }\nentities.wide = { sprite = 'sword', w = 8 }\nentities.tip.sprite = 'sword.tip'\n\
        --- levels/one.toml\nspawn = [{ kind = 'sword' }, { kind = 'rock' }, { kind = 'rock', x = 3 }, { kind = 'wide', y = 1 }, { kind = 'tip', y = 2 }]\n\
        --- scripts/sword.lua\nreturn { on_hit = function(self, rock) print(self.frame, rock.x) end }";
    let mut play =
        play_with("assets/sword.aseprite", file([4, 1], &[(100, first), (100, vec![linked(0, 0)])]), fixture);
    assert_eq!(play.run(11), "2 3");
    assert_eq!(play.picture(8, 3), "RGBW....|....RGBW|BW......");
}

#[test]
fn a_slice_with_a_centre_stretches_as_a_nine_slice() {
    let pixels = [RED, GREEN, BLUE].as_flattened().repeat(3);
    let chunks = vec![
        layer(true, false, 0),
        packed_cel(0, 0, 0, [3, 3], &pixels),
        slice("box", 1, &[&[0, 0, 0, 3, 3, 1, 1, 1, 1]]),
    ];
    let fixture = "--- scripts/main.lua\nreturn { draw = function() draw.panel('ui.box', 0, 0, 6, 3) end }";
    let mut play = play_with("assets/ui.ase", file([3, 3], &[(100, chunks)]), fixture);
    play.run(1);
    assert_eq!(play.picture(7, 1), "RGGGGB.");
}

#[test]
fn toml_adjusts_a_sprite_without_repeating_its_frames() {
    let fixture = format!(
        "--- assets/a.toml\nsprites.lamp.offset = [1, 0]\nsprites.slow = {{ from = 'lamp.on', ms = 1000, loop = false }}\n{}",
        drawing(&[("lamp.on", 0, 0.0), ("slow", 2, 0.9), ("slow", 3, 9.0)])
    );
    let mut play = play_with("assets/lamp.ase", lights(tags(&[("on", [1, 2], 0, 0)])), &fixture);
    play.run(1);
    assert_eq!(play.picture(5, 1), ".G.GB");
    assert_has(&play.change("assets/a.toml", "'lamp.on'", "'lamp.no'").refused(), &["a.toml:2", "`lamp.on`"]);
}

#[test]
fn a_save_shows_at_once_and_half_of_one_leaves_the_last_good_picture() {
    let one = |color| file([1, 1], &[(100, vec![layer(true, false, 0), cel(0, 0, 0, &[color])])]);
    let mut play = play_with("assets/lamp.ase", one(RED), &drawing(&[("lamp", 0, 0.0)]));
    play.files.insert("assets/lamp.ase", one(GREEN));
    play.reload();
    play.files.insert("assets/lamp.ase", one(BLUE)[..170].to_vec());
    assert_has(&play.refused(), &["assets/lamp.ase", "ends too soon"]);
    play.run(1);
    assert_eq!(play.pixel(0, 0), GREEN);
}

#[test]
fn what_cannot_be_used_is_reported() {
    let mut files = files("");
    files.insert(
        "assets/lamp.ase",
        lights(tags(&[("on", [0, 0], 0, 0), ("on", [1, 1], 0, 0), ("late", [7, 9], 0, 0)])),
    );
    assert_has(&remarks(&files), &["two tags or slices are named `on`", "`late` is outside"]);
}

#[test]
fn a_z_index_takes_a_hidden_group_in_one_step() {
    let layers = [
        layer(true, false, 0),
        layer(false, true, 0),
        layer(true, false, 1),
        layer(true, false, 1),
        layer(true, false, 0),
    ];
    let hero = file([1, 1], &[(100, [&layers[..], &[cel(0, 0, 2, &[RED]), cel(4, 0, 0, &[BLUE])]].concat())]);
    let mut play = play_with("assets/hero.aseprite", hero, &drawing(&[("hero", 0, 0.0)]));
    play.run(1);
    assert_eq!(play.picture(1, 1), "R");
}
