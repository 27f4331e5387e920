local hud = require("shared.hud")
local pause = require("shared.pause")
local results = require("shared.results")
local score = require("shared.score")

local POINTS_PER_HEART = 1000

---@class Flight: hotcel.Timers
local Flight = {}

function Flight:init()
  game.state.score = 0
  game.state.outcome = nil
  self.player = world.find("player") --[[@as Player]]
  self.mission = world.find("mission") --[[@as Mission]]
  music.play("music/night_flight")
end

function Flight:update()
  if game.state.outcome then
    return
  end
  if not self.player.alive then
    self:finish("defeat")
  elseif self.mission:is_won() then
    score.add(self.player.health * POINTS_PER_HEART)
    self.player:fly_home()
    self:finish("victory")
  elseif input.pressed("pause") then
    pause.toggle()
  end
end

---@param outcome "victory"|"defeat"
function Flight:finish(outcome)
  game.state.outcome = outcome
  self.is_record = score.keep_best()
  self.mission:remove()
  music.stop(1)
  -- The button that fires also accepts, so give the player time to let go of it.
  self:after(1.5, function()
    self.showing_results = true
    sound.play(outcome == "victory" and "sounds/victory" or "sounds/defeat")
  end)
end

function Flight:draw_ui()
  if self.showing_results then
    results.draw(game.state.outcome, self.is_record)
    return
  end
  hud.status(self.player)
  if pause.is_on() then
    pause.draw_menu()
  end
end

return Flight
