-- The game's script and the level's: each has a `self` of its own, with the timer methods.

local catalog = require("catalog")
local entities = require("entities")
local run = require("run")

---@class Directors
---@field game table?
---@field level table?
---@field level_args any
---@field methods table<string, function> `api/timers.lua` fills it.
local directors = { methods = {} }

local NO_CALLBACKS = {}
local getmeta = debug.getmetatable

---@param director table
---@param key any
---@return any
local function index(director, key)
  local found = getmeta(director).script[key]
  if found == nil then
    return directors.methods[key]
  end
  return found
end

---@param director table?
local function dismiss(director)
  if director then
    getmeta(director).callbacks = NO_CALLBACKS
  end
end

---Keeps a director whose script is the same, and otherwise makes a new one.
---@param director table?
---@param name string?
---@param script_named fun(name: string): table
---@param newcomers table[] A new one is added here.
---@param args any
---@return table?
local function cast(director, name, script_named, newcomers, args)
  if not director or getmeta(director).name ~= name then
    dismiss(director)
    director = name and setmetatable({}, { __index = index, __metatable = "script", name = name, args = args, clock = run.game_clock })
    newcomers[#newcomers + 1] = director
  end
  if director and name then
    getmeta(director).script, getmeta(director).callbacks = script_named(name), script_named(name)
  end
  return director
end

---Brings both in line with the content and the level that is being played.
---@param script_named fun(name: string): table
---@return table[] newcomers Those that need their `init`.
function directors.rebind(script_named)
  local newcomers, level = {}, catalog.levels.items[catalog.levels.ids[run.level]]
  directors.game = cast(directors.game, catalog.script, script_named, newcomers)
  directors.level = cast(directors.level, level.script, script_named, newcomers, directors.level_args)
  return newcomers
end

function directors.end_level()
  dismiss(directors.level)
  directors.level = nil
end

---@param value any
---@return boolean
function directors.is_director(value)
  local meta = getmeta(value)
  return meta ~= nil and rawget(meta, "__index") == index
end

---@param owner table An entity or a director.
---@return boolean
function directors.is_present(owner)
  return owner == directors.game or owner == directors.level
end

---Calls the game's callback, then the level's.
---@param name string
---@param ... any
function directors.notify(name, ...)
  if directors.game then
    entities.notify(directors.game, name, ...)
  end
  if directors.level then
    entities.notify(directors.level, name, ...)
  end
end

return directors
