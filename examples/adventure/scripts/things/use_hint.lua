-- An arrow over whatever the hero could use.

local overlay = require("shared.overlay")

---@class UseHint: hotcel.Entity
---@field hero Hero
local UseHint = {}

function UseHint:update()
  local thing = not overlay.is_open() and self.hero:usable_ahead() or nil
  self.visible = thing ~= nil
  if thing then
    self:teleport(thing.cx - self.w / 2, thing.y + thing.h - thing.hint_height)
  end
end

return UseHint
