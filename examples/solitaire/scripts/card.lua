-- One card on the table. Its `name` is also the sprite of its face, and `pile` and `index` say where it belongs.

local GLIDE_SECONDS = 0.22
local ABOVE_THE_PILES = 100

---@class Card: hotcel.Entity
local Card = {}

---@param pile string
---@param index integer
---@param x number
---@param y number
function Card:settle(pile, index, x, y)
  if pile ~= self.pile then
    self.z = ABOVE_THE_PILES + index
  end
  self.pile, self.index = pile, index
  self:tween(GLIDE_SECONDS, { x = x, y = y }, "out_cubic")
  -- This easing holds it above the other cards until it has all but landed.
  self:tween(GLIDE_SECONDS, { z = index }, "in_expo")
end

---@param face_up boolean
function Card:turn(face_up)
  local side = face_up and self.name or "card_back"
  if side ~= self.sprite then
    self.sprite, self.scale_x = side, 0.1
    self:tween(GLIDE_SECONDS, { scale_x = 1 }, "out_quad")
  end
end

---A short tween, so that it takes over from a glide that is under way.
---@param x number
---@param y number
function Card:carry(x, y)
  self:tween(0.01, { x = x, y = y, z = 2 * ABOVE_THE_PILES + self.index })
end

function Card:wobble()
  self.angle = 7
  self:tween(0.5, { angle = 0 }, "out_elastic")
end

return Card
