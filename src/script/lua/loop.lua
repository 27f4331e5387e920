-- Calls one callback on each entity of a kind.
--
-- This file is loaded anew for each kind and callback, so that the JIT compiles a loop for each,
-- and one that it gives up on does not hold back the others. That is also why it does not go
-- through `faults.call`, which all would share.

local name, before, if_true = ...

local faults = require("faults")
local run = require("run")
local beat = require("native").beat

local capture, getmeta, xpcall = faults.capture, debug.getmetatable, xpcall

---@param roster Roster
---@param count integer
---@param dt number? For `update`.
---@param pace number The world's. At 0, only the unpausable are called.
return function(roster, count, dt, pace)
  local depth = faults.enter()
  for position = 1, count do
    local entity = roster[position]
    local callback = getmeta(entity).callbacks[name]
    local own_pace = pace ~= 1 and getmeta(entity).group.unpausable and 1 or pace
    if callback and own_pace > 0 and not (run.halting and faults.is_halted(callback)) then
      beat[0] = beat[0] + 2
      if before then
        before(entity)
      end
      local finished, result = xpcall(callback, capture, entity, dt and dt * own_pace)
      if not finished then
        faults.record(result, entity, callback)
      elseif if_true and result then
        if_true(entity)
      end
    end
  end
  faults.leave(depth)
end
