local hud = require("lib.hud")
local score = require("lib.score")
local text = require("lib.text")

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
  while not plane.offscreen do
    plane.vy = plane.vy - 6
    plane.scale_x = plane.scale_x + 0.008
    plane.scale_y = plane.scale_x
    wait()
  end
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
