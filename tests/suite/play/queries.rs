use hotcel::game::Start;
use proptest::prelude::*;

use crate::support::{Play, files, seeded, with_init};

#[test]
fn queries_answer_in_spawn_order_across_kinds() {
    let mut play = Play::new(
        "
        --- assets/a.toml
        entities.a.tags = ['foe']
        entities.b.tags = ['foe']
        entities.c = {}
        --- scripts/main.lua
        return { init = function()
          for _, kind in ipairs({ 'b', 'a', 'c', 'b' }) do world.spawn(kind) end
          print(unpack(world.all('foe')))
          print(world.count('foe'), world.count('b'), world.count(), world.count('nothing'), world.nearest(0, 0, 'nothing'))
          print(world.nearest(5, 5), world.nearest(5, 5, 'a'))
        end }",
    );
    assert_eq!(play.run(0), "b #1 a #2 b #4|3 2 4 0 nil|b #1 a #2");
}

#[test]
fn a_query_sees_a_write_one_line_earlier() {
    let mut play = with_init(
        "local e = world.spawn('thing')
         e.x = 500
         print(#world.in_rect(0, 0, 10, 10), #world.in_rect(495, 0, 10, 10))",
    );
    assert_eq!(play.run(0), "0 1");
}

proptest! {
    #![proptest_config(seeded(8))]

    #[test]
    fn the_index_agrees_with_a_scan_while_entities_move_come_and_go(seed: u64) {
        let fixture = "
            --- assets/a.toml
            entities.a = { w = 8, h = 8, vx = 100 }
            entities.b = { w = 90, h = 3 }
            --- scripts/main.lua
            local function place() return math.random(-300, 300) end
            local function disturb(all)
              local e, choice = all[math.random(#all)], math.random(6)
              if choice == 1 then e.x = place()
              elseif choice == 2 then e.cy = place()
              elseif choice == 3 then e.w = math.random(200)
              elseif choice == 4 then e:remove()
              elseif choice == 5 then world.spawn(e.kind, { x = place(), y = place() })
              elseif math.random(20) == 1 then for i = 1, 6 do for _, each in ipairs(all) do each.y = place() end end end
            end
            return {
              init = function() for i = 1, 300 do world.spawn(i % 2 == 0 and 'a' or 'b', { x = place(), y = place() }) end end,
              update = function()
                local found = 0
                for round = 1, 150 do
                  disturb(world.all())
                  local tag = ({ 'a', 'b' })[math.random(3)]
                  local x, y, w, h = place(), place(), math.random(0, 150), math.random(0, 150)
                  local answer, count, nearest, least = world.in_rect(x, y, w, h, tag), 0, nil, math.huge
                  for _, e in ipairs(world.all(tag)) do
                    if e.x < x + w and x < e.x + e.w and e.y < y + h and y < e.y + e.h then
                      count = count + 1
                      assert(answer[count] == e)
                    end
                    local squared = (e.cx - x) * (e.cx - x) + (e.cy - y) * (e.cy - y)
                    if squared < least then nearest, least = e, squared end
                  end
                  assert(#answer == count and world.nearest(x, y, tag) == nearest)
                  found = found + count
                end
                print(found)
              end,
            }";
        let found: u32 = Play::start(files(fixture), &Start { seed, ..Start::default() }).last(6).parse().unwrap();
        prop_assert!(found > 100);
    }
}
