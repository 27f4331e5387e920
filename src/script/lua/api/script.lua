local view = require("view")

---A script returns a table of these callbacks, all optional. Any other function in it is a method of
---its entities. The game's script and a level's have `init`, `update`, `draw`, `draw_ui` and the timers.
---@class hotcel.Script
local Script = {}

---Called inside `world.spawn`, or on entering a level, once everything placed in it exists. The game's
---is called once, and first; then the level's; then the entities'.
---@param args any For a level's script, what was passed to `game.go`.
function Script:init(args) end

---Called each tick, from the tick after its spawn.
---@param dt number The length of a tick, in seconds.
function Script:update(dt) end

---It was stopped or turned back by a solid or an edge. A body that gravity holds on a floor gets it each tick.
---@param nx number The x of the normal, which points away from the wall.
---@param ny number The y of the normal.
---@param what hotcel.Entity|string A solid entity, a tile's name, or `"edge"`.
function Script:on_wall(nx, ny, what) end

---A moving solid has pushed this body against another solid, and is held back by it for as long as it is there.
---@param solid hotcel.Entity
function Script:on_crush(solid) end

---It is about to lose health through a contact.
---@param amount number
---@param source hotcel.Entity
---@return number? replacement What it loses instead.
function Script:on_damage(amount, source) end

---A contact has begun, and damage has been dealt.
---@param other hotcel.Entity
function Script:on_hit(other) end

---A contact has ended, or the other entity has been removed.
---@param other hotcel.Entity
function Script:on_leave(other) end

---Its health has fallen to 0 or below.
---@param source hotcel.Entity? What dealt the damage, unless a script set `health`.
function Script:on_death(source) end

---A frame that is listed in its sprite's `events` has begun.
---@param event string
function Script:on_animation_event(event) end

---Being `persistent`, it has come along to a level. Called after the `init` of all that is placed there.
function Script:on_new_level() end

---A sprite that does not loop has shown its last frame in full.
function Script:on_animation_end() end

---Asked each tick, in place of the default, `health <= 0`. `remove()`, `lifetime` and `edges` remove regardless.
---@return boolean? removable
function Script:is_removable() end

---It has been removed, in this tick. Not called when its level ends.
function Script:on_remove() end

---Draws in the world, over its sprite. Called each tick, with a window or without.
function Script:draw() end

---Draws in screen pixels, over everything: first the entities', then the level's, then the game's.
function Script:draw_ui() end

for name in pairs(Script) do
  view.engine_names[name] = "a callback, which belongs in the script"
end

return Script
