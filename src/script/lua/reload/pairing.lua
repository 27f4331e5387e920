-- Tells which node of the new edition is which of the old one.
--
-- Both graphs are walked side by side from their roots, and the same edge of two paired nodes makes
-- its ends candidates. An object that has only that one edge leading to it is paired at once. One with
-- several may have several candidates: after `mode = modes.easy` is edited to `modes.hard`, the old
-- `easy` could be the new `easy` or the new `hard`. There the most alike wins.

local graph = require("reload.graph")
local sandbox = require("sandbox")

---@class Pairing
---@field old Graph Without what is unchanged.
---@field new Graph
---@field revision Revision
---@field old_of table<any, any>
---@field new_of table<any, any>
---@field old_uses table<any, integer> How many edges lead to each node,
---@field new_uses table<any, integer>
---@field marks table<any, number> and a sum over their labels.
---@field queue any[] Paired new nodes whose edges have not been followed.
---@field candidates table<any, table<any, integer>> By old node and new: how many edges suggest the two.
---@field keyed table[] Edges whose label is a node that is not paired yet.
---@field apart table<any, true> Nodes that pair with nothing.
local Pairing = {}
Pairing.__index = Pairing

---Past this many comparisons, the items of an array are paired by position alone.
local MOST_COMPARISONS = 40000

---@param picture Graph
---@param marks table<any, number>
---@param codes table<any, number>
---@return table<any, integer>
local function count_uses(picture, marks, codes)
  local uses, edges = {}, picture.edges
  for _, outgoing in next, edges do
    for label, value in next, outgoing do
      if edges[value] then
        uses[value] = (uses[value] or 0) + 1
        if not edges[label] then
          if not codes[label] then
            codes[codes] = codes[codes] * 48271 % 2147483647
            codes[label] = codes[codes]
          end
          marks[value] = (marks[value] or 0) + codes[label]
        end
      end
    end
  end
  return uses
end

---@param node any
---@return string
local function sort_of(node)
  return graph.is_cell(node) and "cell" or sandbox.is_game_function(node) and "closure" or type(node)
end

---@param old any
---@param new any
---@return boolean
function Pairing:may_pair(old, new)
  local are_nodes = self.old.edges[old] and self.new.edges[new]
  local is_taken = self.new_of[old] or self.old_of[new] or self.apart[old] or self.apart[new]
  return are_nodes and not is_taken and sort_of(old) == sort_of(new)
end

---@param old any
---@param new any
function Pairing:pair(old, new)
  if self:may_pair(old, new) then
    self.new_of[old], self.old_of[new] = new, old
    self.queue[#self.queue + 1] = new
  end
end

---Whether two values look the same, without going into tables.
---@param old any
---@param new any
---@return boolean
function Pairing:look_alike(old, new)
  if not (self.old.edges[old] and self.new.edges[new]) then
    return rawequal(old, new)
  end
  local sort = sort_of(old)
  return sort == sort_of(new) and (sort ~= "closure" or self.revision:continues(old, new))
end

---From 0 to 1.
---@param old any
---@param new any
---@return number
function Pairing:likeness(old, new)
  if not self:look_alike(old, new) then
    return 0
  end
  local before, after, alike, all = self.old.edges[old], self.new.edges[new], 1, 1
  for label, value in next, before or {} do
    if not self.old.edges[label] then
      local old_value, new_value = value, after[label]
      -- Closures of one factory differ only in what their variables hold.
      if graph.is_cell(old_value) and graph.is_cell(new_value) then
        old_value, new_value = self.old.edges[old_value][graph.VALUE], self.new.edges[new_value][graph.VALUE]
      end
      alike, all = alike + (self:look_alike(old_value, new_value) and 1 or 0), all + 1
    end
  end
  for label in next, after or {} do
    all = all + ((before[label] ~= nil or self.new.edges[label]) and 0 or 1)
  end
  return alike / all
end

---@param old any
---@param new any
function Pairing:suggest(old, new)
  if not self:may_pair(old, new) then
    return
  elseif graph.is_cell(new) or self.old_uses[old] == 1 and self.new_uses[new] == 1 then
    self:pair(old, new)
  else
    local votes = self.candidates[old] or {}
    self.candidates[old], votes[new] = votes, (votes[new] or 0) + 1
  end
end

---Items find each other wherever they have moved: first the unchanged, then the nearly so. The rest pair
---in order, if as many are left on both sides.
---@param before any[]
---@param after any[]
function Pairing:suggest_items(before, after)
  local old_left, new_left = {}, {}
  for index = 1, math.max(#before, #after) do
    local old, new = before[index], after[index]
    if self.old.edges[old] or self.new.edges[new] then
      if self:likeness(old, new) == 1 then
        self:suggest(old, new)
      else
        old_left[#old_left + 1], new_left[#new_left + 1] = self.old.edges[old] and old, self.new.edges[new] and new
      end
    end
  end
  for _, least in ipairs(#old_left * #new_left <= MOST_COMPARISONS and { 1, 0.6 } or {}) do
    for position = #old_left, 1, -1 do
      local best, best_likeness = nil, least
      for other = #new_left, 1, -1 do
        local likeness = self:likeness(old_left[position], new_left[other])
        if likeness >= best_likeness then
          best, best_likeness = other, likeness
        end
      end
      if best and (least == 1 or #old_left ~= #new_left) then
        self:suggest(table.remove(old_left, position), table.remove(new_left, best))
      end
    end
  end
  for position = 1, #old_left == #new_left and #old_left or 0 do
    self:suggest(old_left[position], new_left[position])
  end
end

---@param new any
function Pairing:follow(new)
  local before, after = self.old.edges[self.old_of[new]], self.new.edges[new]
  local length = math.max(#before, #after)
  if length > 0 then
    self:suggest_items(before, after)
  end
  for label, value in next, after do
    if self.new.edges[value] then
      if self.new.edges[label] then
        table.insert(self.keyed, { before = before, label = label, value = value })
      elseif not graph.is_item(label, length) then
        self:suggest(before[label], value)
      end
    end
  end
end

function Pairing:follow_all()
  repeat
    while self.queue[1] do
      self:follow(table.remove(self.queue))
    end
    local waiting = {}
    for _, edge in ipairs(self.keyed) do
      if self.old_of[edge.label] then
        self:suggest(edge.before[self.old_of[edge.label]], edge.value)
      else
        waiting[#waiting + 1] = edge
      end
    end
    self.keyed = waiting
  until not self.queue[1]
end

---Pairs all candidates that are plainly unchanged, or if there are none, the best one.
---@return boolean paired
function Pairing:choose()
  local best, plain = nil, {}
  for old, votes in next, self.candidates do
    for new, count in next, votes do
      if not self:may_pair(old, new) then
        votes[new] = nil
      else
        local likeness = self:likeness(old, new)
        local support = count / ((self.old_uses[old] or 0) + (self.new_uses[new] or 0) - count + 1)
        local candidate = { old = old, new = new, score = likeness * 4 + support }
        if likeness == 1 and self.marks[old] == self.marks[new] then
          plain[#plain + 1] = candidate
        elseif not best or self:outranks(candidate, best) then
          best = candidate
        end
      end
    end
    self.candidates[old] = next(votes) and votes
  end
  table.sort(plain, function(a, b)
    return self:outranks(a, b)
  end)
  for _, candidate in ipairs(plain[1] and plain or { best }) do
    self:pair(candidate.old, candidate.new)
  end
  return self.queue[1] ~= nil
end

---@param a { old: any, new: any, score: number, name: string? }
---@param b { old: any, new: any, score: number, name: string? }
---@return boolean
function Pairing:outranks(a, b)
  if a.score ~= b.score then
    return a.score > b.score
  end
  -- Ties must fall the same way in every run.
  for _, each in ipairs({ a, b }) do
    each.name = each.name or graph.name(self.old, each.old) .. " " .. graph.name(self.new, each.new)
  end
  return a.name < b.name
end

---@param old Graph
---@param new Graph
---@param revision Revision
---@return Pairing
return function(old, new, revision)
  local marks, codes, unsettled = {}, {}, {}
  codes[codes] = 1
  for node, edges in next, old.edges do
    unsettled[node] = not new.unchanged.settled[node] and edges or nil
  end
  old = setmetatable({ edges = unsettled }, { __index = old })
  local self = setmetatable({
    old = old,
    new = new,
    revision = revision,
    old_of = {},
    new_of = {},
    old_uses = count_uses(old, marks, codes),
    new_uses = count_uses(new, marks, codes),
    marks = marks,
    queue = {},
    candidates = {},
    keyed = {},
    apart = {},
  }, Pairing)
  for label, root in next, new.roots do
    self:pair(old.roots[label], root)
  end
  -- A module that has been dropped, or is new, must not be taken for another.
  for _, side in ipairs({ { old, self.new_of }, { new, self.old_of } }) do
    for label, root in next, side[1].roots do
      if side[1].edges[root] and not side[2][root] and string.find(label, "^module") then
        self.apart[root] = true
      end
    end
  end
  repeat
    self:follow_all()
  until not self:choose()
  return self
end
