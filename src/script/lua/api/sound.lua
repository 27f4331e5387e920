local catalog = require("catalog")
local expect = require("expect")
local host = require("host")
local namespace = require("namespace")
local options_of = require("options")
local preferences = require("preferences")
local run = require("run")

---Effects. Without a window or a sound device, all of this works and is silent.
---@class hotcel.Sounds
local sound = {}

---@class hotcel.SoundOptions
---@field volume? number From 0, and 1 by default.
---@field pitch? number A share of its speed: 2 is an octave up.
---@field pan? number From -1, left, to 1.
---@field fade? number Seconds over which it comes in, or in `set`, changes.
---@field loop? boolean It repeats until it is stopped or the level ends. For music the default is true, and levels do not end it.

---What `sound.play` returns.
---@class hotcel.Voice
local Voice = {}

---One piece at a time, which goes on across levels.
---@class hotcel.Music
---@field current? hotcel.Sound What was last played, unless it has been stopped. Read only.
local music = {}

local OPTIONS, VOICE = options_of("SoundOptions"), { __index = Voice, __metatable = "voice" }

---@alias Playing { id: integer, volume: number, pitch: number, pan: number, name: string, loops: boolean? }

---Kept apart from the tables that games hold.
---@type table<hotcel.Voice, Playing>
local states = setmetatable({}, { __mode = "k" })
local last_id = 0
---The tick in which each sound last began.
---@type table<string, integer>
local began = {}
---@type Playing?
local piece

---@param seconds any
---@return number
local function fade_of(seconds)
  expect.playing("sound")
  expect.length(seconds or 0, "`fade`")
  return seconds or 0
end

---@param state Playing
---@param options hotcel.SoundOptions
local function mix(state, options)
  local volume, pitch, pan = options.volume or state.volume, options.pitch or state.pitch, options.pan or state.pan
  expect.between(volume, 0, 100, "`volume`")
  expect.between(pitch, 0.01, 16, "`pitch`")
  expect.between(pan, -1, 1, "`pan`")
  state.volume, state.pitch, state.pan = volume, pitch, pan
end

---@param state Playing
---@param options hotcel.SoundOptions
local function remix(state, options)
  mix(state, options)
  host.remix(state.id, state.volume, state.pitch, state.pan, fade_of(options.fade))
end

---@param name any
---@param options hotcel.SoundOptions
---@param bus string
---@param looping boolean
---@return Playing
local function start(name, options, bus, looping)
  local fade = fade_of(options.fade)
  local declared = catalog.sounds.items[expect.id(catalog.sounds, name, "`name`")]
  last_id = last_id + 1
  local state = { id = last_id, volume = 1, pitch = 1, pan = 0, name = name }
  mix(state, options)
  if looping or run.tick - (began[name] or -math.huge) >= declared.gap then
    -- Steps of the golden ratio spread evenly, and leave the game's random numbers alone.
    local spread = (1 + declared.pitch_spread) ^ (last_id * 0.618034 % 1 * 2 - 1)
    began[name] = run.tick
    host.play(state.id, name, bus, looping, state.volume, state.pitch * (looping and 1 or spread), state.pan, fade)
  end
  return state
end

---Starts a sound.
---@param name hotcel.Sound
---@param options? hotcel.SoundOptions
---@return hotcel.Voice voice
function sound.play(name, options)
  options = OPTIONS(options)
  local voice, state = setmetatable({}, VOICE), start(name, options, "sound", options.loop == true)
  states[voice], run.loops[state.id] = state, options.loop == true or nil
  return voice
end

---Sets the player's share of a bus's volume, which multiplies what `game.toml` declares. It is kept between runs.
---@param bus hotcel.Bus
---@param volume number From 0 to 1.
function sound.set_volume(bus, volume)
  expect.playing("sound")
  expect.id(catalog.buses, bus, "sound.set_volume: `bus`")
  expect.between(volume, 0, 1, "sound.set_volume: `volume`")
  preferences.set_volume(bus, volume)
end

---What `set_volume` last set, or 1.
---@param bus hotcel.Bus
---@return number volume
function sound.volume(bus)
  expect.playing("sound")
  expect.id(catalog.buses, bus, "sound.volume: `bus`")
  return preferences.chosen.volumes[bus] or 1
end

---@param voice any
---@return Playing
local function state_of(voice)
  if not states[voice] then
    expect.refuse("`self` (call methods with `:`, not `.`)", "a voice", voice)
  end
  return states[voice]
end

---Changes its volume, pitch or pan.
---@param options hotcel.SoundOptions
function Voice:set(options)
  remix(state_of(self), OPTIONS(options))
end

---Ends it.
---@param fade? number Seconds.
function Voice:stop(fade)
  host.stop(state_of(self).id, fade_of(fade))
  run.loops[state_of(self).id] = nil
end

---Changes to a piece, with a cross-fade if there is a `fade`. One that is already looping goes on, with these options.
---@param name hotcel.Sound
---@param options? hotcel.SoundOptions
function music.play(name, options)
  options = OPTIONS(options)
  if piece and piece.name == name and piece.loops then
    remix(piece, options)
    return
  end
  local last = piece
  piece = start(name, options, "music", options.loop ~= false)
  piece.loops = options.loop ~= false
  if last then
    host.stop(last.id, options.fade or 0)
  end
end

---Ends the piece that is playing.
---@param fade? number Seconds.
function music.stop(fade)
  host.stop(piece and piece.id or 0, fade_of(fade))
  piece = nil
end

namespace.declare("sound", sound)
namespace.declare("music", music, {
  current = function()
    return piece and piece.name
  end,
})

return sound
