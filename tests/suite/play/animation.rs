use crate::support::{Play, assert_has, faults_of, files};

fn fixture(keys: &str, script: &str) -> String {
    format!(
        "--- game.toml\ntick_rate = 10\n--- assets/a.toml\nsheets.s = {{ image = 'strip.png', grid = 4 }}\n\
         sprites.walk = {{ sheet = 's', cells = [[0, 0], [1, 0], [2, 0]], {keys} }}\nentities.a = {{ sprite = 'walk', script = 'a' }}\n\
         --- levels/one.toml\nspawn = [{{ kind = 'a' }}]\n--- scripts/a.lua\nreturn {{ {script} }}"
    )
}

fn frames(keys: &str, update: &str, ticks: u32) -> String {
    let script = format!("update = function(self) {update} end, draw = function(self) print(self.frame) end");
    Play::new(&fixture(keys, &script)).run(ticks).replace('|', "")
}

#[test]
fn a_sprite_plays_forward_backward_or_to_and_fro() {
    assert_eq!(frames("", "", 7), "2312312");
    assert_eq!(frames("direction = 'reverse'", "", 7), "2132132");
    assert_eq!(frames("direction = 'ping_pong'", "", 8), "23212321");
    assert_eq!(frames("direction = 'ping_pong', loop = false", "", 7), "2321111");
}

#[test]
fn a_change_of_speed_goes_on_from_where_it_was() {
    assert_eq!(
        frames("", "self.animation_speed = game.tick < 2 and 1 or game.tick < 6 and 0.5 or 0", 8),
        "23311222"
    );
    assert_eq!(
        frames("", "self.animation_speed = 0.5 if game.tick == 4 then self:restart_animation() end", 8),
        "22311223"
    );
}

#[test]
fn each_event_fires_once_as_its_frame_begins_even_when_frames_are_skipped() {
    let script = "on_animation_event = function(self, event) print(game.tick .. event) end";
    let heard = |keys: &str, ticks| {
        Play::new(&fixture(&format!("events = {{ 1 = 'a', 3 = 'c' }}, {keys}"), script)).run(ticks)
    };
    assert_eq!(heard("ms = 200", 10), "1a|4c|6a|10c");
    assert_eq!(heard("ms = 50", 3), "1a|1c|2a|3c|3a");
    assert_eq!(heard("loop = false", 9), "1a|2c");
    assert_eq!(heard("ms = 1e-9", 1).len(), "1a|1c".len());
    assert_has(&faults_of(&files(&fixture("events = { 4 = 'x' }", ""))), &["a.toml:2", "from 1 to 3"]);
}

#[test]
fn a_sprite_of_one_frame_ends_once() {
    let mut play = Play::new(
        "--- assets/a.toml\nsprites.dot.loop = false\nentities.a = { sprite = 'dot', script = 'a' }\n--- levels/a.toml\n\
         spawn = [{ kind = 'a' }]\n--- scripts/a.lua\nreturn { on_animation_end = function() print(game.tick) end }",
    );
    assert_eq!(play.run(30), "6");
}
