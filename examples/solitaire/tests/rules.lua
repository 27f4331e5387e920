local rules = require("klondike.rules")

local tests = {}

---@param suit string
---@param rank integer
---@return PlayingCard
local function card(suit, rank)
  return { name = suit .. "_" .. rank, suit = suit, rank = rank, face_up = true }
end

---@param t hotcel.Test
function tests.columns_build_down_in_turns_of_colour_and_foundations_up_in_suit(t)
  local position = rules.deal(1, 1)
  position.piles.column_1 = { card("spades", 8) }
  position.piles.column_2 = {}
  position.piles.foundation_1 = { card("hearts", 1) }
  t:equal(rules.fits(position, card("hearts", 7), "column_1"), true)
  t:equal(rules.fits(position, card("clubs", 7), "column_1"), false)
  t:equal(rules.fits(position, card("hearts", 6), "column_1"), false)
  t:equal(rules.fits(position, card("hearts", 13), "column_2"), true)
  t:equal(rules.fits(position, card("hearts", 12), "column_2"), false)
  t:equal(rules.fits(position, card("hearts", 2), "foundation_1"), true)
  t:equal(rules.fits(position, card("diamonds", 2), "foundation_1"), false)
  t:equal(rules.fits(position, card("hearts", 2), "foundation_2"), false)
  t:equal(rules.can_lift(position, "column_7", 2), false)
end

---@param t hotcel.Test
function tests.drawing_three_goes_through_the_stock_and_turns_it_back(t)
  local position = rules.deal(7, 3)
  for turn = 1, 8 do
    rules.apply(position, assert(rules.stock_move(position)))
    t:equal(#position.piles.waste, turn * 3)
  end
  t:equal(rules.can_lift(position, "waste", 2), false)
  rules.apply(position, assert(rules.stock_move(position)))
  t:equal(position, rules.deal(7, 3))
end

return tests
