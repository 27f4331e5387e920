use hotcel::game::Start;
use proptest::prelude::*;

use crate::support::{Play, assert_has, files, seeded};

const LOG: &str = "\
local Log = {}
function Log:on_hit(other) print(game.tick, self.kind, 'hit', other.kind, self.health) end
function Log:on_leave(other) print(game.tick, self.kind, 'left', other.kind) end
function Log:on_death(source) print(game.tick, self.kind, 'died of', source.kind) end
";

fn meeting(a: &str, b: &str, more: &str) -> Play {
    Play::new(&format!(
        "--- assets/a.toml\nentities.a = {{ sprite = 'dot', script = 'log', {a} }}\nentities.b = {{ sprite = 'dot', script = 'log', {b} }}\n\
         --- levels/one.toml\nspawn = [{{ kind = 'a' }}, {{ kind = 'b' }}]\n--- scripts/log.lua\n{LOG}{more}\nreturn Log"
    ))
}

#[test]
fn a_contact_deals_damage_once_and_tells_both_sides() {
    let mut play =
        meeting("vx = 60, health = 5, damage = 1", "x = 10, health = 5, damage = 2, hits = ['a']", "");
    assert_eq!(play.run(60), "3 a hit b 3|3 b hit a 4|18 a left b|18 b left a");
}

#[test]
fn overlap_without_hits_is_no_contact() {
    assert_eq!(meeting("damage = 1", "health = 1", "").run(5), "");
}

#[test]
fn both_naming_each_other_is_still_one_contact() {
    let mut play = meeting(
        "health = 1, damage = 1, hits = ['b', 'foe']",
        "health = 9, damage = 3, tags = ['foe'], hits = ['a']",
        "",
    );
    assert_eq!(play.run(5), "1 a hit b -2|1 b hit a 8|1 a died of b|1 b left a");
}

#[test]
fn damage_every_repeats_while_the_contact_lasts() {
    let mut play = meeting("health = 3", "damage = 1, damage_every = 0.5, hits = ['a']", "");
    assert_eq!(play.run(100), "1 a hit b 2|1 b hit a inf|61 a died of b|61 b left a");
}

#[test]
fn on_damage_replaces_the_amount() {
    let shield = "function Log:on_damage(amount, source) print(amount, source.kind, self.health) return amount / 4 end";
    assert_eq!(
        meeting("health = 3", "damage = 4, hits = ['a']", shield).run(1),
        "4 b 3|1 a hit b 2|1 b hit a inf"
    );
    let wrong = "function Log:on_damage() return false end";
    assert_has(
        &meeting("health = 3", "damage = 4, hits = ['a']", wrong).faults_after(1),
        &["log.lua:5", "must return a number"],
    );
}

#[test]
fn a_removed_entity_begins_no_more_contacts_and_ends_none_that_never_began() {
    let more = "function Log:init() if self.kind == 'a' then world.spawn('b') end end\n\
                function Log:on_hit(other) print(self.id, other.id) if self.kind == 'a' then self:remove() end end";
    assert_eq!(meeting("hits = ['b']", "z = 0", more).run(3), "1 2|2 1|1 b left a");
}

#[test]
fn a_pile_that_all_hit_each_other_is_an_error_and_not_a_hang() {
    let mut play = Play::new(
        "--- assets/a.toml\nentities.a = { sprite = 'dot', hits = ['a'] }\n\
         --- scripts/main.lua\nreturn { init = function() for i = 1, 50000 do world.spawn('a') end end }",
    );
    assert_has(&play.faults_after(1), &["contacts at once, with `a`"]);
}

#[test]
fn a_hitbox_stands_in_for_the_box_and_is_mirrored() {
    let touch = |a: &str, b: &str| !meeting(&format!("hits = ['b'], {a}"), b, "").run(1).is_empty();
    assert!(!touch("hitbox = [3, 3, 2, 2]", "x = 5") && touch("hitbox = [3, 3, 2, 2]", "x = 4.9"));
    assert!(
        touch("hitbox = [8, 0, 9, 8]", "x = 16") && !touch("hitbox = [8, 0, 9, 8], flip_x = true", "x = 16")
    );
    assert!(touch("hitbox = [8, 0, 9, 8], flip_x = true", "x = -16"));
    assert!(!touch("hit_radius = 5", "x = 7, y = 8") && touch("hit_radius = 5.1", "x = 7, y = 8"));
    assert!(
        !touch("hit_radius = 30", "x = 30, y = 40, hit_radius = 20")
            && touch("hit_radius = 30", "x = 30, y = 39, hit_radius = 20")
    );
}

#[test]
fn immunity_spares_an_entity_for_exactly_its_time() {
    let watch = "function Log:on_hit() end function Log:on_damage() print(game.tick) end function Log:draw() if game.tick == 16 then print(self.immunity) end end";
    let mut play = meeting(
        "health = 9, immunity_after_hit = 0.5",
        "damage = 1, damage_every = 0.01, hits = ['a']",
        watch,
    );
    assert_eq!(play.run(70), "1|0.25|0|31|61");
}

#[test]
fn an_attached_entity_follows_in_the_same_tick_and_goes_with_its_parent() {
    let mut play = crate::support::with_init(
        "local tip, sword, hero = world.spawn('thing'), world.spawn('thing'), world.spawn('thing', { vx = 60, y = 5 })
         tip:attach_to(sword, 1)
         sword:attach_to(hero, 10, 2)
         print(pcall(hero.attach_to, hero, tip) and 'circle' or 'refused')
         self:task(function()
           wait(2 / 60) print(hero.x, sword.x, sword.y, tip.x)
           hero.flip_x = true
           wait() print(hero.x, sword.x, tip.x, tip.flip_x)
           hero:remove()
           wait() print(world.count())
         end)",
    );
    assert_eq!(play.run(5), "refused|1 11 7 12|2 -8 -9 true|0");
}

#[test]
fn a_crowd_spreads_out_and_its_bodies_stay_out_of_walls() {
    let mut play = Play::new(
        "
        --- assets/a.toml
        entities.a = { w = 4, h = 4, keep_apart = 2, body = true }
        entities.wall = { x = 6, y = -999, w = 1, h = 9999, solid = true }
        --- scripts/main.lua
        return { init = function(self)
          world.spawn('wall')
          for i = 1, 200 do world.spawn('a') end
          self:after(10, function()
            local least, rightmost, all = math.huge, -math.huge, world.all('a')
            for i, a in ipairs(all) do
              rightmost = math.max(rightmost, a.x)
              for j = 1, i - 1 do least = math.min(least, a:distance_to(all[j])) end
            end
            print(least > 3.5, rightmost)
          end)
        end }",
    );
    assert_eq!(play.run(600), "true 2");
}

proptest! {
    #![proptest_config(seeded(12))]

    /// The script keeps the set of contacts from the callbacks, and compares it with every pair.
    #[test]
    fn the_broad_phase_finds_what_comparing_all_pairs_finds(seed: u64) {
        let fixture = "
            --- assets/a.toml
            entities.a = { script = 'a', hits = ['a', 'b'] }
            entities.b = { script = 'a' }
            --- scripts/a.lua
            return {
              init = function(self) self.touching = {} end,
              on_hit = function(self, other) assert(not self.touching[other]) self.touching[other] = true end,
              on_leave = function(self, other) assert(self.touching[other]) self.touching[other] = nil end,
            }
            --- scripts/main.lua
            local function size() return ({ 0, 1, 16, 17, 64, 300, 1e8 })[math.random(math.random(7))] end
            local function near() return math.random(-40, 40) * 4 end
            return {
              update = function()
                for _, e in ipairs(world.all()) do if math.random() < 0.1 then e:remove() end end
                for i = 1, 10 do
                  world.spawn(i % 3 == 0 and 'a' or 'b', { x = near(), y = near(), w = size(), h = size(), vx = near() * 3 })
                end
              end,
              draw = function()
                local all, contacts = world.all(), 0
                for _, one in ipairs(all) do
                  for _, other in ipairs(all) do
                    local touches = one ~= other and one:overlaps(other) and (one.kind == 'a' or other.kind == 'a')
                    assert(touches == (one.touching[other] == true))
                    contacts = contacts + (touches and 1 or 0)
                  end
                end
                game.state.contacts = (game.state.contacts or 0) + contacts
                print(game.state.contacts)
              end,
            }";
        let contacts: u32 = Play::start(files(fixture), &Start { seed, ..Start::default() }).last(40).parse().unwrap();
        prop_assert!(contacts > 100);
    }
}

#[test]
fn a_script_hurts_as_a_contact_does() {
    let mut play = Play::new(
        "--- assets/a.toml\nentities.foe = { health = 3, script = 'foe', immunity_after_hit = 1 }\n\
         --- scripts/foe.lua\nreturn { on_damage = function(_, amount) return amount * 2 end, on_death = function(self, by) print('died', by == self) end }\n\
         --- scripts/main.lua\nreturn { init = function()
           local foe = world.spawn('foe')
           world.hurt(foe, 1) world.hurt(foe, 1) print(foe.health)
           foe.immunity = 0 world.hurt(foe, 1, foe) print(draw.size('strip'))
         end }",
    );
    assert_eq!(play.run(1), "1|died true|16 4");
    crate::support::assert_refused("world.hurt({}, 1)", "entities");
}
