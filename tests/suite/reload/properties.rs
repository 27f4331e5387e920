use hotcel::game::{Builder, Start};
use proptest::prelude::*;

use crate::support::{Play, files, png, seeded};

/// Nothing in it changes through play, so a reloaded game must look like one that has just started.
fn version(file: usize, n: u8) -> (&'static str, Vec<u8>) {
    let some = |text: &str, bit: u8| if n & bit == 0 { String::new() } else { text.to_owned() };
    let text = match file {
        0 => return ("assets/dot.png", png(2 + u32::from(n % 3), 2, |_, _| [n * 16, 9, 9, 255])),
        1 => (
            "game.toml",
            format!(
                "size = [32, 32]\nscript = 'main'\nbackground = '#00{n:x}'\n{}",
                some("layers = [{ name = 'b' }, { name = 'main' }]", 1)
            ),
        ),
        2 => (
            "assets/a.toml",
            format!(
                "sheets.s = {{ image = 'strip.png', grid = 4 }}\n{}sprites.t = {{ sheet = 's', cell = [{}, 0] }}\ntiles.t.sprite = 't'\n\
             entities.a = {{ sprite = '{}', damage = {n}, vars = {{ v = [{n}] }} }}\ndata.d = {{ n = {n} }}",
                some("sprites.aa.sheet = 's'\nentities.A = {}\ntiles.a = {}\n", 1),
                n % 4,
                if n & 2 == 0 { "dot" } else { "t" }
            ),
        ),
        3 => (
            "levels/one.toml",
            format!(
                "legend.t.tile = 't'\nlegend.a.entity = 'a'\nmaps = [{{ grid = 4, rows = '{}t.a' }}]\nspawn = [{}{{ kind = 'a', y = 9, cx = {n} }}, {}]",
                some(".t", 1),
                some("{ kind = 'a', y = 20, damage = 99 }, ", 2),
                some("{ kind = 'a', name = 'n', y = 28, vars = { v = [0] } }", 4)
            ),
        ),
        4 => (
            "scripts/config.lua",
            format!(
                "local c = {{ n = {n}, list = {{ {} 1 }} }}\n{}\nfunction c.f() return {n} end\nreturn c",
                some("{ 5 },", 1),
                some("extra = {}", 2)
            ),
        ),
        _ => (
            "scripts/main.lua",
            format!(
                "local c = require('config')\n{}local sum = c.n + data.d.n + {n}\nlocal M = {{ f = c.f }}\n\
             function M:update()\nlocal all = {{}}\nfor i, e in ipairs(world.all()) do all[i] = table.concat({{ e.x, e.y, e.w, e.damage, e.v[1], e.sprite }}, ',') end\n\
             table.sort(all)\nprint(sum, M.f(), #c.list, extra ~= nil, unpack(all)) end\nreturn M",
                some("local unused = {}\n", 4)
            ),
        ),
    };
    (text.0, text.1.into_bytes())
}

fn started() -> Play {
    let mut files = files("");
    (0..6).map(|file| version(file, 0)).for_each(|(path, bytes)| files.insert(path, bytes));
    Play::start(files, &Start::default())
}

proptest! {
    #![proptest_config(seeded(25))]

    #[test]
    fn after_any_saves_the_game_is_that_of_the_last_good_files(
        saves in prop::collection::vec((0..6usize, 0..8u8, prop::bool::weighted(0.2)), 1..25),
    ) {
        let mut play = started();
        let mut last_good = play.files.clone();
        for (file, n, is_broken) in saves {
            let (path, bytes) = version(file, n);
            play.files.insert(path, if is_broken { b"[[ = broken".to_vec() } else { bytes });
            if play.try_reload().is_ok() {
                prop_assert!(!is_broken);
                last_good = play.files.clone();
                prop_assert_eq!(play.reload(), "reloaded ", "saving what is unchanged changes nothing");
            }
            prop_assert!(*play.game.content() == Builder::default().build(&last_good).unwrap().content);
            let mut fresh = Play::start(last_good.clone(), &Start::default());
            prop_assert_eq!(play.run(1), fresh.run(1));
            prop_assert!(play.game.screenshot() == fresh.game.screenshot());
        }
    }
}

#[test]
fn lua_memory_is_flat_over_a_thousand_reloads() {
    let mut play = started();
    play.files.insert("scripts/main.lua", &b"local c = require('config')\nreturn { update = function() collectgarbage() end, init = function(self) self:every(1, function() return 0 end) end }"[..]);
    play.reload();
    let mut used = Vec::new();
    for round in 0..1000 {
        for file in 1..5 {
            let (path, bytes) = version(file, (round % 8) as u8);
            play.files.insert(path, bytes);
        }
        play.edit("scripts/main.lua", &format!("return {round} end"), &format!("return {} end", round + 1));
        if round % 200 == 199 {
            play.run(3);
            used.push(play.game.lua_memory());
        }
    }
    assert!(used[4] < used[0] + 50_000, "{used:?}");
}
