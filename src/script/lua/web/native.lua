-- What `native.lua` is where there is no FFI. `native/plain.rs` is the other half.

local layout = require("host").native

local simulation, moved, set_beat, beat = layout.simulation, layout.moved, layout.set_beat, 0

return {
  call = layout.functions,
  simulation = simulation,
  columns = layout.columns,
  happenings = layout.happenings,
  events = function(address)
    return setmetatable({}, {
      __index = function(list, index)
        local what, slot, other, obstacle = layout.event(address, index)
        list[index] = { what = what, slot = slot, other = other, obstacle = obstacle }
        return list[index]
      end,
    })
  end,
  moved = function(slot)
    moved(simulation, slot)
  end,
  beat = setmetatable({}, {
    __index = function()
      return beat
    end,
    __newindex = function(_, _, value)
      beat = value
      set_beat(layout.beat, value)
    end,
  }),
}
