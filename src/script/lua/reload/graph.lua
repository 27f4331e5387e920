-- A picture of everything that an edition's top levels made, as nodes and labelled edges.
--
-- A table's edges are its fields and its metatable. A function's are the variables that it captures,
-- by name. A variable is a node of its own, a cell, since several functions may share it.

local directors = require("directors")
local sandbox = require("sandbox")
local view = require("view")

---@class Cell
---@field holder function One that captures it.
---@field index integer Which of the holder's upvalues it is.

---@class Graph
---@field edges table<any, table> For each node, what it referred to when the picture was taken.
---@field roots table<string, any> The globals, each module's value and each file-level local.
---@field cells table<lightuserdata, Cell> By `debug.upvalueid`.
---@field parent table<any, any> The node that each was first reached from,
---@field label table<any, any> and by which edge.
---@field unchanged Unchanged What it leaves out, and refers to by the old edition's nodes.

local graph = { VALUE = {}, META = {}, ENVIRONMENT = {} }

local CELL, clear = {}, require("table.clear")
local getmeta, getupvalue, upvalueid = debug.getmetatable, debug.getupvalue, debug.upvalueid

---The engine's own functions and metatables, which all editions share.
local shared = { [view.COPY] = true, [getmetatable("")] = true }

---@param value any
function graph.share(value)
  if type(value) == "function" then
    shared[value] = true
  elseif type(value) == "table" then
    shared[getmeta(value) or value] = true
    for _, inner in next, value do
      graph.share(inner)
    end
  end
end

---@param value any
---@return boolean
function graph.is_cell(value)
  return getmeta(value) == CELL
end

---@param value any
---@return boolean
function graph.is_node(value)
  local kind = type(value)
  if kind == "table" then
    return not (shared[value] or view.is_entity(value) or directors.is_director(value))
  end
  return kind == "thread" or kind == "function" and not shared[value]
end

---Whether a label is a position in an array of some length.
---@param label any
---@param length integer
---@return boolean
function graph.is_item(label, length)
  return type(label) == "number" and label >= 1 and label <= length and label % 1 == 0
end

---What an edge of a table or a cell leads to now.
---@param node any
---@param label any
---@return any
function graph.get(node, label)
  if label == graph.VALUE then
    return (select(2, getupvalue(node.holder, node.index)))
  elseif label == graph.META then
    return getmeta(node)
  end
  return rawget(node, label)
end

---@param node any
---@param label any
---@param value any
function graph.set(node, label, value)
  if label == graph.VALUE then
    debug.setupvalue(node.holder, node.index, value)
  elseif label == graph.META then
    debug.setmetatable(node, value)
  else
    rawset(node, label, value)
  end
end

---Gives a table or a cell exactly these edges.
---@param node table
---@param edges table
function graph.refill(node, edges)
  if getmeta(node) == CELL then
    graph.set(node, graph.VALUE, nil)
  else
    clear(node)
    debug.setmetatable(node, nil)
  end
  for label, value in next, edges do
    graph.set(node, label, value)
  end
end

---@param picture Graph
---@param holder function
---@param index integer
---@return Cell
local function cell_of(picture, holder, index)
  local id = upvalueid(holder, index)
  picture.cells[id] = picture.cells[id] or picture.unchanged.twin[id] or setmetatable({ holder = holder, index = index }, CELL)
  return picture.cells[id]
end

---@param picture Graph
---@param node any
---@return table
local function edges_of(picture, node)
  local edges, twin = {}, picture.unchanged.twin
  if getmeta(node) == CELL then
    local value = graph.get(node, graph.VALUE)
    edges[graph.VALUE] = twin[value] or value
  elseif type(node) == "table" then
    for key, value in next, node do
      edges[twin[key] or key] = twin[value] or value
    end
    edges[graph.META] = twin[getmeta(node)] or getmeta(node)
  elseif sandbox.is_game_function(node) then
    local index, name = 1, getupvalue(node, 1)
    while name do
      edges[name] = cell_of(picture, node, index)
      index = index + 1
      name = getupvalue(node, index)
    end
    edges[graph.ENVIRONMENT] = twin[getfenv(node)] or getfenv(node)
  end
  return edges
end

---Adds a value, and all that it leads to, unless the picture has it.
---@param picture Graph
---@param start any
---@param from any
---@param by any
function graph.add(picture, start, from, by)
  local queue, count = {}, 0
  local function reach(node, parent, label)
    if not picture.edges[node] and graph.is_node(node) and not picture.unchanged.settled[node] then
      picture.edges[node], picture.parent[node], picture.label[node] = edges_of(picture, node), parent, label
      count = count + 1
      queue[count] = node
    end
  end
  reach(start, from, by)
  local done = 0
  while done < count do
    done = done + 1
    for label, value in next, picture.edges[queue[done]] do
      reach(value, queue[done], label)
      if type(label) ~= "string" and label ~= graph.VALUE and label ~= graph.META and label ~= graph.ENVIRONMENT then
        reach(label, queue[done], label)
      end
    end
  end
end

---What a file's locals are among the roots. The same name is the same variable in every version.
---@param file File
---@return string[]
function graph.labels_of_locals(file)
  if not file.labels then
    local seen = {}
    file.labels = {}
    for position, variable in ipairs(file.file_locals) do
      seen[variable.name] = (seen[variable.name] or 0) + 1
      file.labels[position] = string.format("local %s %s %d", file.path, variable.name, seen[variable.name])
    end
  end
  return file.labels
end

---@param picture Graph
---@param edition Edition
---@param name string
function graph.add_file(picture, edition, name)
  local file = edition.files[name]
  for position, holder in ipairs(edition.locals[name] or {}) do
    local cell = cell_of(picture, holder, 1)
    if picture.unchanged.settled[cell] then
      debug.upvaluejoin(holder, 1, cell.holder, cell.index)
    else
      cell.holder, cell.index = holder, 1
      graph.add(picture, cell, nil, file.file_locals[position].name)
    end
    picture.roots[graph.labels_of_locals(file)[position]] = cell
  end
  edition.modules[name] = picture.unchanged.twin[edition.modules[name]] or edition.modules[name]
  picture.roots["module " .. name] = edition.modules[name]
  graph.add(picture, edition.modules[name], nil, name)
end

---@type Unchanged
graph.NOTHING_UNCHANGED = { twin = {}, settled = {} }

---@param edition Edition
---@param unchanged Unchanged
---@return Graph
function graph.of(edition, unchanged)
  local roots = { globals = edition.globals, loaded = edition.loaded }
  local picture = { edges = {}, roots = roots, cells = {}, parent = {}, label = {}, unchanged = unchanged }
  -- Held back, so that what both a local and a global lead to is named after the local.
  picture.edges[edition.globals] = {}
  for _, name in ipairs(edition.order) do
    graph.add_file(picture, edition, name)
  end
  picture.edges[edition.globals] = nil
  graph.add(picture, edition.globals)
  graph.add(picture, edition.loaded)
  return picture
end

---How the game's code would write a node's edge, such as `config.speed`.
---@param picture Graph
---@param node any
---@param label any
---@return string
function graph.name(picture, node, label)
  local path = ""
  for _ = 1, 8 do
    if type(label) == "string" then
      path = "." .. label .. path
      -- A captured variable is known by its own name.
      if type(node) == "function" then
        break
      end
    elseif type(label) == "number" then
      path = "[" .. label .. "]" .. path
    end
    if node == nil then
      break
    end
    node, label = picture.parent[node], picture.label[node]
  end
  return (string.gsub(path, "^%.", ""))
end

return graph
