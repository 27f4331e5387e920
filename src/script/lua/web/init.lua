-- Makes Lua 5.2 look like LuaJIT to the rest of the engine, for the browser. Nothing reloads there.

---@diagnostic disable: deprecated, undefined-global, duplicate-set-field, lowercase-global

local function nothing(...) end

jit = { on = nothing, off = nothing, flush = nothing, attach = nothing }
package.loaded["jit.util"], package.loaded["table.clear"] = {}, function(subject)
  for key in next, subject do
    subject[key] = nil
  end
end
package.loaded["jit.opt"] = { start = nothing }
package.loaded["table.new"] = function()
  return {}
end
package.loaded.native = require("web.native")

local floor, log, running = math.floor, math.log, coroutine.running

unpack, loadstring, table.getn = table.unpack, load, rawlen

function table.move(from, first, last, at, to)
  to = to or from
  local is_forward = at > last or at <= first or to ~= from
  for offset = is_forward and 0 or last - first, is_forward and last - first or 0, is_forward and 1 or -1 do
    to[at + offset] = from[first + offset]
  end
  return to
end

function coroutine.running()
  local thread, is_main = running()
  return not is_main and thread or nil
end

-- These round as LuaJIT's do.

function math.deg(radians)
  return radians * 57.29577951308232
end

function math.rad(degrees)
  return degrees * 0.017453292519943295
end

function math.log(number, base)
  local log2 = require("host").log2
  return base and log2(number) * (1 / log2(base)) or log(number)
end

---@param number number
---@return integer
local function signed(number)
  return (floor(number + 0.5) + 2 ^ 31) % 2 ^ 32 - 2 ^ 31
end

bit = { tobit = signed }
for _, name in ipairs({ "band", "bnot", "bor", "bxor" }) do
  bit[name] = function(...)
    return signed(bit32[name](...))
  end
end
for name, theirs in pairs({ lshift = "lshift", rshift = "rshift", arshift = "arshift", rol = "lrotate", ror = "rrotate" }) do
  bit[name] = function(number, places)
    return signed(bit32[theirs](number, places % 32))
  end
end

function bit.bswap(number)
  return bit.bor(bit.band(bit.rol(number, 8), 0x00ff00ff), bit.band(bit.ror(number, 8), 0xff00ff00))
end

function bit.tohex(number, digits)
  digits = digits or 8
  local half = digits < 0 and "%04X" or "%04x"
  return string.sub(string.format(half .. half, bit32.rshift(number, 16), bit32.band(number, 0xffff)), -math.abs(digits))
end

---@param subject function
---@return integer? position Among its upvalues, if it uses any global.
---@return table? globals
local function environment_of(subject)
  for position = 1, 255 do
    local name, value = debug.getupvalue(subject, position)
    if name == "_ENV" or not name then
      return name and position, value
    end
  end
end

function getfenv(subject)
  local source = debug.getinfo(subject, "S").source
  if source == "=[C]" or string.find(source, "^=hotcel/") then
    return _G
  end
  return select(2, environment_of(subject)) or require("sandbox").globals
end
debug.getfenv = getfenv

function setfenv(subject, globals)
  local position = environment_of(subject)
  if position then
    debug.upvaluejoin(subject, position, function()
      return globals
    end, 1)
  end
  return subject
end
