use hotcel::game::Start;

use crate::support::{Play, files};

/// One font in each form, with what other tools than BMFont write.
pub fn forms() -> [Vec<u8>; 3] {
    let lines = [
        r#"info face="Café Sans" size="-4" spacing="-2,-2""#,
        r#"common lineHeight="4" base="4" packed="0""#,
        r#"page id="0" file="strip.png""#,
        r#"char id="-1" x="0" y="0" width="4" height="4" xoffset="0" yoffset="0" xadvance="4" page="0""#,
        r#"char id="65" x="4" y="0" width="2" height="4" xoffset="-1" yoffset="0" xadvance="4" page="0" letter="A""#,
        r#"kerning first="65" second="65" amount="-1""#,
    ];
    let text = lines.join("\r\n").replace('"', "").replace("strip.png", "\"strip.png\"");
    let xml = format!("<?xml version='1.0'?>\n<font><{}/></font>", lines.join("/><"));
    let block =
        |number: u8, bytes: &[u8]| [&[number][..], &(bytes.len() as u32).to_le_bytes(), bytes].concat();
    let words = |words: &[i16]| words.iter().flat_map(|word| word.to_le_bytes()).collect::<Vec<_>>();
    let binary = [
        b"BMF\x03".to_vec(),
        block(1, b"whatever"),
        block(2, &words(&[4, 4, 16, 4, 1, 0, 0, 0])[..15]),
        block(3, b"strip.png\0"),
        block(4, &words(&[65, 0, 4, 0, 2, 4, -1, 0, 4, 0x0f00])),
        block(5, &words(&[65, 0, 65, 0, -1])),
    ];
    [text.into(), xml.into(), binary.concat()]
}

#[test]
fn each_form_gives_the_same_font() {
    for form in forms() {
        let mut files = files(
            "--- scripts/main.lua\nreturn { draw = function() draw.text('AA', 2, 0, { font = 'a' }) end }",
        );
        files.insert("assets/a.fnt", form);
        let mut play = Play::start(files, &Start::default());
        play.run(1);
        assert_eq!(play.picture(8, 1), ".GG.GG..");
    }
}
