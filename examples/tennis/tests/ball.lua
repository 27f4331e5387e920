local tests = {}

---@param t hotcel.Test
function tests.the_ball_stays_on_the_court_and_meets_all_four_edges(t)
  local ball, gaps = assert(world.find("ball")), {}
  for _ = 1, 3000 do
    t:ticks()
    for side, gap in ipairs({ ball.x, ball.y, world.width - ball.x - ball.w, world.height - ball.y - ball.h }) do
      gaps[side] = math.min(gaps[side] or gap, gap)
    end
  end
  for _, gap in ipairs(gaps) do
    assert(gap >= 0 and gap < 5, "it came no nearer to an edge than " .. gap)
  end
end

return tests
