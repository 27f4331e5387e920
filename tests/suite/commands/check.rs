use serde_json::json;

use crate::support::assert_has;
use crate::support::folder::Folder;

fn game(update: &str) -> Folder {
    Folder::new(&format!(
        "--- assets/a.toml\nentities.ship = {{}}\n--- scripts/main.lua\nprint('top')\nreturn {{ update = function()\n{update}\nend }}"
    ))
}

#[test]
fn errors_are_status_1_and_warnings_are_not() {
    let clean = game("").hotcel("check").with_status(0);
    assert_eq!((clean.out.as_str(), clean.err.as_str()), ("", "no faults found\n"));
    assert_has(&game("print(nothing)").hotcel("check .").with_status(0).err, &["0 errors, 1 warning\n"]);
    assert_has(
        &game("world.spawn('shp')").hotcel("check").with_status(1).err,
        &["main.lua:3:13", "1 error, 0 warnings"],
    );
}

#[test]
fn it_runs_the_top_levels_and_reads_scripts_beside_faulty_files() {
    let failing = Folder::new("--- scripts/main.lua\nlocal t\nreturn t.x");
    assert_has(&failing.hotcel("check").with_status(1).err, &["main.lua:2", "attempt to index"]);
    let both = game("world.spawn('shp')");
    both.write("assets/b.toml", "entities.b.helth = 1");
    assert_has(&both.hotcel("check").with_status(1).err, &["`health`?", "`ship`?", "2 errors"]);
}

#[test]
fn json_is_for_editors() {
    let found: serde_json::Value =
        game("world.spawn('shp')").hotcel("check --format json").with_status(1).out.parse().unwrap();
    let expected = json!([{
        "severity": "error", "file": "scripts/main.lua", "line": 3, "column": 13, "end_line": 3, "end_column": 18,
        "message": "unknown kind `shp`", "hint": "did you mean `ship`?",
    }]);
    assert_eq!(found, expected);
}
