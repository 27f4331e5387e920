-- Timers and tasks, filed under the tick of their owner's clock at which each is due.

local SLOT = require("slot")
local coroutines = require("sandbox.coroutines")
local directors = require("directors")
local faults = require("faults")
local native = require("native")
local run = require("run")

local ticks_of, simulation = native.call.ticks, native.simulation

---@class Timer: hotcel.Timer
---@field owner table
---@field clock Clock
---@field callback function
---@field cancelled boolean?
---@field interval number? Seconds, if it repeats.
---@field started integer?
---@field number integer Counts the timers that have been made.
---@field beat integer That of the callback which made it.
---@field has_failed boolean?
---@field calls integer?
---@field serial integer?
---@field thread thread? If it is a task.

---@class Schedule
---@field due table<Clock, table<integer, Timer[]>>
---@field lost_tasks integer How many have ended in an error since the last reload.
---@field task Timer? The one that is running.
local schedule = { lost_tasks = 0, due = { [run.game_clock] = {}, [run.world_clock] = {} } }

local FEW = 1024
local CLOCKS = { run.game_clock, run.world_clock }
local filed, sweep_at, last_serial = 0, FEW, 0

---@param timer Timer
---@return boolean
function schedule.is_active(timer)
  local owner = timer.owner
  if timer.cancelled then
    return false
  end
  return type(rawget(owner, SLOT)) == "number" or directors.is_present(owner)
end

---Lets go of the timers that have ended early, and so of their owners.
function schedule.sweep()
  filed = 0
  for _, due in pairs(schedule.due) do
    for tick, timers in pairs(due) do
      local active = {}
      for _, timer in ipairs(timers) do
        active[#active + 1] = schedule.is_active(timer) and timer or nil
      end
      due[tick], filed = active[1] and active, filed + #active
    end
  end
  sweep_at = math.max(FEW, filed * 2)
end

---@param is_unwanted fun(timer: Timer): boolean?
function schedule.cancel_where(is_unwanted)
  for _, due in pairs(schedule.due) do
    for _, timers in pairs(due) do
      for _, timer in ipairs(timers) do
        timer.cancelled = timer.cancelled or is_unwanted(timer) or nil
      end
    end
  end
  schedule.sweep()
end

---@param timer Timer
---@param from integer A tick.
---@param seconds number
function schedule.file(timer, from, seconds)
  local tick = math.max(from + ticks_of(simulation, seconds), timer.clock.now + 1)
  local due = schedule.due[timer.clock]
  local timers = due[tick]
  if timers then
    timers[#timers + 1] = timer
  else
    due[tick] = { timer }
  end
  filed, last_serial = filed + 1, last_serial + 1
  timer.serial = last_serial
end

---@param a Timer
---@param b Timer
---@return boolean
local function was_filed_earlier(a, b)
  return a.serial < b.serial
end

---Runs a task until it waits or ends.
---@param task Timer
function schedule.step(task)
  local outer, depth = schedule.task, faults.enter()
  schedule.task = task
  local resumed, result = coroutines.resume(task.thread, task.owner)
  schedule.task = outer
  if not resumed then
    schedule.lost_tasks = schedule.lost_tasks + 1
    faults.record(faults.capture(result, task.thread), task.owner, task.callback)
  elseif coroutine.status(task.thread) == "suspended" then
    schedule.file(task, task.clock.now, type(result) == "number" and result or 0)
  end
  faults.leave(depth)
end

---@param timer Timer
local function fire(timer)
  local is_admitted = not faults.is_halted(timer.callback)
  if timer.thread then
    if is_admitted then
      schedule.step(timer)
    else
      schedule.file(timer, timer.clock.now, 0)
    end
    return
  end
  if timer.interval then
    -- Counted from the start, so that an interval of a tick and a half does not drift.
    timer.calls = timer.calls + 1
    schedule.file(timer, timer.started, timer.interval * (timer.calls + 1))
  end
  if is_admitted then
    timer.callback(timer.owner)
  end
  if timer.has_failed or not is_admitted then
    timer.has_failed = not is_admitted
  end
end

---@param first integer
---@param _ boolean
---@param timers Timer[]
local function fire_each(first, _, timers)
  for position = first, #timers do
    filed = filed - 1
    faults.next_beat()
    if schedule.is_active(timers[position]) then
      fire(timers[position])
    end
  end
end

---@param timers Timer[]
---@param position integer
local function blame(timers, position)
  timers[position].has_failed = true
  return timers[position].owner, timers[position].callback
end

---Moves both clocks on, and fires what has fallen due, in the order in which it was set.
---@param world_tick integer
function schedule.run(world_tick)
  if filed > sweep_at then
    schedule.sweep()
  end
  local timers
  for _, clock in ipairs(CLOCKS) do
    local due, goal = schedule.due[clock], clock == run.world_clock and world_tick or run.tick
    for tick = clock.now + 1, goal do
      if timers and due[tick] then
        table.sort(table.move(due[tick], 1, #due[tick], #timers + 1, timers), was_filed_earlier)
      end
      timers, due[tick] = timers or due[tick], nil
    end
    clock.now = goal
  end
  if timers then
    faults.call_each(fire_each, blame, timers)
  end
end

return schedule
