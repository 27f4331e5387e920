-- The globals that a game sees: Lua 5.1 without files, processes, bytecode or the FFI.

local catalog = require("catalog")
local clocks = require("sandbox.clocks")
local coroutines = require("sandbox.coroutines")
local expect = require("expect")
local host = require("host")
local naming = require("sandbox.naming")
local native = require("native")
local nesting = require("nesting")
local order = require("sandbox.order")
local values = require("values")
local view = require("view")
local weak = require("sandbox.weak")

local random, simulation, floor = native.call.random, native.simulation, math.floor

---@class Sandbox
---@field globals table Those of the game's code that is running. `modules.lua` sets it.
local sandbox = { globals = {} }

---For a library function that can call back into Lua, and so recurse on the C stack.
---@param name string
---@param callee function
---@return function
local function nested(name, callee)
  local what = "`" .. name .. "`"
  return function(...)
    nesting.check(what)
    return callee(...)
  end
end

local base = {}
for name, members in pairs(host.libraries) do
  local ours, luas = name == "" and base or {}, _G[name] or _G
  for member in string.gmatch(members, "%S+") do
    ours[member] = luas[member]
  end
  base[name] = name ~= "" and ours or nil
end

-- `modules.lua` replaces `require`, and the rest of this file whatever else would be a way out.
base.pairs, base.next, base.coroutine, base.table.unpack = order.pairs, order.next, coroutines.library, unpack
base.tostring, base.setmetatable = naming.tostring, weak.setmetatable
base.os.clock, base.os.time, base.os.date = clocks.clock, clocks.time, clocks.date
base.string.format = nested("string.format", naming.format)
base.string.gsub = nested("string.gsub", string.gsub)
base.table.sort = nested("table.sort", table.sort)

---The allocator would refuse it too, but could not name the line.
---@param text string
---@param count integer
---@param separator string?
---@return string
function base.string.rep(text, count, separator)
  if type(text) == "string" and type(count) == "number" and #text * count > catalog.most_bytes then
    expect.fail("not enough memory")
  end
  return string.rep(text, count, separator)
end

local insert = table.insert

---Lua's own would move an item for each position from there up, and no guard could stop it.
---@param list table
---@param first any
---@param ... any
function base.table.insert(list, first, ...)
  if select("#", ...) > 0 and type(first) == "number" and not (first > -1e6 and first < 2 ^ 31) then
    expect.refuse("table.insert: the position", "in the list", first)
  end
  insert(list, first, ...)
end

---A fraction from 0 up to 1, as `math.random` gives it for these arguments.
---@param fraction number
---@param low number?
---@param high number?
---@return number
function sandbox.within(fraction, low, high)
  if low == nil and high == nil then
    return fraction
  elseif high == nil then
    low, high = 1, low
  end
  expect.number(low, "math.random: a bound")
  expect.number(high, "math.random: a bound")
  low, high = floor(low --[[@as number]]), floor(high --[[@as number]])
  if low > high then
    expect.fail(string.format("math.random: there is no whole number from %.14g to %.14g", low, high))
  end
  return low + floor(fraction * (high - low + 1))
end
local within = sandbox.within

---@param low number?
---@param high number?
---@return number
function base.math.random(low, high)
  return (within(random(simulation), low, high))
end

---@param seed number
function base.math.randomseed(seed)
  expect.number(seed, "math.randomseed: the seed")
  host.reseed(seed)
end

---@param level integer|function
---@param what string?
---@return table?
function base.debug.getinfo(level, what)
  local info = debug.getinfo(type(level) == "number" and level + 1 or level, what)
  if info then
    info.func = nil
  end
  return info
end

---The collector's figures would differ from run to run.
---@param action string?
---@return integer
function base.collectgarbage(action)
  if action == nil or action == "collect" then
    weak.sweep()
  end
  return 0
end

---@param subject table
---@param key any
---@param value any
---@return table
function base.rawset(subject, key, value)
  if view.is_entity(subject) and view.engine_names[key] then
    expect.fail(string.format("`rawset` would cut `%s` off from the engine", key), "assign to it instead")
  end
  rawset(subject, key, value)
  return subject
end

---A handler runs with hooks off, so it must not run while a guard is stopping the callback.
---@param body function
---@param handler function
---@param ... any
---@return any ...
function base.xpcall(body, handler, ...)
  expect.type(handler, "function", "xpcall: the handler")
  return xpcall(body, function(thrown)
    if host.is_tripped() then
      return thrown
    end
    return handler(thrown)
  end, ...)
end

---@param chunk string|function
---@param name string?
---@param _ string? The mode, which is always text.
---@param globals table?
---@return function? loaded
---@return string? failure
function base.load(chunk, name, _, globals)
  if type(chunk) == "function" then
    -- Read here, since LuaJIT would catch a guard's error in the reader and leave hooks off.
    local pieces = {}
    for piece in chunk do
      if piece == "" then
        break
      end
      pieces[#pieces + 1] = piece
    end
    chunk = table.concat(pieces)
  end
  if name ~= nil then
    expect.type(name, "string", "load: the chunk's name")
    -- No chunk may pass for one of the game's files, or for the engine's.
    name = string.gsub(name, "^[@=]+", "")
  elseif type(chunk) == "string" and string.find(chunk, "^[@=]") then
    name = "a string"
  end
  if globals ~= nil then
    expect.type(globals, "table", "load: the environment")
  end
  return load(chunk, name, "t", globals or sandbox.globals)
end

base.loadstring = base.load

---Whether it is the game's own: neither the engine's nor one of Lua's libraries'.
---@param value any
---@return boolean
function sandbox.is_game_function(value)
  return type(value) == "function" and debug.getfenv(value) ~= _G
end

---@param target function|integer|nil A function, or a level of the caller's caller's stack.
---@return function?
local function function_at(target)
  if type(target) == "function" then
    return target
  end
  expect.length(target or 1, "the stack level")
  local frame = target ~= 0 and debug.getinfo((target or 1) + 2, "f")
  return frame and frame.func or nil
end

---@param target function|integer|nil
---@return table
function base.getfenv(target)
  local found = function_at(target)
  return sandbox.is_game_function(found) and debug.getfenv(found) or sandbox.globals
end

---@param target function|integer
---@param globals table
---@return function
function base.setfenv(target, globals)
  local found = function_at(target)
  expect.type(globals, "table", "setfenv: the environment")
  if not sandbox.is_game_function(found) then
    expect.fail("`setfenv` can only change the game's own functions")
  end
  return (setfenv(found --[[@as function]], globals))
end

---@type table<string, any>
sandbox.base = base

---A fresh set of globals. Each library is a copy, which the game may add to.
---@return table
function sandbox.new_globals()
  local globals, loaded = {}, {}
  for name, value in pairs(base) do
    if type(value) == "table" then
      value = setmetatable(values.shallow_copy(value), debug.getmetatable(value))
      loaded[name] = value
    end
    globals[name] = value
  end
  globals._G, globals.package, loaded._G = globals, { loaded = loaded, preload = {} }, globals
  return globals
end

return sandbox
