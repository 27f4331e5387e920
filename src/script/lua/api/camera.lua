local expect = require("expect")
local following = require("following")
local namespace = require("namespace")
local native = require("native")
local view = require("view")

local call, simulation = native.call, native.simulation

---The part of the level that the screen shows. Each level starts it at 0, 0 and zoom 1, following nothing.
---@class hotcel.Camera
---@field x number The view's left.
---@field y number The view's top.
---@field zoom number Screen pixels for each of the world's, from 0.01 to 100. The view is `w / zoom` wide.
---@field w number The screen's width: the game's `size`, or more with `scaling = "expand"`. Read only.
---@field h number The screen's height. Read only.
local camera = {}

---@class hotcel.FollowOptions
---@field bounds? boolean|number[] `true` keeps the view inside the level, and `{ x, y, w, h }` inside that rectangle.
---@field dead_zone? number[] `{ w, h }`: the entity moves freely in a box of this size at the view's centre.
---@field offset? number[] `{ x, y }`: where to look, from the entity's centre.
---@field smoothing? number Seconds in which it closes about two thirds of the distance. Default: 0.

local FOLLOW = require("options")("FollowOptions")

---Keeps an entity's centre at the view's, at each tick's end. If it was following nothing, it jumps there.
---@param entity? hotcel.Entity With nil, it stays where it is.
---@param options? hotcel.FollowOptions
function camera.follow(entity, options)
  expect.playing("`camera.follow`")
  if entity ~= nil then
    view.expect_entity(entity, "camera.follow: `entity`")
  end
  options = FOLLOW(options)
  expect.length(options.smoothing or 0, "`smoothing`")
  following.start(entity and {
    entity = entity,
    bounds = options.bounds and (options.bounds == true or expect.numbers(options.bounds, 4, "`bounds`")),
    dead_zone = expect.numbers(options.dead_zone or { 0, 0 }, 2, "`dead_zone`"),
    offset = expect.numbers(options.offset or { 0, 0 }, 2, "`offset`"),
    smoothing = options.smoothing or 0,
  })
end

---From screen pixels, such as the mouse's, to the world's.
---@param x number
---@param y number
---@return number x
---@return number y
function camera.to_world(x, y)
  expect.number(x, "camera.to_world: `x`")
  expect.number(y, "camera.to_world: `y`")
  return camera.x + x / camera.zoom, camera.y + y / camera.zoom
end

---From the world's pixels to the screen's.
---@param x number
---@param y number
---@return number x
---@return number y
function camera.to_screen(x, y)
  expect.number(x, "camera.to_screen: `x`")
  expect.number(y, "camera.to_screen: `y`")
  return (x - camera.x) * camera.zoom, (y - camera.y) * camera.zoom
end

---Shakes the picture, ever less, without changing `x` and `y`. A weaker shake does not cut a stronger one short.
---@param pixels number
---@param seconds? number Default: 0.3.
function camera.shake(pixels, seconds)
  expect.playing("`camera.shake`")
  expect.length(pixels, "camera.shake: `pixels`")
  expect.length(seconds or 0, "camera.shake: `seconds`")
  call.shake(simulation, pixels, seconds or 0.3)
end

local getters, setters = {}, {}
for axis, names in pairs({ [0] = { "x", "w" }, { "y", "h" } }) do
  local label = "`camera." .. names[1] .. "`"
  getters[names[1]] = function()
    return (call.camera(simulation, axis))
  end
  getters[names[2]] = function()
    return (call.view_size(simulation, axis))
  end
  setters[names[1]] = function(position)
    expect.number(position, label)
    call.move_camera(simulation, axis, position)
  end
end

function getters.zoom()
  return (call.zoom(simulation))
end

---@param zoom any
function setters.zoom(zoom)
  expect.between(zoom, 0.01, 100, "`camera.zoom`")
  call.set_zoom(simulation, zoom)
end

namespace.declare("camera", camera, getters, setters)

return camera
