-- Checks a table of options against the fields that its class declares.

local expect = require("expect")
local host = require("host")

local next, type = next, type
local NO_OPTIONS = {}

---It recurses, since the JIT can inline that where it could not inline a loop.
---@param options table
---@param known table<string, true>
---@param previous any
local function check_keys(options, known, previous)
  local key = next(options, previous)
  if key ~= nil then
    if not known[key] then
      expect.unknown("option", key, known)
    end
    check_keys(options, known, key)
  end
end

---@param class string Without `hotcel.`.
---@return fun(options: any): table read It takes nil for no options, and a colour for `{ color = ... }`.
return function(class)
  local known = {}
  for _, name in ipairs(host.members("hotcel." .. class)) do
    known[name] = true
  end
  return function(options)
    if options == nil then
      return NO_OPTIONS
    elseif known.color and (type(options) == "string" or type(options) == "table" and rawget(options, 1)) then
      return { color = options }
    end
    expect.type(options, "table", "`options`")
    check_keys(options, known, nil)
    return options
  end
end
