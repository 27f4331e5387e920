-- Checks a table of options against the fields that its class declares.

local expect = require("expect")
local fold = require("fold")
local host = require("host")

local type = type
local NO_OPTIONS = {}

---@param known table<string, true>
---@param key any
---@return table
local function check_key(known, key)
  if not known[key] then
    expect.unknown("option", key, known)
  end
  return known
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
    fold(options, check_key, known)
    return options
  end
end
