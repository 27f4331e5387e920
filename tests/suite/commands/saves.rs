use std::fs;

use hotcel::save::{self, Unreadable, Value};
use proptest::prelude::*;

use crate::support::folder::{Finished, Folder, Running};
use crate::support::{assert_has, seeded, with_init};

const FILE: &str = ".data/hotcel/my-game/slot-one.save";

fn game(update: &str) -> Folder {
    Folder::new(&format!(
        "--- game.toml\ntitle = 'My Game!'\nscript = 'main'\n--- scripts/main.lua\nreturn {{ update = function()\n{update}\nend }}"
    ))
}

/// Each tick prints what it read, and saves one more.
fn counting() -> Folder {
    game(
        "local old, trouble = save.read('one') print(old and old.n, trouble) save.write('one', { n = (old and old.n or 0) + 1, pad = ('x'):rep(9000) })",
    )
}

fn one_tick(game: &Folder) -> Finished {
    game.hotcel("--headless --ticks 1").with_status(0)
}

#[test]
fn any_table_of_plain_values_comes_back_exactly() {
    let game = game(
        r#"local all = { 1, 0.1, -0.0, 2^53, 1e-320, 1/0, -1/0, false, "", "é\0\255\n", { {} }, [1.5] = true, [true] = "k", ["1"] = 2, [-7] = { a = { b = 1 / 3 } } }
           all[3] = -1 / math.huge
           local function text(v) if type(v) ~= "table" then return type(v) .. (type(v) == "number" and ("%a"):format(v) or tostring(v)) end
             local parts = {} for key, inner in pairs(v) do parts[#parts + 1] = text(key) .. text(inner) end return "{" .. table.concat(parts, ",") .. "}" end
           local old = save.read(1)
           print(old and text(old) == text(all), old and old ~= save.read("1"))
           save.write(1, all)"#,
    );
    assert_eq!(one_tick(&game).out, "nil\tnil\n");
    assert_eq!(one_tick(&game).out, "true\ttrue\n");
}

#[test]
fn what_cannot_be_saved_is_an_error_that_says_where_it_is() {
    for (code, expected) in [
        ("save.write('a', { bag = { print } })", "`contents.bag.1` is a function"),
        ("save.write('a', { hero = world.spawn('thing') })", "`contents.hero` is an entity"),
        ("local t = {} t.t = t save.write('a', t)", "inside itself"),
        ("local t = {} for i = 1, 200 do t = { t } end save.write('a', t)", "over 100 tables deep"),
        ("local t = {} for i = 1, 60 do t = { t, t } end save.write('a', t)", "keys and values"),
        ("save.write('', {})", "1 to 64 bytes"),
    ] {
        let mut play = with_init(code);
        assert_has(&play.faults_after(0), &["main.lua:2", expected]);
        assert!(play.game.take_saves().is_empty());
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_slots_name_is_never_a_path() {
    let game = game(
        r"for i, name in ipairs({ '../../up', '/tmp/x', 'a\\b', 'One', 'one', 'con', 'é.\0' }) do print((save.read(name) or {})[1]) save.write(name, { i }) end",
    );
    one_tick(&game);
    let written = walkdir::WalkDir::new(game.join(".data"))
        .into_iter()
        .map(|entry| entry.unwrap())
        .filter(|entry| entry.file_type().is_file());
    assert_eq!(written.map(|entry| entry.depth()).collect::<Vec<_>>(), [3; 7]);
    assert_eq!(one_tick(&game).out.replace('\n', ""), "1234567");
}

#[test]
#[cfg(target_os = "linux")]
fn a_damaged_file_is_set_aside_and_the_game_is_told() {
    let game = counting();
    game.hotcel("--headless --ticks 3").with_status(0);
    game.edit(FILE, "\"n\",3", "\"n\",8");
    let damaged = game.read(FILE);
    let run = one_tick(&game);
    assert_eq!(run.out, "2\trecovered\n");
    assert_has(&run.err, &["cannot be read"]);
    assert_eq!(game.read(&FILE.replace(".save", ".unreadable-1")), damaged);
    assert_eq!(one_tick(&game).out, "3\tnil\n");

    game.write(FILE, "hotcel save 2 0\nfrom the future");
    fs::remove_file(game.join(&FILE.replace(".save", ".previous"))).unwrap();
    assert_eq!(one_tick(&game).out, "nil\tdamaged\n");
    assert_has(&game.read(&FILE.replace(".save", ".unreadable-2")), &["from the future"]);
}

#[test]
fn a_kill_at_any_moment_leaves_a_good_save() {
    let game = counting();
    let mut last = 0;
    for round in 0..12 {
        let mut run = Running::start(&mut game.command("--headless --ticks 1000000"));
        run.wait_for("\n");
        run.wait_for("\n");
        std::thread::sleep(std::time::Duration::from_micros(round * 730));
        drop(run);
        let count = one_tick(&game).out.strip_suffix("\tnil\n").unwrap().parse().unwrap();
        assert!(count > last);
        last = count;
    }
}

/// A limit on the size of files fails a write part of the way through, as a full disk does.
#[test]
#[cfg(unix)]
fn a_full_disk_leaves_the_last_good_save() {
    let game = counting();
    one_tick(&game);
    let mut limited =
        game.program("sh".as_ref(), r#"-c 'trap "" XFSZ; ulimit -f 4; exec "$0" --headless --ticks 2'"#);
    assert_has(
        &Finished::of(limited.arg(env!("CARGO_BIN_EXE_hotcel"))).with_status(0).err,
        &["could not be written"],
    );
    assert_eq!(one_tick(&game).out, "1\tnil\n");
}

#[test]
fn a_file_of_version_1_opens() {
    let file =
        b"hotcel save 1 960fb547\n[1,true,\"a\",[{\"bytes\":[255]},{\"number\":\"-inf\"}],\"b\",0.5]\n";
    let text = |bytes: &[u8]| Value::Text(bytes.into());
    let inner = Value::Table(vec![(text(b"\xff"), Value::Number(f64::NEG_INFINITY))]);
    let expected = Value::Table(vec![
        (Value::Number(1.0), Value::Flag(true)),
        (text(b"a"), inner),
        (text(b"b"), Value::Number(0.5)),
    ]);
    assert_eq!(save::decode(file), Ok(expected));
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_file_gives_back_what_was_written_or_says_that_it_cannot(bits: u64, bytes: Vec<u8>, at: prop::sample::Index, flip in 1..=255u8) {
        let number = f64::from_bits(bits);
        prop_assume!(!number.is_nan());
        let value = Value::Table(vec![(Value::Text(bytes), Value::Number(number))]);
        let mut file = save::encode(&value);
        prop_assert_eq!(save::decode(&file), Ok(value.clone()));
        prop_assert_eq!(save::decode(&file[..at.index(file.len() - 1)]), Err(Unreadable::Damaged));
        *at.get_mut(&mut file) ^= flip;
        prop_assert!(save::decode(&file).ok().is_none_or(|read| read == value));
    }
}
