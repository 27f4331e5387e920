-- Goes through a table's keys without a loop for the first few.
--
-- The JIT cannot inline a function that has a loop, and leaves its callers interpreted. This is written out
-- straight, so it becomes part of the game's own compiled code.

local STEP = [[
  key, value = next(subject, key)
  if key == nil or not state then return state end
  state = step(state, key, value)
]]
local SOURCE = [[
local raw_next = next
return function(subject, step, state, next)
  local next, key, value = next or raw_next
  %s
  for later, its_value in next, subject, key do
    if not state then break end
    state = step(state, later, its_value)
  end
  return state
end
]]

---Each step gives the next one's state, or nil to stop. Without a `next`, the order is LuaJIT's own.
---@type fun(subject: table, step: (fun(state: any, key: any, value: any): any), state: any, next: function?): any
local fold = assert(loadstring(string.format(SOURCE, string.rep(STEP, 9)), "=hotcel/fold"))()

return fold
