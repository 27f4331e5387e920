-- Puts new functions in place of old ones, wherever the game holds them.

local sandbox = require("sandbox")

local getupvalue, getlocal, getmeta = debug.getupvalue, debug.getlocal, debug.getmetatable
local type, next, rawequal = type, next, rawequal

local HOLDS_VALUES = { table = true, ["function"] = true, thread = true }

---@param roots any[]
---@param replacement table<function, function> For those that the top levels made.
---@param revision Revision For those that were made during play.
---@param stale table<string, integer> Counts the functions that keep their old code.
return function(roots, replacement, revision, stale)
  local current, queue, count = {}, {}, 0

  ---@param closure function
  local function leave_behind(closure)
    local where = revision:leave_behind(closure)
    if where then
      stale[where] = (stale[where] or 0) + 1
    end
  end

  ---What should stand in place of a value.
  ---@param value any
  ---@return any
  local function reach(value)
    local kind = type(value)
    if not HOLDS_VALUES[kind] then
      return value
    elseif current[value] then
      return current[value]
    end
    local new = value
    if kind == "function" and revision:is_outdated(value) or replacement[value] then
      new = replacement[value] or revision:remake(value) or value
      if new == value then
        leave_behind(value)
      end
    end
    if not current[new] then
      count = count + 1
      queue[count] = new
    end
    current[value], current[new] = new, new
    return new
  end

  local visit = {}

  ---@param subject table
  function visit.table(subject)
    local renamed
    for key, value in next, subject do
      if HOLDS_VALUES[type(value)] and not rawequal(reach(value), value) then
        rawset(subject, key, current[value])
      end
      if HOLDS_VALUES[type(key)] and not rawequal(reach(key), key) then
        renamed = renamed or {}
        renamed[#renamed + 1] = key
      end
    end
    for _, key in ipairs(renamed or {}) do
      if rawget(subject, current[key]) == nil then
        rawset(subject, current[key], rawget(subject, key))
      end
      rawset(subject, key, nil)
    end
    reach(getmeta(subject))
  end

  ---@param closure function
  visit["function"] = function(closure)
    local is_the_games = sandbox.is_game_function(closure)
    for index = 1, math.huge do
      local name, value = getupvalue(closure, index)
      if not name then
        break
      end
      -- Of what the engine's functions hold, only the coroutine in a `coroutine.wrap` is the game's.
      local matters = is_the_games and HOLDS_VALUES[type(value)] or type(value) == "thread"
      if matters and not rawequal(reach(value), value) then
        debug.setupvalue(closure, index, current[value])
      end
    end
    reach(is_the_games and getfenv(closure) or nil)
  end

  ---A function that is waiting in a coroutine has to finish as it began.
  ---@param thread thread
  function visit.thread(thread)
    local level, frame = 0, debug.getinfo(thread, 0, "f")
    while frame do
      if sandbox.is_game_function(frame.func) then
        leave_behind(frame.func)
        visit["function"](frame.func)
        local index, name, value = 1, getlocal(thread, level, 1)
        while name do
          -- The nameless slots hold calls in progress.
          if name ~= "(*temporary)" then
            debug.setlocal(thread, level, index, reach(value))
          end
          index = index + 1
          name, value = getlocal(thread, level, index)
        end
      end
      level = level + 1
      frame = debug.getinfo(thread, level, "f")
    end
  end

  reach(roots)
  while count > 0 do
    local subject = queue[count]
    queue[count], count = nil, count - 1
    visit[type(subject)](subject)
  end
end
