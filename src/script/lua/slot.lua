-- The key under which an entity's table holds its slot, or once it is removed, its last values.
--
-- Games can never get hold of it: their `pairs` and `next` skip it, and the engine indexes only
-- tables that it made itself with it. So a slot that is found there can be trusted.
-- It is a function because the JIT takes those for constants, and tables it does not.

return function() end
