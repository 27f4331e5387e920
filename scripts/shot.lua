local effects = require("shared.effects")

---@class Shot: hotcel.Entity
local Shot = {}

function Shot:on_hit()
  effects.at("spark", self)
  self:remove()
end

return Shot
