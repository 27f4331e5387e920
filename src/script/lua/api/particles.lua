local catalog = require("catalog")
local expect = require("expect")
local host = require("host")
local namespace = require("namespace")
local native = require("native")
local options_of = require("options")
local view = require("view")

local call, simulation = native.call, native.simulation

---Kinds of particle are declared under `[particles]`. They end with the level, and never change the game.
---@class hotcel.Particles
---@field count integer How many are in the air. Read only.
local particles = {}

---@class hotcel.BurstOptions
---@field count? integer In place of the declared one.
---@field angle? number Degrees added to each one's direction.
---@field color? hotcel.Color Multiplies their colours.

---@class hotcel.StreamOptions
---@field rate? number How many a second, in place of the declared one.
---@field offset? number[] `{ x, y }` from the entity's centre. It flips with the entity.
---@field angle? number Degrees added to each one's direction.
---@field color? hotcel.Color Multiplies their colours.

local BURST, STREAM = options_of("BurstOptions"), options_of("StreamOptions")

---@param options hotcel.BurstOptions|hotcel.StreamOptions
---@return number angle
---@return integer color
local function heading_and_tint(options)
  expect.playing("`particles`")
  expect.number(options.angle or 0, "`angle`")
  return options.angle or 0, (expect.color(options.color or "#fff", "`color`"))
end

---Lets some go at once.
---@param name hotcel.Particle
---@param x number
---@param y number
---@param options? hotcel.BurstOptions|hotcel.Color
function particles.burst(name, x, y, options)
  options = BURST(options)
  local angle, color = heading_and_tint(options)
  local id = expect.id(catalog.particles, name, "particles.burst: `name`")
  local count = options.count or catalog.particles.items[id].count
  expect.number(x, "particles.burst: `x`")
  expect.number(y, "particles.burst: `y`")
  expect.between(count, 0, host.most_particles, "`count`")
  call.emit(simulation, id, x, y, count, angle, color)
end

---Lets them go from an entity, until that is removed or the stream is cancelled.
---@param name hotcel.Particle
---@param entity hotcel.Entity
---@param options? hotcel.StreamOptions|hotcel.Color
---@return hotcel.Timer stream
function particles.stream(name, entity, options)
  options = STREAM(options)
  local angle, color = heading_and_tint(options)
  expect.id(catalog.particles, name, "particles.stream: `name`")
  view.expect_entity(entity, "particles.stream: `entity`")
  expect.length(options.rate or 0, "`rate`")
  local rate, offset, owed = options.rate, expect.numbers(options.offset or { 0, 0 }, 2, "`offset`"), 0

  return entity:every(0, function()
    local id = catalog.particles.ids[name]
    if id then
      local pace = debug.getmetatable(entity).group.unpausable and 1 or math.max(call.pace(simulation), 1)
      owed = owed + (rate or catalog.particles.items[id].rate) * pace / catalog.tick_rate
      local count = math.floor(owed + 1e-9)
      local x, y = entity.cx + offset[1] * (entity.flip_x and -1 or 1), entity.cy + offset[2] * (entity.flip_y and -1 or 1)
      call.emit(simulation, id, x, y, math.min(count, host.most_particles), angle, color)
      owed = owed - count
    end
  end)
end

namespace.declare("particles", particles, {
  count = function()
    return (call.particle_count(simulation))
  end,
})

return particles
