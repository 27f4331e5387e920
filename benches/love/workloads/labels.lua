-- Rows of an interface, each a bar and a line of text that changes. Tally: characters.
return function(stage)
  local function draw(tick)
    for i = 1, stage.count do
      local x, y, left = i % 4 * 200, i * 7 % 588, (i + tick) % 100
      local text = string.format("Supplies at camp %d: %d%%", i, left)
      love.graphics.setColor(0.2, 0.3, 0.5)
      love.graphics.rectangle("fill", x, y, left * 2, 12)
      love.graphics.setColor(1, 0.9, 0.6)
      love.graphics.print(text, x, y)
      stage.tally = stage.tally + #text
    end
  end
  return function() end, draw
end
