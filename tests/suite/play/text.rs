//! `fonts/blocks.ttf` has an em of 4 units and an ascent of 3. `A` is a box of 2 x 3 that advances 3, and is kerned
//! by -1 before `V`, a wedge; `日` and `本` are 3 x 3 and advance 4, as `。` does; a space is 1.

use hotcel::diagnostic::render;
use hotcel::files::Files;
use hotcel::game::{Builder, Start};
use proptest::prelude::*;

use crate::support::{
    Play, RED, WHITE, assert_has, assert_refused, faults_of, files, png, seeded, with_init,
};

const FONTS: &str = "
--- assets/a.toml
fonts.blocks.size = 4
fonts.sharp = { from = 'blocks', size = 13, smooth = false }
sheets.letters = { image = 'letters.png', grid = [4, 3] }
fonts.cells = { sheet = 'letters', characters = 'XI' }
fonts.tight = { sheet = 'letters', characters = 'XI', proportional = true, fallbacks = ['blocks'] }
--- assets/made.fnt
info face=\"made\" size=3 bold=0 italic=0 charset=\"\" unicode=1 stretchH=100 smooth=0 aa=1 padding=0,0,0,0 spacing=1,1
common lineHeight=5 base=3 scaleW=8 scaleH=3 pages=1 packed=0
page id=0 file=\"letters.png\"
chars count=1
char id=233 x=0 y=0 width=3 height=2 xoffset=1 yoffset=1 xadvance=5 page=0 chnl=15
kernings count=1
kerning first=233 second=233 amount=-1
";

fn with_fonts(fixture: &str) -> Files {
    let mut files = files(fixture);
    files.insert("assets/blocks.ttf", &include_bytes!("fonts/blocks.ttf")[..]);
    files.insert(
        "assets/letters.png",
        png(8, 3, |x, y| if y < 2 && (x < 3 || x == 5) { WHITE } else { [0; 4] }),
    );
    files
}

fn drawn(code: &str) -> Play {
    let mut play = Play::start(
        with_fonts(&format!("{FONTS}--- scripts/main.lua\nreturn {{ draw_ui = function()\n{code}\nend }}")),
        &Start::default(),
    );
    assert_eq!(play.faults_after(1), "");
    play
}

fn measured(text: &str, options: &str) -> String {
    drawn(&format!("print(draw.measure('{text}', {{ {options} }}))")).printed()
}

#[test]
fn outlines_are_drawn_at_their_size_and_kerned() {
    assert_eq!(
        drawn("draw.text('A 日', 0, 0, { font = 'blocks' })").picture(8, 4),
        "WW..WWW.|WW..WWW.|WW..WWW.|........"
    );
    assert_eq!(
        [measured("VA", "font = 'blocks'"), measured("AV", "font = 'blocks', scale = 2")],
        ["6 4", "10 8"]
    );
    let has_greys = |options: &str| {
        drawn(&format!("draw.text('V', 0, 0, {{ {options} }})")).picture(16, 16).contains('?')
    };
    assert!(has_greys("font = 'blocks', scale = 3") && !has_greys("font = 'sharp'"));
}

#[test]
fn bitmap_fonts_come_from_sheets_and_bmfont_files() {
    assert_eq!(drawn("draw.text('XI', 0, 0, { font = 'cells' })").picture(8, 1), "WWW..W..");
    assert_eq!(drawn("draw.text('IXI', 0, 0, { font = 'tight' })").picture(8, 1), "W.WWW.W.");
    assert_eq!(measured("IXI", "font = 'tight'"), "7 3");
    assert_eq!(drawn("draw.text('éé', 0, 0, { font = 'made' })").picture(9, 2), ".........|.WWW.WWW.");
}

#[test]
fn a_fallback_shares_the_baseline_and_the_built_in_font_is_the_last() {
    assert_eq!(drawn("draw.text('IA', 0, 1, { font = 'tight' })").picture(4, 4), "..WW|W.WW|W.WW|....");
    assert_eq!(measured("ж", "font = 'blocks'"), "6 4");
}

#[test]
fn lines_break_at_spaces_between_ideographs_and_inside_words_that_are_too_long() {
    assert_eq!(measured("aaa bbb cc", "width = 42"), "42 24");
    assert_eq!(measured("aaaaaaaaaa b", "width = 25"), "24 36");
    assert_eq!(measured("a\\n\\nb\\r\\n", ""), "6 36");
    assert_eq!(measured("", ""), "0 12");
    let japanese = drawn("draw.text('日本日。本', 0, 0, { font = 'blocks', width = 12 })").picture(12, 7);
    assert_eq!(
        [0, 6].map(|row| japanese.split('|').nth(row).unwrap()),
        ["WWW.WWW.....", "WWW.W...WWW."],
        "a full stop never begins a line"
    );
}

#[test]
fn revealed_letters_are_where_they_will_end_up() {
    let partly =
        drawn("draw.text('A AA', 3, 0, { font = 'blocks', width = 7, align = 'center', reveal = 3.9 })")
            .picture(7, 5);
    assert_eq!(partly, "..WW...|..WW...|..WW...|.......|WW.....");
}

#[test]
fn shadows_and_outlines() {
    assert_eq!(
        drawn("draw.text('I', 0, 0, { font = 'tight', shadow = '#f00' })").picture(3, 3),
        "W..|WR.|.R."
    );
    assert_eq!(
        drawn("draw.text('I', 1, 1, { font = 'tight', outline = '#f00' })").picture(3, 4),
        "RRR|RWR|RWR|RRR"
    );
}

#[test]
fn the_games_font_is_the_default_and_reloads() {
    let mut play = drawn("draw.text('A', 0, 0, '#f00')");
    play.edit("game.toml", "size", "font = 'blocks'\nsize");
    play.run(1);
    assert_eq!(play.picture(3, 1), "RR.");
    play.edit("assets/a.toml", "size = 4", "size = 8");
    play.run(1);
    assert_eq!(play.picture(5, 1), "RRRR.");
}

#[test]
fn text_of_ever_new_sizes_does_not_fill_memory_or_go_missing() {
    let mut play = drawn(
        "draw.text('AV日本', 0, 0, { font = 'sharp' }) draw.text('AV日本', 0, 0, { font = 'blocks', scale = 1 + game.tick / 4, color = '#f00' })",
    );
    for _ in 0..300 {
        play.run(1);
        assert!(play.game.scene().glyph_pages.len() <= 18);
    }
    assert_eq!(play.pixel(20, 20), RED);
}

#[test]
fn a_bad_font_is_named_with_the_cause() {
    let fault = |from: &str, to: &str| faults_of(&with_fonts(&FONTS.replacen(from, to, 1)));
    assert_has(&fault("'XI' }", "'XIJ' }"), &["a.toml:4", "3 characters", "2 cells"]);
    assert_has(&fault("['blocks']", "['blocs']"), &["a.toml:5", "`blocks`?"]);
    assert_has(&fault("width=3", "width=30"), &["made.fnt", "outside its image"]);
    assert_has(&fault("file=\"letters", "file=\"Letters"), &["made.fnt", "is spelt"]);
    assert_has(
        &fault("--- assets/made", "--- assets/cut.otf\nOTTO\n--- assets/made"),
        &["cut.otf", "not a whole"],
    );
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn wrapped_text_fits_and_loses_nothing(text in "[ab 日。-]{0,40}", width in 6..90) {
        let mut play = drawn(&format!("draw.text('{text}', 0, 0, {{ width = {width} }}) print((draw.measure('{text}', {{ width = {width} }})))"));
        let measure: f32 = play.printed().parse().unwrap();
        let quads = &play.game.scene().batches[2].quads;
        prop_assert_eq!(quads.len(), text.chars().filter(|letter| *letter != ' ').count());
        prop_assert!(measure <= width as f32 && quads.iter().all(|quad| quad.pivot[0] + 6.0 <= measure));
    }

    #[test]
    fn a_damaged_font_is_refused_or_drawn(damage in prop::collection::vec((0..700usize, any::<u8>()), 1..12)) {
        let mut files = with_fonts(&format!("{FONTS}--- scripts/main.lua\nreturn {{ draw_ui = function() draw.text('AV日', 0, 0, {{ font = 'sharp' }}) end }}"));
        let mut bytes = files.get("assets/blocks.ttf").unwrap().to_vec();
        let length = bytes.len();
        damage.into_iter().for_each(|(at, byte)| bytes[at % length] = byte);
        files.insert("assets/blocks.ttf", bytes);
        match Builder::default().build(&files) {
            Ok(_) => prop_assert_eq!(Play::start(files, &Start::default()).faults_after(1), ""),
            Err(faults) => assert_has(&render(&faults), &["blocks.ttf"]),
        }
    }

    #[test]
    fn utf8_agrees_with_rusts(text in "[a-cé日😀\u{7ff}\u{800}]{0,6}", first in -8i64..9, last in -8i64..9) {
        let mut play = with_init(&format!(
            "local text, codes = '{text}', {{}} for at, code in utf8.codes(text) do codes[#codes + 1] = code assert(utf8.offset(text, #codes) == at) end
             print(utf8.len(text), utf8.char(unpack(codes)) == text, utf8.char(utf8.codepoint(text, 1, -1)) == text, '<' .. utf8.sub(text, {first}, {last}) .. '>')"
        ));
        let count = text.chars().count() as i64;
        let [first, last] = [first, last].map(|index| if index < 0 { count + index + 1 } else { index });
        let part: String = (1..).zip(text.chars()).filter(|(index, _)| (first..=last).contains(index)).map(|(_, letter)| letter).collect();
        prop_assert_eq!(play.run(0), format!("{count} true true <{part}>"));
    }
}

#[test]
fn utf8_tells_of_bad_bytes_and_can_be_required() {
    assert_eq!(
        with_init(
            "print(require('utf8').upper('straße ж'), utf8.offset('aé', 0, 3), utf8.len('a\\192\\128'))"
        )
        .run(0),
        "STRASSE Ж 2 nil 2"
    );
    assert_refused("for _ in utf8.codes('ab\\255') do end", "at byte 3");
    assert_refused("utf8.codes('ab')()", "utf8.codes: `text`");
    assert_refused("utf8.codes('ab')('ab', 3)", "a position in the text");
}

const LANGUAGES: &str = "
--- game.toml
script = 'main'
language = 'en'
--- assets/a.toml
languages.de = { name = 'Deutsch', menu.coins = '{count} Münzen' }
languages.en = { name = 'English', menu.coins = '{count} coins', talk = ['Hello, {who}.', 'Bye.'] }
--- scripts/main.lua
return { update = function()
  print(tr('menu.coins', { count = game.tick }), tr('talk', { who = '%1 {count}' })[1], table.concat(select(2, language.all()), ','))
  language.current = 'de'
end }";

#[test]
fn phrases_follow_the_language_fall_back_and_reload() {
    let mut play = Play::new(LANGUAGES);
    assert_eq!(
        play.run(2),
        "1 coins Hello, %1 {count}. English,Deutsch|2 Münzen Hello, %1 {count}. English,Deutsch"
    );
    play.edit("assets/a.toml", "Münzen", "Taler");
    assert_has(&play.run(1), &["3 Taler"]);

    let misspelt = LANGUAGES.replace("tr('talk'", "tr('tolk'");
    assert_has(
        &render(&Builder::check(&files(&misspelt)).1),
        &["`de` lacks `talk`", "main.lua:2", "`talk`?"],
    );
    assert_has(&Play::new(&misspelt).faults_after(1), &["main.lua:2", "`talk`?"]);
    assert_has(
        &Play::new(&LANGUAGES.replace("{ count =", "{ total =")).faults_after(1),
        &["main.lua:2", "`{count}`"],
    );
    assert_has(&faults_of(&files(&LANGUAGES.replace("language = 'en'", ""))), &["`language` in game.toml"]);
}
