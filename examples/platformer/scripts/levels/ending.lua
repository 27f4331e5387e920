local effects = require("shared.effects")
local run = require("shared.run")
local scenery = require("shared.scenery")
local ui = require("shared.ui")

local colors = data.colors

---@class Ending: hotcel.Timers
local Ending = {}

function Ending:init()
  scenery.spawn()
  self.is_record = run.finish()
  self.best = run.best()
  self:task(self.light_beacon)
end

function Ending:light_beacon()
  local beacon = assert(world.find("beacon"))
  beacon:tween(1, { alpha = 1 }, "in_quad")
  wait(1)
  effects.ring(beacon.cx, beacon.cy, colors.gold)
  sound.play("sounds/checkpoint")
  self.lit = true
end

function Ending:update()
  -- Space also jumps, so a late jump must not skip the results.
  if self.lit and input.pressed("start") then
    game.go("title")
  end
end

function Ending:draw_ui()
  ui.center("THE BEACON BURNS", 120, 10, colors.gold, 2)
  ui.center("Time " .. ui.clock(game.state.seconds), 120, 38, colors.white)
  ui.center("Deaths " .. game.state.deaths, 120, 51, colors.white)
  if self.is_record then
    ui.center("A new best!", 120, 64, colors.gold)
  elseif self.best then
    ui.center("Best " .. ui.clock(self.best), 120, 64, colors.gold)
  end
  if self.lit then
    ui.prompt(camera.w / 2, 165)
  end
end

return Ending
