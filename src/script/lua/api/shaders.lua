local catalog = require("catalog")
local expect = require("expect")
local host = require("host")
local namespace = require("namespace")
local set_uniforms = require("uniforms")

---Shaders on layers and the screen. What is set here lasts across levels. An entity has its own `shader` field.
---@class hotcel.Shaders
local shaders = {}

---@param layer string?
---@param shader any
local function choose(layer, shader)
  expect.playing("`shaders`")
  if shader ~= nil then
    expect.id(catalog.shaders, shader, "`shader`")
  end
  host.choose_shader(layer, shader)
end

---Draws the whole screen, the UI included, through a shader, at the window's resolution.
---@param shader? hotcel.Shader With nil, through none.
function shaders.on_screen(shader)
  choose(nil, shader)
end

---Draws a whole layer through a shader.
---@param layer hotcel.Layer
---@param shader? hotcel.Shader With nil, through none.
function shaders.on_layer(layer, shader)
  expect.id(catalog.layers, layer, "shaders.on_layer: `layer`")
  choose(layer, shader)
end

---Sets some of a shader's uniforms, wherever it is used.
---@param shader hotcel.Shader
---@param values table<string, any> A number for a `float`, and a list of numbers or a colour for a vector.
function shaders.set_uniforms(shader, values)
  expect.playing("`shaders`")
  set_uniforms(shader, values, host.set_shared_uniform, shader)
end

namespace.declare("shaders", shaders)

return shaders
