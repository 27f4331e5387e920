-- Run these with `hotcel test`.

local tests = {}

---@param t hotcel.Test
function tests.walking_into_a_coin_collects_it(t)
  t:hold("left")
  t:wait_until(function() return game.state.coins == 1 end, 5)
  t:equal(world.count("coin"), 4)
end

return tests
