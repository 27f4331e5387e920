local results = require("shared.results")
local round = require("shared.round")

---@class ResultsMenu: hotcel.Entity
local ResultsMenu = {}

function ResultsMenu:init()
  self.best = results.read().best
  self.selected = self.selected or 1
  self.names, self.notes = {}, {}
  for place, result in ipairs(self.best) do
    self.names[place] = ("%d. %s"):format(place, result.name)
    local time = round.clock(result.seconds)
    self.notes[place] = ("deal %d, draw %d, %d moves, %s"):format(result.deal, result.draw, result.moves, time)
  end
end

function ResultsMenu:draw_ui()
  local options = { title = "Best results", x = camera.w / 2, y = 108, anchor = { 0.5, 0 }, w = 300 }
  local goes_back = ui.menu("results", options, function()
    if #self.best == 0 then
      ui.label("No game has been won yet.")
    else
      self.selected = ui.list(self.names, self.selected, { rows = 6, notes = self.notes })
    end
    if ui.button("Back") then self:remove() end
  end)
  if goes_back then
    self:remove()
  end
end

return ResultsMenu
