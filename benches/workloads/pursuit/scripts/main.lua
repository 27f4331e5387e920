-- Hunters that each aim at one of a hundred moving prey, and turn to the next when they reach it. Tally: catches.
local Main = { draw_ui = require("tally").print_at_the_end }

function Main:init()
  local prey = {}
  for i = 1, 100 do
    prey[i] = world.spawn("prey", { x = i * 137 % 792, y = i * 291 % 592, vx = i % 41 - 20 })
  end
  for i = 1, 100 do
    prey[i].next = prey[i % 100 + 1]
  end
  for i = 1, data.run.count do
    world.spawn("hunter", { x = i * 37 % 792, y = i * 91 % 592, prey = prey[i % 100 + 1] })
  end
end

return Main
