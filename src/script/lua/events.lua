-- Passes the world's events on to the entities' callbacks, and deals damage.

local catalog = require("catalog")
local entities = require("entities")
local expect = require("expect")
local faults = require("faults")
local native = require("native")
local view = require("view")

local C, by_slot, notify, slot_of = native.columns, entities.by_slot, entities.notify, view.slot_of
local next_beat, getmeta, obstacle_of = faults.next_beat, debug.getmetatable, entities.obstacle

local band, rshift = bit.band, bit.rshift

local events = {}

---@param victim hotcel.Entity
---@param amount number
---@param source hotcel.Entity?
local function hurt(victim, amount, source)
  if amount == 0 or amount > 0 and victim.immunity > 0 then
    return
  end
  local _, replaced = notify(victim, "on_damage", amount, source)
  if type(replaced) == "number" and replaced == replaced then
    amount = replaced
  elseif replaced ~= nil and replaced ~= true then
    local message = "`on_damage` must return a number or nothing, not " .. expect.describe(replaced)
    faults.record(message, victim, getmeta(victim).script.on_damage)
  end
  -- Even infinite damage leaves infinite health as it is.
  if slot_of(victim) and math.abs(victim.health) < math.huge then
    victim.health = victim.health - amount
  end
  local respite = getmeta(victim).group.immunity_after_hit
  if amount > 0 and respite > victim.immunity then
    victim.immunity = math.min(respite, view.LONGEST_IMMUNITY)
  end
end

---@param entity hotcel.Entity
---@param source hotcel.Entity?
local function mourn(entity, source)
  local slot = slot_of(entity)
  if slot and C.health[slot] <= 0 and C.mourned[slot] == 0 then
    C.mourned[slot] = 1
    notify(entity, "on_death", source)
  end
end

---@param victim hotcel.Entity
---@param amount number
---@param source hotcel.Entity?
function events.hurt(victim, amount, source)
  if slot_of(victim) then
    hurt(victim, amount, source)
    mourn(victim, source)
  end
end

---Both sides of a contact hear of it, even if the first one's answer removes the second.
---@param entity hotcel.Entity
---@param other hotcel.Entity
local function tell_of_hit(entity, other)
  local on_hit = getmeta(entity).script.on_hit
  if on_hit then
    faults.call(on_hit, entity, other)
  end
end

---@type table<string, fun(entity: hotcel.Entity, other: integer, obstacle: integer)>
local on = {}

function on.Hit(first, slot)
  local second = by_slot[slot]
  if slot_of(first) and slot_of(second) then
    local to_first, to_second = second.damage, first.damage
    hurt(first, to_first, second)
    hurt(second, to_second, first)
    tell_of_hit(first, second)
    tell_of_hit(second, first)
    mourn(first, second)
    mourn(second, first)
  else
    events.unbegun[first] = events.unbegun[first] or {}
    events.unbegun[first][second] = true
  end
end

function on.Hurt(victim, slot)
  local dealer = by_slot[slot]
  if slot_of(dealer) then
    events.hurt(victim, dealer.damage, dealer)
  end
end

---The contacts that were called off, as one side had been removed earlier in the same step.
---They never began, so they must not end either.
---@type table<hotcel.Entity, table<hotcel.Entity, true>>
events.unbegun = setmetatable({}, { __mode = "k" })

function on.Leave(first, slot)
  local second, called_off = by_slot[slot], events.unbegun[first]
  if called_off and called_off[second] then
    called_off[second] = nil
  else
    notify(first, "on_leave", second)
    notify(second, "on_leave", first)
  end
end

function on.AnimationEvent(entity, number, sprite)
  notify(entity, "on_animation_event", catalog.sprites.items[sprite].events[number + 1])
end

function on.AnimationEnd(entity)
  notify(entity, "on_animation_end")
end

function on.Dead(entity)
  mourn(entity, nil)
  if entity.health <= 0 and not getmeta(entity).callbacks.is_removable then
    entities.remove(entity)
  end
end

on.Expired = entities.remove

local handlers, numbers = {}, {}
for position, name in ipairs(native.happenings) do
  handlers[position - 1], numbers[name] = on[name], position - 1
end
local WALL = numbers.Wall

---@param event table
---@return string
local function callback_name(event)
  return event.what == WALL and "on_wall" or "on_crush"
end

---Every body that stands on a floor has one of these in every tick.
---@param first integer
---@param is_halting boolean
---@param list table
---@param count integer
local function tell_of_walls(first, is_halting, list, count)
  for index = first - 1, count - 1 do
    local event = list[index]
    local entity = by_slot[event.slot]
    local callback = getmeta(entity).callbacks[callback_name(event)]
    next_beat()
    if callback and not (is_halting and faults.is_halted(callback)) then
      if event.what == WALL then
        -- The normals of the four `Wall`s, which are left, right, above and below.
        local axis, away = rshift(event.other, 1), 1 - band(event.other + event.other, 2)
        callback(entity, band(away, axis - 1), band(away, -axis), obstacle_of(event.obstacle))
      else
        callback(entity, by_slot[event.other])
      end
    end
  end
end

---@param list table
---@param position integer
local function blame(list, position)
  local entity = by_slot[list[position - 1].slot]
  return entity, getmeta(entity).script[callback_name(list[position - 1])]
end

---A step's events are all those of motion, or none are.
---@param address lightuserdata
---@param count integer
function events.dispatch(address, count)
  local list = native.events(address)
  if not handlers[list[0].what] then
    return faults.call_each(tell_of_walls, blame, list, count)
  end
  for index = 0, count - 1 do
    handlers[list[index].what](by_slot[list[index].slot], list[index].other, list[index].obstacle)
  end
end

return events
