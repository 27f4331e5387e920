use hotcel::game::Start;
use hotcel::save::{Slot, Store, decode};
use proptest::prelude::*;

use crate::support::{Play, assert_has, assert_refused, files, seeded};

fn fixture(draw_ui: &str) -> String {
    format!(
        "--- game.toml\nsize = [320, 180]\nscript = 'main'\nlanguage = 'en'\ninput = {{ jump = ['space', 'pad:south'], shoot = ['mouse:left', 'x'] }}\n\
         --- assets/a.toml\nlanguages = {{ en.name = 'English', fr.name = 'Français' }}\nentities.a.vx = 60\n--- levels/one.toml\nspawn = [{{ kind = 'a', name = 'a' }}]\n\
         --- scripts/main.lua\nreturn {{ draw_ui = function(self)\n{draw_ui}\nend,\n\
         update = function() for _, action in ipairs({{ 'jump', 'shoot' }}) do if input.pressed(action) then print(action) end end end }}"
    )
}

fn showing(draw_ui: &str) -> Play {
    let mut play = Play::new(&fixture(draw_ui));
    play.run(1);
    play
}

/// Its rows are 16 high and 2 apart, from 0, 0.
fn menu(body: &str) -> Play {
    showing(&format!(
        "if ui.menu('m', {{ x = 0, y = 0, w = 200, panel = false }}, function() {body} end) then print('back') end"
    ))
}

/// Prints a widget's value as it changes.
fn editing(start: &str, widget: &str) -> Play {
    menu(&format!(
        "if self.v == nil then self.v = {start} end local v, done = {widget} if v ~= self.v then print(v) end if done then print('done') end self.v = v ui.button('other')"
    ))
}

const BUTTONS: &str = "for _, name in ipairs({ 'a', 'b', 'c' }) do if ui.button(name, { disabled = name == 'b' }) then print(name) end end ui.label('end')";

#[test]
fn keys_and_pads_move_the_focus_round_what_is_enabled_and_the_game_does_not_see_them() {
    let mut play = menu(BUTTONS);
    assert_eq!(
        play.tap("space down enter down space up pad:south pad:up pad:south escape x"),
        "a|c|a|c|a|back|shoot"
    );
}

#[test]
fn a_click_counts_where_it_began_and_ended() {
    let mut play = menu(BUTTONS);
    assert_eq!(
        [play.click(5.0, 40.0), play.click(5.0, 20.0), play.click(300.0, 5.0), play.tap("enter")],
        ["c", "", "", "c"]
    );
    play.input.mouse = [5.0, 5.0];
    play.press("mouse:left");
    play.run(2);
    play.input.mouse = [5.0, 40.0];
    play.release("mouse:left");
    assert_eq!(play.run(2), "");
}

#[test]
fn a_widget_in_no_menu_takes_only_its_own_clicks() {
    let mut play = showing("if ui.button('undo', { x = 10, y = 10 }) then print('undo') end");
    assert_eq!(
        [play.click(12.0, 12.0), play.click(100.0, 12.0), play.tap("space")],
        ["undo", "shoot", "jump"]
    );
}

#[test]
fn only_the_front_menu_has_the_input_and_the_press_that_opened_it_is_not_its_own() {
    let mut play = showing(
        "ui.menu('outer', nil, function() ui.button('first') if ui.button('more') then self.open = true print('more') end end)
         if self.open and ui.menu('inner', nil, function() if ui.button('ok') then print('ok') end end) then self.open = false end",
    );
    assert_eq!(play.tap("down enter enter escape enter"), "more|ok|more");
}

#[test]
fn a_grid_is_crossed_in_four_directions() {
    let mut play = showing(
        "ui.menu('m', { columns = 3 }, function() for i = 1, 5 do if ui.button(i) then print(i) end end end)",
    );
    assert_eq!(play.tap("right enter down enter left enter up left enter"), "2|5|4|3");
}

#[test]
fn toggles_sliders_and_choices() {
    assert_eq!(editing("false", "ui.toggle('t', self.v)").tap("enter space"), "true|false");
    assert_eq!(editing("1", "ui.choice('c', { 'x', 'y', 'z' }, self.v)").tap("left right enter"), "3|1|2");
    let mut slider = editing("0.8", "ui.slider('s', self.v, { step = 0.1 })");
    assert_eq!(slider.tap("left right right right right"), "0.7|0.8|0.9|1");
    assert_eq!([slider.click(20.0, 5.0), slider.click(128.0, 5.0)], ["", "0.3"]);
    slider.press("mouse:left");
    slider.run(1);
    slider.input.mouse = [-50.0, 170.0];
    assert_eq!(slider.run(1), "0", "a drag goes on outside it");
}

#[test]
fn a_list_scrolls_by_keys_and_the_wheel() {
    let mut play = editing("1", "ui.list({ 'a', 'b', 'c', 'd', 'e' }, self.v, { rows = 2 })");
    assert_eq!(play.tap("down down enter"), "2|3|done");
    assert_eq!(play.click(5.0, 5.0), "2|done");
    play.input.turn_wheel([0.0, -9.0]);
    assert_eq!(play.run(1), "4");
    assert_eq!(play.tap("down down enter"), "5", "past its end, the focus moves on");
}

#[test]
fn a_field_is_typed_in_and_its_keys_are_not_actions() {
    let mut play = editing("'ab'", "ui.field('', self.v, { limit = 5 })");
    play.input.typed += " é";
    assert_eq!(play.tap("space x"), "ab é");
    assert_eq!(play.tap("left backspace home delete"), "abé|bé");
    play.click(12.0, 5.0);
    play.input.typed += "12345";
    assert_eq!(play.tap("enter"), "b123é|done");
}

#[test]
fn a_pad_spells_in_a_field() {
    let mut play = editing("''", "ui.field('', self.v)");
    assert_eq!(play.tap("pad:south pad:up pad:up pad:right pad:up pad:west pad:south"), "A|B|BA|B|done");
    assert_eq!(play.tap("pad:south pad:east pad:east"), "back");
}

#[test]
fn a_field_takes_only_its_characters() {
    let mut play = editing("''", "ui.field('', self.v, { characters = '12é' })");
    play.input.typed += "1a%é";
    assert_eq!(play.tap("x pad:south pad:up pad:down pad:down"), "1é|1é1|1éé|1é2");
}

const OPENS_OPTIONS: &str = "if game.tick == 1 then ui.open_options() end
    if self.asked then print(sound.volume('master'), window.fullscreen, language.current, ui.options_open, unpack(input.bindings('jump'))) end
    self.asked = input.any_pressed() == 'f1'";

#[test]
fn the_options_menu_stills_the_world_and_what_is_chosen_is_there_in_the_next_run() {
    let mut play = showing(OPENS_OPTIONS);
    assert_eq!(play.tap("left left down down down space down right down enter enter x escape"), "");
    assert_eq!(play.game.world().entities.columns.x[0], 1.0);
    assert!(play.game.presentation().is_fullscreen);
    assert_eq!(play.tap("escape f1 space x"), "0.9 true fr false x pad:south|jump|shoot");

    play.run(30);
    let mut saves = Store::default();
    saves.slots.extend(
        play.game
            .take_saves()
            .into_iter()
            .map(|(name, bytes)| (name, Slot { value: decode(&bytes).ok(), trouble: None })),
    );
    let mut again = Play::start(files(&fixture(OPENS_OPTIONS)), &Start { saves, ..Start::default() });
    again.run(1);
    assert_eq!(again.tap("f1"), "0.9 true fr true x pad:south");
    assert!(again.game.presentation().is_fullscreen);
    assert_eq!(again.tap("up up enter down down enter f1"), "0.9 true fr true space pad:south");
}

#[test]
fn a_misused_widget_is_an_error_on_its_line_and_a_fix_resumes() {
    assert_refused("ui.button('a')", "belong in `draw_ui`");
    for (line, words) in [
        ("ui.button('a')", "outside `ui.menu`"),
        ("ui.slider('a', 1, { x = 0, y = 0, min = 2 })", "`max` must be above"),
        ("ui.menu('a', nil, function() ui.menu('b', nil, print) end)", "inside another"),
        ("ui.menu('a', nil, function() ui.button('b', { icon = 'dto' }) end)", "`dot`?"),
    ] {
        let mut play = Play::new(&fixture(line));
        assert_has(&play.faults_after(1), &["main.lua:2", words]);
        play.edit("scripts/main.lua", line, "ui.menu('a', nil, function() print(ui.button('ok')) end)");
        assert_eq!(play.last(2), "false true");
    }
}

proptest! {
    #![proptest_config(seeded(20))]

    #[test]
    fn no_input_breaks_a_menu(steps in prop::collection::vec((0..12usize, -20.0..340.0, 0.0..180.0), 150)) {
        let mut play = showing(
            "ui.menu('m', nil, function()
               self.text = ui.field('f', self.text or '', { limit = 3 }) self.n = ui.slider('s', self.n or 0)
               local items = { unpack({ 1, 2, 3, 4, 5, 6 }, 1, game.tick % 7) }
               self.i = ui.list(items, self.i or 1, { rows = 3 }) self.j = ui.choice('c', items, self.j or 1)
               if game.tick % 9 > 0 and ui.button('options') then ui.open_options() end
             end)",
        );
        let keys = ["up", "down", "left", "right", "enter", "escape", "pad:south", "pad:west", "backspace", "mouse:left", "mouse:left", "end"];
        for (key, x, y) in steps {
            if key % 2 == 1 {
                (play.input.mouse, play.input.typed) = ([x, y], "é".into());
                play.input.keys().release_all();
            }
            play.press(keys[key]);
            prop_assert_eq!(play.faults_after(1), "");
        }
    }
}

#[test]
fn a_disabled_button_keeps_its_clicks_from_the_game() {
    let mut play = Play::new(
        "--- game.toml\nsize = [64, 64]\nscript = 'main'\ninput.place = ['mouse:left']\n--- scripts/main.lua\nreturn {\n\
         update = function() if input.pressed('place') or game.tick == 2 then print(ui.has_pointer) end end,\n\
         draw_ui = function() assert(not ui.button('Go', { x = 0, y = 0, disabled = true })) end }",
    );
    assert_eq!(play.run(2), "true");
    assert_eq!([play.click(3.0, 3.0), play.click(60.0, 60.0)], ["", "false"]);
}
