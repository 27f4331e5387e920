mod determinism;
mod recordings;
mod rewind;
mod rewriting;
mod window;

/// A hero who jumps on space, with a task, chance, saves and a second level.
const JUMPER: &str = "
    --- game.toml
    size = [160, 100]
    script = 'main'
    start = 'one'
    [input]
    jump = ['space']
    right = ['right']
    leave = ['enter']
    --- assets/a.toml
    [entities.hero]
    sprite = 'dot'
    script = 'hero'
    gravity = 400   # as on the moon, nearly
    edges = 'stop'
    vars = { strength = 120 }
    --- levels/one.toml
    [[spawn]]
    kind = 'hero'
    name = 'hero'
    x = 60
    y = 50
    --- levels/two.toml
    spawn = [{ kind = 'hero', name = 'hero', x = 100 }]
    --- scripts/hero.lua
    local Hero = {}
    function Hero:init()
      self:task(function()
        while true do self.luck = math.random(1000) wait(0.1) end
      end)
    end
    function Hero:update()
      self.vx = input.down('right') and 30 or 0
      if input.pressed('jump') then self.vy = -self.strength print('jump', game.tick, self.luck) end
      if input.pressed('leave') then game.go('two') end
    end
    return Hero
    --- scripts/main.lua
    return { init = function() print('ready') end }
";
