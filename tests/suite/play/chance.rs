use crate::support::{Play, assert_refused, with_init};

#[test]
fn a_generator_goes_on_exactly_from_a_save_and_leaves_the_games_alone() {
    let untouched = with_init("print(math.random())").printed();
    let mut play = with_init(
        "local a = random.generator(7) a:random() save.write('s', { a = a }) local b = random.generator(save.read('s').a)
         print(a:random() == b:random(), a:random(1e9) == b:random(1e9), a:random() == random.generator(8):random()) print(math.random())",
    );
    assert_eq!(play.printed(), format!("true true false|{untouched}"));
    assert_refused("random.generator('x')", "finite number");
    assert_refused("random.generator(1).random(6)", "with `:`");
}

#[test]
fn a_seed_gives_these_numbers_in_every_version() {
    let mut play = with_init(
        "local a = random.generator(1) print(a:random(1000), a:random(1000), a:random(1000), ('%.4f'):format(random.noise(0.3, 0.7)))",
    );
    assert_eq!(play.printed(), "637 945 815 0.2325");
}

#[test]
fn shuffles_are_even() {
    let mut play = with_init(
        "local g, seen = random.generator(3), {} for _ = 1, 6000 do local order = table.concat(g:shuffle({ 1, 2, 3 })) seen[order] = (seen[order] or 0) + 1 end
         for _, count in pairs(seen) do print(math.abs(count - 1000) < 100) end",
    );
    assert_eq!(play.printed(), ["true"; 6].join("|"));
}

#[test]
fn noise_is_smooth_spans_its_range_and_follows_its_seed() {
    let mut play = with_init(
        "local low, high, step = 1, 0, 0
         for i = 1, 9000 do local n = random.noise(i / 100, 2.5) low, high, step = math.min(low, n), math.max(high, n), math.max(step, math.abs(n - random.noise(i / 100 + 0.01, 2.5))) end
         print(low >= 0 and low < 0.2, high <= 1 and high > 0.8, step < 0.05, random.noise(1.5, 2.2, 3.1, 1) ~= random.noise(1.5, 2.2, 3.1, 2))",
    );
    assert_eq!(play.printed(), "true true true true");
}

#[test]
fn a_generator_made_at_the_top_level_keeps_its_place_across_a_reload() {
    let mut play = Play::new(
        "--- scripts/main.lua\nlocal dice = random.generator(1)\nreturn { update = function() dice:random() print('a', dice.count) end }",
    );
    play.run(3);
    play.edit("scripts/main.lua", "'a'", "'b'");
    assert_eq!(play.run(1), "b 4");
}
