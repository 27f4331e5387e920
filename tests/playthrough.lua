local bot = require("tests.lib.bot")

local tests = {}

---@param t hotcel.Test
---@return hotcel.Entity player
local function take_off(t)
  t:ticks(2)
  t:press("ui_accept")
  return t:wait_until(function() return world.find("player") end)
end

function tests.an_idle_pilot_is_shot_down_and_flies_again(t)
  t:ticks()
  t:screen("title")
  local player = take_off(t)
  t:wait_until(function() return game.state.outcome end, 120)
  t:equal(game.state.outcome, "defeat")
  t:equal(player.alive, false)

  t:ticks(120)
  t:press("ui_accept")
  local next_player = t:wait_until(function() return world.find("player") end, 2)
  t:equal(next_player.health, next_player.max_health)
  t:equal(game.state.score, 0)
  t:equal(game.state.outcome, nil)
  t:equal(music.current, "music/night_flight")
end

function tests.a_good_pilot_beats_the_boss(t)
  local player = take_off(t)
  t:hold("fire")
  while not game.state.outcome do
    bot.steer(t, player)
    t:ticks(3)
  end
  t:equal(game.state.outcome, "victory")
  t:equal(save.read("record"), { best = game.state.score })

  for _, action in ipairs({ "fire", "left", "right", "up", "down" }) do
    t:hold(action, false)
  end
  t:ticks(120)
  t:press("ui_down")
  t:press("ui_accept") -- "Back to title", on the victory card.
  t:wait_until(function() return game.level == "title" end, 2)
end

return tests
