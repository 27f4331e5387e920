local expect = require("expect")
local host = require("host")
local sandbox = require("sandbox")

local byte, floor = string.byte, math.floor

---Lua 5.3's library, with `sub`, `upper` and `lower`. Positions are in bytes, except those of `sub`.
---@class hotcel.Utf8
---@field charpattern string Matches one character.
local utf8 = { charpattern = "[%z\1-\127\194-\244][\128-\191]*" }

---By a character's length: what its first byte starts from, and the least code that needs so many.
local LEADS, LEAST = { 0, 0xc0, 0xe0, 0xf0 }, { 0, 0x80, 0x800, 0x10000 }

---@param text string
---@param position integer
---@return boolean
local function is_continuation(text, position)
  return floor((byte(text, position) or 0) / 64) == 2
end

---@param text string
---@param position integer
---@return integer? code Nil if it is not UTF-8.
---@return integer length
local function decode(text, position)
  local lead = byte(text, position)
  local length = lead < 0x80 and 1 or lead < 0xe0 and 2 or lead < 0xf0 and 3 or 4
  local code = lead - LEADS[length]
  for rest = position + 1, position + length - 1 do
    if not is_continuation(text, rest) then
      return nil, 1
    end
    code = code * 64 + byte(text, rest) % 64
  end
  return code >= LEAST[length] and code <= 0x10ffff and code or nil, length
end

---@param text any
---@param position any
---@param last integer The furthest that it may be.
---@return integer
local function absolute(text, position, last)
  expect.between(position, -#text - 1, last, "a position in the text")
  return floor(position < 0 and #text + position + 1 or position)
end

---@param position integer
local function refuse_byte(position)
  expect.fail(string.format("this text is not UTF-8 at byte %d", position))
end

---The characters with these codes.
---@param ... integer
---@return string text
function utf8.char(...)
  local parts = {}
  for index = 1, select("#", ...) do
    local code, tail, length = select(index, ...), "", 1
    expect.between(code, 0, 0x10ffff, "utf8.char: a code")
    while code >= (LEAST[length + 1] or math.huge) do
      length = length + 1
    end
    for _ = 2, length do
      code, tail = floor(code / 64), string.char(0x80 + floor(code) % 64) .. tail
    end
    parts[index] = string.char(LEADS[length] + floor(code)) .. tail
  end
  return table.concat(parts)
end

---The codes of the characters that start from byte `first` to byte `last`.
---@param text string
---@param first? integer Default: 1.
---@param last? integer Default: `first`.
---@return integer ...
function utf8.codepoint(text, first, last)
  expect.type(text, "string", "utf8.codepoint: `text`")
  local position, codes = math.max(absolute(text, first or 1, #text + 1), 1), {}
  local stop = absolute(text, last or position, #text)
  while position <= stop do
    local code, length = decode(text, position)
    codes[#codes + 1], position = code or refuse_byte(position), position + length
  end
  return unpack(codes)
end

---@param text string
---@param position integer
---@return integer? position
---@return integer? code
local function next_code(text, position)
  expect.type(text, "string", "utf8.codes: `text`")
  expect.between(position, 0, #text, "a position in the text")
  position = position < 1 and 1 or floor(position) + select(2, decode(text, floor(position)))
  if position <= #text then
    return position, decode(text, position) or refuse_byte(position)
  end
end

---For `for position, code in utf8.codes(text)`.
---@param text string
---@return function step
---@return string text
---@return integer start
function utf8.codes(text)
  expect.type(text, "string", "utf8.codes: `text`")
  return next_code, text, 0
end

---How many characters start from byte `first` to byte `last`.
---@param text string
---@param first? integer Default: 1.
---@param last? integer Default: -1.
---@return integer? count Nil if it is not UTF-8.
---@return integer? position Of the first byte that is not.
function utf8.len(text, first, last)
  expect.type(text, "string", "utf8.len: `text`")
  local position, stop, count = math.max(absolute(text, first or 1, #text + 1), 1), absolute(text, last or -1, #text), 0
  while position <= stop do
    local code, length = decode(text, position)
    if not code then
      return nil, position
    end
    position, count = position + length, count + 1
  end
  return count
end

---The byte at which the nth character starts, counting from byte `from`. With 0, the one that has that byte in it.
---@param text string
---@param n integer Below 0, it counts backward.
---@param from? integer Default: the start, or going backward, the end.
---@return integer? position
function utf8.offset(text, n, from)
  expect.type(text, "string", "utf8.offset: `text`")
  expect.number(n, "utf8.offset: `n`")
  local position = math.max(absolute(text, from or n >= 0 and 1 or #text + 1, #text + 1), 1)
  if n ~= 0 and is_continuation(text, position) then
    expect.fail(string.format("utf8.offset: byte %d is inside a character", position))
  end
  local step = n > 0 and 1 or -1
  position = position + (n == 0 and 1 or 0)
  for _ = 1, n > 0 and n - 1 or math.max(-n, 1) do
    if position + step < 1 or position + step > #text + 1 then
      return nil
    end
    repeat
      position = position + step
    until position == 1 or not is_continuation(text, position)
  end
  return position
end

---As `string.sub`, counting characters.
---@param text string
---@param first integer
---@param last? integer
---@return string part
function utf8.sub(text, first, last)
  expect.number(first, "utf8.sub: `first`")
  expect.number(last or 0, "utf8.sub: `last`")
  local start = utf8.offset(text, first) or first > 0 and #text + 1 or 1
  local after = (last or -1) ~= -1 and (utf8.offset(text, last + 1) or last < 0 and 1) or #text + 1
  return string.sub(text, start, after - 1)
end

---In capitals, in any alphabet.
---@param text string
---@return string text
function utf8.upper(text)
  expect.type(text, "string", "utf8.upper: `text`")
  return host.change_case(text, true)
end

---In small letters, in any alphabet.
---@param text string
---@return string text
function utf8.lower(text)
  expect.type(text, "string", "utf8.lower: `text`")
  return host.change_case(text, false)
end

-- A plain table like Lua's own libraries, since games add to those.
sandbox.base.utf8 = utf8

return utf8
