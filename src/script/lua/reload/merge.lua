-- Brings the new edition's edits into the live objects.
--
-- Each edge is compared three ways: what the old edition started with, what the new one starts with,
-- and what it holds now. Only where the first two differ does the live value change.

local closures = require("reload.closures")
local graph = require("reload.graph")
local sandbox = require("sandbox")

local ENVIRONMENT = graph.ENVIRONMENT
local get, set = graph.get, graph.set

---@class Merge
---@field pairing Pairing
---@field old Graph The whole of the old baseline.
---@field survivor table<any, any> The live node that stands for each new one.
---@field replacement table<function, function> The new function for each old one that was edited.
---@field fresh table<any, table> By surviving node: what it starts with in the new edition.
---@field changed table<string, integer>
local Merge = {}
Merge.__index = Merge

---@param a any
---@param b any
---@return boolean
local function same(a, b)
  return rawequal(a, b) or a ~= a and b ~= b
end

---@param edges table
---@param map table
---@return table
local function mapped(edges, map)
  local result = {}
  for label, value in next, edges do
    result[map[label] or label] = map[value] or value
  end
  return result
end

---Old tables and variables live on. So does a function whose file is unchanged.
function Merge:choose_survivors()
  for new, old in next, self.pairing.old_of do
    if sandbox.is_game_function(new) and closures.prototype(new) ~= closures.prototype(old) then
      self.replacement[old] = new
    else
      self.survivor[new] = old
    end
  end
end

---Points what is new at the live objects, in place of their twins.
function Merge:adopt_new_nodes()
  local survivor = self.survivor
  for node, edges in next, self.pairing.new.edges do
    local fresh = mapped(edges, survivor)
    self.fresh[survivor[node] or node] = fresh
    if sandbox.is_game_function(node) then
      setfenv(node, fresh[ENVIRONMENT])
      for index = 1, debug.getinfo(node, "u").nups do
        local cell = fresh[debug.getupvalue(node, index)]
        if self.old.edges[cell] then
          debug.upvaluejoin(node, index, cell.holder, cell.index)
        end
      end
    elseif graph.is_cell(node) and survivor[node] then
      debug.upvaluejoin(node.holder, node.index, survivor[node].holder, survivor[node].index)
    elseif type(node) == "table" and not survivor[node] then
      graph.refill(node, fresh)
    end
  end
end

---@param node any
---@param label any
---@param before any
---@param after any
function Merge:note(node, label, before, after)
  if type(before) ~= "function" and type(after) ~= "function" and node ~= self.pairing.old.roots.loaded then
    self.changed[graph.name(self.pairing.old, node, label)] = 1
  end
end

---Whether play has added a function to a list, alone or in a table of its own.
---@param item any
---@return boolean
function Merge:is_subscription(item)
  if self.old.edges[item] then
    return false
  end
  for _, value in next, type(item) == "table" and not self:is_foreign(item) and item or { item } do
    if sandbox.is_game_function(value) then
      return true
    end
  end
  return false
end

---Adds to `items` the callbacks that play has subscribed to a list.
---@param list any
---@param items any[]
---@return any[] items
function Merge:with_subscriptions(list, items)
  for position = 1, type(list) == "table" and #list or 0 do
    items[#items + 1] = self:is_subscription(rawget(list, position)) and rawget(list, position) or nil
  end
  return items
end

---Points an edge at something else. A list that the top level now makes, or no longer makes, keeps
---play's subscriptions too.
---@param target any
---@param label any
---@param value any
function Merge:replace(target, label, value)
  local is_new_table = type(value) == "table" and not self.old.edges[value]
  if is_new_table or value == nil then
    local list = self:with_subscriptions(get(target, label), value or {})
    value = value or list[1] and list
  end
  set(target, label, value)
end

---An array is one value: an edit to any of it replaces all of it. Only the callbacks that play has
---subscribed to it stay, as nothing would subscribe them again.
---@param node table
---@param target table
---@param before any[]
---@param after any[]
---@return boolean edited
function Merge:merge_array(node, target, before, after)
  local length, first_edit = math.max(#before, #after), 1
  while first_edit <= length and same(before[first_edit], after[first_edit]) do
    first_edit = first_edit + 1
  end
  if first_edit > length then
    return false
  end
  local items = self:with_subscriptions(target, table.move(after, 1, #after, 1, {}))
  for position = math.max(#target, length, #items), 1, -1 do
    rawset(target, position, items[position])
  end
  self:note(node)
  return true
end

---Play has put something else where an edge led to `original`. If that was the table's only home,
---its edits belong to what is there now.
---@param original any
---@param target any
---@param label any
---@return boolean edited
function Merge:follow_home(original, target, label)
  if type(original) ~= "table" or not self.pairing.new_of[original] or self.pairing.old_uses[original] ~= 1 then
    return false
  end
  local current = get(target, label)
  if rawequal(current, original) then
    return false
  elseif type(current) == "table" and not self.old.edges[current] and not self:is_foreign(current) then
    return self:merge_node(original, current)
  end
  local edited = self:merge_node(original, {})
  if edited then
    set(target, label, original)
  end
  return edited
end

---Whether a table is an entity or another of the engine's, which hide their metatables.
---@param subject table
---@return boolean
function Merge:is_foreign(subject)
  return getmetatable(subject) ~= debug.getmetatable(subject)
end

---Applies the edits that were made to `node`.
---@param node any
---@param target any The node itself, or what has taken its place.
---@return boolean edited
function Merge:merge_node(node, target)
  local before, after = self.pairing.old.edges[node], self.fresh[node]
  if next(self.replacement) then
    before = mapped(before, self.replacement)
  end
  local length = math.max(#before, #after)
  local edited = length > 0 and self:merge_array(node, target, before, after)
  for label, value in next, after do
    if not graph.is_item(label, length) then
      if not same(before[label], value) then
        self:replace(target, label, value)
        self:note(node, label, before[label], value)
        edited = true
      elseif self:follow_home(value, target, label) then
        edited = true
      end
    end
  end
  for label, value in next, before do
    if after[label] == nil and not graph.is_item(label, length) then
      self:replace(target, label, nil)
      self:note(node, label, value, nil)
      edited = true
    end
  end
  return edited
end

function Merge:apply_edits()
  for node in next, self.pairing.new_of do
    if type(node) == "table" then
      self:merge_node(node, node)
    end
  end
end

---A local or a module that is gone may only be misspelt or commented out. It stays among the roots,
---so that it has its live value when it comes back.
---@param roots table<string, any> The new ones.
---@return table<any, true> dormant Those, and the nodes that only they lead to.
function Merge:keep_dormant(roots)
  local old, dormant, queue = self.pairing.old, {}, {}
  for label, root in next, old.roots do
    if roots[label] == nil and old.edges[root] and not self.pairing.new_of[root] then
      roots[label], queue[#queue + 1] = root, root
    end
  end
  while queue[1] do
    local node = table.remove(queue)
    if not (dormant[node] or self.pairing.new_of[node]) then
      dormant[node] = true
      for _, value in next, old.edges[node] do
        queue[#queue + 1] = old.edges[value] and value
      end
    end
  end
  return dormant
end

---Turns the old baseline into the one for the next save: the new edition, in terms of the live objects.
---@return Graph
function Merge:baseline()
  local baseline, new, survivor = self.old, self.pairing.new, self.survivor
  local roots = mapped(new.roots, survivor)
  local dormant = self:keep_dormant(roots)
  for node in next, self.pairing.old.edges do
    if not dormant[node] then
      baseline.edges[node], baseline.parent[node], baseline.label[node] = nil, nil, nil
      if graph.is_cell(node) then
        baseline.cells[debug.upvalueid(node.holder, node.index)] = nil
      end
    end
  end
  for node in next, new.edges do
    local live, parent, label = survivor[node] or node, new.parent[node], new.label[node]
    baseline.edges[live], baseline.parent[live], baseline.label[live] = self.fresh[live], survivor[parent] or parent, survivor[label] or label
    if graph.is_cell(node) then
      -- Letting go of the old holder lets go of the old code.
      live.holder, live.index = node.holder, node.index
      baseline.cells[debug.upvalueid(live.holder, live.index)] = live
    end
  end
  baseline.roots = roots
  return baseline
end

---@param pairing Pairing
---@param old Graph
---@return Merge
return function(pairing, old)
  local self = setmetatable({ pairing = pairing, old = old, survivor = {}, replacement = {}, fresh = {}, changed = {} }, Merge)
  self:choose_survivors()
  self:adopt_new_nodes()
  return self
end
