---@class Ball: hotcel.Entity
local Ball = {}

function Ball:on_hit(racquet)
  if self.vy > 0 then
    -- The further from the racquet's middle, the wider the return.
    self.vx = (self.cx - racquet.cx) * 5
    self.vy = -self.vy
    self.rally = self.rally + 1
  end
end

function Ball:on_wall(_, ny)
  local missed = ny < 0
  if missed then
    self.rally = 0
  end
end

function Ball:draw_ui()
  draw.text(self.rally, 150, 16, { align = "center", scale = 4 })
end

return Ball
