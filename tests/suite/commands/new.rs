use crate::support::assert_has;
use crate::support::folder::Folder;

#[test]
fn every_template_makes_a_game_that_runs_without_a_warning() {
    let home = Folder::empty();
    for template in crate::project::examples() {
        home.hotcel(&format!("new {template} --template {template}")).with_status(0);
        assert_eq!(home.hotcel(&format!("check {template}")).with_status(0).err, "no faults found\n");
        home.hotcel(&format!("{template} --headless --ticks 600")).with_status(0);
    }
}

#[test]
#[cfg(unix)]
fn the_folders_name_is_the_title_and_stays_text() {
    let home = Folder::empty();
    home.hotcel(r#"new 'Zoë "the" [best]'"#).with_status(0);
    let settings: toml::Table = home.read("Zoë \"the\" [best]/game.toml").parse().unwrap();
    assert_eq!(settings["title"].as_str(), Some("Zoë \"the\" [best]"));
}

#[test]
fn it_never_overwrites() {
    let home = Folder::empty();
    home.write("taken/notes.txt", "mine");
    home.write("settled/.luarc.json", "mine");
    home.write("fresh/.git/HEAD", "");
    for name in ["taken", "settled"] {
        assert_has(&home.hotcel(&format!("new {name}")).with_status(2).err, &["not empty"]);
        assert!(!home.join(name).join("game.toml").exists());
    }
    home.hotcel("new fresh").with_status(0);
    assert_has(&home.hotcel("new other --template tenis").with_status(2).err, &["tennis"]);
}
