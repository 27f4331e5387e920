-- The Lua half of the FFI seam, and the only file that uses `ffi`. `native/ffi.rs` is the other half.

local ffi = require("ffi")
local layout = require("host").native

ffi.cdef(string.format(
  [[
    typedef struct { %s } Columns;
    typedef struct { uint32_t count; uint32_t slots[%d]; } Moves;
    typedef struct { int32_t slot, what, other, obstacle; } Event;
  ]],
  layout.column_layout,
  layout.ring
))

---@class Native
---@field call table<string, function> Rust's functions. Each takes `simulation` first.
---@field simulation any
---@field columns table<string, number[]> Indexed by slot.
---@field beat number[] At 0: odd while a callback runs.
---@field happenings string[] The names of events, from the one numbered 0.
local native = {
  call = {},
  simulation = ffi.cast("void*", layout.simulation),
  columns = ffi.cast("Columns*", layout.columns) --[[@as table]],
  beat = ffi.cast("volatile int32_t*", layout.beat) --[[@as table]],
  happenings = layout.happenings,
}

for name, declared in pairs(layout.functions) do
  native.call[name] = ffi.cast(declared.signature, declared.address) --[[@as function]]
end

local moves = ffi.cast("Moves*", layout.moves) --[[@as table]]
local band, RING_MASK = bit.band, layout.ring - 1

---Tells queries that an entity's box has changed.
---@param slot integer
function native.moved(slot)
  local count = moves.count
  moves.slots[band(count, RING_MASK)] = slot
  moves.count = count + 1
end

local event_pointer = ffi.typeof("const Event*")

---@param address lightuserdata
---@return { slot: integer, what: integer, other: integer, obstacle: integer }[] events Indexed from 0.
function native.events(address)
  return ffi.cast(event_pointer, address) --[[@as table]]
end

return native
