-- Moves fields to new values over time.

local expect = require("expect")
local faults = require("faults")
local schedule = require("schedule")
local view = require("view")

---@class Tween: Timer Its `callback` is its easing.
---@field is_the_games boolean Whether the easing is.
---@field began number By its clock, with the part of a tick.
---@field ticks integer
---@field eased_at number? The time that the game's easing was last given,
---@field way number|false and its answer.

---One field's part in a tween: the tween, the field, its first value and its last. It has no tween once another has taken the field.
---@alias Track { [1]: Tween|false, [2]: string, [3]: number, [4]: number }

---@class Tweens
---@field running Track[] In the order in which they began.
local tweens = { running = {} }

local count = 0
---For each field and owner, the track that moves it.
---@type table<string, table<table, Track>>
local holders = {}

---In slow motion, a tween moves between the world's ticks too.
---@param clock Clock
---@return number
local function time_on(clock)
  return clock.now + clock.fraction
end

---@param tween Tween
---@param key string
---@param goal number
---@return Tween
function tweens.add_track(tween, key, goal)
  local owner, track = tween.owner, { tween, key, tween.owner[key], goal }
  local held = holders[key] or {}
  if held[owner] then
    held[owner][1] = false
  end
  tween.began, holders[key], held[owner], count = time_on(tween.clock), held, track, count + 1
  tweens.running[count] = track
  return tween
end

---@param is_unwanted fun(timer: Timer): boolean?
function tweens.cancel_where(is_unwanted)
  for _, track in ipairs(tweens.running) do
    local tween = track[1]
    if tween and is_unwanted(tween) then
      tween.cancelled = true
    end
  end
end

---These stay in their range, however an easing overshoots.
local LEAST, MOST = { w = 0, h = 0, immunity = 0, animation_speed = 0 }, { immunity = view.LONGEST_IMMUNITY }

---@param tween Tween
---@param time number
---@return number|false way False if the game's easing has failed.
local function ease(tween, time)
  if not tween.is_the_games then
    return (tween.callback(time))
  elseif tween.eased_at ~= time then
    local finished, way = faults.call(tween.callback, time)
    tween.eased_at, tween.way = time, type(way) == "number" and way - way == 0 and way
    if finished and not tween.way then
      faults.record("an easing must return a finite number, not " .. expect.describe(way), tween.owner, tween.callback)
    end
  end
  return tween.way
end

---@param track Track
---@param tween Tween
---@return boolean goes_on
local function step(track, tween)
  if not schedule.is_active(tween) then
    return false
  end
  local time = (time_on(tween.clock) - tween.began) / tween.ticks
  local ends = time >= 1 - 1e-9
  local way = ends and 1 or time > 0 and ease(tween, time)
  if way and track[1] then
    local key, value = track[2], track[3] + (track[4] - track[3]) * way
    value = (ends or value - value ~= 0) and track[4] or value
    tween.owner[key] = LEAST[key] and math.min(math.max(value, LEAST[key]), MOST[key] or math.huge) or value
  end
  return not ends
end

function tweens.run()
  local running, due, kept = tweens.running, count, 0
  for position = 1, due do
    local track = running[position]
    local tween = track[1]
    if tween and step(track, tween) then
      kept = kept + 1
      running[kept] = track
    elseif tween and track[1] then
      holders[track[2]][tween.owner] = nil
    end
  end
  -- An easing of the game's own may have started more.
  table.move(running, due + 1, count + due - kept, kept + 1)
  count = count - (due - kept)
end

return tweens
