-- Coroutines that cannot overflow the C stack, nor leave one of the engine's calls half done.

local expect = require("expect")
local host = require("host")
local nesting = require("nesting")
local run = require("run")

local coroutines = {}

---`run.depth` as the running coroutine was resumed.
local resumed_at

---@param body function
---@return thread
function coroutines.create(body)
  expect.type(body, "function", "a coroutine's body")
  return coroutine.create(body)
end

---@param outer_depth integer?
---@param ... any
---@return any ...
local function back(outer_depth, ...)
  resumed_at = outer_depth
  host.set_coroutine((coroutine.running()))
  return ...
end

---@param thread thread
---@param ... any
---@return boolean resumed
---@return any ...
function coroutines.resume(thread, ...)
  local outer_depth = resumed_at
  resumed_at = run.depth
  host.set_coroutine(thread)
  return back(outer_depth, coroutine.resume(thread, ...))
end

---@param ... any
---@return any ...
function coroutines.yield(...)
  if coroutine.running() and run.depth ~= resumed_at then
    expect.fail("this cannot wait: it is inside an `init` or a `require`", "start a task of its own")
  end
  return coroutine.yield(...)
end

---@param thread thread
---@param ... any
---@return boolean resumed
---@return any ...
local function resume_for_game(thread, ...)
  expect.type(thread, "thread", "coroutine.resume: the first argument")
  nesting.check("a coroutine")
  return coroutines.resume(thread, ...)
end

---@param resumed boolean
---@param ... any
---@return any ...
local function unwrap(resumed, ...)
  if not resumed then
    error((...), 0)
  end
  return ...
end

---The game's `coroutine`.
coroutines.library = {
  create = coroutines.create,
  resume = resume_for_game,
  yield = coroutines.yield,
  status = coroutine.status,
  running = coroutine.running,
  wrap = function(body)
    local thread = coroutines.create(body)
    return function(...)
      return unwrap(resume_for_game(thread, ...))
    end
  end,
}

return coroutines
