local catalog = require("catalog")
local expect = require("expect")
local host = require("host")
local namespace = require("namespace")
local run = require("run")

---The game as a whole.
---@class hotcel.Game
---@field state table A table of the game's own, kept across levels.
---@field tick integer Counts the ticks: 1 in the first `update`. Read only.
---@field time number `tick` in seconds. Read only.
---@field level hotcel.Level The level that is being played. Read only.
local game = {}

---Enters a level, or starts this one again, at the tick's end.
---@param level hotcel.Level
---@param args? any Passed to the `init` of the level's script.
function game.go(level, args)
  expect.playing("`game.go`")
  expect.id(catalog.levels, level, "game.go: `level`")
  run.next_level = { name = level, args = args }
end

---Ends the program at the tick's end.
function game.quit()
  expect.playing("`game.quit`")
  host.quit()
end

namespace.declare("game", game, {
  state = function()
    return run.state
  end,
  tick = function()
    return run.tick
  end,
  time = function()
    return run.tick / catalog.tick_rate
  end,
  level = function()
    return run.level
  end,
}, {
  state = function(state)
    expect.type(state, "table", "`game.state`")
    run.state = state
  end,
})

return game
