-- Copies and compares the plain values that come from TOML.

local values = {}

---@generic T
---@param value T
---@return T
function values.copy(value)
  if type(value) ~= "table" then
    return value
  end
  local copy = {}
  for key, inner in next, value do
    copy[key] = values.copy(inner)
  end
  return copy
end

---@param declared any From TOML, so without cycles.
---@param other any
---@return boolean
function values.equal(declared, other)
  if type(declared) ~= "table" or type(other) ~= "table" then
    return rawequal(declared, other)
  end
  for key in next, other do
    if declared[key] == nil then
      return false
    end
  end
  for key, inner in next, declared do
    if not values.equal(inner, rawget(other, key)) then
      return false
    end
  end
  return true
end

---@param source table
---@return table
function values.shallow_copy(source)
  local copy = {}
  for key, value in next, source do
    copy[key] = value
  end
  return copy
end

return values
