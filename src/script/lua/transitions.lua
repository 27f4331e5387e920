-- Covers the screen before a change of level, and uncovers it after.

local catalog = require("catalog")
local native = require("native")
local run = require("run")

local call, simulation = native.call, native.simulation

---@class Passage
---@field way { style: string, ticks: integer, color: integer }
---@field destination { name: string, args: any }? Until the screen is covered.
---@field ticks integer Of the present half, that have passed.

---@class Transitions
---@field passage Passage?
local transitions = {}

---Each takes how much is covered, the screen's size, the colour, and whether it is uncovering.
---@type table<string, fun(share: number, w: number, h: number, color: integer, is_leaving: boolean)>
local COVER = {}

function COVER.fade(share, w, h, color)
  call.draw_rect(simulation, 0, 0, w, h, 0, color, share)
end

function COVER.wipe(share, w, h, color, is_leaving)
  local width = math.ceil(w * share)
  call.draw_rect(simulation, is_leaving and w - width or 0, 0, width, h, 0, color, 1)
end

function COVER.iris(share, w, h, color)
  local radius = math.sqrt(w * w + h * h) / 2 + 1
  call.draw_circle(simulation, w / 2, h / 2, radius, radius * share, color, 1)
end

---While the screen is being covered, the first destination stands.
---@param way table
---@param destination table
function transitions.begin(way, destination)
  local passage = transitions.passage
  if not (passage and passage.destination) then
    local covered = passage and 1 - passage.ticks / passage.way.ticks or 0
    transitions.passage = { way = way, destination = destination, ticks = math.floor(covered * way.ticks) }
  end
end

---A level that is entered by other means cuts it short.
function transitions.arrive()
  local passage = transitions.passage
  transitions.passage = passage and passage.destination == run.next_level and { way = passage.way, ticks = 0 } or nil
end

function transitions.draw()
  local passage = transitions.passage
  if not passage then
    return
  end
  passage.ticks = passage.ticks + 1
  local share, is_over = passage.ticks / passage.way.ticks, passage.ticks >= passage.way.ticks
  if passage.destination then
    if not catalog.levels.ids[passage.destination.name] then
      transitions.passage = nil
      return
    end
    run.next_level = run.next_level or is_over and passage.destination or nil
    call.hit_stop(simulation, 0)
  elseif is_over then
    transitions.passage = nil
    return
  end
  local w, h = call.view_size(simulation, 0), call.view_size(simulation, 1)
  COVER[passage.way.style](passage.destination and share or 1 - share, w, h, passage.way.color, not passage.destination)
end

return transitions
