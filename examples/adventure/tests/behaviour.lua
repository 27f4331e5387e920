local Bot = require("tests.lib.bot")
local progress = require("shared.progress")

local tests = {}

---@param t hotcel.Test
---@param level hotcel.Level
---@return Bot, hotcel.Entity hero
local function start_in(t, level)
  t:level(level)
  return Bot.new(t), assert(world.find("hero"))
end

local function remove_enemies()
  for _, enemy in ipairs(world.all("enemy")) do
    enemy:remove()
  end
end

function tests.the_same_hero_comes_through_a_door(t)
  local bot, hero = start_in(t, "house")
  hero.health = 3
  bot:push_door("way_out")
  t:equal(game.level, "village")
  t:equal(world.find("hero").id, hero.id)
  t:equal(hero.health, 3)
  assert(hero:distance_to(assert(world.find("house_door"))) < 20)
end

function tests.continue_keeps_the_room_the_hearts_and_open_chests(t)
  local bot, hero = start_in(t, "house")
  hero.health = 3
  bot:use("sword_chest")
  t:level("title")
  progress.reset()
  t:ticks(2)
  t:press("ui_accept")
  bot:wait_for_transition()
  t:equal(game.level, "house")
  t:equal(world.find("hero").health, 3)
  t:equal(world.find("sword_chest").sprite, "chest_open")
  bot:use("sword_chest")
  t:equal(progress.count("sword"), 1)
end

function tests.the_locked_door_takes_a_key_and_stays_open(t)
  local bot = start_in(t, "hall")
  remove_enemies()
  bot:push_door("lair_door")
  t:equal(world.all("dialogue")[1].phrase, "door.locked")
  bot:read_dialogue()
  progress.add("key", 1)
  bot:push_door("lair_door")
  t:equal(progress.count("key"), 0)
  bot = start_in(t, "hall")
  remove_enemies()
  bot:push_door("lair_door")
  t:equal(game.level, "lair")
end

function tests.a_skeleton_finds_its_way_round_a_wall(t)
  local _, hero = start_in(t, "hall")
  remove_enemies()
  -- A block stands between the two, and a route means that it is awake.
  hero:teleport(115, 140)
  world.spawn("skeleton", { cx = 88, cy = 136, route = {} })
  t:wait_until(function() return hero.health < hero.max_health end, 4)
end

function tests.a_skeleton_reaches_a_hero_who_stands_by_a_sign(t)
  local _, hero = start_in(t, "crypt")
  remove_enemies()
  hero:teleport(152, 180)
  world.spawn("skeleton", { cx = 200, cy = 168 })
  t:wait_until(function() return hero.health < hero.max_health end, 4)
end

function tests.a_potion_is_only_drunk_when_it_helps(t)
  local _, hero = start_in(t, "house")
  progress.add("potion", 2)
  hero.health = 1
  t:press("bag")
  t:press("ui_accept")
  t:press("ui_accept")
  t:equal(hero.health, hero.max_health)
  t:equal(progress.count("potion"), 1)
end

function tests.a_fallen_hero_tries_again_with_full_hearts(t)
  local bot, hero = start_in(t, "cave")
  hero.health = 1
  world.spawn("slime", { cx = hero.cx, cy = hero.cy })
  t:wait_until(function() return world.count("game_over") > 0 end, 3)
  t:ticks(2)
  t:press("ui_accept")
  bot:wait_for_transition()
  t:equal(world.find("hero").health, hero.max_health)
  t:equal(world.time_scale, 1)
end

function tests.the_fisher_sells_only_what_the_hero_can_pay_for(t)
  local bot, hero = start_in(t, "village")
  progress.add("sword", 1)
  progress.add("lantern", 1)
  progress.add("coin", 15)
  hero:teleport(275, 250)
  for _ = 1, 2 do
    bot:use("fisher", "down")
    t:press("ui_accept")
    bot:read_dialogue()
  end
  t:equal(progress.count("potion"), 1)
  t:equal(progress.count("coin"), 5)
end

function tests.the_elder_speaks_german(t)
  language.current = "de"
  local bot = start_in(t, "village")
  bot:approach(assert(world.find("elder")), "up")
  t:press("use")
  t:ticks(75)
  t:screen("dialogue")
end

return tests
