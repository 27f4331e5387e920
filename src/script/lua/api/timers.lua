local coroutines = require("sandbox.coroutines")
local directors = require("directors")
local expect = require("expect")
local nesting = require("nesting")
local run = require("run")
local schedule = require("schedule")
local view = require("view")

---Entities have these, and so do the game's script and a level's. A timer ends with its owner. Times are
---rounded up to whole ticks, and at least one: two seconds are exactly 120 ticks.
---@class hotcel.Timers
local Timers = directors.methods

---What each of the timer methods returns.
---@class hotcel.Timer
local Timer = {}

local TIMER = { __index = Timer, __metatable = "timer" }

---@param owner any
---@param callback any
---@param method string
---@return Timer
local function new_timer(owner, callback, method)
  if not view.is_entity(owner) and not directors.is_director(owner) then
    expect.refuse("`self` (call timers as `self:" .. method .. "(...)`)", "an entity or a script's self", owner)
  end
  if type(callback) ~= "function" then
    expect.refuse(method .. ": `callback`", "a function", callback)
  end
  expect.playing("a timer")
  local timer = { owner = owner, callback = callback, cancelled = false, started = run.tick, calls = 0 }
  return setmetatable(timer, TIMER) --[[@as Timer]]
end

---Calls a function once, later.
---@param seconds number
---@param callback fun(self: any) It is given the timer's owner.
---@return hotcel.Timer timer
function Timers:after(seconds, callback)
  local timer = new_timer(self, callback, "after")
  expect.length(seconds, "after: `seconds`")
  schedule.file(timer, run.tick, seconds)
  return timer
end

---Calls a function again and again, at most once a tick.
---@param seconds number The time until the first call, and between calls.
---@param callback fun(self: any) It is given the timer's owner.
---@return hotcel.Timer timer
function Timers:every(seconds, callback)
  local timer = new_timer(self, callback, "every")
  expect.length(seconds, "every: `seconds`")
  timer.interval = seconds
  schedule.file(timer, run.tick, seconds)
  return timer
end

---Starts a function that can `wait`. It runs at once, up to its first wait.
---@param callback fun(self: any) It is given the task's owner.
---@return hotcel.Timer timer
function Timers:task(callback)
  local task = new_timer(self, callback, "task")
  nesting.check("`task`")
  task.thread = coroutines.create(callback)
  schedule.step(task)
  return task
end

---Stops it. A task that cancels itself stops at its next wait.
function Timer:cancel()
  if debug.getmetatable(self) ~= TIMER then
    expect.refuse("`self` (call it as `timer:cancel()`)", "a timer", self)
  end
  rawset(self, "cancelled", true)
end

for name, method in pairs(Timers) do
  view.methods[name] = method
end

return Timers
