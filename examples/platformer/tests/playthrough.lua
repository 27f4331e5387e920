local routes = require("tests.lib.routes")

local tests = {}

---@param t hotcel.Test
---@param step table
---@param down boolean
local function hold(t, step, down)
  for index = 2, #step do
    t:hold(step[index], down)
  end
end

---Starts on the room's first tick, which the ferries keep time from, and stops at its door.
---@param t hotcel.Test
---@param level hotcel.Level
local function play_room(t, level)
  t:wait_until(function() return game.level == level end, 5)
  local hero = assert(world.find("hero"))
  for _, step in ipairs(routes[level]) do
    hold(t, step, true)
    for _ = 1, step[1] do
      if hero.removed then break end
      t:ticks()
    end
    hold(t, step, false)
  end
  assert(hero.removed, "the route through " .. level .. " does not reach the door")
end

function tests.from_the_title_to_the_beacon_and_back(t)
  t:ticks(2)
  t:screen("title")
  t:press("ui_accept")
  for _, level in ipairs({ "foothills", "gorge", "chimney", "ferries", "summit" }) do
    play_room(t, level)
  end
  t:wait_until(function() return game.level == "ending" end, 5)
  t:equal(game.state.deaths, 0)
  assert(save.read("record"), "the time should be kept")

  t:ticks(90)
  t:press("ui_accept")
  t:wait_until(function() return game.level == "title" end, 5)
end

return tests
