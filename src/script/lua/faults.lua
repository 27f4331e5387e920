-- Calls the game's callbacks, and reports their errors. An error abandons one callback only.

local compiler = require("compiler")
local expect = require("expect")
local host = require("host")
local run = require("run")
local beat = require("native").beat

local getinfo, xpcall = debug.getinfo, xpcall

local faults = {}

local MOST_FRAMES = 40
local MOST_REPORTS = 10

---@class Fault
---@field message string
---@field frames { path: string, line: integer, defined: integer }[]
---@field owner string?

---The messages that have been reported since the game last resumed.
local reported, report_count = {}, 0
---The functions that a guard has stopped, and the beats at which it did. Each of their entities would take as long again.
local halted = {}

local Fault = { __metatable = "fault" }

---@param fault Fault
function Fault.__tostring(fault)
  return fault.message
end

---@param thrown any
---@return string
local function message_of(thrown)
  if type(thrown) == "string" then
    return thrown
  end
  local meta = debug.getmetatable(thrown)
  local ok, text = pcall(tostring, thrown)
  if ok and meta and rawget(meta, "__tostring") and type(text) == "string" then
    return text
  end
  return "error with " .. expect.describe(thrown)
end

---Takes the stack of a failed coroutine, or as `xpcall`'s handler, of the running one.
---@param thrown any
---@param thread thread?
---@return Fault
function faults.capture(thrown, thread)
  if debug.getmetatable(thrown) == Fault then
    return thrown
  end
  local fault = setmetatable({ message = message_of(thrown), frames = {} }, Fault)
  for level = 0, (reported[fault.message] or report_count >= MOST_REPORTS) and -1 or MOST_FRAMES do
    local frame = thread and getinfo(thread, level, "Sl") or not thread and getinfo(level, "Sl")
    if not frame then
      break
    end
    local path = expect.path_of(frame.source)
    if path then
      -- A coroutine that has failed no longer knows its line, which the message then has.
      local line = frame.currentline > 0 and frame.currentline or tonumber(string.match(fault.message, "^[^\n]-:(%d+): "))
      fault.frames[#fault.frames + 1] = { path = path, line = line or frame.linedefined, defined = frame.linedefined }
    end
  end
  return fault
end

---Says what a callback's owner is like. `entities.lua` sets it.
---@type fun(owner: any): string?
faults.describe_owner = nil

---@param callback any
---@return string
local function identity(callback)
  local info = type(callback) == "function" and getinfo(callback, "S")
  return info and info.source .. ":" .. info.linedefined or ""
end

---@param thrown any
---@param owner any
---@param callback any
function faults.record(thrown, owner, callback)
  local fault = debug.getmetatable(thrown) == Fault and thrown or { message = message_of(thrown), frames = {} }
  if host.is_tripped() or string.find(fault.message, "not enough memory$") or string.find(fault.message, "stack overflow$") then
    run.halting, halted[identity(callback)] = true, true
    if halted[beat[0]] then
      return
    end
    halted[beat[0]] = true
  end
  if reported[fault.message] or report_count >= MOST_REPORTS then
    return
  end
  reported[fault.message], report_count = true, report_count + 1
  -- After a tail call, or with no room left for the handler, only the callback itself is known.
  local info = #fault.frames == 0 and type(callback) == "function" and getinfo(callback, "S")
  local path = info and expect.path_of(info.source)
  if info and path then
    fault.frames[1] = { path = path, line = math.max(info.linedefined, 1), defined = info.linedefined }
  elseif info then
    fault.message = string.gsub(fault.message, "\n\thint: .*", "") .. "\n\thint: this callback is not the game's own; call it from a function that is, to see the line"
  end
  fault.owner = faults.describe_owner(owner)
  host.report(fault)
end

---Whether a guard stopped the callback that ran at this beat, since the game last resumed.
---@param when integer
---@return boolean
function faults.was_halted_at(when)
  return halted[when] == true
end

---@param callback any
---@return boolean
function faults.is_halted(callback)
  return run.halting and halted[identity(callback)] == true
end

---Lets every error be reported again.
function faults.forget()
  reported, report_count = {}, 0
end

---Lets every function run again.
function faults.pardon()
  halted, run.halting = {}, false
end

---Starts the watchdog's clock, unless a callback is running already.
---@return integer depth For `leave`.
function faults.enter()
  local depth = run.depth
  if depth == 0 then
    beat[0] = beat[0] + 1
  end
  run.depth = depth + 1
  return depth
end

---@param depth integer
function faults.leave(depth)
  run.depth = depth
  if depth == 0 then
    beat[0] = bit.band(beat[0] + 1, 0x3ffffffe)
  end
end

---Stops the running callback and all that it is inside, whatever `pcall` there is.
---@param message string
function faults.halt(message)
  message = expect.position() .. message
  host.trip(message)
  error(message, 0)
end

---@param callback any
---@param owner any Its `self`.
---@param ... any
---@return boolean finished
---@return any result
function faults.call(callback, owner, ...)
  if faults.is_halted(callback) then
    return false
  end
  local depth = faults.enter()
  local finished, result = xpcall(callback, faults.capture, owner, ...)
  if not finished then
    faults.record(result, owner, callback)
  end
  faults.leave(depth)
  if finished then
    return true, result
  end
  return false
end

---The loop of `call_each` calls this once for each position. It starts the watchdog's clock anew, and counts.
function faults.next_beat()
  beat[0] = beat[0] + 2
end

---Runs a loop of callbacks, and after an error, runs it on from the next. It is quicker than a `call` for
---each, and compiled code can leave a callback's inner loop, which it cannot do through an `xpcall`.
---@param loop fun(first: integer, is_halting: boolean, list: any, ...: any)
---@param blame fun(list: any, position: integer): owner: any, callback: any
---@param list any
---@param ... any
function faults.call_each(loop, blame, list, ...)
  local depth = faults.enter()
  local first_beat = beat[0]
  local finished, thrown = xpcall(loop, faults.capture, 1, run.halting, list, ...)
  while not finished do
    local position = (beat[0] - first_beat) / 2
    run.depth = depth + 1
    faults.record(thrown, blame(list, position))
    finished, thrown = xpcall(loop, faults.capture, position + 1, run.halting, list, ...)
  end
  compiler.review(loop, (beat[0] - first_beat) / 2)
  faults.leave(depth)
end

return faults
