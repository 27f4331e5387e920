-- Works the mouse and the menus as a player would.

local advice = require("klondike.advice")
local board = require("shared.board")
local round = require("shared.round")

local GLIDE_TICKS = 15

local player = {}

---@return Position position As the last move saved it.
function player.position()
  return round.position(assert(round.unfinished()))
end

---From the title, with no game to continue.
---@param t hotcel.Test
---@param deal string
function player.start(t, deal)
  t:ticks(2)
  t:press("ui_accept")
  t:ticks(2)
  t:type(deal)
  t:press("enter")
  player.wait_for_the_deal(t)
end

---@param t hotcel.Test
function player.wait_for_the_deal(t)
  t:wait_until(function() return game.level == "play" and world.find("hand").play:is_playing() end, 5)
  t:ticks(GLIDE_TICKS)
end

---@param t hotcel.Test
---@param card hotcel.Entity
function player.click(t, card)
  t:click(card.cx, card.y + 5)
  t:ticks(GLIDE_TICKS)
end

---@param t hotcel.Test
---@param card hotcel.Entity
---@param target hotcel.Entity
function player.drag(t, card, target)
  t:point(card.cx, card.y + 5)
  t:hold("mouse:left")
  t:ticks()
  t:point(target.cx + 6, target.y + 15)
  t:ticks(2)
  t:hold("mouse:left", false)
  t:ticks(GLIDE_TICKS)
end

---Makes the move that a hint would show: by a drag if it is to a column, and otherwise by a click.
---@param t hotcel.Test
function player.move(t)
  local position = player.position()
  local move = assert(advice.hint(position), "stuck")
  local made = #round.unfinished().moves
  if move.from == "stock" or move.to == "stock" then
    player.click(t, board.top(position, "stock"))
  elseif move.to:find("column") then
    player.drag(t, board.top(position, move.from, move.count), board.top(position, move.to))
  else
    player.click(t, board.top(position, move.from))
  end
  t:equal(round.unfinished().moves[made + 1], move)
end

return player
