-- Runs the scripts' top levels as a new edition, which the running game knows nothing of.

local expect = require("expect")
local faults = require("faults")
local graph = require("reload.graph")
local host = require("host")
local modules = require("modules")
local values = require("values")
local view = require("view")
local Script = require("api.script")

local staging = {}

---@param file File
---@param line integer
---@param message string
local function report(file, line, message)
  host.report({ message = string.format("%s:%d: %s", file.path, line, message), frames = {} })
end

---@param file File
---@return integer
local function last_line(file)
  return math.max(1, (select(2, string.gsub(file.text, "\n", ""))))
end

---The first line that gives a table a member of this name.
---@param file File
---@param name string
---@return integer
local function line_of(file, name)
  local at = string.find(file.text, "function%s+[%w_.]+[.:]" .. name .. "%s*%(")
    or string.find(file.text, "%f[%w_]" .. name .. "%s*=[^=]")
  return select(2, string.gsub(string.sub(file.text, 1, at or 0), "\n", "")) + 1
end

---@param file File
---@param script any
---@param is_for_entities boolean
local function check_script(file, script, is_for_entities)
  if type(script) ~= "table" then
    local found = script == true and "nothing" or expect.describe(script)
    local message = "a script returns a table of functions, but this returns %s\n\thint: end it with `return` and that table"
    report(file, last_line(file), string.format(message, found))
    return
  end
  for name, value in next, script do
    if Script[name] and type(value) ~= "function" then
      report(file, line_of(file, name), string.format("`%s` must be a function, not %s", name, expect.describe(value)))
    elseif is_for_entities and view.engine_names[name] and not Script[name] then
      local message = "`%s` is one of the engine's names\n\thint: call it something else"
      report(file, line_of(file, name), string.format(message, name))
    end
  end
end

---@param name string
---@return any
local function load_reporting(name)
  local depth = faults.enter()
  local loaded, result = pcall(modules.load, name)
  if not loaded then
    faults.record(result)
  end
  faults.leave(depth)
  return loaded and result
end

---Runs the files that play has required. As when play did, they see its globals, and what they do to
---other files' tables is no part of those files' starting values.
---@param edition Edition
---@param live Edition
local function run_late_files(edition, live)
  local before, strictness = graph.of(edition, graph.NOTHING_UNCHANGED), debug.getmetatable(edition.globals)
  debug.setmetatable(edition.globals, { __index = live.globals })
  for _, name in ipairs(live.late) do
    if edition.files[name] and edition.modules[name] == nil then
      table.insert(edition.late, name)
      load_reporting(name)
    end
  end
  debug.setmetatable(edition.globals, strictness)
  for node, edges in next, before.edges do
    if type(node) == "table" and node ~= edition.globals and node ~= edition.loaded then
      graph.refill(node, edges)
    end
  end
end

---Half-typed, such a file would cut every holder of its table off from it.
---@param edition Edition
---@param live Edition
local function check_returns(edition, live)
  for _, name in ipairs(edition.order) do
    if edition.modules[name] == true and type(live.modules[name]) == "table" then
      local message = "this returned a table, and now returns nothing\n\thint: put its `return` back, or restart with Shift+F5"
      report(edition.files[name], last_line(edition.files[name]), message)
    end
  end
end

---@param files table<string, File>
---@param resolve function
---@param content table
---@param live Edition?
---@return Edition
function staging.run(files, resolve, content, live)
  local edition = modules.new_edition(files, resolve, content.data)
  modules.switch_to(edition)
  for _, names in ipairs({ content.director_scripts, content.entity_scripts }) do
    for _, name in ipairs(names) do
      local script = load_reporting(name)
      if not edition.failures[name] and not (script == true and live and type(live.modules[name]) == "table") then
        check_script(files[name], script, names == content.entity_scripts)
      end
    end
  end
  if live then
    if live.late[1] then
      run_late_files(edition, live)
    end
    check_returns(edition, live)
    modules.switch_to(live)
  end
  return edition
end

---A file that is first required during play joins the baseline as it is when it has run.
---@param edition Edition
---@param load function
function modules.around_late_load(edition, load)
  local baseline, files_before = edition.baseline --[[@as Graph]], #edition.order
  local earlier = { [edition.globals] = values.shallow_copy(edition.globals), [edition.loaded] = values.shallow_copy(edition.loaded) }
  load()
  edition.has_late_baseline = true
  for position = files_before + 1, #edition.order do
    graph.add_file(baseline, edition, edition.order[position])
  end
  for subject, before in next, earlier do
    for key, value in next, subject do
      if not rawequal(before[key], value) then
        baseline.edges[subject][key] = value
        graph.add(baseline, value, subject, key)
      end
    end
  end
end

return staging
