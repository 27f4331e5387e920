local coroutines = require("sandbox.coroutines")
local expect = require("expect")
local faults = require("faults")
local host = require("host")
local modules = require("modules")
local schedule = require("schedule")

---The other globals. [Scripts](scripts.md) lists what Lua's own libraries have.
---@class hotcel.Globals
---@field data table The `[data]` tables of the TOML files. The top level of a file may read it.
local globals = {}

---Inside a task, pauses it.
---@param seconds? number Default: one tick.
function globals.wait(seconds)
  if not schedule.task or coroutine.running() ~= schedule.task.thread then
    expect.fail("`wait` only works inside a task", "start one with `self:task(function() ... end)`")
  end
  expect.length(seconds or 0, "wait: `seconds`")
  coroutines.yield(seconds)
end

---Writes a line to standard output, at the tick's end.
---@param ... any
function globals.print(...)
  local words = { ... }
  for index = 1, select("#", ...) do
    words[index] = tostring(words[index])
  end
  local line = table.concat(words, "\t") .. "\n"
  if not modules.hold_back(line) and not host.print(line) then
    faults.halt("over 64 MB was printed in one tick: is it an endless loop?")
  end
end

return globals
