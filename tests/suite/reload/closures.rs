//! Functions that were made during play.

use super::{MAIN, hot, script};
use crate::support::assert_has;

#[test]
fn a_timers_callback_takes_the_new_code_and_keeps_its_variables() {
    let top = "local BONUS = 1000\nfunction M:init()\nlocal n = 0\nself:every(0, function() n = n + 1 self.shown = n end)\nend";
    let mut play = hot(&script(top, "", "self.shown"));
    assert_eq!(
        play.edit(MAIN, "self.shown = n end", "self.shown = n + BONUS end"),
        "reloaded scripts/main.lua; changed: M:init"
    );
    assert_eq!(play.last(1), "1401");
    play.edit(MAIN, "n = n + 1", "n = n + 10");
    assert_eq!(play.last(400), "5401", "and again, from the version that was remade");
}

#[test]
fn siblings_are_not_confused_when_one_is_added() {
    let top = "function M:init()\nself.list = {}\ntable.insert(self.list, function() return 'a' end)\ntable.insert(self.list, function() return 'b' end)\nend";
    let mut play = hot(&script(top, "", "self.list[1](), self.list[2]()"));
    play.edit(
        MAIN,
        "self.list = {}",
        "self.list = {}\ntable.insert(self.list, function() return 'first' end)",
    );
    assert_eq!(play.last(1), "a b");
    play.edit(MAIN, "'b'", "'c'");
    assert_eq!(play.last(1), "a c");
}

#[test]
fn methods_that_a_constructor_makes_are_remade_with_their_lines() {
    let top = "local function new(n)\nlocal o = { base = 1 }\nfunction o:get(more) return self.base + n + more end\nreturn o\nend\nfunction M:init() self.o = new(2) end";
    let mut play = hot(&script(top, "", "self.o:get(3)"));
    play.edit(MAIN, "+ n +", "* n *");
    assert_eq!(play.last(1), "6");
    play.edit(MAIN, "function o:get(more) return", "\nfunction o:get(more)\nerror('here') return");
    assert_has(&play.faults_after(1), &["main.lua:6 in o:get"]);
}

#[test]
fn one_that_needs_a_variable_it_never_captured_says_so_until_it_can_be_updated() {
    let mut play =
        hot(&script("function M:init()\nlocal n = 5\nself.f = function() return 1 end\nend", "", "self.f()"));
    assert_has(&play.edit(MAIN, "return 1", "return n"), &["could not update: self.f (scripts/main.lua:4)"]);
    assert_eq!(play.last(1), "1");
    play.edit(MAIN, "return n", "return 2");
    assert_eq!(play.last(1), "2");
}

#[test]
fn a_task_finishes_its_old_function_but_calls_new_ones() {
    let top = "local function word() return 'old' end\nfunction M:init()\nself:task(function()\nlocal held = word\n\
               while true do self.shown = word() .. held() .. 1 wait() end\nend)\nend";
    let mut play = hot(&script(top, "", "self.shown"));
    assert_eq!(play.edit(MAIN, "'old'", "'new'"), "reloaded scripts/main.lua; changed: word");
    assert_eq!(play.last(1), "newnew1");
    assert_has(
        &play.edit(MAIN, ".. 1", ".. 2"),
        &["could not update: a function given to task (scripts/main.lua:4)"],
    );
    assert_eq!(play.last(1), "newnew1");
}

#[test]
fn a_deleted_function_that_is_still_held_is_reported() {
    let mut play =
        hot(&script("function M.gone() return 1 end\nfunction M:init() self.f = M.gone end", "", "self.f()"));
    assert_has(
        &play.edit(MAIN, "function M.gone() return 1 end", ""),
        &["could not update: M.gone (scripts/main.lua:2)"],
    );
    assert_eq!(play.last(1), "1");
}
