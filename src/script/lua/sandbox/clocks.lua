-- `os`'s clocks. They follow the ticks, in the time zone that the game started in, so that the same input gives the
-- same game. They stand still at the top level of a file, which must come out the same on every reload.

local catalog = require("catalog")
local expect = require("expect")
local host = require("host")
local run = require("run")

local clocks = {}

---@return number
function clocks.clock()
  return run.loading and 0 or run.tick / catalog.tick_rate
end

---@param date table
---@param key string
---@param default integer?
---@return integer
local function part(date, key, default)
  local value = tonumber(date[key]) or default
  expect.between(value, -1e9, 1e9, "os.time: `" .. key .. "`")
  return math.floor(value --[[@as number]])
end

---@param date osdateparam?
---@return integer
function clocks.time(date)
  if date == nil then
    return math.floor(host.started + clocks.clock())
  end
  expect.type(date, "table", "os.time: the date")
  local month = part(date, "month") - 1
  local first = host.month_start(part(date, "year") + math.floor(month / 12), month % 12 + 1)
  local hours = (part(date, "day") - 1) * 24 + part(date, "hour", 12)
  return first + (hours * 60 + part(date, "min", 0)) * 60 + part(date, "sec", 0) - host.utc_offset
end

---@param layout string?
---@param time integer?
---@return string|osdate
function clocks.date(layout, time)
  layout, time = layout or "%c", time or clocks.time()
  if string.find(layout, "^!") then
    return os.date(layout, time)
  end
  return os.date("!" .. layout, time + host.utc_offset)
end

return clocks
