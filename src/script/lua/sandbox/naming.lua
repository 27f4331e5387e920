-- Writes tables, functions and coroutines out by a number in place of their address, which differs from run to run.

local naming = {}

local NAMELESS = { table = true, ["function"] = true, thread = true }

---In the order in which they were first written out.
local numbers, last_number = setmetatable({}, { __mode = "k" }), 0

---@param value any
---@return string
local function address_of(value)
  if not NAMELESS[type(value)] then
    return "NULL"
  elseif not numbers[value] then
    last_number = last_number + 1
    numbers[value] = last_number
  end
  return string.format("0x%08x", numbers[value])
end

---@param value any
---@return string
function naming.tostring(value)
  if NAMELESS[type(value)] then
    local meta = debug.getmetatable(value)
    if not (meta and rawget(meta, "__tostring")) then
      return type(value) .. ": " .. address_of(value)
    end
  end
  return tostring(value)
end

---@param layout string
---@param ... any
---@return string
local function format_without_addresses(layout, ...)
  local values, position = { ... }, 0
  layout = string.gsub(layout, "(%%[-+ #%d.]*)(.)", function(flags, letter)
    position = position + (letter == "%" and 0 or 1)
    if letter == "p" or letter == "s" then
      values[position] = (letter == "p" and address_of or naming.tostring)(values[position])
      return flags .. "s"
    end
  end)
  return string.format(layout, unpack(values, 1, select("#", ...)))
end

---@param layout string
---@param ... any
---@return string
function naming.format(layout, ...)
  local text = string.format(layout, ...)
  if string.find(text, "0x", 1, true) then
    return format_without_addresses(layout, ...)
  end
  return text
end

return naming
