-- Where a tick's time goes, and which of the game's lines the JIT has given up on.

local expect = require("expect")
local host = require("host")

local profile = {}

---A few failures are usual while a script warms up.
local PATIENCE = 8
---By LuaJIT's number for the failure.
local REASONS = { [2] = "is too long", [3] = "calls too deeply", [4] = "has too many branches", [7] = "makes a closure, or has varargs" }

local is_timing = false
---@type table<string, { count: integer, reason: string }>
local failures = {}

---@param what string
---@param func function
---@param position integer
---@param failure any
local function hear(what, _, func, position, failure)
  local info = what == "abort" and REASONS[failure] and require("jit.util").funcinfo(func, position)
  local path = info and info.source and expect.path_of(info.source)
  if info and path then
    local line = path .. ":" .. info.currentline
    failures[line] = { count = (failures[line] and failures[line].count or 0) + 1, reason = REASONS[failure] }
  end
end

jit.attach(hear, "trace")

---@param times boolean
function profile.switch(times)
  is_timing = times
end

---The time since the last lap was this script's.
---@param script string
function profile.lap(script)
  if is_timing then
    host.lap(script)
  end
end

function profile.forget()
  failures = {}
end

---@return string[] lines Each with its reason.
function profile.uncompiled()
  local lines = {}
  for line, failed in pairs(failures) do
    lines[#lines + 1] = failed.count >= PATIENCE and line .. " " .. failed.reason or nil
  end
  table.sort(lines)
  return lines
end

return profile
