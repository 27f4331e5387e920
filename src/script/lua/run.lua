-- The state that the engine's modules share.

---@class Run
---@field tick integer
---@field game_clock Clock
---@field world_clock Clock It follows `world.time_scale`.
---@field depth integer How many callbacks are running inside each other.
---@field loading boolean Whether a file's top level is running.
---@field drawing boolean Whether `draw` or `draw_ui` is running.
---@field drawing_ui boolean Whether it is `draw_ui`.
---@field has_quit boolean?
---@field halting boolean Whether a guard has stopped a callback since the game last resumed.
---@field timers_made integer
---@field level string
---@field level_facts table? From `convert::level`, once a script has asked.
---@field state table `game.state`.
---@field loops table<integer, true> The looping sounds that end with the level.
---@field next_level { name: string, args: any }? What `game.go` asked for.
local run = { tick = 0, depth = 0, loading = false, drawing = false, drawing_ui = false, halting = false, level = "", state = {}, loops = {}, timers_made = 0 }

---@class Clock
---@field now integer In ticks.
---@field fraction number The part of a tick that it has yet to count.

run.game_clock, run.world_clock = { now = 0, fraction = 0 }, { now = 0, fraction = 0 }

return run
