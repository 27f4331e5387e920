local coroutines = require("sandbox.coroutines")
local directors = require("directors")
local easings = require("easings")
local expect = require("expect")
local native = require("native")
local nesting = require("nesting")
local order = require("sandbox.order")
local run = require("run")
local schedule = require("schedule")
local tweens = require("tweens")
local view = require("view")

---Entities have these, and so do the game's script and a level's. A timer ends with its owner, and an
---entity's follows `world.time_scale`. Times are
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
  local clock = debug.getmetatable(owner).clock
  run.timers_made = run.timers_made + 1
  local timer = { owner = owner, callback = callback, clock = clock, number = run.timers_made, beat = native.beat[0] }
  return setmetatable(timer, TIMER) --[[@as Timer]]
end

---Calls a function once, later.
---@param seconds number
---@param callback fun(self: any) It is given the timer's owner.
---@return hotcel.Timer timer
function Timers:after(seconds, callback)
  local timer = new_timer(self, callback, "after")
  expect.length(seconds, "after: `seconds`")
  schedule.file(timer, timer.clock.now, seconds)
  return timer
end

---Calls a function again and again, at most once a tick.
---@param seconds number The time until the first call, and between calls.
---@param callback fun(self: any) It is given the timer's owner.
---@return hotcel.Timer timer
function Timers:every(seconds, callback)
  local timer = new_timer(self, callback, "every")
  expect.length(seconds, "every: `seconds`")
  timer.interval, timer.started, timer.calls = seconds, timer.clock.now, 0
  schedule.file(timer, timer.started, seconds)
  return timer
end

---@param owner table
---@param key any
---@param goal any
---@return table
local function check_goal(owner, key, goal)
  expect.type(key, "string", "tween: a field's name")
  expect.number(goal, "tween: the goal of `%s`", key)
  expect.number(owner[key], "tween: the present `%s`", key)
  -- Fails here, on the game's line, for a field that is read only.
  owner[key] = owner[key]
  return owner
end

---Moves some of its fields, the engine's or its own, to new values. It takes each field over from any
---tween that was moving it.
---@param seconds number
---@param fields table<string, number> The value that each ends at.
---@param easing? string|function `"linear"` (the default), or `in_`, `out_` or `in_out_` and then `quad`, `cubic`, `sine`, `expo`, `back`, `elastic` or `bounce`. Or a function from 0..1 to 0..1.
---@return hotcel.Timer timer
function Timers:tween(seconds, fields, easing)
  local ease = type(easing) == "function" and easing or easings[easing or "linear"] or expect.unknown("easing", easing, easings)
  local tween = new_timer(self, ease, "tween") --[[@as Tween]]
  expect.length(seconds, "tween: `seconds`")
  expect.type(fields, "table", "tween: `fields`")
  order.fold(fields, check_goal, self)
  tween.ticks, tween.is_the_games = native.call.ticks(native.simulation, seconds), type(easing) == "function"
  order.fold(fields, tweens.add_track, tween)
  return tween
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
