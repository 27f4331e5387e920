-- Moves fields to new values over time.

local faults = require("faults")
local schedule = require("schedule")

---@class Tween: Timer
---@field ticks integer
---@field easing fun(time: number): number
---@field keys string[]
---@field from number[]
---@field to number[]

---@class Tweens
---@field running Tween[] In the order in which they began.
local tweens = { running = {} }

---For each owner and field, the serial of the tween that moves it. An older one that still lists the field has lost it.
---@type table<table, table<string, integer>>
local holders = setmetatable({}, { __mode = "k" })
local last_serial = 0

---@param tween Tween
function tweens.start(tween)
  last_serial = last_serial + 1
  tween.serial, holders[tween.owner] = last_serial, holders[tween.owner] or {}
  for _, key in ipairs(tween.keys) do
    holders[tween.owner][key] = last_serial
  end
  table.insert(tweens.running, tween)
end

---A box cannot be smaller than nothing, however an easing overshoots.
local LEAST = { w = 0, h = 0 }

---@param owner table
---@param tween Tween
---@param time number
local function apply(owner, tween, time)
  local way, held = time < 1 and tween.easing(time), holders[owner]
  for index, key in ipairs(tween.keys) do
    if held[key] == tween.serial then
      local value = way and tween.from[index] + (tween.to[index] - tween.from[index]) * way or tween.to[index]
      owner[key] = math.max(value, LEAST[key] or value)
    end
  end
end

function tweens.run()
  local running, kept = tweens.running, 0
  local count = #running
  for position = 1, count do
    local tween = running[position]
    local time = (tween.clock.now - tween.started) / tween.ticks
    if schedule.is_active(tween) and (time == 0 or faults.call(apply, tween.owner, tween, time)) and time < 1 then
      kept = kept + 1
      running[kept] = tween
    end
  end
  -- An easing of the game's own may have started more.
  for _ = kept + 1, count do
    table.remove(running, count)
    count = count - 1
  end
end

return tweens
