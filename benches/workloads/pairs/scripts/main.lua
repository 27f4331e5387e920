-- Casters whose every update goes through its own table of cooldowns with `pairs`. Tally: spells.
local Main = { draw_ui = require("tally").print_at_the_end }

function Main:init()
  for i = 1, data.run.count do
    world.spawn("caster", { x = i * 37 % 792, y = i * 91 % 592, vx = 10 })
  end
end

return Main
