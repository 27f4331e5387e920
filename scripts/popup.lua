local text = require("shared.text")

---@class Popup: hotcel.Entity
local Popup = {}

function Popup:draw()
  text.center(self.words, self.x, self.y, self.ink)
end

return Popup
