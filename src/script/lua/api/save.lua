local expect = require("expect")
local host = require("host")
local namespace = require("namespace")
local storing = require("storing")

---Tables that outlive the program, each in a slot with a name.
---@class hotcel.Save
local save = {}

---@param slot any
local function expect_slot(slot)
  expect.playing("`save`")
  if type(slot) ~= "string" and type(slot) ~= "number" or not host.is_slot_name(tostring(slot)) then
    expect.refuse("`slot`", string.format("a number, or a UTF-8 name of 1 to %d bytes", host.longest_slot_name), slot)
  end
end

---Stores a copy of a table. It is on the disk by the tick's end.
---@param slot string|number
---@param contents table Numbers, strings, booleans and tables of them, as keys or values. Metatables are not kept.
function save.write(slot, contents)
  expect_slot(slot)
  expect.type(contents, "table", "save.write: `contents`")
  storing.write(tostring(slot), contents)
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
