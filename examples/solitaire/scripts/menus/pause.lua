local round = require("shared.round")

---@class PauseMenu: hotcel.Entity
local PauseMenu = {}

function PauseMenu:draw_ui()
  local goes_back = ui.menu("pause", { title = "Paused", w = 150 }, function()
    if ui.button("Resume") then self:remove() end
    if ui.button("Restart this deal") then game.go("play", round.new(self.round.deal, self.round.draw), "tide") end
    if ui.button("New game") then
      self:remove()
      world.spawn("new_game_menu", { draws_three = self.round.draw == 3 })
    end
    if ui.button("Options") then ui.open_options() end
    if ui.button("Save and leave") then game.go("title", nil, "tide") end
  end)
  if goes_back then
    self:remove()
  end
end

return PauseMenu
