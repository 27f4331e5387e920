use crate::support::{Play, assert_has};

fn emitting(keys: &str, init: &str) -> Play {
    Play::new(&format!(
        "--- assets/a.toml\nentities.a = {{ x = 4.5, y = 0.5 }}\nparticles.p = {{ {keys} }}\n\
         --- scripts/main.lua\nreturn {{ init = function(self)\n{init}\nend, draw = function() print(particles.count) end }}"
    ))
}

fn places(play: &mut Play) -> Vec<[f32; 2]> {
    play.game.scene().batches[0].quads.iter().map(|quad| quad.pivot).collect()
}

#[test]
fn they_fly_fall_and_slow_down_as_declared() {
    for (keys, wanted) in [("", [0.0, 10.0]), ("gravity = 8", [0.0, 11.0]), ("drag = 2", [0.0, 6.32])] {
        let mut play = emitting(
            &format!("count = 1, speed = 20, angle = 60, {keys}"),
            "particles.burst('p', 0, 0, { angle = 30 })",
        );
        play.run(30);
        let [x, y] = places(&mut play)[0];
        assert!((x - wanted[0]).abs() < 0.01 && (y - wanted[1]).abs() < 0.01, "{keys}: {x} {y}");
    }
}

#[test]
fn lifetimes_spread_over_their_range_and_stand_still_with_the_world() {
    let mut play = emitting(
        "count = 100, lifetime = [0.5, 1.5]",
        "particles.burst('p', 0, 0) self:after(1.25, function() world.time_scale = 0 end)",
    );
    assert_eq!([30, 30, 15, 99].map(|ticks| play.last(ticks)), ["100", "50", "26", "26"]);
}

#[test]
fn colour_and_size_follow_its_life_and_an_edit_reaches_those_in_the_air() {
    let mut play = emitting(
        "count = 1, colors = ['#f00', '#f00', '#00f', '#00f'], sizes = [1, 1, 3, 3]",
        "particles.burst('p', 1.5, 1.5)",
    );
    play.run(1);
    assert_eq!(play.picture(3, 2), "...|.R.");
    play.run(50);
    assert_eq!(play.picture(4, 2), "BBB.|BBB.");
    play.edit(
        "assets/a.toml",
        "particles.p = { count = 1, colors = ['#f00', '#f00', '#00f', '#00f']",
        "particles.first = {}\nparticles.p = { colors = ['#0f0']",
    );
    assert_eq!(play.picture(4, 2), "GGG.|GGG.");
    play.edit("assets/a.toml", "particles.p ", "particles.q ");
    assert_eq!(play.run(1), "0");
}

#[test]
fn a_stream_follows_its_entity_at_its_rate_and_ends_with_it() {
    let init = "local a = world.spawn('a', { flip_x = true }) particles.stream('p', a, { offset = { 2, 0 }, color = '#f00' }) self:after(1.01, function() a:remove() end)";
    let mut play = emitting("rate = 10, lifetime = 5", init);
    assert_eq!([60, 60].map(|ticks| play.last(ticks)), ["10", "10"]);
    assert_eq!(play.picture(5, 1), "..R..");
}

#[test]
fn they_leave_the_games_numbers_alone_and_have_a_limit() {
    let roll = |init: &str| emitting("", &format!("{init} print(math.random())")).printed();
    assert_eq!(roll("particles.burst('p', 0, 0)"), roll(""));
    let mut flood = emitting("", "for _ = 1, 50 do particles.burst('p', 999, 0, { count = 999999 }) end");
    assert_eq!(
        (flood.run(1), places(&mut flood).len()),
        ("1000000".into(), 0),
        "what is off the screen is not drawn"
    );
    assert_has(
        &emitting("", "particles.burst('p', 0, 0, { count = -1 })").faults_after(0),
        &["main.lua:2", "`count`"],
    );
}
