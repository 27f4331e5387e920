-- Moves the camera after the entity that it follows.

local catalog = require("catalog")
local native = require("native")

local call, simulation = native.call, native.simulation

---@class Target
---@field entity hotcel.Entity
---@field bounds boolean|number[]|nil
---@field dead_zone number[]
---@field offset number[]
---@field smoothing number

local following = {}

---@type Target?
local target

---@param aim Target
---@param axis 1|2
---@param jumps boolean
local function track(aim, axis, jumps)
  local entity, now = aim.entity, call.camera(simulation, axis - 1)
  local start, length = axis == 1 and entity.x or entity.y, axis == 1 and entity.w or entity.h
  local extent = call.view_size(simulation, axis - 1) / call.zoom(simulation)
  local sprite = catalog.sprites.items[catalog.sprites.ids[entity.sprite]]
  local inset = sprite and (length - (axis == 1 and sprite.w or sprite.h)) * sprite.anchor[axis] or 0
  -- A whole number of pixels from the sprite, so that the two are rounded alike and it does not shimmer.
  local goal = start + inset + math.floor((length - extent) / 2 + aim.offset[axis] - inset + 0.5)
  if not jumps then
    local slack = math.floor(aim.dead_zone[axis] / 2)
    goal = math.max(goal - slack, math.min(goal + slack, now))
  end
  local bounds = aim.bounds
  if bounds and (bounds ~= true or call.level_size(simulation, 0) < math.huge) then
    local first = bounds ~= true and bounds[axis] or call.level_start(simulation, axis - 1)
    local spare = (bounds ~= true and bounds[axis + 2] or call.level_size(simulation, axis - 1)) - extent
    goal = spare < 0 and first + spare / 2 or math.max(first, math.min(first + spare, goal))
  end
  local lag = jumps and 0 or 1 - 1 / (1 + aim.smoothing * catalog.tick_rate)
  call.move_camera(simulation, axis - 1, goal + (now - goal) * lag)
end

---@param new Target?
function following.start(new)
  if new and not target then
    track(new, 1, true)
    track(new, 2, true)
    call.settle_camera(simulation)
  end
  target = new
end

function following.step()
  if target then
    track(target, 1, false)
    track(target, 2, false)
  end
end

return following
