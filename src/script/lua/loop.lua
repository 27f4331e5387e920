-- Calls one callback on each entity of a kind.
--
-- This file is loaded anew for each kind and callback, so that the JIT compiles a loop for each,
-- and one that it gives up on does not hold back the others.

local name, before, if_true = ...

local faults = require("faults")

local next_beat, getmeta = faults.next_beat, debug.getmetatable

---It is apart from the loop so that it is compiled even where the loop is not.
---@param entity hotcel.Entity
---@param is_halting boolean
---@param pace number
---@return function? callback Nil if it is not to be called.
---@return number? own_pace
local function begin(entity, is_halting, pace)
  next_beat()
  local meta = getmeta(entity)
  local callback, own_pace = meta.callbacks[name], pace ~= 1 and meta.group.unpausable and 1 or pace
  if callback and own_pace > 0 and not (is_halting and faults.is_halted(callback)) then
    if before then
      before(entity)
    end
    return callback, own_pace
  end
end

---@param first integer
---@param is_halting boolean
---@param roster Roster
---@param count integer
---@param dt number? For `update`.
---@param pace number The world's. At 0, only the unpausable are called.
local function loop(first, is_halting, roster, count, dt, pace)
  for position = first, count do
    local entity = roster[position]
    local callback, own_pace = begin(entity, is_halting, pace)
    if callback then
      local result = callback(entity, dt and dt * own_pace)
      if if_true and result then
        if_true(entity)
      end
    end
  end
end

---@param roster Roster
---@param position integer
local function blame(roster, position)
  return roster[position], getmeta(roster[position]).script[name]
end

return function(roster, count, dt, pace)
  faults.call_each(loop, blame, roster, count, dt, pace)
end
