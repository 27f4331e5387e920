-- Checks that a table holds only what a save can, and hands it over.

local expect = require("expect")
local host = require("host")
local order = require("sandbox.order")
local view = require("view")

local storing = {}

---Tables that are shared are stored once for each place, which can be far more than they look.
local MOST_VALUES, BYTES_A_VALUE = 2000000, 64
local values_left = 0

---@param value any
---@param path string[] The keys that lead to it.
---@param enclosing table<table, true>
---@return any listing
local function listing_of(value, path, enclosing)
  local kind = type(value)
  values_left = values_left - 1 - (kind == "string" and math.floor(#value / BYTES_A_VALUE) or 0)
  if values_left < 0 then
    expect.fail(string.format("save.write: this has over %d keys and values, or %d MB of text", MOST_VALUES, MOST_VALUES * BYTES_A_VALUE / 1e6))
  end
  if kind == "number" or kind == "string" or kind == "boolean" then
    return value == 0 and 1 / value < 0 and { number = "-0" } or value
  end
  local problem = view.is_entity(value) and "an entity"
    or kind ~= "table" and "a " .. kind
    or enclosing[value] and "a table that is inside itself"
    or #path > host.deepest_save and string.format("over %d tables deep", host.deepest_save)
  if problem then
    local hint = "a save holds numbers, strings, booleans and tables of them"
    expect.fail(string.format("save.write: `%s` is %s", table.concat(path, ".", 1, math.min(#path, 8)), problem), hint)
  end
  local listing = {}
  enclosing[value] = true
  for key, inner in order.pairs(value) do
    table.insert(path, type(key) == "table" and "(a key)" or tostring(key))
    table.insert(listing, listing_of(key, path, enclosing))
    table.insert(listing, listing_of(inner, path, enclosing))
    table.remove(path)
  end
  enclosing[value] = nil
  return listing
end

---@param slot string
---@param contents table
function storing.write(slot, contents)
  values_left = MOST_VALUES
  assert(host.write_save(slot, listing_of(contents, { "contents" }, {})))
end

return storing
