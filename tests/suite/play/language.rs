use hotcel::game::Start;

use crate::support::{Play, files, with_init};

#[test]
fn pairs_and_next_have_one_order() {
    let mut play = with_init(
        "local first, second = world.spawn('thing'), world.spawn('thing')
         local t = { 'one', b = 1, a = 1, [-2] = 1, [1.5] = 1, [true] = 1, [false] = 1, [second] = 1, [first] = 1 }
         local by_pairs, by_next = {}, {}
         for key in pairs(t) do by_pairs[#by_pairs + 1] = tostring(key) end
         for key in next, t do by_next[#by_next + 1] = tostring(key) end
         print(table.concat(by_pairs, ','))
         print(table.concat(by_next, ',') == table.concat(by_pairs, ','))",
    );
    assert_eq!(play.run(0), "-2,1,1.5,a,b,false,true,thing #1,thing #2|true");
}

#[test]
fn pairs_follows_a_table_that_changes() {
    let mut play = with_init(
        "local t, visits = {}, 0
         for round = 1, 3000 do
           t[math.random(2) == 1 and math.random(12) or 'k' .. math.random(12)] = math.random(3) > 1 or nil
           if round % 500 == 0 then collectgarbage() end
           local expected = {}
           for i = 1, 12 do expected[#expected + 1] = t[i] and i end
           for _, i in ipairs({ 1, 10, 11, 12, 2, 3, 4, 5, 6, 7, 8, 9 }) do expected[#expected + 1] = t['k' .. i] and 'k' .. i end
           local count, walk = 0, round % 2 == 0 and { pairs(t) } or { next, t }
           for key in walk[1], walk[2] do
             count, visits = count + 1, visits + 1
             assert(key == expected[count])
             if math.random(40) == 1 then t[key] = nil collectgarbage() end
           end
           assert(count == #expected)
         end
         print(visits > 9000, next({}))",
    );
    assert_eq!(play.run(0), "true nil");
}

#[test]
fn the_seed_decides_the_random_numbers() {
    let fixture = "--- scripts/main.lua\nreturn { update = function() print(math.random(), math.random(6), math.random(-3, 3)) end }";
    let numbers = |seed| Play::start(files(fixture), &Start { seed, ..Start::default() }).run(50);
    assert_eq!(numbers(1), numbers(1));
    assert_ne!(numbers(1), numbers(2));
    let dice: std::collections::BTreeSet<String> =
        numbers(1).split('|').map(|line| line.split(' ').nth(1).unwrap().into()).collect();
    assert_eq!(dice.into_iter().collect::<String>(), "123456");
    assert_eq!(
        with_init("math.randomseed(5) local a = math.random() math.randomseed(5) print(a == math.random())")
            .run(0),
        "true"
    );
}

#[test]
fn libraries_in_the_usual_styles_work() {
    let mut play = Play::new(
        "
        --- assets/a.toml
        data.waves = { gap = 2.5, list = [{ n = 1 }, { n = 2 }] }
        --- scripts/lib/text/init.lua
        #!/usr/bin/env lua
        function string.shout(text) return text:upper() .. '!' end
        return { name = ..., loud = ('top'):shout(), inner = require(... .. '.inner') }
        --- scripts/lib/text/inner.lua
        local M = {}
        setfenv(1, setmetatable(M, { __index = _G }))
        function double(n) return math.floor(n * 2) end
        package.loaded[...] = M
        --- scripts/main.lua
        local text, gap = require('lib.text'), data.waves.gap
        return { init = function()
          print(text.name, text.loud, ('go'):shout(), text.inner.double(gap), double, require('lib/text') == text)
          for i = 1, 3 do if i == 2 then goto continue end print(bit.lshift(1, i)) ::continue:: end
          print(loadstring('return data.waves.list[2].n')(), os.clock(), debug.getinfo(1, 'l').currentline)
          local counter = coroutine.wrap(function(a) coroutine.yield(a + 1) end)
          print(counter(1), xpcall(function(n) error(n, 0) end, function(thrown) return thrown .. '!' end, 'no'))
        end }",
    );
    assert_eq!(play.run(0), "lib.text TOP! GO! 5 nil true|2|8|2 0 5|2 false no!");
}

#[test]
fn pairs_follows_a_large_set_of_entities_that_come_and_go() {
    let mut play = with_init(
        "local all, set, visits = {}, {}, 0
         for i = 1, 60 do all[i] = world.spawn('thing') end
         for _ = 1, 500 do
           for _ = 1, 3 do set[all[math.random(60)]] = math.random(3) > 1 or nil end
           local step, state, key = pairs(set)
           for _, entity in ipairs(all) do
             if set[entity] then key, visits = step(state, key), visits + 1 assert(key == entity) end
           end
           assert(step(state, key) == nil)
         end
         print(visits > 9000)",
    );
    assert_eq!(play.run(0), "true");
}
