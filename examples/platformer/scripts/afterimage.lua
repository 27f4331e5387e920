---@class Afterimage: hotcel.Entity
local Afterimage = {}

function Afterimage:init()
  self:tween(0.2, { alpha = 0 }, "in_quad")
end

return Afterimage
