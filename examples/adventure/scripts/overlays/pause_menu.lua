local overlay = require("shared.overlay")
local progress = require("shared.progress")

---@class PauseMenu: hotcel.Entity
local PauseMenu = {}

function PauseMenu:update()
  if input.pressed("pause") then
    overlay.close(self)
  end
end

function PauseMenu:draw_ui()
  overlay.draw_veil()
  local goes_back = ui.menu("pause", { title = tr("menu.paused") }, function()
    if ui.button(tr("menu.resume")) then
      overlay.close(self)
    end
    if ui.button(tr("menu.options")) then
      ui.open_options()
    end
    if ui.button(tr("menu.save_and_quit")) then
      progress.save()
      game.go("title", nil, "fade")
    end
  end)
  if goes_back then
    overlay.close(self)
  end
end

return PauseMenu
