-- Swaps a staged edition in for the live one. `docs/architecture.md` explains the steps.

local closures = require("reload.closures")
local directors = require("directors")
local entities = require("entities")
local faults = require("faults")
local find_unchanged = require("reload.unchanged")
local graph = require("reload.graph")
local host = require("host")
local merge_editions = require("reload.merge")
local modules = require("modules")
local pair_editions = require("reload.pairing")
local replace_functions = require("reload.heap")
local run = require("run")
local schedule = require("schedule")
local transitions = require("transitions")
local tweens = require("tweens")

local reload = {}

---@class Outcome
---@field changed table<string, integer>
---@field kept table<string, integer>
---@field stale table<string, integer>

---@param live Edition
---@param staged Edition
---@return Edit[]
local function edits_between(live, staged)
  local edits = {}
  for name, file in pairs(staged.files) do
    if live.files[name] and live.files[name] ~= file then
      edits[#edits + 1] = { old = live.files[name], new = file, locals = staged.locals[name] or {} }
    end
  end
  return edits
end

---Notes the edited files' variables that play has changed, and that have stayed that way.
---@param edits Edit[]
---@param baseline Graph
---@param kept table<string, integer>
local function note_kept(edits, baseline, kept)
  local globals = baseline.roots.globals
  for _, edit in ipairs(edits) do
    for position, holder in ipairs(edit.locals) do
      local cell = baseline.cells[debug.upvalueid(holder, 1)]
      if not rawequal(graph.get(cell, graph.VALUE), baseline.edges[cell][graph.VALUE]) then
        kept[edit.new.file_locals[position].name] = 1
      end
    end
    for name, start in next, baseline.edges[globals] do
      if type(name) == "string" and not rawequal(rawget(globals, name), start) and string.find(edit.new.text, name, 1, true) then
        kept[name] = 1
      end
    end
  end
end

---@param live Edition
---@param staged Edition
---@param outcome Outcome? Without one, only the baseline is taken over.
local function merge(live, staged, outcome)
  local edits = edits_between(live, staged)
  local revision = closures.revision(edits)
  local merged = merge_editions(pair_editions(live.baseline, staged.baseline, revision), live.baseline)
  if outcome then
    merged:apply_edits()
  end
  staged.baseline, staged.globals, staged.loaded = merged:baseline(), live.globals, live.loaded
  for name, value in pairs(staged.modules) do
    staged.modules[name] = merged.survivor[value] or value
  end
  -- What `require` noted during play is not in the baseline.
  for module, value in next, live.loaded do
    local name = type(module) == "string" and not staged.baseline.edges[value] and live.resolve(module)
    if name and rawequal(value, live.modules[name]) then
      rawset(live.loaded, module, staged.modules[name])
    end
  end
  modules.switch_to(staged)
  if not outcome then
    return
  end

  outcome.changed = merged.changed
  for _, edit in ipairs(edits) do
    for _, label in ipairs(closures.edited(edit)) do
      outcome.changed[label] = 1
    end
  end
  if edits[1] then
    schedule.cancel_where(function(timer)
      return faults.was_halted_at(timer.beat)
    end)
    local in_play = { entities.by_slot, entities.removals, schedule.due, tweens.running, run, directors.game, directors.level, directors.level_args, transitions.passage }
    replace_functions({ staged.globals, staged.modules, staged.locals, staged.baseline.roots, in_play }, merged.replacement, revision, outcome.stale)
    -- No further edit could reach its code.
    schedule.cancel_where(function(timer)
      return timer.has_failed and revision:is_outdated(timer.callback)
    end)
  end
  note_kept(edits, staged.baseline, outcome.kept)
  -- Compiled code has the old functions, and some of their variables, built in.
  jit.flush()
end

---@param live Edition?
---@param staged Edition
---@param outcome Outcome?
function reload.commit(live, staged, outcome)
  for _, held in ipairs(staged.printed) do
    if not live or live.files[held.file] ~= staged.files[held.file] or live.modules[held.file] == nil then
      host.print(held.line)
    end
  end
  staged.printed = nil
  staged.baseline = graph.of(staged, live and find_unchanged(live, staged) or graph.NOTHING_UNCHANGED)
  if live then
    merge(live, staged, outcome)
  else
    modules.switch_to(staged)
  end
end

return reload
