local coroutines = require("sandbox.coroutines")
local expect = require("expect")
local faults = require("faults")
local host = require("host")
local modules = require("modules")
local naming = require("sandbox.naming")
local phrases = require("phrases")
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

---@param phrase string
---@param values table?
---@return string
local function filled(phrase, values)
  return (string.gsub(phrase, "{([%w_]+)}", function(name)
    return values and expect.text(values[name], "tr: the value for `{" .. name .. "}`")
  end))
end

---A phrase in the player's language, or else in the game's own.
---@param key hotcel.Phrase
---@param values? table<string, string|number> What stands for each `{name}` in it.
---@return any phrase A string, or an array of them if it is declared as a list.
function globals.tr(key, values)
  expect.playing("`tr`")
  expect.type(values or {}, "table", "tr: `values`")
  local phrase = phrases.find(key) or expect.unknown("phrase", key, phrases.own_language().phrases)
  if type(phrase) == "string" then
    return filled(phrase, values)
  end
  local lines = {}
  for index, line in ipairs(phrase --[[@as string[] ]]) do
    lines[index] = filled(line, values)
  end
  return lines
end

---Writes a line to standard output, at the tick's end.
---@param ... any
function globals.print(...)
  local words = { ... }
  for index = 1, select("#", ...) do
    words[index] = naming.tostring(words[index])
  end
  local line = table.concat(words, "\t") .. "\n"
  if not modules.hold_back(line) and not host.print(line) then
    faults.halt("over 64 MB was printed in one tick: is it an endless loop?")
  end
end

return globals
