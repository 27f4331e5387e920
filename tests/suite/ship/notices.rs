//! Gathers `src/ship/notices.txt` from the libraries' own licence files.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::support::folder::{Finished, ROOT};

const TARGETS: [&str; 4] = [
    "x86_64-unknown-linux-gnu",
    "x86_64-pc-windows-gnu",
    "aarch64-apple-darwin",
    "wasm32-unknown-emscripten",
];
/// Libraries in C that come inside a crate.
const INSIDE: [(&str, &str, &str); 2] = [
    ("LuaJIT, and Lua", "luajit-src", "luajit2/COPYRIGHT"),
    ("mimalloc", "libmimalloc-sys", "mimalloc/LICENSE"),
];
const PREFACE: &str = "This game is played by Hotcel, which has these libraries in it, and Rust's own (MIT).
Where one offers a choice of licences, one is given. Each one's source is published under its name and version.\n";

fn cargo(words: &str) -> String {
    Finished::of(Command::new(env!("CARGO")).args(words.split(' ')).current_dir(ROOT)).with_status(0).out
}

/// MIT, if it offers that.
fn licence_file(folder: &Path) -> Option<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let name = |path: &PathBuf| path.file_name().unwrap().to_string_lossy().to_uppercase();
    let offered = paths.filter(|path| {
        path.is_file() && ["LICEN", "COPYING"].iter().any(|start| name(path).starts_with(start))
    });
    offered
        .filter(|path| path.metadata().unwrap().len() > 500)
        .min_by_key(|path| (!name(path).contains("MIT"), name(path)))
}

#[test]
#[ignore = "downloads every system's crates"]
fn the_notices_are_fresh() {
    let trees = TARGETS.map(|target| {
        cargo(&format!("tree --locked --edges normal,no-proc-macro --prefix none --target {target}"))
    });
    let used: BTreeSet<String> =
        trees.concat().lines().map(|line| line.split(' ').take(2).collect::<Vec<_>>().join(" ")).collect();
    let metadata: serde_json::Value = cargo("metadata --locked --format-version 1").parse().unwrap();

    // Texts that differ only in their holders and their spacing are given once.
    let mut by_terms: BTreeMap<String, (String, Vec<String>)> = BTreeMap::new();
    for package in metadata["packages"].as_array().unwrap() {
        let [name, version, manifest] =
            ["name", "version", "manifest_path"].map(|key| package[key].as_str().unwrap());
        let (folder, label) = (Path::new(manifest).parent().unwrap(), format!("{name} v{version}"));
        let inside = INSIDE
            .iter()
            .filter(|(_, host, _)| *host == name)
            .map(|(label, _, path)| (label.to_string(), Some(folder.join(path))));
        for (label, file) in
            used.contains(&label).then(|| (label, licence_file(folder))).into_iter().chain(inside)
        {
            let stated = || format!("Licensed as {}.", package["license"].as_str().unwrap());
            let text = file
                .map_or_else(stated, |path| String::from_utf8_lossy(&fs::read(path).unwrap()).into_owned());
            let is_a_holder = |line: &&str| line.trim().starts_with("Copyright") && text.len() < 2000;
            let (holders, terms): (Vec<&str>, Vec<&str>) =
                text.lines().map(str::trim_end).partition(is_a_holder);
            let terms = terms.join("\n").trim().to_owned();
            let entry = by_terms.entry(terms.split_whitespace().collect()).or_insert((terms, Vec::new()));
            entry.1.push([&[label.as_str()], &holders[..]].concat().join("\n  "));
        }
    }
    let sections = by_terms
        .values()
        .map(|(terms, users)| format!("\n{}\n{}\n\n{terms}\n", "=".repeat(79), users.join("\n")));
    let (path, generated) =
        (Path::new(ROOT).join("src/ship/notices.txt"), PREFACE.to_owned() + &sections.collect::<String>());
    if std::env::var_os("UPDATE").is_some() {
        fs::write(&path, &generated).unwrap();
    }
    assert!(
        fs::read_to_string(path).unwrap() == generated,
        "stale: run `UPDATE=1 cargo test -- --ignored notices`"
    );
}
