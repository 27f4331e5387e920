local catalog = require("catalog")
local expect = require("expect")
local faults = require("faults")
local host = require("host")
local namespace = require("namespace")
local native = require("native")
local run = require("run")

local call, simulation, type = native.call, native.simulation, type

---Works inside `draw` and `draw_ui`, and lasts for the tick. In place of the options, any of these takes
---just a colour.
---@class hotcel.Draw
local draw = {}

---@class hotcel.SpriteOptions
---@field time? number Seconds into its animation. Default: the clock that tiles go by.
---@field angle? number Degrees clockwise, about the anchor.
---@field scale? number Both scales at once.
---@field scale_x? number
---@field scale_y? number
---@field flip_x? boolean
---@field flip_y? boolean
---@field flash? number How far it is turned to white, from 0 to 1.
---@field color? hotcel.Color Multiplies its colours.
---@field alpha? number From 0 to 1.

---@class hotcel.TextOptions
---@field align? "left"|"center"|"right" Which side of each line is at `x`. Default: `"left"`.
---@field font? hotcel.Font Default: the game's `font`, or else the built-in one, of 6 x 12 pixels a character.
---@field scale? number
---@field width? number Lines are broken to fit it.
---@field reveal? number Only so many characters are shown, each where it will be in the whole text.
---@field shadow? hotcel.Color
---@field outline? hotcel.Color
---@field color? hotcel.Color Default: white.
---@field alpha? number From 0 to 1.

---@class hotcel.ShapeOptions
---@field outline? number|boolean Draws only the edge, this thick; `true` is 1.
---@field color? hotcel.Color Default: white.
---@field alpha? number From 0 to 1.

---@class hotcel.PanelOptions
---@field color? hotcel.Color Multiplies its colours.
---@field alpha? number From 0 to 1.

---@class hotcel.LineOptions
---@field width? number Default: 1.
---@field color? hotcel.Color Default: white.
---@field alpha? number From 0 to 1.

local options_of = require("options")
local SPRITE, TEXT = options_of("SpriteOptions"), options_of("TextOptions")
local SHAPE, LINE, PANEL = options_of("ShapeOptions"), options_of("LineOptions"), options_of("PanelOptions")

local ALIGNMENTS = { left = 0, center = 0.5, centre = 0.5, right = 1 }
local WHITE = 0xffffffff

local function expect_drawing()
  if not run.drawing or run.loading then
    expect.playing("`draw`")
    expect.fail("this draws outside `draw` and `draw_ui`", "move it into one of those two callbacks")
  end
end

---@param canvas_is_full integer
local function check_room(canvas_is_full)
  if canvas_is_full ~= 0 then
    faults.halt(string.format("over %d things were drawn in one tick: is it an endless loop?", host.most_quads))
  end
end

---@param value any
---@param default number
---@param what string
---@return number
local function number(value, default, what)
  if value == nil then
    return default
  end
  expect.number(value, what)
  return value
end

---@param flip any
---@param what string
---@return number
local function sign(flip, what)
  if flip ~= nil then
    expect.type(flip, "boolean", what)
  end
  return flip and -1 or 1
end

---@param options table
---@return integer color
---@return number alpha
local function paint(options)
  local color = options.color == nil and WHITE or expect.color(options.color, "`color`")
  return color, (number(options.alpha, 1, "`alpha`"))
end

---@param options hotcel.ShapeOptions
---@return number thickness 0 to fill.
local function outline(options)
  local thickness = options.outline == true and 1 or options.outline or 0
  expect.length(thickness, "`outline`")
  return thickness --[[@as number]]
end

---A sprite, by its top left.
---@param name hotcel.Sprite
---@param x number
---@param y number
---@param options? hotcel.SpriteOptions|hotcel.Color
function draw.sprite(name, x, y, options)
  expect_drawing()
  local id = expect.id(catalog.sprites, name, "draw.sprite: `name`")
  expect.number(x, "draw.sprite: `x`")
  expect.number(y, "draw.sprite: `y`")
  if options == nil then
    check_room(call.draw_plain_sprite(simulation, id, x, y))
    return
  end
  options = SPRITE(options)
  local scale = number(options.scale, 1, "`scale`")
  local scale_x = number(options.scale_x, scale, "`scale_x`") * sign(options.flip_x, "`flip_x`")
  local scale_y = number(options.scale_y, scale, "`scale_y`") * sign(options.flip_y, "`flip_y`")
  local time, angle = number(options.time, run.world_clock.now / catalog.tick_rate, "`time`"), number(options.angle, 0, "`angle`")
  check_room(call.draw_sprite(simulation, id, x, y, time, angle, scale_x, scale_y, number(options.flash, 0, "`flash`"), paint(options)))
end

---A sprite stretched over a rectangle, all but the borders that its `nine_slice` gives.
---@param name hotcel.Sprite
---@param x number
---@param y number
---@param w number
---@param h number
---@param options? hotcel.PanelOptions|hotcel.Color
function draw.panel(name, x, y, w, h, options)
  expect_drawing()
  local id = expect.id(catalog.sprites, name, "draw.panel: `name`")
  expect.number(x, "draw.panel: `x`")
  expect.number(y, "draw.panel: `y`")
  expect.length(w, "draw.panel: `w`")
  expect.length(h, "draw.panel: `h`")
  check_room(call.draw_panel(simulation, id, x, y, w, h, paint(PANEL(options))))
end

---@param options hotcel.TextOptions
---@return integer font
---@return number scale
---@return number width
local function setting(options)
  expect.length(options.width or 0, "`width`")
  local font = options.font == nil and -1 or expect.id(catalog.fonts, options.font, "`font`")
  return font, number(options.scale, 1, "`scale`"), options.width or math.huge
end

---Text, by its top.
---@param text string|number `\n` starts a new line.
---@param x number
---@param y number
---@param options? hotcel.TextOptions|hotcel.Color
function draw.text(text, x, y, options)
  expect_drawing()
  text = expect.text(text, "draw.text: `text`")
  expect.number(x, "draw.text: `x`")
  expect.number(y, "draw.text: `y`")
  options = TEXT(options)
  local align = ALIGNMENTS[options.align or "left"] or expect.unknown("alignment", options.align, ALIGNMENTS)
  local font, scale, width = setting(options)
  local shadow = options.shadow and expect.color(options.shadow, "`shadow`") or 0
  local edge = options.outline and expect.color(options.outline, "`outline`") or 0
  local reveal = number(options.reveal, math.huge, "`reveal`")
  check_room(call.draw_text(simulation, text, #text, font, scale, width, x, y, align, reveal, shadow, edge, paint(options)))
end

---The room that `draw.text` takes with the same options. This one works in any callback.
---@param text string|number
---@param options? hotcel.TextOptions
---@return number w
---@return number h
function draw.measure(text, options)
  expect.playing("`draw.measure`")
  text = expect.text(text, "draw.measure: `text`")
  call.measure(simulation, text, #text, setting(TEXT(options)))
  return call.answered(simulation, 0), (call.answered(simulation, 1))
end

---A sprite's size. This one works in any callback.
---@param name hotcel.Sprite
---@return number w
---@return number h
function draw.size(name)
  expect.playing("`draw.size`")
  local sprite = catalog.sprites.items[expect.id(catalog.sprites, name, "draw.size: `name`")]
  return sprite.w, sprite.h
end

---A rectangle, by its top left.
---@param x number
---@param y number
---@param w number
---@param h number
---@param options? hotcel.ShapeOptions|hotcel.Color
function draw.rect(x, y, w, h, options)
  expect_drawing()
  expect.number(x, "draw.rect: `x`")
  expect.number(y, "draw.rect: `y`")
  expect.number(w, "draw.rect: `w`")
  expect.number(h, "draw.rect: `h`")
  options = SHAPE(options)
  check_room(call.draw_rect(simulation, x, y, w, h, outline(options), paint(options)))
end

---A circle, by its centre.
---@param x number
---@param y number
---@param radius number
---@param options? hotcel.ShapeOptions|hotcel.Color
function draw.circle(x, y, radius, options)
  expect_drawing()
  expect.number(x, "draw.circle: `x`")
  expect.number(y, "draw.circle: `y`")
  expect.number(radius, "draw.circle: `radius`")
  options = SHAPE(options)
  check_room(call.draw_circle(simulation, x, y, math.max(radius, 0), outline(options), paint(options)))
end

---A line that covers the pixels at both of its ends.
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param options? hotcel.LineOptions|hotcel.Color
function draw.line(x1, y1, x2, y2, options)
  expect_drawing()
  expect.number(x1, "draw.line: `x1`")
  expect.number(y1, "draw.line: `y1`")
  expect.number(x2, "draw.line: `x2`")
  expect.number(y2, "draw.line: `y2`")
  options = LINE(options)
  local width = math.max(number(options.width, 1, "`width`"), 0)
  check_room(call.draw_line(simulation, x1, y1, x2, y2, width, paint(options)))
end

---Keeps what is drawn inside a rectangle, and inside any earlier clip, until `unclip` or the callback's end.
---@param x number
---@param y number
---@param w number
---@param h number
function draw.clip(x, y, w, h)
  expect_drawing()
  expect.number(x, "draw.clip: `x`")
  expect.number(y, "draw.clip: `y`")
  expect.length(w, "draw.clip: `w`")
  expect.length(h, "draw.clip: `h`")
  check_room(call.clip(simulation, x, y, w, h))
end

---Ends the last clip.
function draw.unclip()
  expect_drawing()
  if call.unclip(simulation) == 0 then
    expect.fail("draw.unclip: there is no clip")
  end
end

---Sets how what follows mixes with what is behind, until the callback's end.
---@param blend hotcel.Blend
function draw.blend(blend)
  expect_drawing()
  call.set_blend(simulation, expect.id(catalog.blends, blend, "draw.blend: `blend`"))
end

---Draws what follows through a shader, until the callback's end.
---@param shader? hotcel.Shader With nil, through none.
function draw.shader(shader)
  expect_drawing()
  call.set_shader(simulation, shader == nil and -1 or expect.id(catalog.shaders, shader, "draw.shader: `shader`"))
end

namespace.declare("draw", draw)

return draw
