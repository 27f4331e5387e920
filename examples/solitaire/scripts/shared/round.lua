-- A game in progress is its deal and the moves made since. That is all that undo and a save need.

local rules = require("klondike.rules")

---@class Round
---@field deal integer
---@field draw integer
---@field moves Move[]
---@field seconds number

local round = {}

round.LAST_DEAL = 99999

---@param deal integer
---@param draw integer
---@return Round
function round.new(deal, draw)
  return { deal = deal, draw = draw, moves = {}, seconds = 0 }
end

---@param played Round
---@return Position
function round.position(played)
  local position = rules.deal(played.deal, played.draw)
  for _, move in ipairs(played.moves) do
    rules.apply(position, move)
  end
  return position
end

---@param played? Round With nil, there is nothing to continue.
function round.keep(played)
  save.write("unfinished", { round = played })
end

---@return Round?
function round.unfinished()
  return (save.read("unfinished") or {}).round
end

---@param seconds number
---@return string
function round.clock(seconds)
  return ("%d:%02d"):format(math.floor(seconds / 60), math.floor(seconds % 60))
end

return round
