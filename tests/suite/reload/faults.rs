//! Broken saves, and fixes.

use super::{MAIN, hot, script};
use crate::support::{Play, assert_has, png};

#[test]
fn a_broken_save_leaves_no_trace() {
    let fixture =
        script("local other = require('other')\nSPEED = 1", "", "SPEED, other.n, leaked, string.leak")
            + "--- scripts/other.lua\nreturn { n = 1 }";
    let mut play = hot(&fixture);
    play.change(MAIN, "SPEED = 1", "SPEED, leaked, other.n, string.leak = 2, true, 2, true\nerror('broken')");
    assert_has(&play.refused(), &["scripts/main.lua:4", "broken"]);
    assert_eq!(play.last(1), "1 1");
    play.edit(MAIN, "error('broken')", "");
    assert_eq!(play.last(1), "2 2 true true");
}

#[test]
fn files_saved_together_apply_together_or_not_at_all() {
    let mut play = hot(&(script("", "", "data.n, 'a'") + "--- assets/a.toml\ndata.n = 1"));
    play.change("assets/a.toml", "1", "2").change(MAIN, "'a'", "'b' + +");
    assert_has(&play.refused(), &["scripts/main.lua"]);
    play.change(MAIN, " + +", "").files.insert("assets/dot.png", &png(8, 8, |_, _| [0; 4])[..40]);
    assert_has(&play.refused(), &["assets/dot.png"]);
    assert_eq!(play.last(1), "1 a");
    play.files.insert("assets/dot.png", png(8, 8, |_, _| [0; 4]));
    play.reload();
    assert_eq!(play.last(1), "2 b");
}

#[test]
fn a_fix_resumes_and_runs_only_the_init_that_failed() {
    let mut play = Play::new(
        "
        --- assets/a.toml
        entities.a.script = 'a'
        --- levels/one.toml
        spawn = [{ kind = 'a' }, { kind = 'a' }]
        --- scripts/a.lua
        return {
          init = function(self) assert(self.id == 1, 'second') print('init', self.id) end,
          update = function(self) print(game.tick, self.id) end,
        }",
    );
    assert_has(&play.faults_after(5), &["second"]);
    play.edit("scripts/a.lua", "'second'", "'still'");
    assert_has(&play.faults_after(5), &["still"]);
    play.edit("scripts/a.lua", "self.id == 1", "true");
    assert_eq!(play.run(1), "init 1|init 2|1 1|1 2");
}

#[test]
fn a_module_that_failed_during_play_loads_once_it_is_fixed() {
    let mut play =
        Play::new(&(script("", "", "require('late').n") + "--- scripts/late.lua\nreturn { n = nil + 1 }"));
    assert_has(&play.faults_after(1), &["scripts/late.lua:1"]);
    play.edit("scripts/late.lua", "nil + 1", "1");
    assert_eq!(play.last(1), "1");
}

#[test]
fn an_error_in_a_running_game_is_reported_again_after_a_refused_save() {
    let mut play = hot(&script("", "assert(game.tick < 402, 'late')", "1"));
    assert_has(&play.change(MAIN, "return M", "error('late')").refused(), &["late"]);
    assert_has(&play.faults_after(2), &["late", "main.lua:4"]);
}

#[test]
fn an_init_that_runs_again_does_not_double_its_timers() {
    let mut play = Play::new(
        "--- scripts/main.lua\nreturn { init = function(self) self:every(1, function() print(game.tick) end) error() end }",
    );
    play.edit(MAIN, "error()", "");
    assert_eq!(play.run(60), "60");
}

#[test]
fn deleting_a_faulty_timer_fixes_the_game_and_a_lost_task_is_reported() {
    let timer = "self:every(0, function() error('tock') end)";
    let mut play = Play::new(&format!(
        "--- scripts/main.lua\nreturn {{ init = function(self) {timer} self:task(function() wait() error('lost') end) end }}"
    ));
    assert_has(&play.faults_after(1), &["tock", "lost"]);
    assert_has(&play.edit(MAIN, timer, ""), &["a task that ended in an error"]);
    assert_eq!(play.run(5), "");
}
