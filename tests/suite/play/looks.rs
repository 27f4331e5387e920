use hotcel::content::Filter;
use hotcel::scene::rasterise;
use proptest::prelude::*;

use crate::support::{Play, assert_has, faults_of, files, seeded};

fn placed(spawns: &str, draw_ui: &str) -> Play {
    let mut play = Play::new(&format!(
        "--- assets/a.toml\nentities.a = {{}}\nsheets.s.image = 'strip.png'\nsprites.pair = {{ sheet = 's', rect = [3, 0, 2, 1] }}\n\
         sprites.frame = {{ sheet = 's', rect = [3, 0, 6, 3], nine_slice = [1, 1, 1, 1] }}\n\
         --- levels/one.toml\nbackground = '#804000'\nspawn = [{spawns}]\n--- scripts/main.lua\nreturn {{ draw_ui = function()\n{draw_ui}\nend }}"
    ));
    play.faults_after(1);
    play
}

#[test]
fn blends_and_the_flash() {
    let over_brown = |keys: &str| {
        placed(&format!("{{ kind = 'a', sprite = 'dot', color = '#408080', {keys} }}"), "").pixel(0, 0)
    };
    assert_eq!(over_brown("blend = 'add'"), [192, 192, 128, 255]);
    assert_eq!(over_brown("blend = 'multiply'"), [32, 32, 0, 255]);
    assert_eq!(over_brown("blend = 'screen'"), [160, 160, 128, 255]);
    assert_eq!(over_brown("flash = 1"), [255; 4]);
    assert_eq!(over_brown("flash = 1, alpha = 0.5"), [192, 160, 128, 255]);
    assert_eq!(
        placed("", "draw.blend('add') draw.rect(0, 0, 1, 1, '#408080')").pixel(0, 0),
        over_brown("blend = 'add'")
    );
}

#[test]
fn a_blend_stays_with_its_entity_through_sorting() {
    let spawns = "{ kind = 'a', sprite = 'dot', color = '#f00', blend = 'multiply', z = 1 }, { kind = 'a', sprite = 'dot', x = 1 }, { kind = 'a', sprite = 'pair', x = 2, z = 2 }";
    assert_eq!(placed(spawns, "").picture(9, 1), "?RRGRRRRW");
}

#[test]
fn clips_nest_and_end_with_their_callback() {
    let code = "draw.clip(1, 0, 4, 1) draw.clip(3, 0, 9, 9) draw.rect(0, 0, 9, 9, '#f00') draw.unclip() draw.rect(0, 0, 2, 9) draw.clip(20, 20, 1, 1) draw.rect(0, 0, 30, 30)";
    let mut play = placed("", code);
    play.run(1);
    assert_eq!(play.picture(6, 2), "?W?RR?|??????");
    assert_has(&placed("", "draw.unclip()").faults_after(0), &["main.lua:2", "no clip"]);
}

#[test]
fn a_panel_stretches_all_but_its_borders() {
    assert_eq!(
        placed("", "draw.panel('frame', 0, 0, 9, 2)").picture(10, 3),
        "RGGGGGGGB?|RGGGGGGGB?|??????????"
    );
    assert_eq!(placed("", "draw.panel('frame', 0, 0, 2, 1)").picture(3, 1), "RB?");
    let too_wide = "--- assets/a.toml\nsheets.s.image = 'dot.png'\nsprites.p = { sheet = 's', nine_slice = [4, 0, 4, 0] }";
    assert_has(&faults_of(&files(too_wide)), &["a.toml:2", "no middle"]);
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn a_repeating_sprite_leaves_no_gap(x in -1e5..1e5, y in -500.0..500.0, zoom in prop_oneof![Just(1.0), 0.3..4.0], between in 0f32..1.0) {
        let mut play = Play::new(&format!(
            "--- game.toml\nsize = [32, 32]\nscript = 'main'\nlayers = [{{ name = 'far', parallax = 0.3 }}]\n\
             --- assets/a.toml\nentities.a = {{ sprite = 'strip', repeat_x = true, repeat_y = true, vx = 700 }}\n--- levels/one.toml\nspawn = [{{ kind = 'a' }}]\n\
             --- scripts/main.lua\nreturn {{ update = function() camera.x, camera.y, camera.zoom = {x} + game.tick * 9, {y}, {zoom} end }}"
        ));
        play.run(2);
        let images = play.game.content().images.clone();
        prop_assert!(rasterise(play.game.scene(), &images, Filter::Nearest, between).pixels().all(|pixel| pixel.0 != crate::support::BLACK));
    }
}

#[test]
fn a_sprite_repeats_only_along_the_axis_that_is_asked_for() {
    assert_eq!(
        placed("{ kind = 'a', sprite = 'pair', x = 101, y = 1, repeat_x = true }", "").picture(4, 3),
        "????|GRGR|????"
    );
}

const WAVE: &str = "--- assets/wave.glsl\n/* uniform int old; */ uniform highp float height, speed;\nuniform vec2 centre;\nvec4 shade(vec2 uv) { return pixel(uv); }\n";

#[test]
fn uniforms_are_an_entitys_own_then_the_scripts_then_the_declared() {
    let mut play = Play::new(&format!(
        "{WAVE}--- assets/a.toml\nshaders.wave = {{ height = 1, speed = 2, centre = [3, 4] }}\nentities.a = {{ sprite = 'dot', shader = 'wave' }}\n\
         --- scripts/main.lua\nreturn {{ init = function() shaders.set_uniforms('wave', {{ speed = 5 }}) world.spawn('a') world.spawn('a'):set_uniforms({{ height = 6 }}) end }}"
    ));
    let seen = |play: &mut Play| {
        play.run(1);
        let scene = play.game.scene();
        let values = |uniforms: u32| {
            scene
                .uniforms
                .of(hotcel::scene::Material { shader: 0, uniforms })
                .unwrap()
                .iter()
                .map(|value| value[0])
                .collect::<Vec<_>>()
        };
        scene.batches[0].runs().map(|(style, _)| values(style.material.unwrap().uniforms)).collect::<Vec<_>>()
    };
    assert_eq!(seen(&mut play), [[1.0, 5.0, 3.0], [6.0, 5.0, 3.0]]);
    play.files.insert("assets/first.glsl", &b"vec4 shade(vec2 uv) { return vec4(1.0); }"[..]);
    play.edit("assets/a.toml", "[3, 4]", "[7, 4]");
    assert_eq!(seen(&mut play), [[1.0, 5.0, 7.0], [6.0, 5.0, 7.0]]);
}

#[test]
fn what_is_wrong_with_a_shader_or_its_uniforms_is_told_without_a_gpu() {
    let fault = |from: &str, to: &str| faults_of(&files(&WAVE.replace(from, to)));
    assert_has(&fault("vec2 centre", "sampler2D centre"), &["wave.glsl:2", "a uniform is a `float`"]);
    assert_has(&fault("centre;", "centre[2];"), &["wave.glsl:2", "not an array"]);
    assert_has(&fault("vec4 shade", "void main"), &["wave.glsl:3", "vec4 shade(vec2 uv)"]);
    assert_has(&fault("speed", "time"), &["wave.glsl:1", "the engine declares `time`"]);
    assert_has(
        &faults_of(&files(&format!("{WAVE}--- assets/a.toml\nshaders.wave.hight = 1"))),
        &["a.toml:1", "`height`?"],
    );
    for (values, words) in [("hight = 1", "`height`?"), ("centre = 1", "a list of 2 numbers")] {
        let mut play = Play::new(&format!(
            "{WAVE}--- scripts/main.lua\nreturn {{ init = function()\nshaders.set_uniforms('wave', {{ {values} }}) end }}"
        ));
        assert_has(&play.faults_after(0), &["main.lua:2", words]);
    }
}
