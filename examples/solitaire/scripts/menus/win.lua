local results = require("shared.results")
local round = require("shared.round")

---@class WinMenu: hotcel.Entity
local WinMenu = {}

function WinMenu:init()
  self.player = results.read().last_name
end

---Only now is the round forgotten, so that closing the window at this menu does not lose the win.
function WinMenu:sign()
  local place = results.add(self.player:find("%S") and self.player or "Sailor", self.round)
  round.keep(nil)
  game.go("title", { place = place }, "tide")
  self:remove()
end

function WinMenu:draw_ui()
  local won = self.round
  ui.menu("win", { title = "Safe in harbour!", w = 200 }, function()
    ui.label(("Deal %d won in %s and %d moves"):format(won.deal, round.clock(won.seconds), #won.moves))
    local entered
    self.player, entered = ui.field("Your name", self.player, { placeholder = "Sailor", limit = 10 })
    if ui.button("Sign the log") or entered then self:sign() end
  end)
end

return WinMenu
