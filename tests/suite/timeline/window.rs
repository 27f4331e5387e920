//! The tools, by real keys and clicks. The window is 1280 x 800, where a line of theirs is 12 pixels.

use hotcel::content::Image;

use super::JUMPER;
use crate::support::folder::{Folder, eventually};
use crate::support::window::Window;
use crate::support::{BLACK, WHITE, assert_has};

const YELLOW: [u8; 4] = [255, 210, 110, 255];
const DIM: [u8; 4] = [140, 150, 176, 255];
const GREEN: [u8; 4] = [130, 226, 160, 255];
/// In the hero, once it has landed.
const HERO: [u32; 2] = [510, 638];

/// Its floor is above the tools.
fn jumper() -> Folder {
    Folder::new(&JUMPER.replace("[[spawn]]", "size = [160, 80]\n    [[spawn]]"))
}

fn landed(game: &Folder, words: &str) -> Window {
    let window = Window::open(game, words);
    window.wait_for_pixel(HERO, WHITE);
    window
}

fn click(window: &Window, [x, y]: [u32; 2]) {
    window.xdotool(&format!("mousemove --window {} {x} {y} click 1", window.id));
}

fn select_hero(window: &Window) {
    window.xdotool("key F1");
    window.wait_until("the tools", |picture| picture[(1279, 799)].0 != BLACK);
    click(window, HERO);
    window.wait_for_pixel([480, 600], YELLOW);
}

/// The top of what has a colour, above the hero.
fn peak(picture: &Image, color: [u8; 4]) -> Option<u32> {
    (0..570).find(|&y| (500..520).any(|x| picture[(x, y)].0 == color))
}

fn ask(window: &mut Window, line: &str) -> String {
    let before = window.run.log().matches("answer ").count();
    window.run.type_line(&format!("print('answer ' .. ({line}) .. '.')"));
    window.run.wait_for_count("answer ", before + 1);
    window.run.log().rsplit("answer ").next().unwrap().split(".\n").next().unwrap().into()
}

#[test]
#[ignore = "needs Xvfb, Mesa and xdotool"]
fn what_is_played_paused_stepped_and_rewound_in_a_window_plays_back_without_one() {
    let game = jumper();
    let mut window = landed(&game, "--record a.replay");
    window.xdotool("key space");
    window.run.wait_for("jump");
    window.xdotool("key F6");
    window.wait_until("the bar", |picture| picture[(1279, 799)].0 != BLACK);
    let paused_at: u32 = ask(&mut window, "game.tick").parse().unwrap();
    window.xdotool("key F8 F8");
    eventually(|| (ask(&mut window, "game.tick") == (paused_at + 2).to_string()).then_some(())).unwrap();

    click(&window, [79, 773]);
    window.wait_for_pixel([510, 420], WHITE);
    window.xdotool("key F6");
    window.wait_for_pixel(HERO, WHITE);
    window.xdotool("key Right space F12 shift+F12");
    window.run.wait_for("jump");
    window.run.wait_for_count("saved captures/", 2);
    assert_eq!(
        ["001.png", "002.gif"].map(|name| image::open(game.join("captures").join(name)).unwrap().width()),
        [160; 2]
    );
    window.run.type_line("game.quit()");
    assert!(window.run.child.wait().unwrap().success());

    let last_jump = window.run.log().lines().rfind(|line| line.starts_with("jump")).unwrap().to_owned();
    for flags in ["", "--no-jit"] {
        assert_eq!(
            game.hotcel(&format!("--headless --replay a.replay {flags}")).with_status(0).out,
            format!("ready\n{last_jump}\n")
        );
    }
}

#[test]
#[ignore = "needs Xvfb, Mesa and xdotool"]
fn a_looped_jump_shows_its_new_arc_beside_the_old() {
    let game = jumper();
    let mut window = landed(&game, "");
    select_hero(&window);
    window.xdotool("key F10 sleep 0.1 key space sleep 0.7 key F10");
    window.wait_until("a trail", |picture| peak(picture, YELLOW).is_some());
    game.edit("assets/a.toml", "strength = 120", "strength = 200");
    window.run.wait_for("the loop is played again");
    window.wait_until("two trails", |picture| {
        peak(picture, YELLOW).zip(peak(picture, DIM)).is_some_and(|(new, old)| new + 200 < old)
    });
    window.run.type_line("it.strength");
    window.run.wait_for("200");
}

#[test]
#[ignore = "needs Xvfb, Mesa and xdotool"]
fn a_value_is_dragged_or_typed_and_written_back_unless_its_file_has_changed() {
    let game = jumper();
    let (mut window, before) = (landed(&game, ""), game.read("assets/a.toml"));
    select_hero(&window);
    // The rows are `luck`, `strength`, and then the engine's.
    let (strength, write) = (format!("--window {} 1130 60", window.id), [1250, 60]);
    window.xdotool(&format!(
        "mousemove {strength} mousedown 1 sleep 0.2 mousemove_relative 25 0 sleep 0.2 mouseup 1"
    ));
    eventually(|| (ask(&mut window, "it.strength") == "145").then_some(())).unwrap();
    click(&window, write);
    window.run.wait_for("reloaded assets/a.toml");
    assert_eq!(game.read("assets/a.toml"), before.replace("120", "145"));

    window.xdotool("key grave type it.stre");
    window.xdotool("key Tab sleep 0.2 type =9");
    window.xdotool("key Return Up BackSpace 8 Return");
    eventually(|| (ask(&mut window, "it.strength") == "8").then_some(())).unwrap();
    game.edit("assets/a.toml", "gravity", "gravity gravity");
    window.run.wait_for("error");
    click(&window, write);
    window.run.wait_for("nothing was written: assets/a.toml has changed");
    assert_has(&game.read("assets/a.toml"), &["gravity gravity", "145"]);

    click(&window, [0, 0]);
    window.xdotool("key space");
    window.run.wait_for("jump");
}

#[test]
#[ignore = "needs Xvfb, Mesa and xdotool"]
fn boxes_are_drawn_on_request_and_a_packed_game_has_no_tools() {
    let game = jumper();
    let window = landed(&game, "");
    window.xdotool("key F1 sleep 0.2");
    click(&window, [360, 792]);
    window.wait_for_pixel([480, 600], GREEN);

    game.hotcel("pack -o packed").with_status(0);
    let mut window = Window::of(&mut game.program(&game.join("packed"), ""));
    window.wait_for_pixel(HERO, WHITE);
    window.xdotool("key F1 F6 sleep 0.2 key space");
    window.run.wait_for("jump");
    assert_eq!(window.picture()[(1279, 799)].0, BLACK);
}
