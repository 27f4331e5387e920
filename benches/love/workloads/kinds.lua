-- Two hundred kinds, each with a script of its own and a few entities. Tally: turns.
local KIND = [[
local stage = ...
local Kind = {}
Kind.__index = Kind
function Kind:update(dt)
  self.left = self.left - dt
  if self.left < 0 then
    self.left, self.vx, stage.tally = 0.505 + NUMBER / 200, -self.vx, stage.tally + 1
  end
  self.x = self.x + self.vx * dt
end
return Kind
]]

return function(stage)
  local kinds, things = {}, {}
  for number = 1, 200 do
    kinds[number] = loadstring((KIND:gsub("NUMBER", number)))(stage)
  end
  for i = 1, stage.count do
    things[i] = setmetatable({ x = i * 37 % 792, y = i * 91 % 592, vx = 20, left = 0 }, kinds[i % 200 + 1])
  end
  local function update(dt)
    for _, thing in ipairs(things) do
      thing:update(dt)
    end
  end
  local function draw()
    for _, thing in ipairs(things) do
      stage.batch:add(stage.dots[1], thing.x, thing.y)
    end
  end
  return update, draw
end
