---@class Door: hotcel.Entity
local Door = {}

function Door:on_hit(hero)
  hero:remove()
  sound.play("door")
  game.go(world.properties.next_level, nil, "dusk")
end

return Door
