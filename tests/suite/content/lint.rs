//! What `hotcel check` finds in code that has never run.

use hotcel::diagnostic::render;
use hotcel::game::Builder;

use crate::support::{assert_has, files};

const GAME: &str = "\
--- game.toml\n[input]\nfire = ['space']\n\
--- levels/one.toml\n\
--- assets/a.toml\ndata.waves = {}\ntiles.wall = {}\nentities.ship = { script = 'ship', tags = ['enemy'], vars = { fuel = 1 } }\n";

fn findings(method_body: &str, more: &str) -> String {
    let script =
        format!("local Ship = {{}}\nfunction Ship:update(dt)\n{method_body}\nend\n{more}\nreturn Ship");
    render(&Builder::check(&files(&format!("{GAME}--- scripts/ship.lua\n{script}"))).1)
}

#[test]
fn unknown_literal_names_and_api_functions_are_errors() {
    let cases = [
        ("world.spawn('shp')", "`ship`?"),
        ("draw.sprite('dto', 0, 0)", "`dot`?"),
        ("self.sprite = dt > 0 and 'dot' or 'strp'", "`strip`?"),
        ("world.spawn('ship', { sprite = 'dto' })", "`dot`?"),
        ("self.layer = 'mian'", "`main`?"),
        ("game.go 'oen'", "`one`?"),
        ("input.axis('fire', 'fier')", "`fire`?"),
        ("world.set_tile(0, 0, 'wal')", "`wall`?"),
        ("world.spwan('ship')", "`spawn`?"),
        ("print(game.tik)", "`tick`?"),
        ("self:remvoe()", "`remove`?"),
        ("world:spawn('ship')", "with `.`, not `:`"),
        ("draw.text('a', 0, 0, { colour = '#fff' })", "`color`?"),
        ("draw.rect(0, 0, 1, 1, 'red')", "a colour such as"),
        ("self.id = 3", "read only"),
        ("game.tick = 1", "read only"),
        ("draw.rect(1, 2)", "needs its argument `w`"),
        ("require('shpi')", "`ship`?"),
    ];
    for (code, expected) in cases {
        let found = findings(code, "");
        assert!(found.starts_with("error") && !found.contains("warning"), "{code}: {found}");
        assert_has(&found, &["scripts/ship.lua:3:", expected]);
    }
}

#[test]
fn guesses_are_warnings() {
    let cases = [
        ("self.helth = 3", "", "`health`?"),
        ("self.helth = self.helth - 1", "", "`health`?"),
        ("print(self.fuell)", "", "`fuel`?"),
        ("world.spawn('ship', { damge = 1 })", "", "`damage`?"),
        ("self.lifetime = 2", "", "is a key in TOML"),
        ("local speed = 1 print(sped)", "", "`speed`?"),
        ("do local speed = 1 end print(speed)", "", "not in scope"),
        ("print(fuel)", "", "`self.fuel`?"),
        ("io.open('a')", "", "no access to files"),
        ("math.flor(1)", "", "`floor`?"),
        ("print(data.wavs)", "", "`waves`?"),
        ("self:has_tag('enmy')", "", "`enemy`?"),
        ("pcall(function() world.spawn('shp') end)", "", "`ship`?"),
        ("", "function Ship:on_hti() end", "`on_hit`?"),
        ("", "Ship.onDeath = function() end", "`on_death`?"),
    ];
    for (code, more, expected) in cases {
        let found = findings(code, more);
        assert!(found.starts_with("warning") && !found.contains("error"), "{code}{more}: {found}");
        assert_has(&found, &[expected]);
    }
    let in_a_table = files(&format!("{GAME}--- scripts/ship.lua\nreturn {{ udpate = function() end }}"));
    assert_has(&render(&Builder::check(&in_a_table).1), &["`update`?"]);
}

#[test]
fn correct_code_has_no_findings() {
    let cases = [
        ("local world = { go = print } world.go('anything')", ""),
        ("for draw, input in pairs({}) do draw.it(input.key) end", ""),
        ("repeat local done = true until done", ""),
        ("draw.rect(1, 2, input.mouse()) world.count() camera.x = 1", ""),
        ("score = 1 print(score, later)", "_G.later = 2"),
        ("self.wealth = 3 print(self.wealth)", ""),
        ("self.frames = (self.frames or 0) + 1", ""),
        ("self:drew()", "function Ship:drew() end"),
        ("print(math.clamp(1))", "function math.clamp(n) return n end"),
        ("world.spawn('sh' .. 'ip') draw.text(1, 0, 0, { align = 'center' })", ""),
        ("local other = {} other.sprite = 'anything'", ""),
        ("", "local Menu = {} function Menu:open() self.layer = 'top' end"),
        ("goto done ::done:: print(require('bit').band(1, 1))", ""),
    ];
    for (code, more) in cases {
        assert_eq!(findings(code, more), "", "{code}{more}");
    }
}

#[test]
fn libraries_get_no_warnings() {
    let library = "local ok, ffi = pcall(require, 'ffi')\nif jit then require('table.new') end\nreturn love and io.write or table.pack";
    assert_eq!(
        render(
            &Builder::check(&files(&format!(
                "{GAME}--- scripts/ship.lua\nreturn {{}}\n--- scripts/lib/a.lua\n{library}"
            )))
            .1
        ),
        ""
    );
}

#[test]
fn a_slip_deep_in_data_is_a_warning_and_an_optional_key_is_not() {
    let game = "--- assets/a.toml\ndata.rules.tower_cost = 3\n--- scripts/main.lua\n\
                return { init = function() print(data.rules.tower_cots, data.rules.bonus) end }";
    let found = hotcel::diagnostic::render(&hotcel::game::Builder::check(&files(game)).1);
    assert_has(&found, &["member of `data.rules`: `tower_cots`", "`tower_cost`"]);
    assert_eq!(found.matches("warning").count(), 1);
}
