local round = require("shared.round")

local DEAL_FIELD = { placeholder = "any", limit = #tostring(round.LAST_DEAL), characters = "0123456789" }

---@class NewGameMenu: hotcel.Entity
local NewGameMenu = {}

function NewGameMenu:init()
  self.number = ""
  self.mode = self.draws_three and 2 or 1
end

function NewGameMenu:start()
  local deal = tonumber(self.number) or math.random(round.LAST_DEAL)
  game.go("play", round.new(deal, self.mode == 2 and 3 or 1), "tide")
end

function NewGameMenu:draw_ui()
  local options = { title = "New game", x = camera.w / 2, y = 108, anchor = { 0.5, 0 }, w = 180 }
  local goes_back = ui.menu("new_game", options, function()
    local text, entered = ui.field("Deal number", self.number, DEAL_FIELD)
    self.number = text
    self.mode = ui.choice("Draw", { "One", "Three" }, self.mode)
    if ui.button("Deal") or entered then self:start() end
    if ui.button("Back") then self:remove() end
  end)
  if goes_back then
    self:remove()
  end
end

return NewGameMenu
