use crate::support::folder::Folder;
use crate::support::{GREEN, assert_has};

const ART: &str = r##"--- levels/lamp.json
{"frames": [{"frame": {"x":0,"y":0,"w":1,"h":1}}, {"frame": {"x":4,"y":0,"w":1,"h":2}, "spriteSourceSize": {"x":0,"y":0}}],
 "meta": {"app": "aseprite", "image": "../assets/strip.png"}}
--- levels/map.tmx
<map orientation="orthogonal" width="2" height="1" tilewidth="4" tileheight="4" backgroundcolor="#ffffff">
<tileset firstgid="1" tilewidth="4" tileheight="4"><image source="../assets/strip.png"/></tileset>
<properties><property name="script" value="cave"/></properties>
<layer width="2" height="1"><data encoding="csv">2,0</data></layer>
<objectgroup><object id="1" gid="1" x="4" y="4"/></objectgroup></map>"##;

#[test]
fn it_draws_a_frame_or_a_map_on_a_clear_background_without_objects() {
    let folder = Folder::new(ART);
    let rendered = |words: &str| {
        folder.hotcel(&format!("render {words} -o 'out put.png'")).with_status(0);
        image::open(folder.join("out put.png")).unwrap().into_rgba8()
    };
    assert_eq!(rendered("levels/lamp.json --frame 2").into_raw(), GREEN);
    let map = rendered("levels/map.tmx");
    assert_eq!((map.dimensions(), map[(3, 3)].0, map[(4, 0)].0[3]), ((8, 4), GREEN, 0));
}

#[test]
fn a_wrong_call_and_a_faulty_file_are_told_apart_and_write_nothing() {
    let folder = Folder::new(ART);
    folder.write("half.tmx", "<map>\n<layer");
    for (words, status, said) in [
        ("levels/lamp.json --frame 3", 2, "the last is 2"),
        ("levels/lamp.json --level one", 2, "no levels"),
        ("levels/lost.png", 2, "lost.png"),
        ("game.toml", 1, "not a PNG"),
        ("half.tmx", 1, "half.tmx:2"),
    ] {
        assert_has(&folder.hotcel(&format!("render {words} -o out.png")).with_status(status).err, &[said]);
    }
    assert!(!folder.join("out.png").exists());
}
