local run = require("shared.run")
local text = require("shared.text")

local colors = data.colors
local MIDDLE = 120 -- Of the sky to the left of the tower.

---@class Ending: hotcel.Timers
local Ending = {}

function Ending:init()
  self.seconds = run.seconds()
  self.is_record = run.keep_best(self.seconds)
  self.best = run.best()
  self:task(self.light_beacon)
end

function Ending:light_beacon()
  local beacon = assert(world.find("beacon"))
  beacon:tween(1, { alpha = 1 }, "in_quad")
  wait(1)
  particles.burst("sparks", beacon.cx, beacon.cy, colors.gold)
  particles.stream("embers", beacon)
  sound.play("sounds/checkpoint")
  self.lit = true
end

function Ending:draw_ui()
  text.center("THE BEACON BURNS", MIDDLE, 10, colors.gold, 2)
  text.center("Time " .. text.clock(self.seconds), MIDDLE, 38, colors.white)
  text.center("Deaths " .. game.state.deaths, MIDDLE, 51, colors.white)
  if self.is_record then
    text.center("A new best!", MIDDLE, 64, colors.gold)
  elseif self.best then
    text.center("Best " .. text.clock(self.best), MIDDLE, 64, colors.gold)
  end
  -- The button that accepts also jumps, so a late jump must not skip the results.
  if self.lit then
    ui.menu("ending", { x = MIDDLE, y = 86, anchor = { 0.5, 0 } }, function()
      if ui.button("Back to title") then game.go("title", nil, "dusk") end
    end)
  end
end

return Ending
