//! Circles, points, rays and paths.

use hotcel::game::Start;
use proptest::prelude::*;

use crate::support::{Play, files, seeded, with_init};

fn on_map(rows: &str, init: &str) -> String {
    format!(
        "--- assets/a.toml\ntiles = {{ wall.solid = true, up.slope = [0, 1], ledge.one_way = true }}\nentities.a = {{ w = 4, h = 4 }}\n\
         --- levels/one.toml\nlegend = {{ '#'.tile = 'wall', '/'.tile = 'up', '-'.tile = 'ledge' }}\nmaps = [{{ grid = 8, rows = '''\n{}''' }}]\n\
         --- scripts/main.lua\nlocal function ray(...)\nlocal hit = world.raycast(...)\n\
         print(hit and ('%g %g %.2g %.2g %g'):format(hit.x, hit.y, hit.nx, hit.ny, hit.distance), hit and (hit.tile or hit.entity))\nend\n\
         local function path(...) local all = {{}} for i, point in ipairs(world.path(...)) do all[i] = point.x .. ',' .. point.y end print(unpack(all)) end\n\
         return {{ init = function() {init} end }}",
        rows.replace('|', "\n")
    )
}

#[test]
fn circles_and_points() {
    let mut play = with_init(
        "local low, high, hidden = world.spawn('thing', { z = 1 }), world.spawn('thing'), world.spawn('thing', { z = 9, visible = false })
         print(#world.in_circle(11, 12, 5), #world.in_circle(11, 12, 5.1), world.at_point(0, 0) == low, world.at_point(8, 0), world.at_point(-0.5, 0))
         low.z = 0
         print(world.at_point(7.9, 7.9) == high)",
    );
    assert_eq!(play.run(0), "0 3 true nil nil|true");
}

#[test]
fn a_ray_meets_the_first_solid_or_tagged_thing() {
    let cast = |rays: &str| Play::new(&on_map("...#|-./.", rays)).run(0);
    assert_eq!(
        cast("ray(-1e9, 4, 1e9, 4) ray(0, 4, 23, 4) ray(28, 4, 99, 4)"),
        "24 4 -1 0 1e+09 wall|nil nil|nil nil"
    );
    assert_eq!(cast("ray(20, 0, 20, 99) ray(30, 12, 10, 12)"), "20 12 -0.71 -0.71 12 up|24 12 1 0 6 up");
    assert_eq!(cast("ray(4, 0, 4, 99) ray(4, 99, 4, 0)"), "4 8 0 -1 8 ledge|nil nil");
    let entities = "local e = world.spawn('a', { x = 10 }) ray(0, 1, 99, 1) ray(0, 1, 99, 1, 'a') e.solid = true ray(20, 1, 0, 1)";
    assert_eq!(cast(entities), "24 1 -1 0 24 wall|10 1 -1 0 10 a #1|14 1 1 0 6 a #1");
}

#[test]
fn a_path_goes_round_walls_and_cuts_no_corner() {
    let find = |calls: &str| Play::new(&on_map(".#..|.#..|....|####|....", calls)).run(0);
    assert_eq!(find("path(1, 1, 30, 9)"), "4,12 4,20 12,20 20,20 28,12");
    assert_eq!(
        find("print(#world.path(1, 1, 30, 9, { diagonals = false }), #world.path(1, 1, 2, 2))"),
        "6 0"
    );
    assert_eq!(
        find(
            "print(world.path(1, 1, 1, 35), world.path(1, 1, 9, 1), world.path(1, 1, 1e300, 1), world.path(-1, 1, 1, 1))"
        ),
        "nil nil nil nil"
    );
}

#[test]
fn a_path_goes_round_solid_entities_but_those_at_its_ends() {
    let calls =
        "for x = 0, 16, 8 do world.spawn('a', { x = x, w = 8, h = 8, solid = true }) end path(1, 1, 17, 1)";
    assert_eq!(Play::new(&on_map("...|...", calls)).run(0), "4,12 12,12 20,12 20,4");
    let beside_the_goal = "world.spawn('a', { x = 16, solid = true }) path(1, 1, 23, 7)";
    assert_eq!(Play::new(&on_map("...", beside_the_goal)).run(0), "12,4 20,4");
}

proptest! {
    #![proptest_config(seeded(10))]

    #[test]
    fn a_ray_stops_where_small_steps_first_meet_a_wall(seed: u64, rows in r"([.]{2}[.#]{6}\|){8}") {
        let script = "
            local hits = 0
            for _ = 1, 200 do
              local x, y, across, down = -math.random() * 9 - 1, math.random() * 64, math.random() * 90, math.random() * 90 - 45
              local hit = world.raycast(x, y, x + across, y + down)
              local share = hit and (hit.x - x) / across or 1
              for step = 0, share - 1e-6, 0.002 do assert(not world.tile_at(x + across * step, y + down * step)) end
              assert(not hit or world.tile_at(hit.x - hit.nx * 1e-6, hit.y - hit.ny * 1e-6))
              hits = hits + (hit and 1 or 0)
            end
            print(hits > 20)";
        prop_assert_eq!(Play::start(files(&on_map(&rows, script)), &Start { seed, ..Start::default() }).run(0), "true");
    }
}
