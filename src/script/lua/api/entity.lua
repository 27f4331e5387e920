local attachments = require("attachments")
local catalog = require("catalog")
local entities = require("entities")
local expect = require("expect")
local host = require("host")
local native = require("native")
local set_uniforms = require("uniforms")
local view = require("view")

local C = native.columns

---A thing in the world. Any name that is not listed here is the game's own, and starts from `vars`.
---Once it is removed it keeps its last values, and writing to it touches nothing else.
---@class hotcel.Entity: hotcel.Timers
---@field [any] any
local Entity = view.methods

local expect_entity = view.expect_entity
local SELF = "`self` (call methods with `:`, not `.`)"

---Takes it out of the world at once. Its `on_remove` follows at the tick's end.
function Entity:remove()
  expect_entity(self, SELF)
  entities.remove(self)
end

---Whether it has a tag. Its kind's name is one.
---@param tag hotcel.Tag
---@return boolean tagged
function Entity:has_tag(tag)
  expect_entity(self, SELF)
  expect.type(tag, "string", "has_tag: `tag`")
  return debug.getmetatable(self).group.tags[tag] == true
end

---Whether the two boxes overlap. Boxes that only touch do not.
---@param other hotcel.Entity
---@return boolean overlapping
function Entity:overlaps(other)
  expect_entity(self, SELF)
  expect_entity(other, "overlaps: `other`")
  local x, y, other_x, other_y = self.x, self.y, other.x, other.y
  return x < other_x + other.w and other_x < x + self.w and y < other_y + other.h and other_y < y + self.h
end

---From centre to centre.
---@param other hotcel.Entity
---@return number pixels
function Entity:distance_to(other)
  expect_entity(self, SELF)
  expect_entity(other, "distance_to: `other`")
  local across, down = other.cx - self.cx, other.cy - self.cy
  return (math.sqrt(across * across + down * down))
end

---From centre to centre, clockwise from pointing right.
---@param other hotcel.Entity
---@return number degrees From -180 to 180.
function Entity:angle_to(other)
  expect_entity(self, SELF)
  expect_entity(other, "angle_to: `other`")
  return (math.deg(math.atan2(other.cy - self.cy, other.cx - self.cx)))
end

---Sets `vx` and `vy`. It does not turn the sprite: `angle` does that.
---@param angle number Degrees clockwise from pointing right.
---@param speed number Pixels a second.
function Entity:aim(angle, speed)
  expect_entity(self, SELF)
  expect.number(angle, "aim: `angle`")
  expect.number(speed, "aim: `speed`")
  local slot = view.slot_of(self)
  if slot then
    native.call.aim(native.simulation, slot, angle % 360, speed)
  end
end

---Sets `x` and `y` without sliding there in the frames between ticks.
---@param x number
---@param y number
function Entity:teleport(x, y)
  expect_entity(self, SELF)
  expect.number(x, "teleport: `x`")
  expect.number(y, "teleport: `y`")
  self.x, self.y = x, y
  local slot = view.slot_of(self)
  if slot then
    C.was_x[slot], C.was_y[slot] = x, y
  end
end

---Plays its sprite again from the first frame. Setting `sprite` to the one that it has does not.
function Entity:restart_animation()
  expect_entity(self, SELF)
  local slot = view.slot_of(self)
  if slot then
    native.call.restart_animation(native.simulation, slot)
  end
end

---Sets some of its shader's uniforms, for this entity alone.
---@param values table<string, any> A number for a `float`, and a list of numbers or a colour for a vector.
function Entity:set_uniforms(values)
  expect_entity(self, SELF)
  if not self.shader then
    expect.fail("set_uniforms: this entity has no `shader`")
  end
  set_uniforms(self.shader, values, host.set_own_uniform, self.id)
end

---Keeps its centre at a distance from another entity's, after each tick's motion. It flips with the other,
---and the distance does too. It is removed when the other is.
---@param parent? hotcel.Entity With nil, it comes loose.
---@param dx? number
---@param dy? number
function Entity:attach_to(parent, dx, dy)
  expect_entity(self, SELF)
  expect.number(dx or 0, "attach_to: `dx`")
  expect.number(dy or 0, "attach_to: `dy`")
  if parent ~= nil then
    expect_entity(parent, "attach_to: `parent`")
    if attachments.hangs_from(parent, self) then
      expect.fail("attach_to: this would attach the entity to itself")
    end
  end
  attachments.set(self, parent and { child = self, parent = parent, dx = dx or 0, dy = dy or 0 })
end

---@param sweep function
---@param entity hotcel.Entity
---@param across any
---@param down any
---@return hotcel.Entity|string|nil
local function obstacle(sweep, entity, across, down)
  expect_entity(entity, SELF)
  expect.number(across, "`dx`")
  expect.number(down, "`dy`")
  local slot = view.slot_of(entity)
  if not slot then
    return nil
  end
  local code = sweep(native.simulation, slot, across, down)
  native.moved(slot)
  return (entities.obstacle(code))
end

---Moves it now, as a body moves: across, then up or down, as far as solids let it. Its velocity stays as it is.
---@param dx number
---@param dy number
---@return hotcel.Entity|string|nil obstacle The solid entity, or the name of the tile, that stopped it.
function Entity:move_by(dx, dy)
  return (obstacle(native.call.move_by, self, dx, dy))
end

---What would stop `move_by`, without moving.
---@param dx number
---@param dy number
---@return hotcel.Entity|string|nil obstacle
function Entity:is_blocked(dx, dy)
  return (obstacle(native.call.probe, self, dx, dy))
end

---Whether its box overlaps that of a tile with this tag or name, such as spikes or a ladder.
---@param tag string
---@return hotcel.Tile? tile The first such tile's name.
function Entity:touches_tile(tag)
  expect_entity(self, SELF)
  expect.type(tag, "string", "touches_tile: `tag`")
  local tile = catalog.tiles.items[native.call.touched_tile(native.simulation, self.x, self.y, self.w, self.h, tag, #tag)]
  return tile and tile.name
end

return Entity
