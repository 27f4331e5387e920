-- Checks values against the uniforms that a shader declares.

local catalog = require("catalog")
local expect = require("expect")
local order = require("sandbox.order")

---@param value any
---@param components integer
---@param what string
---@return number[]
local function numbers_of(value, components, what)
  if components == 1 then
    expect.number(value, what)
    return { value }
  elseif type(value) == "string" and components > 2 then
    local bits, channels = expect.color(value, what), {}
    for index = 1, 4 do
      channels[index] = bit.band(bit.rshift(bits, 32 - index * 8), 255) / 255
    end
    return channels
  end
  return expect.numbers(value, components, what)
end

---@param shader string
---@param values any
---@param set fun(owner: any, name: string, x: number, y: number, z: number, w: number)
---@param owner any
return function(shader, values, set, owner)
  local declared = catalog.shaders.items[expect.id(catalog.shaders, shader, "`shader`")].uniforms
  expect.type(values, "table", "`values`")
  for name, value in order.pairs(values) do
    if not declared[name] then
      expect.unknown("uniform", name, declared)
    end
    local numbers = numbers_of(value, declared[name], "`" .. name .. "`")
    set(owner, name, numbers[1], numbers[2] or 0, numbers[3] or 0, numbers[4] or 0)
  end
end
