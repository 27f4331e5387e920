-- Makes the API's global tables, whose fields are read from the running game.

local expect = require("expect")
local values = require("values")

---@class Namespaces
---@field tables table<string, table> By the name of the global.
local namespace = { tables = {} }

---@param name string
---@param functions table
---@param getters table<string, fun(): any>?
---@param setters table<string, fun(value: any)>?
function namespace.declare(name, functions, getters, setters)
  getters, setters = getters or {}, setters or {}
  local meta, labels = { __metatable = name, getters = getters }, {}
  for key in pairs(getters) do
    labels[key] = "`" .. name .. "." .. key .. "`"
  end

  ---@param key any
  local function unknown(key)
    local known = values.shallow_copy(functions)
    for field in pairs(getters) do
      known[field] = true
    end
    expect.unknown("member of `" .. name .. "`:", key, known)
  end

  function meta.__index(_, key)
    local get = getters[key] or unknown(key)
    expect.playing(labels[key])
    local value = get()
    return value
  end

  function meta.__newindex(_, key, value)
    if not getters[key] then
      unknown(key)
    elseif not setters[key] then
      expect.fail(labels[key] .. " is read only")
    end
    expect.playing(labels[key])
    setters[key](value)
  end

  namespace.tables[name] = setmetatable(functions, meta)
end

return namespace
