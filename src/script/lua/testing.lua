-- Runs one of the game's tests as a coroutine, which stops whenever it wants something of the runner.

local coroutines = require("sandbox.coroutines")
local expect = require("expect")
local faults = require("faults")
local modules = require("modules")

---@class Testing
---@field methods table What each test is given. `api/test.lua` sets it.
local testing = {}

---@type thread?
local thread
---@type function
local body

---@param file string
---@return table<string, function>
local function tests_in(file)
  local returned, tests = modules.load(file), {}
  for name, test in next, type(returned) == "table" and returned or tests do
    tests[name] = type(name) == "string" and type(test) == "function" and test or nil
  end
  return tests
end

---@param file string
---@return string[] names In the order of their lines.
function testing.list(file)
  local _, tests = faults.call(tests_in, file)
  local names, lines = {}, {}
  for name, test in pairs(tests or {}) do
    names[#names + 1], lines[name] = name, debug.getinfo(test, "S").linedefined
  end
  table.sort(names, function(a, b)
    return lines[a] < lines[b] or lines[a] == lines[b] and a < b
  end)
  return names
end

---@param file string
---@param name string
function testing.begin(file, name)
  body = tests_in(file)[name]
  thread = coroutines.create(function()
    body(testing.methods)
  end)
end

---@param refusal string? Why its last request has failed.
---@return table? request Nil once it is over.
function testing.step(refusal)
  local depth = faults.enter()
  local resumed, result = coroutines.resume(thread --[[@as thread]], refusal)
  if not resumed then
    faults.record(faults.capture(result, thread), nil, body)
  end
  faults.leave(depth)
  return resumed and result or nil
end

---Waits for the runner to do something.
---@param request table
function testing.ask(request)
  if coroutine.running() ~= thread then
    expect.fail("only the test itself can do this, and not a callback or a task")
  end
  local refusal = coroutines.yield(request)
  if refusal then
    expect.fail(refusal)
  end
end

return testing
