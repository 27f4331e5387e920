-- Limits recursion that Lua's own stack check does not see.

local catalog = require("catalog")
local faults = require("faults")
local native = require("native")
local run = require("run")

local stack_used, simulation = native.call.stack_used, native.simulation

local nesting = {}

---Enough for a level of `string.gsub`, which takes the most.
local STACK_BYTES_A_LEVEL = 10 * 1024

---For a call that may come back into Lua, through C or as another callback.
---@param what string
function nesting.check(what)
  local limit = catalog.nesting
  if run.depth > limit or stack_used(simulation) > limit * STACK_BYTES_A_LEVEL then
    local message = "%s is nested too deeply: does it lead back to itself? (the limit is `limits.nesting` in game.toml)"
    faults.halt(string.format(message, what))
  end
end

return nesting
