local record = require("shared.record")

local colors = data.colors

---@class EndingMenu: hotcel.Entity
local EndingMenu = {}

function EndingMenu:init()
  self.is_best = record.submit(self.result)
  self.best = record.best()
end

function EndingMenu:draw_ui()
  ui.menu("ending", { title = self.won and "Dawn breaks" or "The lantern goes out", w = 230 }, function()
    ui.label("Lasted " .. record.describe(self.result))
    if self.is_best then
      ui.label("Your best night yet!", colors.gold)
    else
      ui.label("Best: " .. record.describe(self.best), colors.dim)
    end
    if ui.button("Another night") then game.go("night", nil, "lantern") end
    if ui.button("Title") then game.go("title", nil, "lantern") end
  end)
end

return EndingMenu
