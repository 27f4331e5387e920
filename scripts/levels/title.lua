local hud = require("shared.hud")
local score = require("shared.score")
local text = require("shared.text")

local colors = data.colors

---@class Title: hotcel.Timers
local Title = {}

function Title:init()
  self.plane = assert(world.find("plane"))
end

function Title:update()
  if input.pressed("start") and not self.taking_off then
    self.taking_off = true
    self:task(self.take_off)
  end
end

function Title:take_off()
  local plane = self.plane
  plane:tween(1.2, { y = -plane.h * 2, scale_x = 1.6, scale_y = 1.6 }, "in_quad")
  wait(1.2)
  game.go("flight")
end

function Title:draw_ui()
  local middle = camera.w / 2
  if self.taking_off then
    hud.darken(1 - self.plane.cy / 120)
  else
    draw.sprite("ui/logo", middle - 92, 44 + math.sin(game.time * 2) * 2)
    hud.panel(164, 44)
    text.prompt("press SPACE", middle, 173)
    text.center("BEST " .. score.format(game.state.best), middle, 189, colors.gold)
  end
end

return Title
