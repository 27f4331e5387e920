//! Past a limit the refusal is quick, small and clear: each runs with a cap on memory and on the processor's time.

use std::path::Path;

use crate::support::folder::{Finished, Folder};
use crate::support::{assert_has, png, wav};

#[track_caller]
fn assert_refused(folder: &Folder, words: &[&str]) {
    let mut capped = folder.program(Path::new("sh"), "-c");
    capped.arg("ulimit -d 3500000 && ulimit -t 60 && exec \"$0\" --headless --ticks 2");
    assert_has(&Finished::of(capped.arg(env!("CARGO_BIN_EXE_hotcel"))).with_status(1).err, words);
}

#[test]
fn files() {
    let mut fast = wav(440.0, 0.1);
    fast[24..28].copy_from_slice(&2_000_000_000u32.to_le_bytes());
    let map = |legend: &str, rows: String| {
        format!("legend.'#' = {{ {legend} }}\n[[maps]]\ngrid = 1\nrows = '''\n{rows}'''")
    };
    let chain: String =
        (0..3000).map(|link| format!("entities.e{link}.extends = 'e{}'\n", link + 1)).collect();
    for (path, contents, words) in [
        ("assets/a.png", png(16385, 1, |_, _| [0; 4]), "the limit is 16384 a side"),
        ("assets/a.wav", fast, "this sound cannot be played"),
        ("game.toml", "size = [9000, 9000]".into(), "the screen"),
        ("game.toml", "size = [4000, 100]\nui.resolution = 8".into(), "32000 x 800"),
        (
            "levels/a.toml",
            map("entity = 'a'", "#".repeat(9000) + &"\n".repeat(9000)).into(),
            "9000 x 9000 cells",
        ),
        (
            "levels/a.toml",
            map("entity = 'a'", ("#".repeat(2000) + "\n").repeat(2000)).into(),
            "`limits.entities`",
        ),
        ("assets/b.toml", format!("data.a = {}", "[".repeat(100_000)).into(), "recurs"),
        ("assets/b.toml", format!("data.{}a = 1", "a.".repeat(100_000)).into(), "recurs"),
        ("assets/b.toml", (chain + "entities.e3000 = {}").into(), "over 100 steps"),
        ("scripts/a.lua", format!("return {}", "{".repeat(100_000)).into(), "too many syntax levels"),
        ("scripts/a.lua", format!("return {}1", "1 + ".repeat(100_000)).into(), "split it up"),
    ] {
        let folder = Folder::new("--- assets/a.toml\nentities.a = {}");
        folder.write(path, contents);
        assert_refused(&folder, &[path, words]);
    }
}

#[test]
fn a_huge_file_is_not_read() {
    let folder = Folder::new("");
    std::fs::File::create(folder.join("assets/a.ogg")).unwrap().set_len(8 << 30).unwrap();
    assert_refused(&folder, &["assets/a.ogg", "larger than 256 MB"]);
}

#[test]
fn small_images_that_unpack_to_too_much() {
    let (folder, mut image) = (Folder::new(""), Vec::new());
    let mut encoder = gif::Encoder::new(&mut image, 8192, 8192, &[0; 6]).unwrap();
    encoder.write_frame(&gif::Frame::from_indexed_pixels(1, 1, [0], None)).unwrap();
    drop(encoder);
    (0..500).for_each(|number| folder.write(&format!("assets/{number}.gif"), &image));
    assert_refused(&folder, &["the images take over 2 GB"]);
}

#[test]
fn scripts() {
    for (body, words) in [
        ("while true do world.spawn('a') end", "`limits.entities`"),
        ("local all = {} while true do all[#all + 1] = ('a'):rep(1e6) .. #all end", "`limits.memory_mb`"),
        ("local text = 'a' while true do text = text .. text end", "`limits.memory_mb`"),
        ("self:task(self.draw)", "`limits.nesting`"),
        ("while true do draw.rect(0, 0, 1, 1) end", "things were drawn"),
        ("draw.text(('a'):rep(1e7), 0, 0, { outline = '#000' })", "things were drawn"),
        (
            "local all, text = {}, ('a'):rep(1e7) for i = 1, 1e4 do all[i] = text end save.write(1, all)",
            "MB of text",
        ),
    ] {
        let game = "--- game.toml\nscript = 'main'\nlimits.callback_seconds = 30\n--- assets/a.toml\nentities.a = {}";
        let folder = Folder::new(&format!(
            "{game}\n--- scripts/main.lua\nreturn {{ draw = function(self)\n{body}\nend }}"
        ));
        assert_refused(&folder, &["scripts/main.lua:2", words]);
    }
}

#[test]
fn a_search_of_a_huge_map() {
    let rows = (".".repeat(3000) + "#.\n").repeat(3000);
    let folder = Folder::new(&format!(
        "--- game.toml\nscript = 'main'\nlimits.callback_seconds = 60\n--- assets/a.toml\ntiles.a.solid = true\n\
         --- levels/a.toml\nlegend.'#'.tile = 'a'\n[[maps]]\ngrid = 1\nrows = '''\n{rows}'''\n\
         --- scripts/main.lua\nreturn {{ init = function() world.path(0, 0, 3001, 0, {{ diagonals = false }}) end }}"
    ));
    assert_refused(&folder, &["scripts/main.lua:1", "among the nearest 2000000 cells"]);
}
