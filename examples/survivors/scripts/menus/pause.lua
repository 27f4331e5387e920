---@class PauseMenu: hotcel.Entity
local PauseMenu = {}

function PauseMenu:draw_ui()
  local goes_back = ui.menu("pause", { title = "Paused", w = 150 }, function()
    if ui.button("Resume") then self:remove() end
    if ui.button("Options") then ui.open_options() end
    if ui.button("Quit to title") then game.go("title", nil, "lantern") end
  end)
  if goes_back then
    self:remove()
  end
end

return PauseMenu
