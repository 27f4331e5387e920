local expect = require("expect")
local namespace = require("namespace")
local native = require("native")

local call, simulation = native.call, native.simulation

---The part of the level that the screen shows. It starts at 0, 0 in each level.
---@class hotcel.Camera
---@field x number The view's left.
---@field y number The view's top.
---@field w number The screen's width: the game's `size`, or more with `scaling = "expand"`. Read only.
---@field h number The screen's height. Read only.
local camera = {}

local getters, setters = {}, {}
for axis, names in pairs({ [0] = { "x", "w" }, { "y", "h" } }) do
  local label = "`camera." .. names[1] .. "`"
  getters[names[1]] = function()
    return (call.camera(simulation, axis))
  end
  getters[names[2]] = function()
    return (call.view_size(simulation, axis))
  end
  setters[names[1]] = function(position)
    expect.number(position, label)
    call.move_camera(simulation, axis, position)
  end
end

namespace.declare("camera", camera, getters, setters)

return camera
