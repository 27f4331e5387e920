-- Runs the game's files, and gives them `require`.
--
-- Everything that the files' top levels define is an edition. A save runs all of them again as a new
-- edition, with globals of its own, so nothing that it does reaches the running game until
-- `reload/` merges it in.

local expect = require("expect")
local faults = require("faults")
local host = require("host")
local nesting = require("nesting")
local run = require("run")
local sandbox = require("sandbox")
local values = require("values")

---A script, from `convert::script`.
---@class File
---@field path string
---@field text string
---@field chunk fun(keep: function): function
---@field sites Site[] Its functions, in the order in which they begin.
---@field file_locals { name: string, declared_by: integer }[]
---@field successors table<integer, integer> The site that each of the last version's has become.
---@field labels string[]? Of its locals, once `reload/graph.lua` has needed them.
---@field site_of table<any, integer>? By prototype, once `reload/closures.lua` has needed it,
---@field prototypes any[]? and the other way round.

---@class Edition
---@field files table<string, File> By name.
---@field resolve fun(module: string): string?, string[]? A file's name, or else the names that there are.
---@field globals table
---@field loaded table `package.loaded`.
---@field modules table<string, any> What each file has returned.
---@field locals table<string, function[]> For each file, a function that holds each file-level local.
---@field order string[] The files that have run, in the order in which they began.
---@field late string[] Those of them that were first required during play.
---@field running table<string, true>
---@field failures table<string, Fault>
---@field printed { file: string, line: string }[]? While it is staged: what its files have printed.
---@field has_late_baseline boolean? Whether a file in the baseline ran against the live game.
---@field baseline Graph? What the top levels made, before play changed any of it.

---@class Modules
---@field current Edition The one that `require` loads into.
---@field around_late_load fun(edition: Edition, load: function) For a file first required during play.
local modules = {}

local STRINGS = getmetatable("")
---The file whose top level is running.
local loading

---@param edition Edition
function modules.switch_to(edition)
  modules.current, sandbox.globals = edition, edition.globals
  STRINGS.__index = rawget(edition.globals, "string")
end

---@param files table<string, File>
---@param resolve function
---@param data table
---@return Edition
function modules.new_edition(files, resolve, data)
  local globals = sandbox.new_globals()
  globals.data = values.copy(data)
  return {
    files = files,
    resolve = resolve,
    globals = globals,
    loaded = globals.package.loaded,
    modules = {},
    locals = {},
    order = {},
    late = {},
    running = {},
    failures = {},
    printed = {},
  }
end

---Keeps what a staged file prints, since only an edited file's is shown, and only if the save is good.
---@param line string
---@return boolean held
function modules.hold_back(line)
  local printed = loading and modules.current.printed
  if printed then
    table.insert(printed, { file = loading, line = line })
  end
  return printed ~= nil
end

---@param edition Edition
---@param name string
---@param module string The name that it was required by.
local function execute(edition, name, module)
  local file, locals = edition.files[name], {}
  local top_level = setfenv(file.chunk(function(holder)
    locals[#locals + 1] = holder
  end), edition.globals)

  local outer, was_loading = loading, run.loading
  edition.order[#edition.order + 1], edition.running[name] = name, true
  loading, run.loading = name, true
  host.enter_file(file.path)
  local depth = faults.enter()
  local finished, result = xpcall(top_level, faults.capture, module)
  faults.leave(depth)
  host.leave_file()
  loading, run.loading, edition.running[name] = outer, was_loading, nil

  if not finished then
    local fault = faults.capture(result)
    fault.frames[1] = fault.frames[1] or { path = file.path, line = 1, defined = 0 }
    edition.failures[name] = fault
    return
  end
  if result == nil then
    result = rawget(edition.loaded, module)
  end
  edition.locals[name], edition.modules[name] = locals, result == nil or result
end

---Runs a file unless it has run, and gives what it returned.
---@param name string
---@param module string?
---@return any
function modules.load(name, module)
  local edition = modules.current
  module = module or string.gsub(name, "/", ".")
  if edition.running[name] then
    expect.fail(
      string.format("`%s` is required while it is still loading", module),
      "the files require each other: move one `require` into the function that needs it"
    )
  end
  if edition.modules[name] == nil and not edition.failures[name] then
    nesting.check("`require`")
    if edition.baseline and not loading then
      table.insert(edition.late, name)
      modules.around_late_load(edition, function()
        execute(edition, name, module)
      end)
    else
      execute(edition, name, module)
    end
  end
  if edition.failures[name] then
    error(edition.failures[name], 0)
  end
  return edition.modules[name]
end

---@param module any
---@return any
function sandbox.base.require(module)
  expect.type(module, "string", "require: the name")
  local edition = modules.current
  local found = rawget(edition.loaded, module)
  if found ~= nil then
    return found
  end
  local name, known = edition.resolve(module)
  if not name then
    local path = "scripts/" .. string.gsub(module, "%.", "/") .. ".lua"
    expect.fail(string.format("module `%s` not found: there is no `%s`", module, path), host.hint(module, known))
  end
  found = modules.load(name --[[@as string]], module)
  rawset(edition.loaded, module, found)
  return found
end

return modules
