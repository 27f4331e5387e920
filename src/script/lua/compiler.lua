-- Steers the JIT, and notes which of the game's lines it has given up on.

local expect = require("expect")
local funcinfo = require("jit.util").funcinfo
local set_options = require("jit.opt").start

local compiler = {}

-- LuaJIT's defaults suit a script, not a whole game.
set_options("maxtrace=16000", "maxmcode=65536", "maxrecord=12000", "maxirconst=2000", "maxsnap=2000")

---A few failures are usual while a script warms up.
local PATIENCE = 8
---By LuaJIT's number for the failure.
local REASONS = { [2] = "is too long", [3] = "calls too deeply", [4] = "has too many branches", [7] = "makes a closure, or has varargs" }
---These come from lifting work out of a long loop, which compiles well without that.
local OVER_LIFTING = { [25] = true, [26] = true, [30] = true, [33] = true }

---@type table<string, { count: integer, reason: string }>
local failures = {}
---The functions whose loops are compiled without lifting, and the one where the present trace began.
local plain, origin = setmetatable({}, { __mode = "k" }), setmetatable({}, { __mode = "v" })

---@param what string
---@param func function
---@param position integer
---@param failure any
local function hear(what, _, func, position, failure)
  if what == "start" then
    origin[1] = func
    set_options(plain[func] and "-loop" or "+loop")
  elseif what == "abort" and OVER_LIFTING[failure] and origin[1] then
    plain[origin[1]] = true
  end
  local info = what == "abort" and REASONS[failure] and funcinfo(func, position)
  local path = info and info.source and expect.path_of(info.source)
  if info and path then
    local line = path .. ":" .. info.currentline
    failures[line] = { count = (failures[line] and failures[line].count or 0) + 1, reason = REASONS[failure] }
  end
end

jit.attach(hear, "trace")

local LONG_PASS, SETTLING_PASSES = 1000, 60
local long_passes = setmetatable({}, { __mode = "k" })

---A loop is compiled for what its first few entities do, which is seldom what they go on to do. So a busy one is compiled once more.
---@param loop function
---@param count integer How many callbacks it has just made.
function compiler.review(loop, count)
  if count >= LONG_PASS then
    long_passes[loop] = (long_passes[loop] or 0) + 1
    if long_passes[loop] == SETTLING_PASSES then
      jit.flush(loop)
    end
  end
end

function compiler.forget()
  failures = {}
end

---@return string[] lines Each with its reason.
function compiler.uncompiled()
  local lines = {}
  for line, failed in pairs(failures) do
    lines[#lines + 1] = failed.count >= PATIENCE and line .. " " .. failed.reason or nil
  end
  table.sort(lines)
  return lines
end

return compiler
