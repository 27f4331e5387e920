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
    play.input.release_all();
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
