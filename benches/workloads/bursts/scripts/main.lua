-- Sparks that are spawned together every tenth tick, and remove themselves within a second. Tally: removals.
local Main = { draw_ui = require("tally").print_at_the_end }

function Main:update()
  for i = 1, game.tick % 10 == 0 and data.run.count or 0 do
    world.spawn("spark", { x = 400, y = 300, seed = i * 7 + game.tick })
  end
end

return Main
