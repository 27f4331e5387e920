local run = require("shared.run")

local tests = {}

---@param t hotcel.Test
---@param level hotcel.Level
---@return hotcel.Entity hero
local function stand_in(t, level)
  t:level(level)
  local hero = assert(world.find("hero"))
  t:wait_until(function() return hero.on_ground end)
  return hero
end

---@param t hotcel.Test
---@param ticks integer How long after running off the ledge.
---@return boolean has_jumped
local function jump_late(t, ticks)
  local hero = stand_in(t, "gorge")
  t:hold("right")
  t:wait_until(function() return not hero.on_ground end)
  t:ticks(ticks)
  t:press("jump")
  return hero.vy < 0
end

function tests.a_jump_works_just_after_a_ledge(t)
  t:equal(jump_late(t, 3), true)
end

function tests.a_jump_does_not_work_long_after_a_ledge(t)
  t:equal(jump_late(t, 8), false)
end

function tests.spikes_send_the_hero_back_to_the_lit_lantern(t)
  local hero = stand_in(t, "foothills")
  local lantern = world.all("lantern")[1]
  hero:teleport(lantern.x - 16, hero.y)
  t:hold("right")
  t:wait_until(function() return not hero.alive end, 3)
  t:hold("right", false)
  t:wait_until(function() return hero.alive end, 3)
  t:equal(lantern.sprite, "lantern_lit")
  t:equal(hero.cx, lantern.cx)
  t:equal(game.state.deaths, 1)
end

function tests.the_pause_stops_the_hero_and_the_clock(t)
  local hero = stand_in(t, "foothills")
  t:press("jump", 5)
  t:press("escape")
  local y, seconds = hero.y, run.seconds()
  t:ticks(60)
  t:equal({ hero.y, run.seconds() }, { y, seconds })
  t:press("escape")
  t:wait_until(function() return hero.on_ground end, 2)
end

function tests.the_button_that_resumes_does_not_also_jump(t)
  local hero = stand_in(t, "foothills")
  t:press("pad:start", 1, 1)
  t:equal(world.time_scale, 0)
  t:press("pad:south", 5, 1)
  t:equal(world.time_scale, 1)
  t:equal(hero.on_ground, true)
end

return tests
