//! `assets/strip.png` is the page: red, green, blue and white cells of 4.

use super::{drawing, remarks};
use crate::support::{Play, assert_has, files};

fn shown(atlases: &str, sprites: &[(&str, u32, f64)], [width, height]: [u32; 2]) -> String {
    let mut play = Play::new(&format!("{atlases}\n{}", drawing(sprites)));
    play.run(1);
    play.picture(width, height)
}

#[test]
fn frames_are_named_whether_in_a_hash_or_an_array_and_are_trimmed_and_turned_back() {
    let trimmed = r#""frame": {"x":3,"y":0,"w":2,"h":1}, "spriteSourceSize": {"x":1,"y":1,"w":2,"h":1}, "sourceSize": {"w":4,"h":2}"#;
    let turned = r#""frame": {"x":7,"y":0,"w":1,"h":2}, "rotated": true"#;
    for frames in [
        format!(r#"{{"a.png": {{{trimmed}}}, "b/c": {{{turned}}}}}"#),
        format!(r#"[{{"filename": "a.png", {trimmed}}}, {{"filename": "b/c", {turned}}}]"#),
    ] {
        let atlas =
            format!("--- assets/ui.json\n{{\"frames\": {frames}, \"meta\": {{\"image\": \"strip.png\"}}}}");
        assert_eq!(shown(&atlas, &[("ui.a", 0, 0.0), ("ui.b/c", 4, 0.0)], [6, 2]), "....B.|.RG.G.");
    }
}

#[test]
fn several_pages_are_one_atlas_with_its_animations() {
    let listed = r#"--- assets/ui.json
{"textures": [{"image": "strip.png", "frames": [{"filename": "a", "frame": {"x":0,"y":0,"w":1,"h":1}}]},
              {"image": "dot.png", "frames": [{"filename": "b", "frame": {"x":0,"y":0,"w":1,"h":1}}]}],
 "animations": {"blink": ["b", "a"]}}"#;
    let related = r#"--- assets/ui-0.json
{"frames": {"a": {"frame": {"x":0,"y":0,"w":1,"h":1}}}, "animations": {"blink": ["b", "a"]},
 "meta": {"image": "strip.png", "related_multi_packs": ["ui-1.json"]}}
--- assets/ui-1.json
{"frames": {"b": {"frame": {"x":0,"y":0,"w":1,"h":1}}}, "meta": {"image": "dot.png", "related_multi_packs": ["ui-0.json"]}}"#;
    for atlases in [listed, related] {
        let sprites = [("ui.a", 0, 0.0), ("ui.b", 1, 0.0), ("ui.blink", 2, 0.0), ("ui.blink", 3, 0.1)];
        assert_eq!(shown(atlases, &sprites, [4, 1]), "RWWR");
    }
}

#[test]
fn a_pivot_is_the_anchor() {
    let mut play = Play::new(
        r#"--- assets/ui.json
{"frames": {"a": {"frame": {"x":3,"y":0,"w":2,"h":1}, "pivot": {"x":1,"y":0}}}, "meta": {"image": "strip.png"}}
--- assets/a.toml
entities.a = { sprite = 'ui.a', w = 5 }
--- levels/one.toml
spawn = [{ kind = 'a' }]"#,
    );
    play.run(1);
    assert_eq!(play.picture(6, 1), "...RG.");
}

pub const EXPORT: &str = r#"--- assets/strip.json
{"frames": [{"filename": "0", "frame": {"x":0,"y":0,"w":1,"h":1}, "duration": 20},
            {"filename": "1", "frame": {"x":4,"y":0,"w":1,"h":1}, "duration": 500},
            {"filename": "2", "frame": {"x":8,"y":0,"w":1,"h":1}, "duration": 20}],
 "meta": {"app": "https://www.aseprite.org/", "image": "C:\\art\\strip.png",
          "frameTags": [{"name": "back", "from": 1, "to": 2, "direction": "reverse"}]}}"#;

#[test]
fn an_export_of_aseprites_has_its_tags_and_finds_its_image_beside_it() {
    let sprites = [("strip", 0, 0.0), ("strip", 1, 0.5), ("strip.back", 2, 0.0), ("strip.back", 3, 0.02)];
    assert_eq!(shown(EXPORT, &sprites, [5, 1]), "RGBG.");
}

#[test]
fn a_fault_has_its_line_and_other_json_is_left_alone() {
    let outside = remarks(&files(&EXPORT.replace(r#""x":8"#, r#""x":16"#)));
    assert_has(&outside, &["assets/strip.json:3", "outside `assets/strip.png`, which is 16 x 4"]);
    assert_has(&remarks(&files(&EXPORT.replace("reverse", "revers"))), &["strip.json:5", "`reverse`"]);
    assert_eq!(remarks(&files("--- assets/a.json\n{\"frames\": [1, 2]}\n--- assets/b.json\nnot ours")), "");
}
