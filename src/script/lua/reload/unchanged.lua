-- Finds what has come out of the new edition exactly as it came out of the old one.
--
-- That is nearly everything, and comparing it in place is far cheaper than picturing, pairing and
-- merging it. Each variable of an unedited file, and each global, is settled whole or not at all.

local closures = require("reload.closures")
local graph = require("reload.graph")
local sandbox = require("sandbox")

local getmeta, getupvalue, upvalueid, next, type = debug.getmetatable, debug.getupvalue, debug.upvalueid, next, type
local funcinfo = require("jit.util").funcinfo
local META, VALUE, ENVIRONMENT = graph.META, graph.VALUE, graph.ENVIRONMENT

---@class Unchanged
---@field twin table<any, any> The old node for each new table and function, and for each new variable's `upvalueid`.
---@field settled table<any, true> Those old nodes.

---@param live Edition
---@param staged Edition
---@return Unchanged
return function(live, staged)
  local edges, roots = live.baseline.edges, live.baseline.roots
  local twin, settled, differs = {}, {}, {}
  -- The nodes of the root that is being compared, each with the position of the one that led to it.
  local news, olds, led_from, count, current = {}, {}, {}, 0, 0

  -- These pair up whatever is in them, so referring to one is no difference.
  local pinned = { [staged.globals] = live.globals, [staged.loaded] = live.loaded }
  for name, value in next, staged.modules do
    if type(value) == "table" then
      pinned[value] = live.modules[name]
    end
  end

  ---@param old any
  ---@param new any
  ---@return boolean
  local function take_as_twins(old, new)
    if differs[new] or settled[old] then
      return false
    end
    count = count + 1
    news[count], olds[count], led_from[count], twin[new], settled[old] = new, old, current, old, true
    return true
  end

  ---Whether two values are the same, if whatever is added to the list turns out to be.
  ---@param old any
  ---@param new any
  ---@return boolean
  local function may_match(old, new)
    if not edges[old] then
      return rawequal(old, new)
    elseif twin[new] or pinned[new] then
      return rawequal(twin[new] or pinned[new], old)
    end
    return type(old) == type(new) and graph.is_node(new) and take_as_twins(old, new)
  end

  ---@param cell Cell?
  ---@param holder function
  ---@param index integer
  ---@return boolean
  local function may_match_variable(cell, holder, index)
    local id = upvalueid(holder, index)
    if not cell or twin[id] then
      return cell ~= nil and twin[id] == cell
    end
    local _, value = getupvalue(holder, index)
    return take_as_twins(cell, id) and may_match(edges[cell][VALUE], value)
  end

  ---@param old table
  ---@param new table
  ---@return boolean
  local function tables_match(old, new)
    local before, spare = edges[old], getmeta(new) and -1 or 0
    for key, value in next, new do
      if not may_match(before[twin[key] or pinned[key] or key], value) then
        return false
      end
      spare = spare - 1
    end
    for _ in next, before do
      spare = spare + 1
    end
    return spare == 0 and may_match(before[META], getmeta(new))
  end

  ---@param old function
  ---@param new function
  ---@return boolean
  local function functions_match(old, new)
    local before = edges[old]
    if not (before[ENVIRONMENT] and sandbox.is_game_function(new)) then
      return not before[ENVIRONMENT] and not sandbox.is_game_function(new)
    end
    local index, name = 1, getupvalue(new, 1)
    while name and may_match_variable(before[name], new, index) do
      index = index + 1
      name = getupvalue(new, index)
    end
    return not name and closures.prototype(old) == funcinfo(new).proto and may_match(before[ENVIRONMENT], getfenv(new))
  end

  local MATCHERS = { table = tables_match, ["function"] = functions_match }

  ---Compares all that the root leads to. If any of it differs, none of it is settled.
  ---@param root_may_match boolean
  local function settle(root_may_match)
    local matches = root_may_match
    while matches and current < count do
      current = current + 1
      local matcher = MATCHERS[type(news[current])]
      matches = not matcher or matcher(olds[current], news[current])
    end
    while not matches and current > 0 do
      differs[news[current]], current = true, led_from[current]
    end
    for position = 1, matches and 0 or count do
      twin[news[position]], settled[olds[position]] = nil, nil
    end
    count, current = 0, 0
  end

  for _, name in ipairs(staged.order) do
    if staged.files[name] == live.files[name] and live.locals[name] then
      for position, label in ipairs(graph.labels_of_locals(staged.files[name])) do
        settle(staged.locals[name][position] ~= nil and may_match_variable(roots[label], staged.locals[name][position], 1))
      end
      local old, new = live.modules[name], staged.modules[name]
      settle(edges[old] ~= nil and type(old) == type(new) and not twin[new] and take_as_twins(old, new))
    end
  end
  for name, value in next, staged.globals do
    settle(may_match(edges[live.globals][name], value))
  end
  return { twin = twin, settled = settled }
end
