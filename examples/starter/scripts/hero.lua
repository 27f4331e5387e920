---@class Hero: hotcel.Entity
local Hero = {}

function Hero:update()
  self.vx = input.axis("left", "right") * self.speed
  self.vy = input.axis("up", "down") * self.speed
  if self.vx ~= 0 then
    self.flip_x = self.vx < 0
  end
end

function Hero:on_hit(coin)
  coin:remove()
  game.state.coins = game.state.coins + 1
end

return Hero
