-- Shows a position with entities: a card for each card, on the slots that the level places.

local rules = require("klondike.rules")

local fan = data.fan

local board = {}

---@param name string Of a card or a pile.
---@return Card
local function find(name)
  return assert(world.find(name)) --[[@as Card]]
end

---@param position Position
---@param name string
---@param index integer
---@return number pixels From this card of the pile down to the next.
local function step(position, name, index)
  local pile = position.piles[name]
  if rules.is_column(name) then
    return pile[index].face_up and fan.face_up or fan.face_down
  end
  return name == "waste" and index > #pile - position.draw and fan.face_up or 0
end

---Puts the whole pack on the stock.
---@param position Position
function board.spawn_cards(position)
  local stock = find("stock")
  for _, pile in pairs(position.piles) do
    for _, card in ipairs(pile) do
      world.spawn("card", { name = card.name, x = stock.x, y = stock.y, pile = "stock" })
    end
  end
end

---@param position Position
---@param name string
function board.arrange_pile(position, name)
  local slot = find(name)
  local y = slot.y
  for index, card in ipairs(position.piles[name]) do
    find(card.name):settle(name, index, slot.x, y)
    find(card.name):turn(card.face_up)
    y = y + step(position, name, index)
  end
end

---Sends every card to where the position has it.
---@param position Position
function board.arrange(position)
  for name in pairs(position.piles) do
    board.arrange_pile(position, name)
  end
end

---@param position Position
---@param name string
---@param count integer
---@return Card[] cards The pile's top ones, from the lowest up.
function board.top_cards(position, name, count)
  local pile, cards = position.piles[name], {}
  for index = math.max(#pile - count + 1, 1), #pile do
    table.insert(cards, find(pile[index].name))
  end
  return cards
end

---@param position Position
---@param name string
---@param count? integer Default: 1.
---@return hotcel.Entity entity The card so far from the pile's top, or the slot of an empty pile.
function board.top(position, name, count)
  return board.top_cards(position, name, count or 1)[1] or find(name)
end

---Rings a card or a slot for a moment, under any cards that lie on it.
---@param target hotcel.Entity
function board.highlight(target)
  local ring = world.spawn("highlight", { x = target.x - 2, y = target.y - 2, z = target.z + 0.5 })
  ring:tween(1.6, { alpha = 0 }, "in_expo")
end

function board.clear_highlights()
  for _, ring in ipairs(world.all("highlight")) do
    ring:remove()
  end
end

return board
