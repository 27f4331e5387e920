local expect = require("expect")
local host = require("host")
local namespace = require("namespace")
local order = require("sandbox.order")
local view = require("view")

---Tables that outlive the program, each in a slot with a name.
---@class hotcel.Save
local save = {}

---Tables that are shared are stored once for each place, which can be far more than they look.
local MOST_VALUES = 2000000
local values_left = 0

---@param slot any
local function expect_slot(slot)
  expect.playing("`save`")
  if type(slot) ~= "string" and type(slot) ~= "number" or not host.is_slot_name(tostring(slot)) then
    expect.refuse("`slot`", string.format("a number, or a UTF-8 name of 1 to %d bytes", host.longest_slot_name), slot)
  end
end

---@param value any
---@param path string[] The keys that lead to it.
---@param enclosing table<table, true>
---@return any listing
local function listing_of(value, path, enclosing)
  local kind = type(value)
  values_left = values_left - 1
  if values_left < 0 then
    expect.fail(string.format("save.write: this has over %d keys and values", MOST_VALUES))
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

---Stores a copy of a table. It is on the disk by the tick's end.
---@param slot string|number
---@param contents table Numbers, strings, booleans and tables of them, as keys or values. Metatables are not kept.
function save.write(slot, contents)
  expect_slot(slot)
  expect.type(contents, "table", "save.write: `contents`")
  values_left = MOST_VALUES
  assert(host.write_save(tostring(slot), listing_of(contents, { "contents" }, {})))
end

---A new copy of what a slot holds.
---@param slot string|number
---@return table? contents Nil if there is none.
---@return string? trouble `"recovered"` if the last save could not be read and this is the one before it, or `"damaged"` if neither could.
function save.read(slot)
  expect_slot(slot)
  local contents, trouble = host.read_save(tostring(slot))
  if trouble then
    return contents, trouble
  end
  return contents
end

namespace.declare("save", save)

return save
