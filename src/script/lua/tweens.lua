-- Moves fields to new values over time.

local expect = require("expect")
local faults = require("faults")
local native = require("native")
local run = require("run")
local schedule = require("schedule")

---@class Tween: Timer
---@field is_the_games boolean Whether the easing is.
---@field began number By its clock, with the part of a tick.
---@field ticks integer
---@field easing fun(time: number): number
---@field keys string[]
---@field from number[]
---@field to number[]

---@class Tweens
---@field running Tween[] In the order in which they began.
local tweens = { running = {} }

---For each owner and field, the number of the tween that moves it. An older one that still lists the field has lost it.
---@type table<table, table<string, integer>>
local holders = setmetatable({}, { __mode = "k" })

---In slow motion, a tween moves between the world's ticks too.
---@param clock Clock
---@return number
local function time_on(clock)
  return clock.now + (clock == run.world_clock and native.call.tick_fraction(native.simulation) or 0)
end

---@param tween Tween
function tweens.start(tween)
  tween.began, holders[tween.owner] = time_on(tween.clock), holders[tween.owner] or {}
  for _, key in ipairs(tween.keys) do
    holders[tween.owner][key] = tween.number
  end
  table.insert(tweens.running, tween)
end

---@param is_unwanted fun(timer: Timer): boolean?
function tweens.cancel_where(is_unwanted)
  for _, tween in ipairs(tweens.running) do
    tween.cancelled = tween.cancelled or is_unwanted(tween) == true
  end
end

---These cannot be negative, however an easing overshoots.
local LEAST = { w = 0, h = 0, immunity = 0, animation_speed = 0 }

---@param tween Tween
---@param time number
---@return number? way Nil if the game's easing has failed.
local function ease(tween, time)
  if not tween.is_the_games then
    return (tween.easing(time))
  end
  local finished, way = faults.call(tween.easing, time)
  if type(way) == "number" and way - way == 0 then
    return way
  elseif finished then
    faults.record("an easing must return a finite number, not " .. expect.describe(way), tween.owner, tween.easing)
  end
end

---@param tween Tween
---@return boolean goes_on
local function step(tween)
  local time = (time_on(tween.clock) - tween.began) / tween.ticks
  local ends = time >= 1 - 1e-9
  local way, held = ends and 1 or time > 0 and ease(tween, time), holders[tween.owner]
  for index, key in ipairs(tween.keys) do
    if way and held[key] == tween.number then
      local value = ends and tween.to[index] or tween.from[index] + (tween.to[index] - tween.from[index]) * way
      tween.owner[key] = math.max(value, LEAST[key] or value)
    end
  end
  return not ends
end

function tweens.run()
  local running, kept = tweens.running, 0
  local count = #running
  for position = 1, count do
    local tween = running[position]
    if schedule.is_active(tween) and step(tween) then
      kept = kept + 1
      running[kept] = tween
    end
  end
  -- An easing of the game's own may have started more.
  for position = count, kept + 1, -1 do
    table.remove(running, position)
  end
end

return tweens
