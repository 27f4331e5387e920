//! The repository itself: its games, its generated files and its shape.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Stdio;

use hotcel::diagnostic::render;
use hotcel::files::Files;
use hotcel::files::folder::Folder;
use hotcel::game::Builder;

use crate::support::folder::ROOT;

pub fn examples() -> Vec<String> {
    fs::read_dir(Path::new(ROOT).join("examples"))
        .unwrap()
        .map(|entry| entry.unwrap().file_name().into_string().unwrap())
        .collect()
}

pub fn games() -> Vec<PathBuf> {
    examples().iter().map(|name| Path::new(ROOT).join("examples").join(name)).chain([ROOT.into()]).collect()
}

pub fn read(root: &Path) -> Files {
    Folder::new(root).read(&Default::default()).unwrap()
}

#[test]
fn no_game_has_a_warning() {
    for root in games() {
        assert_eq!(render(&Builder::check(&read(&root)).1), "", "{}", root.display());
    }
}

#[test]
fn every_games_own_tests_pass() {
    let home = crate::support::folder::Folder::empty();
    let runs: Vec<_> = games()
        .into_iter()
        .map(|root| {
            home.command("test").arg(&root).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
        })
        .collect();
    for run in runs {
        let output = run.wait_with_output().unwrap();
        let text = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
        assert!(output.status.success() && text.contains(" passed, 0 failed"), "{text}");
    }
}

#[test]
fn the_api_reference_is_fresh() {
    let (path, generated) = (Path::new(ROOT).join("docs/api.md"), hotcel::devtools::reference::markdown());
    if std::env::var_os("UPDATE").is_some() {
        fs::write(&path, &generated).unwrap();
    }
    assert!(
        fs::read_to_string(path).unwrap() == generated,
        "docs/api.md is stale: run `UPDATE=1 cargo test reference`"
    );
}

#[test]
fn a_module_uses_only_those_above_it_and_libraries_stay_in_theirs() {
    let source = Path::new(ROOT).join("src");
    let library = fs::read_to_string(source.join("lib.rs")).unwrap();
    let order: Vec<&str> =
        library.lines().filter_map(|line| line.strip_prefix("pub mod ")?.strip_suffix(';')).collect();
    assert!(order.len() > 10);
    let files = walkdir::WalkDir::new(&source).into_iter().map(|entry| entry.unwrap().into_path());
    for path in files.filter(|path| path.extension().is_some_and(|extension| extension == "rs")) {
        let top = Path::new(path.strip_prefix(&source).unwrap().iter().next().unwrap())
            .file_stem()
            .unwrap()
            .to_owned();
        let Some(position) = order.iter().position(|module| top == *module) else { continue };
        let below = order[position + 1..].iter().map(|module| format!("crate::{module}::"));
        let homes = [
            ("mlua::", "script"),
            ("macroquad::", "host"),
            ("notify::", "host"),
            ("std::thread", "host"),
            ("Instant", "host"),
        ];
        let elsewhere = homes.iter().filter(|(_, home)| top != *home).map(|(name, _)| name.to_string());
        let text = fs::read_to_string(&path).unwrap();
        for forbidden in below.chain(elsewhere).chain(["crate::{".into()]) {
            assert!(!text.contains(&forbidden), "{} uses {forbidden}", path.display());
        }
    }
}

#[test]
fn unsafe_code_stays_in_the_modules_that_the_architecture_names() {
    let (source, architecture) = (Path::new(ROOT).join("src"), Path::new(ROOT).join("docs/architecture.md"));
    let architecture = fs::read_to_string(architecture).unwrap();
    let (_, named) = architecture.split_once("## Unsafe code").unwrap();
    for entry in walkdir::WalkDir::new(&source).into_iter().map(Result::unwrap) {
        let path = hotcel::files::path_from(&source, entry.path());
        let is_named = named.split('`').any(|name| name.contains('/') && path.starts_with(name));
        let text = fs::read_to_string(entry.path()).unwrap_or_default();
        let has_some = ["unsafe {", "unsafe fn", "unsafe impl", "unsafe extern", "unsafe("]
            .iter()
            .any(|form| text.contains(form));
        assert!(is_named || !has_some, "{path} has unsafe code");
    }
}
