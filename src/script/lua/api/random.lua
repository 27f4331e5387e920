local expect = require("expect")
local namespace = require("namespace")
local native = require("native")
local sandbox = require("sandbox")

local call, simulation = native.call, native.simulation

---Chance that is apart from `math.random`, and the same for the same seed. The top level of a file may use it.
---@class hotcel.Random
local random = {}

---A stream of random numbers. Its two fields are its whole state, so a save can hold it.
---@class hotcel.Generator
---@field seed number
---@field count integer How many it has given.
local Generator = {}

---A `z` that asks for noise in two dimensions.
local FLAT = 0 / 0

local GENERATOR = { __index = Generator, __metatable = "generator" }
require("reload.graph").share(setmetatable({}, GENERATOR))

---Makes a generator.
---@param from number|table A seed, or a generator to go on from, such as one that `save.read` gave back.
---@return hotcel.Generator generator
function random.generator(from)
  local state = type(from) == "table" and from or { seed = from, count = 0 }
  expect.number(state.seed, "random.generator: the seed")
  expect.length(state.count, "random.generator: `count`")
  return setmetatable({ seed = state.seed, count = state.count }, GENERATOR)
end

---Smooth simplex noise, whose hills are about 1 apart.
---@param x number
---@param y? number
---@param z? number
---@param seed? number
---@return number height From 0 to 1.
function random.noise(x, y, z, seed)
  expect.between(x, -1e8, 1e8, "random.noise: `x`")
  expect.between(y or 0, -1e8, 1e8, "random.noise: `y`")
  expect.between(z or 0, -1e8, 1e8, "random.noise: `z`")
  expect.number(seed or 0, "random.noise: `seed`")
  return (call.noise(simulation, x, y or 0, z or FLAT, seed or 0))
end

---As `math.random`: from 0 up to 1, or a whole number from 1 to `low`, or one from `low` to `high`.
---@param low? integer
---@param high? integer
---@return number number
function Generator:random(low, high)
  if debug.getmetatable(self) ~= GENERATOR then
    expect.refuse("`self` (call methods with `:`, not `.`)", "a generator", self)
  end
  expect.number(self.seed, "a generator's `seed`")
  expect.length(self.count, "a generator's `count`")
  self.count = self.count + 1
  return (sandbox.within(call.nth_fraction(simulation, self.seed, self.count), low, high))
end

---Puts an array in a random order.
---@param list any[]
---@return any[] list The same one.
function Generator:shuffle(list)
  expect.type(list, "table", "shuffle: `list`")
  for last = #list, 2, -1 do
    local other = Generator.random(self, last)
    list[last], list[other] = list[other], list[last]
  end
  return list
end

namespace.declare("random", random)

return random
