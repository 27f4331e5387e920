-- Sprites drawn by one script, without entities. Tally: sprites drawn.
local tally = require("tally")

local DOTS = { "dot_1", "dot_2", "dot_3", "dot_4" }

local Main = { draw_ui = tally.print_at_the_end }

function Main:draw()
  local tick = game.tick
  for i = 1, data.run.count do
    draw.sprite(DOTS[i % 4 + 1], (i * 37 + tick) % 792, i * 91 % 592)
  end
  tally.count = tally.count + data.run.count
end

return Main
