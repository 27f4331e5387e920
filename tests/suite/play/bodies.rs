use hotcel::game::Start;
use proptest::prelude::*;

use crate::support::{Play, files, seeded};

/// A map of 8-pixel cells in which `@` is a 4 x 4 body. `script` may add to its table `Hero`.
fn level(rows: &str, hero: &str, others: &str, script: &str) -> String {
    format!(
        "--- assets/a.toml\ntiles.wall.solid = true\ntiles.ledge.one_way = true\ntiles.up.slope = [0, 1]\ntiles.down.slope = [1, 0]\n\
         tiles.slab = {{ solid = true, box = [0, 6, 8, 2] }}\ntiles.spikes = {{ box = [2, 6, 4, 2], tags = ['sharp'] }}\n\
         entities.hero = {{ w = 4, h = 4, body = true, script = 'hero', {hero} }}\nentities.block = {{ w = 8, h = 8, solid = true }}\n\
         --- levels/one.toml\nsize = [999, 999]\nspawn = [{others}]\nmaps = [{{ grid = 8, rows = '''\n{}''' }}]\n[legend]\n\
         '#'.tile = 'wall'\n'-'.tile = 'ledge'\n'/'.tile = 'up'\n'\\'.tile = 'down'\n'_'.tile = 'slab'\n'^'.tile = 'spikes'\n'@'.entity = 'hero'\n\
         --- scripts/hero.lua\nlocal Hero = {{}}\n\
         function Hero:draw() print(('%g %g'):format(self.x, self.y), self.on_ground) end\n{script}\nreturn Hero",
        rows.replace('|', "\n")
    )
}

fn play(rows: &str, hero: &str, others: &str, script: &str) -> Play {
    Play::new(&level(rows, hero, others, script))
}

#[test]
fn a_body_is_stopped_at_any_speed_and_told_by_what() {
    let tell = "function Hero:on_wall(nx, ny, what) print(nx, ny, what, self.vx, self.vy) end";
    assert_eq!(play("@....#", "vx = 1e12", "", tell).run(2), "-1 0 wall 0 0|36 4 false|36 4 false");
    assert_eq!(
        play("@|.|.", "vy = 1e6", "{ kind = 'block', y = 500 }", tell).run(1),
        "0 -1 block #2 0 0|2 496 true"
    );
    assert_eq!(play("#|.|@", "vy = -6000, bounce = 0.5", "", tell).run(1), "0 1 wall 0 3000|2 8 false");
    assert_eq!(
        play("@.#", "vx = 6000", "", "function Hero:init() self.body = false end").run(1),
        "102 4 false"
    );
}

#[test]
fn it_slides_over_joints() {
    let mut walking = play(
        "@.......|####....",
        "vx = 37, gravity = 900",
        "{ kind = 'block', x = 32, y = 8 }, { kind = 'block', x = 40, y = 8 }",
        "",
    );
    assert!(walking.run(70).split('|').all(|line| line.ends_with(" 4 true")));
    assert_eq!(walking.last(60).split(' ').nth(2), Some("false"));
}

#[test]
fn a_bouncing_body_comes_to_rest_and_drag_slows() {
    assert!(
        play("@|.|.|#", "gravity = 900, bounce = 0.6", "", "").run(240).ends_with(&"|2 20 true".repeat(60))
    );
    assert_eq!(play("@", "vx = 120, drag = 60", "", "").run(2), "3 4 false|3.5 4 false");
}

#[test]
fn one_way_tiles_and_entities_only_stop_what_comes_down() {
    assert_eq!(play(".|-|@|#", "vy = -200, gravity = 900", "", "").last(60), "2 4 true");
    assert_eq!(play("@-.#", "vx = 6000", "", "").last(1), "20 4 false");
    assert_eq!(
        play(".|.|@|#", "vy = -200, gravity = 900", "{ kind = 'block', y = 8, one_way = true }", "").last(60),
        "2 4 true"
    );
}

#[test]
fn tiles_have_their_own_boxes_and_tags() {
    assert_eq!(play("@|_", "gravity = 900", "", "").last(30), "2 10 true");
    let feel = "function Hero:draw() if self:touches_tile('sharp') then print(self.x, self:touches_tile('spikes')) end end";
    assert_eq!(play("@^", "vx = 120", "", feel).run(20), "8 spikes|10 spikes|12 spikes");
}

#[test]
fn slopes_are_walked_up_and_down_without_leaving_the_ground() {
    for speed in [20, 37, 150] {
        for direction in [1, -1] {
            let rows = if direction > 0 {
                r"...../#\......|.@../###\.....|##############"
            } else {
                r"...../#\......|..../###\...@.|##############"
            };
            let push = format!("function Hero:update() self.vx = {} end", speed * direction);
            let path = play(rows, "gravity = 900", "", &push).run(84 * 60 / speed as u32);
            assert!(path.split('|').all(|line| line.ends_with("true")), "{speed}: {path}");
            assert!(path.contains(" -4 true") && path.ends_with(" 12 true"), "{speed}: {path}");
        }
    }
    assert_eq!(play(r"@.\.|####", "vx = 6000", "", "").last(1), "12 4 true", "its upright side is a wall");
    assert_eq!(
        play("...#|@./#|####", "vx = 6000", "", "").last(1),
        "20 4 true",
        "a wall at its top is not hopped"
    );
}

#[test]
fn a_moving_solid_carries_pushes_and_crushes() {
    let rider = |solid: &str, script: &str| {
        play("@", "gravity = 900", &format!("{{ kind = 'block', y = 8, name = 'b', {solid} }}"), script)
            .last(30)
    };
    assert_eq!(rider("vx = 60", ""), "32 4 true");
    assert_eq!(rider("vy = -60", ""), "2 -26 true");
    assert_eq!(rider("vy = 600", ""), "2 304 true");
    assert_eq!(
        rider("z = 0", "function Hero:init() world.find('b'):tween(0.5, { x = 20, y = 18 }) end"),
        "22 14 true"
    );

    let crushed = "function Hero:draw() end function Hero:on_crush(solid) print(game.tick, self.x, solid.x) self:remove() end";
    assert_eq!(play(".@.#", "z = 0", "{ kind = 'block', vx = 300 }", crushed).run(9), "3 20 12");
}

#[test]
fn a_script_can_move_now_or_only_ask() {
    let script = "function Hero:init() print(self:is_blocked(99, 0), self:is_blocked(-1, 0), self.x, self:move_by(99, 3), self.x, self.y, #world.in_rect(12, 7, 1, 1)) end";
    assert_eq!(play("@.#", "z = 0", "", script).run(0), "wall nil 2 wall 12 7 1");
}

#[test]
fn among_many_solids_one_counts_from_the_line_that_makes_it_so_or_moves_it() {
    let script = "function Hero:init()
        local blocks = {}
        for i = 1, 50 do blocks[i] = world.spawn('block', { x = 100 + i * 10, solid = i > 1 }) end
        local function ahead()
          for _ = 1, 50 do self:is_blocked(999, 0) end
          return self:is_blocked(999, 0).x .. ' ' .. world.raycast(0, 5, 999, 5).x
        end
        print(ahead()) blocks[1].solid = true print(ahead()) blocks[9].x = 50 print(ahead())
        blocks[9].solid = false print(ahead()) blocks[1]:remove() print(ahead())
      end";
    assert_eq!(play("@", "z = 0", "", script).run(0), "120 120|110 110|50 50|110 110|120 120");
}

proptest! {
    #![proptest_config(seeded(30))]

    /// The motion step has a short cut for steps in the open, and `move_by` has not.
    #[test]
    fn a_body_moves_as_move_by_moves_it(seed: u64, cells in r"(\.{9,30}|[#=]{1,9}|[_^-]){40}", grid in 3..12) {
        let rows: Vec<_> = cells.as_bytes().chunks(30).map(|row| str::from_utf8(row).unwrap()).collect();
        let script = "
            function Hero:init()
              self.w, self.h, self.x, self.y = math.random(1, 48) / 4, math.random(1, 48) / 4, math.random(200), math.random(100)
              self.twin = self.twin or world.spawn('block', { solid = false })
              self.twin.w, self.twin.h = self.w, self.h
            end
            function Hero:update(dt)
              if math.random(200) == 1 or self.y > 200 then self:init() self.vy = 0 end
              if math.random(40) == 1 then self.vx, self.vy = math.random(-3, 3) * 30, math.random(-2, 0) * 60 end
              self.twin.x, self.twin.y, self.met = self.x, self.y, nil
              self.expected = self.twin:move_by(self.vx * dt, (self.vy + self.gravity * dt) * dt)
            end
            function Hero:on_wall(_, _, what) self.met = self.met or what end
            function Hero:draw()
              assert(self.x == self.twin.x and self.y == self.twin.y, 'it is elsewhere')
              assert(self.met == self.expected, 'it met something else')
              if math.random(60) == 1 then pcall(world.set_tile, self.cx, self.y + self.h + 1, math.random(2) == 1 and 'wall' or nil) end
            end";
        let heroes = "{ kind = 'hero' }, { kind = 'hero', gravity = 0 }, { kind = 'hero' }, { kind = 'block', x = 99, y = 50 }";
        let fixture = level(&rows.join("|"), "gravity = 300", heroes, script)
            .replace("[legend]", "[legend]\n'='.tile = 'brick'")
            .replace("tiles.up.slope = [0, 1]\ntiles.down.slope = [1, 0]", "tiles.up = {}\ntiles.down = {}\ntiles.brick.solid = true")
            .replace("''' }]", &format!(r#"''' }}, {{ grid = {grid}, rows = ".\n.\n..==\n.\n.\n.\n.\n=========" }}]"#));
        Play::start(files(&fixture), &Start { seed, ..Start::default() }).run(1500);
    }

    #[test]
    fn a_body_never_ends_inside_a_solid(seed: u64, cells in r"[.#/\\_-]{60}") {
        let row = |cells: &str| format!("#{}#", cells.chars().map(|cell| format!("{cell}.")).collect::<String>());
        let rows: Vec<String> = cells.as_bytes().chunks(10).map(|chunk| row(str::from_utf8(chunk).unwrap()) + "|" + &row("..........")).collect();
        let rows = format!("{0}|{1}|{2}|{0}", "#".repeat(22), row(".........."), rows.join("|")).replacen("#..", "#.@", 1);
        let script = "
            local HEIGHTS = { wall = function() return 8 end, slab = function() return 2 end, up = function(x) return x end, down = function(x) return 8 - x end }
            function Hero:init()
              self.w, self.h, self.x, self.y = math.random() * 7 + 0.1, math.random() * 7 + 0.1, 8, 8
              for i = 1, 20 do world.spawn('block', { x = i * 8, y = -20 - i * 9, w = math.random(20) }) end
            end
            function Hero:update()
              local speed = 10 ^ math.random(4)
              self.vx, self.vy = (math.random() - 0.5) * speed, (math.random() - 0.5) * speed
              for _, block in ipairs(world.all('block')) do block.vx, block.vy = math.random(-200, 200), block.y > 120 and -6000 or 100 end
            end
            function Hero:draw()
              local x, y, w, h = self.x + 1e-4, self.y + 1e-4, self.w - 2e-4, self.h - 2e-4
              for _, point in ipairs({ { x, y }, { x + w, y }, { x, y + h }, { x + w, y + h } }) do
                local height = HEIGHTS[world.tile_at(point[1], point[2]) or '']
                assert(not height or 8 - point[2] % 8 > height(point[1] % 8), 'inside a tile')
              end
              assert(#world.in_rect(x, y, w, h, 'block') == 0, 'inside a block')
              print(x > 8 and y > 8 and x < 168 and y < 112)
            end";
        let mut play = Play::start(files(&level(&rows, "gravity = 500", "", script)), &Start { seed, ..Start::default() });
        prop_assert!(play.run(600).split('|').all(|is_within_the_walls| is_within_the_walls == "true"));
    }
}
