mod closures;
mod content;
mod faults;
mod properties;
mod scripts;

use crate::support::{HOT, Play};

/// A game that has run until its code is compiled. `main.lua` prints a line each tick.
fn hot(fixture: &str) -> Play {
    let mut play = Play::new(fixture);
    play.run(HOT);
    play
}

const MAIN: &str = "scripts/main.lua";

/// `main.lua` is `top` and then a table `M` whose `update` runs `each_tick` in a loop, and prints `shown`.
fn script(top: &str, each_tick: &str, shown: &str) -> String {
    format!(
        "--- {MAIN}\nlocal M = {{}}\n{top}\nfunction M:update()\n{each_tick}\n\
         local line\nfor _ = 1, 100 do line = {{ {shown} }} end\nprint(unpack(line, 1, table.maxn(line)))\nend\nreturn M\n"
    )
}
