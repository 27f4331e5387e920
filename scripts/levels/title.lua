local score = require("shared.score")

---@class Title: hotcel.Timers
local Title = {}

function Title:init()
  music.play("music/night_flight", { volume = 0.6, fade = 1 })
end

function Title:take_off()
  self.taking_off = true
  local plane = assert(world.find("plane"))
  plane:tween(1.2, { y = -plane.h * 2, scale_x = 1.6, scale_y = 1.6 }, "in_quad")
  sound.play("sounds/take_off")
  wait(1.2)
  game.go("flight", nil, "night")
end

function Title:draw_ui()
  if self.taking_off then
    return
  end
  local middle = camera.w / 2
  draw.sprite("ui/logo", middle - draw.size("ui/logo") / 2, 44 + math.sin(game.time * 2) * 2)
  ui.menu("title", { x = middle, y = 150, anchor = { 0.5, 0 }, w = 100 }, function()
    if ui.button("Take off") then self:task(self.take_off) end
    if ui.button("Options") then ui.open_options() end
    if ui.button("Quit") then game.quit() end
    ui.label("BEST " .. score.format(game.state.best), data.colors.cyan)
  end)
end

return Title
