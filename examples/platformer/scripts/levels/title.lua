local run = require("shared.run")
local scenery = require("shared.scenery")
local ui = require("shared.ui")

local colors = data.colors

---@class Title: hotcel.Timers
local Title = {}

function Title:init()
  scenery.spawn()
  self.best = run.best()
end

function Title:update()
  if input.pressed("start") then
    sound.play("sounds/menu", { pitch = 1.5 })
    run.start()
  end
end

function Title:draw_ui()
  ui.center("LAST LIGHT", 120, 14, colors.gold, 3)
  ui.center("Light the beacon before dark", 120, 50, colors.white)
  ui.prompt(120, 70)
  if self.best then
    ui.center("Best " .. ui.clock(self.best), 120, 84, colors.white)
  end
  ui.center("ARROWS move   Z jump   X dash   ESC pause", camera.w / 2, 165, colors.white)
end

return Title
