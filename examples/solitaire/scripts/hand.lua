-- The mouse. It turns clicks and drags into moves, and gives them to `play`, the level's script.

local advice = require("klondike.advice")
local board = require("shared.board")
local rules = require("klondike.rules")

local DRAG_THRESHOLD = 4

---@class Hand: hotcel.Entity
local Hand = {}

function Hand:update()
  local x, y = input.mouse()
  if input.pressed("grab") and self.play:is_players_turn() then
    self:press(x, y)
  end
  if self.grip then
    self:drag(x, y)
    if not input.down("grab") then
      self:release()
    end
  end
end

---@param x number
---@param y number
function Hand:press(x, y)
  local position = self.play.position
  local slot, card = world.at_point(x, y, "slot"), world.at_point(x, y, "card")
  if slot and slot.name == "stock" then
    self.play:try(rules.stock_move(position))
  elseif card then
    local count = #position.piles[card.pile] - card.index + 1
    if rules.can_lift(position, card.pile, count) then
      local cards = board.top_cards(position, card.pile, count)
      self.grip = { cards = cards, from = card.pile, x = x, y = y, dx = card.x - x, dy = card.y - y }
    end
  end
end

---@param x number
---@param y number
function Hand:drag(x, y)
  local grip = self.grip
  grip.is_drag = grip.is_drag or math.abs(x - grip.x) + math.abs(y - grip.y) > DRAG_THRESHOLD
  if grip.is_drag then
    for index, card in ipairs(grip.cards) do
      card:carry(x + grip.dx, y + grip.dy + (index - 1) * data.fan.face_up)
    end
    board.clear_highlights()
    local move = self:drop_move()
    if move then
      board.highlight(board.top(self.play.position, move.to))
    end
  end
end

function Hand:release()
  local grip = self.grip
  local move
  if grip.is_drag then
    move = self:drop_move()
  else
    move = advice.send(self.play.position, grip.from, #grip.cards)
  end
  if not move then
    for _, card in ipairs(grip.cards) do
      card:wobble()
    end
  end
  self.grip = nil
  self.play:try(move)
end

---@return Move? move To the nearest pile that the carried cards touch and may lie on.
function Hand:drop_move()
  local position, grip = self.play.position, self.grip
  local card = grip.cards[1]
  local best, least = nil, math.huge
  for _, slot in ipairs(world.all("slot")) do
    local move = { from = grip.from, to = assert(slot.name), count = #grip.cards }
    -- A column takes cards anywhere along its length.
    local touches = card:overlaps(slot) or (rules.is_column(move.to) and math.abs(card.x - slot.x) < card.w)
    if touches and rules.allows(position, move) and card:distance_to(slot) < least then
      best, least = move, card:distance_to(slot)
    end
  end
  return best
end

return Hand
