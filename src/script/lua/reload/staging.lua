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
    report(file, math.max(1, select(2, string.gsub(file.text, "\n", ""))), string.format(message, found))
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
      if not edition.failures[name] then
        check_script(files[name], script, names == content.entity_scripts)
      end
    end
  end
  for _, name in ipairs(live and live.late or {}) do
    if files[name] and edition.modules[name] == nil then
      table.insert(edition.late, name)
      load_reporting(name)
    end
  end
  if live then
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
