local bot = require("tests.lib.bot")
local record = require("shared.record")

local tests = {}

---@param t hotcel.Test
---@return Hero
local function begin(t)
  t:level("night")
  t:ticks()
  return world.find("hero") --[[@as Hero]]
end

local function ending()
  return world.all("ending_menu")[1]
end

---@param t hotcel.Test
function tests.a_night_is_played_from_the_title_to_dawn(t)
  t:ticks(2)
  t:screen("title")
  t:press("ui_accept")
  t:wait_until(function() return game.level == "night" end)
  local met_boss, most_enemies = false, 0
  bot.play_until(t, function()
    met_boss = met_boss or world.count("boss") > 0
    most_enemies = math.max(most_enemies, world.count("enemy"))
    return ending()
  end)
  t:equal(ending().won, true)
  t:equal(met_boss, true)
  assert(most_enemies > 2900 and most_enemies <= 3000, most_enemies .. " enemies at most")
  t:equal(record.best().seconds, data.night.seconds)
end

---@param t hotcel.Test
function tests.a_level_up_stops_the_world_until_a_card_is_taken(t)
  local hero = begin(t)
  world.spawn("large_gem", { cx = hero.cx + 20, cy = hero.cy })
  local menu = t:wait_until(function() return world.all("level_up_menu")[1] end, 1)
  local age = hero.age
  t:ticks(30)
  t:equal(hero.age, age)
  t:screen("level_up")
  t:press("ui_down")
  t:press("ui_accept")
  t:equal(hero.ranks, { [menu.offers[2].name] = 1 })
  t:ticks()
  assert(hero.age > age, "the world goes on")
end

---@param t hotcel.Test
function tests.a_flare_burns_only_what_is_near(t)
  local hero = begin(t)
  hero.bolts, hero.flare_rank = 0, 1
  local near = world.spawn("moth", { cx = hero.cx + 40, cy = hero.cy, speed = 0 })
  local far = world.spawn("moth", { cx = hero.cx + 90, cy = hero.cy, speed = 0 })
  t:wait_until(function() return near.removed end, 3)
  t:equal(far.alive, true)
  t:equal(hero.kills, 1)
end

---@param t hotcel.Test
function tests.a_short_night_ends_in_defeat_and_keeps_the_best(t)
  record.submit({ seconds = 100, kills = 5 })
  local hero = begin(t)
  hero.health = 1
  world.spawn("horned_beetle", { cx = hero.cx, cy = hero.cy })
  t:equal(t:wait_until(ending, 3).won, false)
  t:equal(record.best(), { seconds = 100, kills = 5 })
end

---@param t hotcel.Test
function tests.keys_and_pad_pause_and_resume(t)
  begin(t)
  for _, button in ipairs({ "escape", "pad:start" }) do
    t:press(button, 1, 1)
    t:equal(world.time_scale, 0)
    t:press(button, 1, 1)
    t:equal(world.time_scale, 1)
  end
end

---@param t hotcel.Test
function tests.the_swarm_level_keeps_its_crowd_and_its_hero(t)
  t:level("swarm")
  t:equal(world.count("enemy"), 3000)
  local hero = world.find("hero") --[[@as Hero]]
  hero.experience = 100
  t:wait_until(function() return hero.kills >= 20 end, 3)
  t:wait_until(function() return world.count("enemy") == 3000 end, 1)
  t:equal(hero.health, hero.max_health)
  t:equal(world.count("menu"), 0)
end

return tests
