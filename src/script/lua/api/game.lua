local catalog = require("catalog")
local directors = require("directors")
local expect = require("expect")
local host = require("host")
local namespace = require("namespace")
local run = require("run")
local transitions = require("transitions")

---The game as a whole.
---@class hotcel.Game
---@field state table A table of the game's own, kept across levels.
---@field script? table The `self` of the game's script. Read only.
---@field tick integer Counts the ticks: 1 in the first `update`. Read only.
---@field time number `tick` in seconds. Read only.
---@field level hotcel.Level The level that is being played. Read only.
---@field in_transition boolean Whether the screen is being covered or uncovered. Read only.
local game = {}

---Enters a level, or starts this one again, at the tick's end.
---@param level hotcel.Level
---@param args? any Passed to the `init` of the level's script.
---@param transition? hotcel.Transition The world stands still while this covers the screen, and the level begins once it has.
function game.go(level, args, transition)
  expect.playing("`game.go`")
  expect.id(catalog.levels, level, "game.go: `level`")
  if transition == nil then
    run.next_level = { name = level, args = args }
  else
    transitions.begin(catalog.transitions.items[expect.id(catalog.transitions, transition, "game.go: `transition`")], { name = level, args = args })
  end
end

---Ends the program at the tick's end.
function game.quit()
  expect.playing("`game.quit`")
  run.has_quit = true
  host.quit()
end

namespace.declare("game", game, {
  state = function()
    return run.state
  end,
  script = function()
    return directors.game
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
  in_transition = function()
    return transitions.passage ~= nil
  end,
}, {
  state = function(state)
    expect.type(state, "table", "`game.state`")
    run.state = state
  end,
})

return game
