use crate::support::Play;

fn listening() -> Play {
    Play::new(
        "
        --- game.toml
        script = 'main'
        input = { fire = ['space', 'mouse:left', 'pad:south'], left = ['a'], right = ['shift'] }
        --- scripts/main.lua
        return { update = function()
          local states = {}
          for _, name in ipairs({ 'pressed', 'down', 'released' }) do states[#states + 1] = input[name]('fire') and name or nil end
          print(table.concat(states, '+'), input.axis('left', 'right'), input.mouse())
        end }",
    )
}

fn states(play: &mut Play, ticks: u32) -> String {
    play.run(ticks).replace(" 0 0 0", "")
}

#[test]
fn a_press_is_seen_once_and_repeats_are_ignored() {
    let mut play = listening();
    play.press("space");
    assert_eq!(states(&mut play, 2), "pressed+down|down");
    play.press("space");
    play.press("mouse:left");
    assert_eq!(states(&mut play, 1), "down");
    play.release("space");
    assert_eq!(states(&mut play, 1), "down", "another of the action's buttons is still held");
    play.input.keys().release_all();
    assert_eq!(states(&mut play, 2), "released|");
}

#[test]
fn a_tap_between_two_ticks_counts_once() {
    let mut play = listening();
    play.press("space");
    play.release("space");
    assert_eq!(states(&mut play, 3), "pressed+down|released|");
}

#[test]
fn letting_go_and_pressing_again_within_a_tick_is_a_new_press() {
    let mut play = listening();
    play.press("space");
    play.run(1);
    play.release("space");
    play.press("space");
    assert_eq!(states(&mut play, 2), "pressed+down+released|down");
}

#[test]
fn axes_and_the_mouse() {
    let mut play = listening();
    play.input.mouse = [3.5, 7.0];
    play.press("a");
    assert_eq!(play.run(1), " -1 3.5 7");
    play.press("right_shift");
    assert_eq!(play.run(1), " 0 3.5 7");
}

fn printing(what: &str) -> Play {
    Play::new(&format!(
        "--- game.toml\nscript = 'main'\ninput = {{ fire = ['space'], jump = ['space', 'z'], zoom = ['mouse:wheel_up'] }}\n\
         --- scripts/main.lua\nreturn {{ update = function() {what} end }}"
    ))
}

#[test]
fn a_held_action_repeats_by_the_tick() {
    let mut play = printing("if input.repeated('fire') then print(game.tick) end");
    play.press("space");
    assert_eq!(play.run(36), "1|25|30|35");
    play.release("space");
    assert_eq!(play.run(36), "");
}

#[test]
fn a_consumed_button_is_hidden_from_every_action_until_it_is_let_go() {
    let mut play = printing(
        "if game.tick == 1 then input.consume('fire') end print(input.down('jump'), input.pressed('jump'), input.released('jump'))",
    );
    play.press("space");
    assert_eq!(play.run(2), "false false false|false false false");
    play.release("space");
    assert_eq!(play.run(1), "false false false");
    play.press("space");
    assert_eq!(play.run(1), "true true false");
}

#[test]
fn the_wheel_and_typed_text_add_up_between_ticks_and_are_seen_once() {
    let mut play =
        printing("print(input.typed(), input.pressed('zoom'), input.any_pressed(), input.wheel())");
    play.input.typed += "é!";
    [[0.0, 1.0], [-1.0, 1.0]].into_iter().for_each(|notches| play.input.turn_wheel(notches));
    assert_eq!(play.run(2), "é! true mouse:wheel_up 2 -1| false nil 0 0");
}

#[test]
fn a_rebound_action_outlasts_a_reload_and_can_be_reset() {
    let mut play = printing(
        "if game.tick == 1 then input.rebind('fire', { 'x' }) elseif game.tick == 6 then input.rebind('fire') end \
         if input.pressed('fire') then print(unpack(input.bindings('fire'))) end",
    );
    play.run(1);
    play.edit("game.toml", "{ fire", "{ first = ['q'], fire");
    assert_eq!(play.tap("space x"), "x");
    assert_eq!(play.tap("x space"), "space");
    crate::support::assert_refused("input.rebind('ui_up', { 'spase' })", "`space`?");
    crate::support::assert_refused("input.down('ui_up', 5)", "from 1 to 4");
}
