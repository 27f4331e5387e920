-- The entry points that `Scripts` calls, one for each of its methods.

local attachments = require("attachments")
local catalog = require("catalog")
local compiler = require("compiler")
local console = require("console")
local digest = require("digest")
local directors = require("directors")
local entities = require("entities")
local events = require("events")
local faults = require("faults")
local focus = require("ui.focus")
local following = require("following")
local graph = require("reload.graph")
local host = require("host")
local merge_vars = require("reload.vars")
local modules = require("modules")
local namespace = require("namespace")
local options_menu = require("ui.options")
local phases = require("phases")
local profile = require("profile")
local references = require("references")
local reload = require("reload")
local run = require("run")
local sandbox = require("sandbox")
local schedule = require("schedule")
local staging = require("reload.staging")
local testing = require("testing")
local transitions = require("transitions")
local tweens = require("tweens")
local values = require("values")
local view = require("view")
local weak = require("sandbox.weak")

for _, name in ipairs(host.api) do
  require("api." .. name)
end
for name in pairs(view.methods) do
  view.engine_names[name] = "one of the engine's methods"
end
for _, globals in ipairs({ namespace.tables, require("api.globals") }) do
  for name, value in pairs(globals) do
    sandbox.base[name] = value
  end
end
graph.share(sandbox.base)

local engine = {
  compact = entities.compact,
  update = phases.update,
  place_attached = attachments.place_all,
  dispatch = events.dispatch,
  ask_removable = phases.ask_removable,
  announce_removals = phases.announce_removals,
  draw = phases.draw,
  list_tests = testing.list,
  begin_test = testing.begin,
  step_test = testing.step,
  digest = digest,
  command = console.run,
  completions = console.completions,
  fields_of = console.fields_of,
  profile = profile.switch,
  uncompiled = compiler.uncompiled,
}

---@type Edition?
local live
---The content that is being played, from `convert::content`.
local content
---@type { edition: Edition?, content: table }
local staged
---Whether the first level has been entered.
local started = false

local function run_at_full_speed()
  if host.compiles then
    jit.on()
  else
    jit.off()
  end
  collectgarbage("restart")
end
run_at_full_speed()

---@param placed table From `convert::placements`.
---@return hotcel.Entity[]
local function adopt_placed(placed)
  local adopted, resolve = entities.adopt_placed(placed), references.resolver()
  for index, entity in ipairs(adopted) do
    resolve(entity, placed.vars[index])
  end
  run.level_facts = nil
  return adopted
end

---@param name string
---@return table
local function script_named(name)
  return modules.current.modules[name]
end

---@param files table<string, File|true> `true` for one that is unchanged.
---@param resolve function
---@param new_content table?
function engine.stage(files, resolve, new_content)
  staged = { content = new_content or content }
  local needs_running = not live
  for name, file in pairs(files) do
    needs_running = needs_running or file ~= true
    files[name] = file == true and live and live.files[name] or file
  end
  for name in pairs(live and live.files or {}) do
    needs_running = needs_running or not files[name]
  end
  for _, key in ipairs({ "data", "entity_scripts", "director_scripts" }) do
    needs_running = needs_running or not values.equal(content[key], staged.content[key])
  end
  if needs_running then
    faults.forget()
    if live and live.has_late_baseline and not next(live.failures) then
      -- Old and new can only be compared if both have run the same way.
      local again = staging.run(live.files, live.resolve, content, live)
      reload.commit(live, again, nil)
      live = again
    end
    catalog.install_limits(staged.content)
    staged.edition = staging.run(files --[[@as table<string, File>]], resolve, staged.content, live)
    catalog.install_limits(content or staged.content)
    faults.forget()
  end
end

---@param edits table[] From `convert::edits`.
---@param placed table From `convert::placements`.
---@param renamed table Likewise.
---@param level string
---@return table changed
---@return table kept
---@return table stale
function engine.commit(edits, placed, renamed, level)
  local outcome = { changed = {}, kept = {}, stale = {} }
  if staged.edition then
    -- Compiling the merge takes longer than running it, and it ends by throwing compiled code away.
    -- Its garbage can wait for the ticks that follow.
    jit.off()
    collectgarbage("stop")
    reload.commit(live, staged.edition, outcome)
    compiler.forget()
    run_at_full_speed()
    live = staged.edition
  end
  if staged.content ~= content then
    content = staged.content
    catalog.install(content)
  end
  run.level, staged = level, { content = content }
  entities.rebind(script_named)
  entities.rename(renamed)
  local adopted = adopt_placed(placed)
  merge_vars(edits, outcome.changed, outcome.kept)
  for _, newcomers in ipairs({ started and directors.rebind(script_named) or {}, adopted }) do
    for _, owner in ipairs(newcomers) do
      table.insert(entities.due_inits, { owner = owner, first = 0, last = 0 })
    end
  end
  if schedule.lost_tasks > 0 then
    outcome.stale["a task that ended in an error (F5 starts it again)"], schedule.lost_tasks = schedule.lost_tasks, 0
  end
  return outcome.changed, outcome.kept, outcome.stale
end

function engine.resume()
  local due, by_owner = entities.due_inits, {}
  for _, init in ipairs(due) do
    by_owner[init.owner] = init
  end
  if due[1] or run.halting then
    ---What a runaway callback or an `init` that will run again had set going.
    ---@param timer Timer
    local function is_left_over(timer)
      local init = by_owner[timer.owner]
      return faults.was_halted_at(timer.beat) or init and timer.number > init.first and timer.number <= init.last
    end
    schedule.cancel_where(is_left_over)
    tweens.cancel_where(is_left_over)
  end
  entities.due_inits = {}
  faults.forget()
  faults.pardon()
  for _, init in ipairs(due) do
    if by_owner[init.owner] == init then
      entities.init(init.owner)
    end
  end
end

---@param slots integer[]
function engine.discard(slots)
  for _, slot in ipairs(slots) do
    entities.discard(entities.by_slot[slot])
  end
end

function engine.leave_level()
  for slot = 0, entities.slots - 1 do
    if not debug.getmetatable(entities.by_slot[slot]).group.persistent then
      entities.discard(entities.by_slot[slot])
    end
  end
  entities.removals, entities.first_of_tick = {}, 0
  schedule.lost_tasks = 0
  directors.end_level()
  following.start(nil)
  focus.forget()
  options_menu.turn_to(nil)
  for id in pairs(run.loops) do
    host.stop(id, 0)
  end
  run.loops = {}
  schedule.sweep()
end

---@return table<string, integer>
function engine.named()
  local slots = {}
  for name, entity in pairs(entities.named) do
    slots[name] = view.slot_of(entity)
  end
  return slots
end

---@param level string
---@param placed table From `convert::placements`.
---@param again boolean
function engine.enter_level(level, placed, again)
  if not again then
    directors.level_args = run.next_level and run.next_level.args
  end
  transitions.arrive()
  run.level, run.next_level, started = level, nil, true
  local travellers = table.move(entities.by_slot, 0, entities.slots - 1, 1, {})
  attachments.place_all()
  local adopted = adopt_placed(placed)
  entities.first_of_tick = entities.slots
  for _, owners in ipairs({ directors.rebind(script_named), adopted }) do
    for _, owner in ipairs(owners) do
      entities.init(owner)
    end
  end
  for _, entity in ipairs(travellers) do
    entities.notify(entity, "on_new_level")
  end
end

---@param world_tick integer
---@param tick integer
---@param fraction number Of the world's next tick.
function engine.run_timers(world_tick, tick, fraction)
  run.tick, run.world_clock.fraction = tick, fraction
  weak.sweep_if_grown(tick)
  entities.begin_tick()
  focus.begin_tick()
  schedule.run(world_tick)
  tweens.run()
end

---After an error that no callback's handler caught.
function engine.recover()
  run.loading, run.drawing, run.drawing_ui = false, false, false
  run_at_full_speed()
  if run.depth > 0 then
    faults.leave(0)
  end
  if live then
    modules.switch_to(live)
  end
end

return engine
