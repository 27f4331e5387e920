//! A steady tick allocates nothing in Rust.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use crate::support::{HOT, Play};

struct Counting;

thread_local!(static ALLOCATIONS: Cell<u64> = const { Cell::new(0) });

// SAFETY: it is the system's allocator, with a count beside it.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        // SAFETY: the caller keeps the same promises.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: as above.
        unsafe { System.dealloc(block, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

#[test]
fn a_busy_game_in_a_steady_state_allocates_nothing() {
    let mut play = Play::new(
        r##"
        --- game.toml
        script = "main"
        layers = [{ name = "main", sort = "y" }]
        input.fire = ["space"]
        --- assets/tint.glsl
        uniform float amount;
        vec4 shade(vec2 uv) { return pixel(uv) * amount; }
        --- assets/things.toml
        tiles.wall = { sprite = "dot", solid = true }
        entities.walker = { sprite = "dot", script = "walker", body = true, gravity = 300, keep_apart = 2, shader = "tint" }
        entities.lift = { sprite = "dot", solid = true, w = 40, vx = 10, edges = "bounce" }
        entities.shot = { sprite = "dot", hits = ["walker"], lifetime = 0.5, vy = 30 }
        particles.dust = { count = 3, lifetime = 0.2 }
        --- levels/one.toml
        legend."#".tile = "wall"
        maps = [{ grid = 8, rows = "#......#\n#......#\n########" }]
        spawn = [{ kind = "lift", x = 9, y = 12, h = 2 }]
        --- scripts/walker.lua
        return {
          init = function(self) self:every(0.25, function() self:tween(0.1, { alpha = 0.5 }) end) self:set_uniforms({ amount = 1 }) end,
          update = function(self) self.vx = #world.in_circle(self.x, self.y, 9, "shot") % 2 * 20 - 10 end,
          draw = function(self) draw.rect(self.x, self.y, 2, 2, "#fff") end,
        }
        --- scripts/main.lua
        return {
          init = function() for i = 1, 40 do world.spawn("walker", { x = 8 + i, y = i % 2 * 8, w = 2, h = 2 }) end end,
          update = function()
            world.spawn("shot", { x = game.tick % 60 })
            particles.burst("dust", 9, 9)
            world.raycast(9, 1, 30, 30, input.down("fire") and "shot" or nil)
          end,
          draw_ui = function() draw.text("tick " .. game.tick % 10, 0, 0, { width = 20 }) ui.button("Go", { x = 0, y = 9 }) end,
        }
        "##,
    );
    let mut frames = |count| {
        let before = ALLOCATIONS.get();
        for _ in 0..count {
            play.game.tick(Default::default());
            play.game.scene();
        }
        ALLOCATIONS.get() - before
    };
    assert!(frames(HOT * 3) > 0, "its lists grow at first");
    assert_eq!(frames(120), 0);
    assert_eq!(play.faults_after(0), "");
}
