-- Timers and tasks, filed under the tick at which each is due.

local coroutines = require("sandbox.coroutines")
local directors = require("directors")
local faults = require("faults")
local native = require("native")
local run = require("run")
local view = require("view")

local ticks_of, simulation = native.call.ticks, native.simulation

---@class Timer: hotcel.Timer
---@field owner table
---@field callback function
---@field cancelled boolean
---@field interval number? Seconds, if it repeats.
---@field started integer
---@field calls integer
---@field thread thread? If it is a task.

---@class Schedule
---@field due table<integer, Timer[]>
---@field task Timer? The one that is running.
local schedule = { due = {} }

local due = schedule.due
local FEW = 1024
local filed, sweep_at = 0, FEW

---@param timer Timer
---@return boolean
local function is_active(timer)
  local owner = timer.owner
  if timer.cancelled then
    return false
  end
  return directors.is_present(owner) or view.is_entity(owner) and view.slot_of(owner) ~= nil
end

---Lets go of the timers that have ended early, and so of their owners.
function schedule.sweep()
  filed = 0
  for tick, timers in pairs(due) do
    local active = {}
    for _, timer in ipairs(timers) do
      active[#active + 1] = is_active(timer) and timer or nil
    end
    due[tick], filed = active[1] and active, filed + #active
  end
  sweep_at = math.max(FEW, filed * 2)
end

---@param timer Timer
---@param from integer A tick.
---@param seconds number
function schedule.file(timer, from, seconds)
  local tick = math.max(from + ticks_of(simulation, seconds), run.tick + 1)
  local timers = due[tick]
  if timers then
    timers[#timers + 1] = timer
  else
    due[tick] = { timer }
  end
  filed = filed + 1
end

---Runs a task until it waits or ends.
---@param task Timer
function schedule.step(task)
  local outer, depth = schedule.task, faults.enter()
  schedule.task = task
  local resumed, result = coroutines.resume(task.thread, task.owner)
  schedule.task = outer
  if not resumed then
    faults.record(faults.capture(result, task.thread), task.owner, task.callback)
  elseif coroutine.status(task.thread) == "suspended" then
    schedule.file(task, run.tick, type(result) == "number" and result or 0)
  end
  faults.leave(depth)
end

---@param timer Timer
local function fire(timer)
  if timer.thread then
    if faults.is_halted(timer.callback) then
      schedule.file(timer, run.tick, 0)
    else
      schedule.step(timer)
    end
    return
  end
  if timer.interval then
    -- Counted from the start, so that an interval of a tick and a half does not drift.
    timer.calls = timer.calls + 1
    schedule.file(timer, timer.started, timer.interval * (timer.calls + 1))
  end
  faults.call(timer.callback, timer.owner)
end

function schedule.run()
  if filed > sweep_at then
    schedule.sweep()
  end
  local timers = due[run.tick]
  if timers then
    due[run.tick], filed = nil, filed - #timers
    for _, timer in ipairs(timers) do
      if is_active(timer) then
        fire(timer)
      end
    end
  end
end

return schedule
