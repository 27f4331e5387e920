local record = require("shared.record")

local colors = data.colors

local MOTHS = 14

---@class Title: hotcel.Timers
local Title = {}

function Title:init()
  self.best = record.best()
  world.spawn("lantern_light", { cx = camera.w / 2 - 5, cy = 66, scale_x = 7, scale_y = 5 })
  music.play("music/moor", { fade = 1 })
end

function Title:draw()
  for index = 1, MOTHS do
    local angle = game.time * (0.25 + index % 4 * 0.08) + index * 2.4
    local reach = 0.7 + 0.5 * random.noise(game.time * 0.4, index)
    local x, y = camera.w / 2 + math.cos(angle) * 180 * reach, 66 + math.sin(angle) * 56 * reach
    draw.sprite("moth", x, y, { time = game.time + index / 7 })
  end
end

function Title:draw_ui()
  local middle = camera.w / 2
  draw.sprite("logo", middle - draw.size("logo") / 2, 28)
  if self.best then
    local best = "Best: " .. record.describe(self.best)
    draw.text(best, middle, 112, { align = "center", color = colors.gold, shadow = colors.night })
  end
  ui.menu("title", { x = middle, y = 134, anchor = { 0.5, 0 }, w = 150 }, function()
    if ui.button("Light the lantern") then game.go("night", nil, "lantern") end
    if ui.button("Options") then ui.open_options() end
    if ui.button("Quit") then game.quit() end
  end)
  local help = "Walk with the arrows, WASD or a stick. The lantern does the rest."
  draw.text(help, middle, camera.h - 22, { align = "center", color = colors.dim, shadow = colors.night })
end

return Title
