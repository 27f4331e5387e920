use proptest::prelude::*;

use crate::support::{Play, seeded};

/// One 8 x 8 entity in a level of 32 x 32, at 10 ticks a second.
fn moving(keys: &str) -> Play {
    Play::new(&format!(
        "--- game.toml\nsize = [32, 32]\ntick_rate = 10\n--- assets/a.toml\nentities.a = {{ sprite = 'dot', script = 'a', {keys} }}\n\
         --- levels/one.toml\nspawn = [{{ kind = 'a' }}]\n--- scripts/a.lua\nreturn {{\n\
         draw = function(self) print(self.x, self.y) end,\n\
         on_wall = function(self, nx, ny, what) print(what, nx, ny, self.vx) end,\n\
         on_remove = function(self) print('removed', self.angle) end }}"
    ))
}

#[test]
fn gravity_comes_before_position() {
    assert_eq!(moving("vx = 10, gravity = 100, spin = 50, lifetime = 0.3").run(3), "1 1|2 3|removed 15");
}

#[test]
fn bounce_turns_before_the_step() {
    assert_eq!(moving("x = 16, vx = 40, edges = 'bounce'").run(3), "20 0|24 0|edge -1 0 -40|20 0");
    assert_eq!(
        moving("x = -20, vx = 40, edges = 'bounce'").run(1),
        "-16 0",
        "one that is heading in is left alone"
    );
}

#[test]
fn stop_holds_it_inside() {
    assert_eq!(moving("x = 3, y = 3, vx = 10, vy = -20, edges = 'stop'").run(3), "4 1|edge 0 1 10|5 0|6 0");
}

#[test]
fn wrap_comes_in_at_the_other_side() {
    assert_eq!(moving("x = 26, vx = 40, edges = 'wrap'").run(3), "30 0|-6 0|-2 0");
    assert_eq!(moving("x = -3, vx = -40, edges = 'wrap'").run(2), "-7 0|29 0");
}

#[test]
fn remove_spares_what_is_heading_back() {
    assert_eq!(moving("y = -30, vy = 200, edges = 'remove'").run(5), "0 -10|0 10|0 30|removed 0");
    assert_eq!(moving("y = -30, edges = 'remove'").run(1), "removed 0");
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn a_bouncing_or_stopped_entity_stays_inside(vx in -110..110, vy in -110..110, edges in "bounce|stop") {
        let printed = moving(&format!("x = 12, y = 12, vx = {vx}, vy = {vy}, edges = '{edges}'")).run(200);
        let positions = printed.split('|').filter(|line| !line.starts_with("edge")).flat_map(|line| line.split(' '));
        for position in positions.map(|number| number.parse::<f64>().unwrap()) {
            prop_assert!((-1e-9..=24.0 + 1e-9).contains(&position), "{position}");
        }
    }
}
