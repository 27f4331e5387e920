//! What would differ between runs, systems, or the JIT being on and off.

use hotcel::game::Start;

use crate::support::{HOT, Play, files, with_init};

/// What some ticks of `update` print, which must be the same with the JIT and without it.
#[track_caller]
fn either_way(top_level: &str, update: &str, ticks: u32) -> String {
    let fixture =
        format!("--- scripts/main.lua\n{top_level}\nreturn {{ update = function(self) {update} end }}");
    let [compiled, interpreted] = [false, true]
        .map(|interprets| Play::start(files(&fixture), &Start { interprets, ..Start::fixed(1) }).run(ticks));
    assert_eq!(compiled, interpreted);
    compiled
}

#[test]
fn a_square_is_the_same_compiled_and_interpreted() {
    let update = "local off = 0
        for _ = 1, 100000 do local x, two = math.random() * 1000, #'ab' off = off + (x ^ 2 == x * x and x ^ two == x * x and 0 or 1) end
        print(off)";
    assert_eq!(either_way("", update, 1), "0");
}

#[test]
fn inexact_functions_are_our_own_and_not_the_systems() {
    type Function = fn(f64) -> f64;
    let functions: [(&str, Function); 14] = [
        ("sin(x)", libm::sin),
        ("cos(x)", libm::cos),
        ("tan(x)", libm::tan),
        ("asin(x)", libm::asin),
        ("acos(x)", libm::acos),
        ("atan(x)", libm::atan),
        ("sinh(x)", libm::sinh),
        ("cosh(x)", libm::cosh),
        ("tanh(x)", libm::tanh),
        ("exp(x)", libm::exp),
        ("log(x)", libm::log),
        ("log10(x)", libm::log10),
        ("pow(x, 0.37)", |x| libm::pow(x, 0.37)),
        ("atan2(x, 0.3)", |x| libm::atan2(x, 0.3)),
    ];
    for (call, ours) in functions {
        let printed = either_way(
            "",
            &format!("for i = 1, 2000 do local x = i / 2001 print(('%.17g'):format(math.{call})) end"),
            1,
        );
        let expected = (1..=2000).map(|i| ours(f64::from(i) / 2001.0));
        assert!(printed.split('|').map(|number| number.parse::<f64>().unwrap()).eq(expected), "{call}");
    }
}

#[test]
fn tables_functions_and_coroutines_as_keys_come_in_the_order_in_which_they_were_made() {
    let update = "local set, last = {}, 0
        for i = 1, 30 do
          set[i % 3 == 0 and { 1, 2, x = i } or i % 3 == 1 and function() return i end or coroutine.create(print)] = i
          if i % 7 == 0 then collectgarbage() end
        end
        for _, i in pairs(set) do assert(i == last + 1) last = i end
        if game.tick == 60 then print(last) end";
    assert_eq!(either_way("", update, 60), "30");
}

#[test]
fn no_address_shows() {
    let update = "local t, f = {}, function() end
        if game.tick == 1 then self.kept = t print(t, tostring(f), ('%s %5.1f%% %p %s'):format(t, 1, f, '0x'), coroutine.create(f), print) end
        self.last = tostring(t)
        if game.tick == 400 then print(self.kept, self.last) end";
    assert_eq!(
        either_way("", update, HOT),
        "table: 0x00000002 function: 0x00000001 table: 0x00000002   1.0% 0x00000001 0x thread: 0x00000003 function: 0x00000004|\
         table: 0x00000002 table: 0x00000193"
    );
}

#[test]
fn a_weak_table_loses_entries_only_at_set_moments_and_does_not_grow_for_ever() {
    let top_level = "local keys, values, kept = setmetatable({}, { __mode = 'k' }), setmetatable({}, { __mode = 'v' }), {}
        local function count(t) local n = 0 for _ in pairs(t) do n = n + 1 end return n end";
    let update = "keys[kept], values.kept = true, kept
        for i = 1, 5 do keys[{}], values[game.tick .. ' ' .. i] = ('x'):rep(5000) .. i .. game.tick, {} end
        if game.tick % 200 == 0 then print(count(keys), count(values), collectgarbage('count')) end
        if game.tick == 600 then collectgarbage() print(count(keys), count(values)) end";
    assert_eq!(either_way(top_level, update, 600), "1001 1001 0|726 726 0|446 446 0|1 1");
}

#[test]
fn dates_are_in_the_time_zone_that_the_game_started_in() {
    let script = "print(os.date('%H:%M'), os.date('!%H'), os.time() - os.time(os.date('*t')), os.time({ year = 1999, month = 14, day = 0, hour = 5, min = 30 }))";
    let files = with_init(script).files;
    assert_eq!(
        Play::start(files, &Start { utc_offset: 19_800, ..Start::fixed(0) }).run(0),
        "05:30 00 0 949276800"
    );
}

#[test]
fn every_sample_plays_the_same_with_the_jit_and_without() {
    for root in crate::project::games() {
        let [compiled, interpreted] = [false, true].map(|interprets| {
            let mut play = Play::start(crate::project::read(&root), &Start { interprets, ..Start::fixed(3) });
            for keys in ["enter", "right", "space", "up", "left", "enter"].repeat(3) {
                play.press(keys);
                play.run(40);
                play.release(keys);
            }
            (play.game.digest(), play.game.has_quit())
        });
        assert_eq!(compiled, interpreted, "{}", root.display());
    }
}
