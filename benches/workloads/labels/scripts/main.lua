-- Rows of an interface, each a bar and a line of text that changes. Tally: characters.
local tally = require("tally")

local Main = {}

function Main:draw_ui()
  for i = 1, data.run.count do
    local x, y, left = i % 4 * 200, i * 7 % 588, (i + game.tick) % 100
    local text = string.format("Supplies at camp %d: %d%%", i, left)
    draw.rect(x, y, left * 2, 12, "#334d80")
    draw.text(text, x, y, { color = "#ffe699" })
    tally.count = tally.count + #text
  end
  tally.print_at_the_end()
end

return Main
