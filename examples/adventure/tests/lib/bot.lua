-- Plays through input alone, reading the world to decide what to press.

local overlay = require("shared.overlay")
local progress = require("shared.progress")

local SWORD_RANGE = 20
local CELL = 16

---@class Bot
---@field t hotcel.Test
local Bot = {}
Bot.__index = Bot

---@param t hotcel.Test
---@return Bot
function Bot.new(t)
  return setmetatable({ t = t }, Bot)
end

---@return Hero
local function hero()
  return world.find("hero") --[[@as Hero]]
end

---@param dx number
---@param dy number
function Bot:steer(dx, dy)
  self.t:hold("left", dx < -1)
  self.t:hold("right", dx > 1)
  self.t:hold("up", dy < -1)
  self.t:hold("down", dy > 1)
end

function Bot:read_dialogue()
  self:steer(0, 0)
  while world.count("dialogue") > 0 do
    self.t:press("use")
  end
end

function Bot:wait_for_transition()
  self:steer(0, 0)
  self.t:wait_until(function() return not game.in_transition end)
end

function Bot:drink_potion()
  self:steer(0, 0)
  self.t:press("bag")
  self.t:press("ui_right")
  self.t:press("ui_right")
  self.t:press("ui_accept")
  self.t:press("ui_back")
end

--- Turns to the nearest enemy and swings, if it is in range.
---@return boolean has_swung
function Bot:defend()
  local me = hero()
  local enemy = world.in_circle(me.cx, me.cy - 3, SWORD_RANGE, "enemy")[1]
  if not enemy then
    return false
  end
  local dx, dy = enemy.cx - me.cx, enemy.cy - me.cy
  local is_beside = math.abs(dx) - enemy.w / 2 > math.abs(dy) - enemy.h / 2
  self:steer(is_beside and dx or 0, is_beside and 0 or dy)
  self.t:press("attack")
  return true
end

--- Plays a tick or so on the way to a point.
---@param x number
---@param y number
function Bot:advance(x, y)
  local me = hero()
  assert(me.alive, "the hero fell in " .. game.level)
  if overlay.is_open() then
    self:read_dialogue()
  elseif me.health <= 2 and progress.has("potion") then
    self:drink_potion()
  elseif not self:defend() then
    local route = assert(world.path(me.cx, me.cy, x, y, { diagonals = false }), "no route")
    local goal = route[1] or { x = x, y = y }
    self:steer(goal.x - me.cx, goal.y - me.cy)
    self.t:ticks()
  end
end

---@param x number
---@param y number
function Bot:walk_to(x, y)
  local deadline = game.time + 30
  while math.abs(hero().cx - x) > 2 or math.abs(hero().cy - y) > 2 do
    assert(game.time < deadline, ("stuck at %d, %d in %s"):format(hero().cx, hero().cy, game.level))
    self:advance(x, y)
  end
  self:steer(0, 0)
  self.t:wait_until(function() return not hero().is_reeling and not (hero().sword and hero().sword.alive) end)
end

--- Walks up to something, and faces it.
---@param thing hotcel.Entity
---@param direction string
function Bot:approach(thing, direction)
  local ahead = data.directions[direction]
  self:walk_to(thing.cx, thing.cy - ahead.y * (thing.h / 2 + CELL))
  self.t:press(direction, 14)
end

---@param thing string|hotcel.Entity An entity, or its name.
---@param direction? string Default: up.
function Bot:use(thing, direction)
  self:approach(type(thing) == "string" and assert(world.find(thing)) or thing --[[@as hotcel.Entity]], direction or "up")
  self.t:press("use")
  self:read_dialogue()
end

---@param name string
function Bot:push_door(name)
  local door = assert(world.find(name))
  self:approach(door, door.direction)
  self:wait_for_transition()
end

---@param tag hotcel.Tag
function Bot:defeat_all(tag)
  local deadline = game.time + 90
  while world.count(tag) > 0 do
    assert(game.time < deadline, "could not defeat every " .. tag)
    local enemy = assert(world.nearest(hero().cx, hero().cy, tag))
    self:advance(enemy.cx, enemy.cy)
  end
  self:read_dialogue()
end

return Bot
