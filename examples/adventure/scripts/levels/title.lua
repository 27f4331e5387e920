local progress = require("shared.progress")
local scenery = require("shared.scenery")

---@class Title: hotcel.Timers
local Title = {}

function Title:init()
  scenery.begin()
  self.has_save = progress.has_save()
end

function Title:update()
  camera.x, camera.y = 160 - math.cos(game.time * 0.1) * 140, 110
end

function Title:draw_ui()
  draw.rect(0, 0, camera.w, camera.h, { color = data.colors.veil, alpha = 0.55 })
  if ui.options_open then
    return
  end
  draw.sprite("logo", (camera.w - draw.size("logo")) / 2, 8 + math.sin(game.time * 1.5) * 2)
  ui.menu("title", { x = camera.w / 2, y = 90, anchor = { 0.5, 0 }, w = 110, panel = false }, function()
    if ui.button(tr("menu.continue"), { disabled = not self.has_save }) then
      progress.load()
      progress.play()
    end
    if ui.button(tr("menu.new_game")) then
      progress.reset()
      progress.play()
    end
    if ui.button(tr("menu.options")) then
      ui.open_options()
    end
    if ui.button(tr("menu.quit")) then
      game.quit()
    end
  end)
end

return Title
