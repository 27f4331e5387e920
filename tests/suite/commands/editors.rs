use std::path::Path;
use std::process::Command;

use crate::support::assert_has;
use crate::support::folder::{Finished, Folder, ROOT, Running, eventually};

fn new_game() -> Folder {
    let game = Folder::empty();
    game.hotcel("new .").with_status(0);
    game
}

#[test]
fn definitions_have_the_games_names_and_stay_fresh() {
    let game = new_game();
    assert_has(
        &game.read(".hotcel/hotcel.d.lua"),
        &["---| \"coin\"", "---| \"left\"", "function world.spawn(kind, fields) end"],
    );
    let _run = Running::start(&mut game.command("--headless"));
    game.write("assets/more.toml", "[entities.\"dra\\\"gon\\n\"]");
    assert!(eventually(|| game.read(".hotcel/hotcel.d.lua").find("---| \"dra\\\"gon\\n\"")).is_some());
}

#[test]
fn a_game_without_editor_settings_is_not_written_to() {
    let game = Folder::new("");
    game.hotcel("check").with_status(0);
    assert!(!game.join(".hotcel").exists());
}

#[test]
fn the_schemas_accept_every_game_here_and_refuse_mistakes() {
    let game = new_game();
    let accepts = |path: &str, text: &str| {
        let name = ["game", "assets", "level"].into_iter().find(|name| path.starts_with(name)).unwrap();
        let mut schemas = boon::Schemas::new();
        let mut compiler = boon::Compiler::new();
        compiler
            .add_resource("schema", game.read(&format!(".hotcel/{name}.schema.json")).parse().unwrap())
            .unwrap();
        let schema = compiler.compile("schema", &mut schemas).unwrap();
        schemas
            .validate(&serde_json::to_value(text.parse::<toml::Table>().unwrap()).unwrap(), schema)
            .map_err(|error| format!("{error:#}"))
    };
    for files in crate::project::games().iter().map(|root| crate::project::read(root)) {
        for (path, bytes) in files.iter().filter(|(path, _)| path.ends_with(".toml")) {
            assert_eq!(accepts(path, str::from_utf8(bytes).unwrap()), Ok(()), "{path}");
        }
    }
    for (path, mistake) in [
        ("game", "scaling = 'big'"),
        ("assets", "entities.a.helth = 1"),
        ("assets", "entities.a.vx = 'a'"),
        ("level", "spawn = [{ knd = 'a' }]"),
    ] {
        assert!(accepts(path, mistake).is_err(), "{mistake}");
    }
}

fn language_server(root: &Path) -> Finished {
    let logs = Folder::empty();
    let mut command = Command::new("lua-language-server");
    Finished::of(
        command.args(["--checklevel=Warning", "--check"]).arg(root).arg("--logpath").arg(logs.path()),
    )
}

#[test]
#[ignore = "needs lua-language-server"]
fn the_language_server_passes_every_game_and_the_engine() {
    for root in crate::project::games() {
        let (copy, set_up) = (Folder::empty(), new_game());
        crate::project::read(&root).iter().for_each(|(path, bytes)| copy.write(path, bytes));
        copy.write(".luarc.json", set_up.read(".luarc.json"));
        copy.hotcel("check").with_status(0);
        assert_has(&language_server(copy.path()).out, &["no problems found"]);
    }
    assert_has(&language_server(&Path::new(ROOT).join("src/script/lua")).out, &["no problems found"]);
}

#[test]
#[ignore = "needs lua-language-server"]
fn the_language_server_flags_a_wrong_call_and_a_wrong_name() {
    let game = new_game();
    game.edit("scripts/hero.lua", "coin:remove()", "self:aim('up', 1)\n  world.spawn('coim')");
    assert_has(&language_server(game.path()).out, &["2 problems found", "param-type-mismatch", "coim"]);
}
