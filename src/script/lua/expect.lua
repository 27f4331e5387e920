-- Checks what games pass to the engine. Each error is raised on the game's own line.

local host = require("host")
local run = require("run")

local type, format, getinfo, byte, sub = type, string.format, debug.getinfo, string.byte, string.sub

local expect = {}

local FILE_CHUNK = byte("@")

---The path of the game's file that a chunk came from.
---@param source string
---@return string?
function expect.path_of(source)
  return byte(source) == FILE_CHUNK and sub(source, 2) or nil
end

---The `file:line: ` of the game's code that is running, within the present callback.
---@return string
function expect.position()
  for level = 2, 250 do
    local frame = getinfo(level, "Slf")
    if not frame or frame.func == xpcall then
      break
    end
    local path = expect.path_of(frame.source)
    if path then
      return format("%s:%d: ", path, frame.currentline)
    end
  end
  return ""
end

---Takes back what is half made. `entities.lua` sets it.
---@type fun()
expect.before_failing = nil

---@param message string
---@param hint string?
function expect.fail(message, hint)
  expect.before_failing()
  error(expect.position() .. message .. (hint and "\n\thint: " .. hint or ""), 0)
end

local fail = expect.fail

---A value in a few words.
---@param value any
---@return string
function expect.describe(value)
  local kind = type(value)
  if kind == "string" then
    return #value <= 40 and format("%q", value) or format("%q...", sub(value, 1, 40))
  elseif kind == "number" then
    return value == value and format("%.14g", value) or "nan"
  elseif kind == "boolean" or kind == "nil" then
    return tostring(value)
  end
  return "a " .. kind
end

---@param what string Such as "draw.rect: `x`".
---@param wanted string
---@param value any
function expect.refuse(what, wanted, value)
  fail(format("%s must be %s, not %s", what, wanted, expect.describe(value)))
end

local refuse = expect.refuse

---@param value any
---@param what string
---@param part string|integer|nil What a `%s` in `what` stands for.
function expect.number(value, what, part)
  if type(value) ~= "number" or value - value ~= 0 then
    refuse(part and format(what, part) or what, "a finite number", value)
  end
end

---@param value any
---@param what string
function expect.length(value, what)
  if type(value) ~= "number" or value - value ~= 0 or value < 0 then
    refuse(what, "a finite number of 0 or more", value)
  end
end

---@param value any
---@param least number
---@param most number
---@param what string
function expect.between(value, least, most, what)
  if type(value) ~= "number" or not (value >= least and value <= most) then
    refuse(what, format("a number from %g to %g", least, most), value)
  end
end

---@param value any
---@param kind type
---@param what string
function expect.type(value, kind, what)
  if type(value) ~= kind then
    refuse(what, "a " .. kind, value)
  end
end

---@param list any
---@param count integer
---@param what string
---@return number[] copy
function expect.numbers(list, count, what)
  if type(list) ~= "table" then
    refuse(what, format("a list of %d numbers", count), list)
  end
  local copy = {}
  for index = 1, count do
    copy[index] = rawget(list, index)
    if type(copy[index]) ~= "number" or copy[index] - copy[index] ~= 0 then
      expect.number(copy[index], what .. "[" .. index .. "]")
    end
  end
  return copy
end

---@param value any A string, or a number to write out.
---@param what string
---@return string
function expect.text(value, what)
  if type(value) == "number" then
    return tostring(value)
  end
  expect.type(value, "string", what)
  return value
end

---Fails for a name that is not a key of `known`, with the nearest that is.
---@param word string
---@param name any
---@param known table<string, any>
function expect.unknown(word, name, known)
  local names = {}
  for candidate in next, known do
    names[#names + 1] = type(candidate) == "string" and candidate or nil
  end
  table.sort(names)
  if type(name) ~= "string" then
    fail(format("unknown %s: %s", word, expect.describe(name)))
  end
  fail(format("unknown %s `%s`", word, name), host.hint(name, names))
end

---@param names Names
---@param name any
---@param what string
---@return integer
function expect.id(names, name, what)
  local id = names.ids[name]
  if not id then
    expect.type(name, "string", what)
    expect.unknown(names.what, name, names.ids)
  end
  return id
end

local colors, color_count = {}, 0
local MOST_COLORS_KEPT = 4096
local COLOR = 'a colour such as "#ff8800" or { 1, 0.5, 0 }'

---@param color table
---@param index integer
---@return integer
local function channel(color, index)
  local value = rawget(color, index) or (index == 4 and 1 or nil)
  expect.between(value, 0, 1, "each channel of a colour")
  return math.floor(value * 255 + 0.5)
end

---@param value any
---@param what string
---@return integer bits 0xRRGGBBAA
function expect.color(value, what)
  local bits = colors[value]
  if bits then
    return bits
  elseif type(value) == "table" then
    local red, green, blue = channel(value, 1), channel(value, 2), channel(value, 3)
    return ((red * 256 + green) * 256 + blue) * 256 + channel(value, 4)
  end
  bits = type(value) == "string" and host.parse_color(value)
  if not bits then
    refuse(what, COLOR, value)
  end
  if color_count == MOST_COLORS_KEPT then
    colors, color_count = {}, 0
  end
  colors[value], color_count = bits, color_count + 1
  return bits --[[@as integer]]
end

---Fails at the top level of a file.
---@param what string
function expect.playing(what)
  if run.loading then
    fail(
      what .. " is part of the running game, and the top level of a file only defines things",
      "move this into `init` or another function"
    )
  end
end

return expect
