local catalog = require("catalog")
local expect = require("expect")
local namespace = require("namespace")
local native = require("native")

local call, simulation = native.call, native.simulation

---The player's input in this tick. Actions are declared under `[input]` in `game.toml`.
---@class hotcel.Input
local input = {}

---@param action any
---@return integer
local function action_id(action)
  expect.playing("`input`")
  return expect.id(catalog.actions, action, "`action`")
end

---Whether it is held. A tap shorter than a tick is down for one tick.
---@param action hotcel.Action
---@return boolean down
function input.down(action)
  return call.is_down(simulation, action_id(action)) ~= 0
end

---Whether it went down since the last tick.
---@param action hotcel.Action
---@return boolean pressed
function input.pressed(action)
  return call.was_pressed(simulation, action_id(action)) ~= 0
end

---Whether it was let go since the last tick.
---@param action hotcel.Action
---@return boolean released
function input.released(action)
  return call.was_released(simulation, action_id(action)) ~= 0
end

---Two opposite actions as one number.
---@param negative hotcel.Action
---@param positive hotcel.Action
---@return number axis -1, 0 or 1.
function input.axis(negative, positive)
  return call.is_down(simulation, action_id(positive)) - call.is_down(simulation, action_id(negative))
end

---Where the pointer is, in screen pixels. For the world's, divide by `camera.zoom` and add `camera.x` and `camera.y`.
---@return number x
---@return number y
function input.mouse()
  expect.playing("`input`")
  return call.mouse(simulation, 0), (call.mouse(simulation, 1))
end

namespace.declare("input", input)

return input
