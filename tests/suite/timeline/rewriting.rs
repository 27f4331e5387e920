//! Writing a value back into a TOML file.

use hotcel::content::rewrite;
use hotcel::game::Builder;

use crate::support::files;

#[track_caller]
fn set_in_kind(text: &str, key: &[&str], value: &str) -> Option<String> {
    let mut files = files("");
    files.insert("assets/a.toml", text.as_bytes());
    rewrite::set(&Builder::default().build(&files).unwrap().content.kind_places["a"], key, value)
}

#[test]
fn only_the_value_changes_however_the_table_is_laid_out() {
    for (before, key, after) in [
        (
            "# top\r\n[entities.a]\r\n  vx  = 1 # why\r\n",
            &["vx"][..],
            "# top\r\n[entities.a]\r\n  vx  = 5 # why\r\n",
        ),
        (
            "[entities.a]\r\n  vy = 1 # why\r\n\r\n[entities.b]",
            &["vx"],
            "[entities.a]\r\n  vy = 1 # why\r\n  vx = 5\r\n\r\n[entities.b]",
        ),
        (
            "[entities.a] # none\n[entities.b]\nvx = 1",
            &["vx"],
            "[entities.a] # none\nvx = 5\n[entities.b]\nvx = 1",
        ),
        (
            "[entities]\nb = { vx = 1 }\na = { vy = 1 }",
            &["vx"],
            "[entities]\nb = { vx = 1 }\na = { vy = 1, vx = 5 }",
        ),
        ("entities.a = {}", &["vx"], "entities.a = { vx = 5 }"),
        (
            "entities.a.vy = 1\nentities.b.vy = 1",
            &["vx"],
            "entities.a.vy = 1\nentities.a.vx = 5\nentities.b.vy = 1",
        ),
        ("[entities.a]\nvars = { hp = 1 }", &["vars", "hp"], "[entities.a]\nvars = { hp = 5 }"),
        ("[entities.a]\nvars = { hp = 1 }", &["vars", "mp"], "[entities.a]\nvars = { hp = 1, mp = 5 }"),
        ("[entities.a]\nvy = 1\n", &["vars", "mp"], "[entities.a]\nvy = 1\nvars.mp = 5\n"),
        (
            "[entities.a]\nvy = 1\n[entities.a.vars]\nhp = 1",
            &["vx"],
            "[entities.a]\nvy = 1\nvx = 5\n[entities.a.vars]\nhp = 1",
        ),
    ] {
        assert_eq!(set_in_kind(before, key, "5").as_deref(), Some(after));
    }
}

#[test]
fn a_value_that_is_not_one_of_tomls_is_refused() {
    for value in ["nil", "1 + 1", "1\nvy = 2", "1 # why"] {
        assert_eq!(set_in_kind("entities.a = { vx = 0 }", &["vx"], value), None, "{value}");
    }
}

#[test]
fn a_placement_is_told_from_its_twins() {
    let level = "[[spawn]]\nkind = 'a'\n\n[[spawn]]\nkind = 'a'\n\n[[spawn]]\nkind = 'a'\n";
    let build = Builder::default()
        .build(&files(&format!("--- assets/a.toml\nentities.a = {{}}\n--- levels/one.toml\n{level}")))
        .unwrap();
    let new = rewrite::set(&build.content.levels["one"].placements[1].written, &["x"], "5").unwrap();
    assert_eq!(new, "[[spawn]]\nkind = 'a'\n\n[[spawn]]\nkind = 'a'\nx = 5\n\n[[spawn]]\nkind = 'a'\n");
}
