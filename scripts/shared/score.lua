local score = {}

---@param points number
function score.add(points)
  -- Shots still in the air when the flight ends count for nothing.
  if not game.state.outcome then
    game.state.score = game.state.score + points
  end
end

---@return boolean is_record
function score.keep_best()
  local is_record = game.state.score > game.state.best
  if is_record then
    game.state.best = game.state.score
    save.write("record", { best = game.state.best })
  end
  return is_record
end

---@param points number
---@return string
function score.format(points)
  return string.format("%06d", points)
end

return score
