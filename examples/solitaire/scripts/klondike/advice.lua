-- Chooses among the legal moves: for a click, for a hint, and to finish a game. It is as pure as the rules.

local rules = require("klondike.rules")

local PLAYABLE = { "waste", unpack(rules.COLUMNS) }

local advice = {}

---@param position Position
---@param from string
---@param count integer
---@param targets string[]
---@return Move? move To the first target that takes the cards.
local function first_move(position, from, count, targets)
  for _, to in ipairs(targets) do
    local move = { from = from, to = to, count = count }
    if rules.allows(position, move) then
      return move
    end
  end
end

---@param position Position
---@return Move?
local function to_foundation(position)
  for _, from in ipairs(PLAYABLE) do
    local move = first_move(position, from, 1, rules.FOUNDATIONS)
    if move then
      return move
    end
  end
end

---@param position Position
---@param card PlayingCard
---@param targets string[]
---@return boolean
local function fits_any(position, card, targets)
  for _, to in ipairs(targets) do
    if rules.fits(position, card, to) then
      return true
    end
  end
  return false
end

---A move between columns that turns up a card, clears a column, or frees a card for a foundation.
---@param position Position
---@return Move?
local function uncovering(position)
  for column = #rules.COLUMNS, 1, -1 do
    local from = rules.COLUMNS[column]
    local pile = position.piles[from]
    for count = 1, #pile do
      local move, under = first_move(position, from, count, rules.COLUMNS), pile[#pile - count]
      if move and under and (not under.face_up or fits_any(position, under, rules.FOUNDATIONS)) then
        return move
      elseif move and not under and #position.piles[move.to] > 0 then
        return move
      end
    end
  end
end

---Whether turning the stock, for as long as it takes, brings up a card that can be played.
---@param position Position
---@return boolean
local function stock_has_a_play(position)
  local trial = { draw = position.draw, piles = { stock = {}, waste = {} } }
  for name, copy in pairs(trial.piles) do
    for index, card in ipairs(position.piles[name]) do
      copy[index] = { suit = card.suit, rank = card.rank }
    end
  end
  local waste = trial.piles.waste
  -- Enough turns for the rest of this pass and all of the next.
  for _ = 1, 2 * (#trial.piles.stock + #waste) do
    rules.apply(trial, assert(rules.stock_move(trial)))
    local top = waste[#waste]
    if top and (fits_any(position, top, rules.FOUNDATIONS) or fits_any(position, top, rules.COLUMNS)) then
      return true
    end
  end
  return false
end

---Where a click sends cards.
---@param position Position
---@param from string
---@param count integer
---@return Move?
function advice.send(position, from, count)
  local home = not rules.is_foundation(from) and first_move(position, from, count, rules.FOUNDATIONS)
  return home or first_move(position, from, count, rules.COLUMNS)
end

---@param position Position
---@return Move? move One that makes progress, though not always the best.
function advice.hint(position)
  return to_foundation(position)
    or uncovering(position)
    or first_move(position, "waste", 1, rules.COLUMNS)
    or (stock_has_a_play(position) and rules.stock_move(position) or nil)
end

---Whether following the hints is now sure to win: no card is hidden, or out of reach in the stock.
---@param position Position
---@return boolean
function advice.is_decided(position)
  for _, name in ipairs(rules.COLUMNS) do
    local bottom = position.piles[name][1]
    if bottom and not bottom.face_up then
      return false
    end
  end
  return position.draw == 1 or #position.piles.stock + #position.piles.waste <= 1
end

return advice
