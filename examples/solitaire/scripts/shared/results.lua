-- The quickest wins, and the name that was last given.

---@alias Result { name: string, deal: integer, draw: integer, moves: integer, seconds: number }

local KEPT = 20

local results = {}

---@return { best: Result[], last_name: string }
function results.read()
  return save.read("results") or { best = {}, last_name = "" }
end

---@param name string
---@param won Round
---@return integer place In the list, or its end if the win was too slow for it.
function results.add(name, won)
  local best = results.read().best
  local place = 1
  while best[place] and best[place].seconds <= won.seconds do
    place = place + 1
  end
  local result = { name = name, deal = won.deal, draw = won.draw, moves = #won.moves, seconds = won.seconds }
  table.insert(best, place, result)
  best[KEPT + 1] = nil
  save.write("results", { best = best, last_name = name })
  return math.min(place, KEPT)
end

return results
