-- The rules of Klondike, on plain tables. Nothing here knows of entities or the screen.

---@class PlayingCard
---@field name string Such as "hearts_12".
---@field suit string
---@field rank integer From 1, the ace, to 13.
---@field face_up boolean

---@class Position
---@field piles table<string, PlayingCard[]> By name, each from the bottom up.
---@field draw integer How many cards the stock turns at a time.

---@alias Move { from: string, to: string, count: integer }

local SUITS = { "hearts", "diamonds", "clubs", "spades" }
local IS_RED = { hearts = true, diamonds = true }
local ACE, KING = 1, 13

local rules = {}

rules.COLUMNS = { "column_1", "column_2", "column_3", "column_4", "column_5", "column_6", "column_7" }
rules.FOUNDATIONS = { "foundation_1", "foundation_2", "foundation_3", "foundation_4" }

---@param pile string
---@return boolean
function rules.is_column(pile)
  return pile:find("^column") ~= nil
end

---@param pile string
---@return boolean
function rules.is_foundation(pile)
  return pile:find("^foundation") ~= nil
end

---@param number integer The same number always gives the same deal.
---@param draw integer
---@return Position
function rules.deal(number, draw)
  local stock = {}
  for _, suit in ipairs(SUITS) do
    for rank = ACE, KING do
      table.insert(stock, { name = suit .. "_" .. rank, suit = suit, rank = rank, face_up = false })
    end
  end
  local piles = { stock = random.generator(number):shuffle(stock), waste = {} }
  for _, name in ipairs(rules.FOUNDATIONS) do
    piles[name] = {}
  end
  for height, name in ipairs(rules.COLUMNS) do
    piles[name] = {}
    for index = 1, height do
      piles[name][index] = table.remove(stock)
    end
    piles[name][height].face_up = true
  end
  return { piles = piles, draw = draw }
end

---@param position Position
---@param from string
---@param count integer
---@return boolean
function rules.can_lift(position, from, count)
  local pile = position.piles[from]
  local card = pile[#pile - count + 1]
  return card ~= nil and card.face_up and (count == 1 or rules.is_column(from))
end

---Whether a card may lie on a pile's top.
---@param position Position
---@param card PlayingCard
---@param to string
---@return boolean
function rules.fits(position, card, to)
  local pile = position.piles[to]
  local top = pile[#pile]
  if rules.is_foundation(to) then
    return card.rank == #pile + 1 and (not top or top.suit == card.suit)
  elseif not rules.is_column(to) then
    return false
  elseif not top then
    return card.rank == KING
  end
  return card.rank == top.rank - 1 and IS_RED[card.suit] ~= IS_RED[top.suit]
end

---Whether cards may be carried so. The stock has `stock_move` instead.
---@param position Position
---@param move Move
---@return boolean
function rules.allows(position, move)
  local pile = position.piles[move.from]
  return rules.can_lift(position, move.from, move.count)
    and (move.count == 1 or rules.is_column(move.to))
    and rules.fits(position, pile[#pile - move.count + 1], move.to)
end

---@param position Position
---@return Move? move Turns up the next cards, or turns the waste over. Nil if both piles are empty.
function rules.stock_move(position)
  local stock, waste = position.piles.stock, position.piles.waste
  if #stock > 0 then
    return { from = "stock", to = "waste", count = math.min(position.draw, #stock) }
  elseif #waste > 0 then
    return { from = "waste", to = "stock", count = #waste }
  end
end

---@param position Position
---@param move Move
function rules.apply(position, move)
  local from, to = position.piles[move.from], position.piles[move.to]
  local turns_over = move.from == "stock" or move.to == "stock"
  local first = #from - move.count + 1
  for _ = 1, move.count do
    local card = table.remove(from, turns_over and #from or first)
    card.face_up = move.to ~= "stock"
    table.insert(to, card)
  end
  if rules.is_column(move.from) and #from > 0 then
    from[#from].face_up = true
  end
end

---@param position Position
---@return boolean
function rules.is_won(position)
  for _, name in ipairs(rules.FOUNDATIONS) do
    if #position.piles[name] < KING then
      return false
    end
  end
  return true
end

return rules
