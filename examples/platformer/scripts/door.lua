local run = require("shared.run")

---@class Door: hotcel.Entity
local Door = {}

function Door:on_hit(hero)
  local _, next_level = run.current_room()
  hero:remove()
  sound.play("door")
  game.go(next_level, nil, "dusk")
end

return Door
