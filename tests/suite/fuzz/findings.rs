//! What fuzzing has found, each with its right result.

use hotcel::files::pack;
use hotcel::game::Start;
use hotcel::save::{self, Slot, Unreadable, Value};

use crate::support::{Play, assert_has, assert_refused, files, with_init};

#[test]
fn a_removed_entity_refuses_what_a_live_one_does() {
    assert_refused("local it = world.spawn('thing') it:remove() it.x = 'far'", "`x` must be a finite number");
    assert_eq!(with_init("local it = world.spawn('thing') it:remove() it.x = 3 print(it.x)").run(0), "3");
}

#[test]
fn what_the_engine_writes_stays_in_range() {
    let mut play = with_init(
        "local parent, child, other = world.spawn('thing', { vx = 1.7e308 }), world.spawn('thing'), world.spawn('thing')
        child:attach_to(parent)
        other.y = -1.7e308
        other:tween(1, { y = 1.7e308, immunity = 1e9 })
        self:after(2, function() print(parent.x, child.x < math.huge, other.y, other.immunity > 0) end)",
    );
    assert_eq!(play.run(120), "inf true 1.7e+308 true");
    let mut play = Play::new(
        "--- assets/a.toml\nentities.a = { health = 5, immunity_after_hit = 1e9 }\n--- scripts/main.lua\n\
         return { init = function() local it = world.spawn('a') world.hurt(it, 1) print(it.immunity) end }",
    );
    assert_eq!(play.run(0), "1000000");
}

#[test]
fn an_insertion_far_outside_a_list_is_refused() {
    for position in ["-2^31", "0/0", "1/0"] {
        assert_refused(&format!("table.insert({{ 1 }}, {position}, 2)"), "the position must be in the list");
    }
    assert_eq!(
        with_init("local list = { 1 } table.insert(list, 1, 2) table.insert(list, 3) print(unpack(list))")
            .run(0),
        "2 1 3"
    );
}

#[test]
fn an_error_in_a_callback_that_has_no_line_says_how_to_get_one() {
    assert_has(
        &with_init("self:after(0, game.go)").faults_after(1),
        &["`level` must be a string", "to see the line"],
    );
}

#[test]
fn a_save_that_lua_could_not_hold_is_damaged() {
    for value in [Value::Flag(true), Value::Table(vec![(Value::Number(f64::NAN), Value::Flag(true))])] {
        assert_eq!(save::decode(&save::encode(&value)), Err(Unreadable::Damaged));
    }
}

#[test]
fn options_of_the_wrong_shape_are_left_out_and_the_others_kept() {
    let text = |text: &str| Value::Text(text.into());
    let volumes = Value::Table(vec![(text("music"), text("loud")), (text("sound"), Value::Number(0.5))]);
    let options = Value::Table(vec![(text("volumes"), volumes), (text("bindings"), Value::Flag(true))]);
    let mut start = Start::default();
    start.saves.slots.insert(save::PREFERENCES.into(), Slot { value: Some(options), trouble: None });
    let game = "--- scripts/main.lua\nreturn { init = function() print(sound.volume('music'), sound.volume('sound')) end }";
    assert_eq!(Play::start(files(game), &start).run(0), "1 0.5");
}

#[test]
fn a_pack_with_a_damaged_path_is_damaged() {
    let mut bytes = pack::zip_up([("scripts/a.lua", &b""[..])].into_iter()).unwrap();
    let name = bytes.windows(5).rposition(|part| part == b"a.lua").unwrap();
    bytes[name] = b'b';
    assert_has(&pack::unzip(&bytes).unwrap_err().to_string(), &["list of files"]);
}
