-- Runs a maker's own lines between ticks, and looks into the game without calling any of its code.

local SLOT = require("slot")
local entities = require("entities")
local expect = require("expect")
local faults = require("faults")
local fields = require("host").fields
local namespace = require("namespace")
local order = require("sandbox.order")
local sandbox = require("sandbox")
local view = require("view")

local console = {}

local MOST_SHOWN = 12

---@param value any
---@param depth integer How many tables deep to show.
---@return string
local function shown(value, depth)
  if view.is_entity(value) then
    return string.format("%s #%d", value.kind, value.id)
  elseif type(value) ~= "table" then
    return depth > 1 and type(value) == "string" and string.format("%q", value) or expect.describe(value)
  elseif depth == 0 then
    return "{...}"
  end
  local parts = {}
  for key, item in order.pairs(value) do
    if #parts == MOST_SHOWN then
      parts[#parts + 1] = "..."
      break
    end
    local label = key == #parts + 1 and "" or (type(key) == "string" and key or "[" .. shown(key, 0) .. "]") .. " = "
    parts[#parts + 1] = label .. shown(item, depth - 1)
  end
  return parts[1] and "{ " .. table.concat(parts, ", ") .. " }" or "{}"
end

---The game's globals, with the selected entity as `it`.
---@param slot integer?
---@return table
local function scope(slot)
  return setmetatable({ it = entities.by_slot[slot] }, { __index = sandbox.globals, __newindex = sandbox.globals })
end

---@param finished boolean
---@param ... any
---@return string answer
---@return boolean failed
local function answer(finished, ...)
  if not finished then
    return (string.gsub((...).message or tostring(...), "^console:1: ", "")), true
  end
  local results = { ... }
  for index = 1, select("#", ...) do
    results[index] = shown(results[index], 2)
  end
  return table.concat(results, ", "), false
end

---An expression gives its value. An error is only the answer, and does not pause the game.
---@param line string
---@param slot integer?
---@return string answer
---@return boolean failed
function console.run(line, slot)
  local chunk, mistake = load("return " .. line, "=console", "t", scope(slot))
  if not chunk then
    chunk, mistake = load(line, "=console", "t", scope(slot))
  end
  if not chunk then
    return answer(false, mistake)
  end
  local depth = faults.enter()
  local text, failed = answer(xpcall(chunk, faults.capture))
  faults.leave(depth)
  return text, failed
end

---The tables that hold a value's members.
---@param value any
---@return table[]
local function holders_of(value)
  if view.is_entity(value) then
    return { value, view.engine_names, debug.getmetatable(value).script }
  end
  local holders = {}
  while type(value) == "table" and #holders < 8 do
    local meta = debug.getmetatable(value) or {}
    holders[#holders + 1] = value
    value = rawget(meta, "getters") or rawget(meta, "__index")
  end
  return holders
end

---@param value any
---@param name string
---@return any
local function member(value, name)
  local holders = holders_of(value)
  for _, holder in ipairs(holders) do
    if rawget(holder, name) ~= nil then
      local is_computed = holder == holders[2] and namespace.tables[getmetatable(value)]
      return is_computed and rawget(holder, name)() or rawget(holder, name)
    end
  end
end

---@param line string
---@param slot integer?
---@return string[] lines Each way that the name at its end can go on.
function console.completions(line, slot)
  local path, start = string.match(string.match(line, "[%w_.:]*$"), "^(.-)([%w_]*)$")
  local value, seen, lines = scope(slot), {}, {}
  for name in string.gmatch(path, "[%w_]+") do
    value = member(value, name)
  end
  for _, holder in ipairs(holders_of(value)) do
    for name in next, holder do
      if type(name) == "string" and string.sub(name, 1, #start) == start and not seen[name] then
        seen[name], lines[#lines + 1] = true, line .. string.sub(name, #start + 1)
      end
    end
  end
  table.sort(lines)
  return lines
end

---@param slot integer
---@return table<string, string> own Each of the game's own fields, as Lua would write it.
---@return table<string, string> stored The same for the engine's.
function console.fields_of(slot)
  local entity, own, stored = entities.by_slot[slot], {}, {}
  for name, value in next, entity do
    if name ~= SLOT and type(name) == "string" then
      own[name] = shown(value, type(value) == "string" and 2 or 1)
    end
  end
  for _, field in ipairs(fields.stored) do
    stored[field.name] = shown(entity[field.name], 2)
  end
  return own, stored
end

return console
