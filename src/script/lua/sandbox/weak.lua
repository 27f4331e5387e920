-- Weak tables that lose their entries at the same moments in every run.
--
-- When the collector runs depends on the JIT. So a weak table's mode is kept in capitals, which the
-- collector takes for strong, except during a sweep.

local weak = {}

local CHECK_TICKS, LEAST_WEIGHT = 256, 2000

---Each of the game's weak tables. They are held until the next sweep, so that they count the same in every run.
---@type table<table, true>
local tables = {}
local weight_after_sweep = 0

---@param subject table
---@param change fun(mode: string): string
local function recase(subject, change)
  local meta = debug.getmetatable(subject)
  if meta and type(rawget(meta, "__mode")) == "string" then
    rawset(meta, "__mode", change(rawget(meta, "__mode")))
  end
end

---@param subject table
---@param meta table?
---@return table
function weak.setmetatable(subject, meta)
  setmetatable(subject, meta)
  if meta and rawget(meta, "__mode") then
    tables[subject] = true
    recase(subject, string.upper)
  end
  return subject
end

---@return integer
local function weight()
  local total = 0
  for subject in next, tables do
    total = total + 1
    for _ in next, subject do
      total = total + 1
    end
  end
  return total
end

---@param change fun(mode: string): string
local function recase_all(change)
  for subject in next, tables do
    recase(subject, change)
  end
end

---A full collection.
function weak.sweep()
  if next(tables) then
    -- Compiled code keeps what it was compiled for.
    jit.flush()
  end
  recase_all(string.lower)
  setmetatable(tables, { __mode = "k" })
  collectgarbage()
  setmetatable(tables, nil)
  recase_all(string.upper)
  weight_after_sweep = weight()
end

---@param tick integer
function weak.sweep_if_grown(tick)
  if tick % CHECK_TICKS == 0 and weight() > math.max(LEAST_WEIGHT, weight_after_sweep * 2) then
    weak.sweep()
  end
end

return weak
