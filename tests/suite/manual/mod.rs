//! Runs every code block of the manual.
//!
//! Each page that has one has a walk-through beside this file, which is carried out from the top in an empty folder:
//!
//! | Line | Meaning |
//! |---|---|
//! | `--- path` | The lines that follow are that file |
//! | `+++ path` | They are added to its end |
//! | `<<< path source` | Copies a file or a folder of the repository |
//! | `$ command` | Runs it, or each line of a block. It must succeed without a warning |
//! | `> text` | The last command printed this |
//! | `! block # why` | It is a command that no test can run |
//!
//! `@@ text` stands for the page's one block that begins with that text.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use hotcel::files::path_from;
use walkdir::WalkDir;

use crate::ship::with_players;
use crate::support::assert_has;
use crate::support::folder::{Finished, Folder, ROOT};

/// Its commands need the players of other systems.
const SHIPPING: &str = "shipping";

struct Walk {
    page: String,
    blocks: Vec<String>,
    unused: BTreeSet<usize>,
    folder: Folder,
    /// Where `cd` has gone.
    inside: PathBuf,
    printed: String,
}

fn pages() -> Vec<PathBuf> {
    let docs = fs::read_dir(Path::new(ROOT).join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let is_a_page = |path: &PathBuf| path.extension().is_some_and(|extension| extension == "md");
    docs.filter(is_a_page).chain([Path::new(ROOT).join("README.md")]).collect()
}

impl Walk {
    fn through(page: &Path, folder: Folder) {
        let text = fs::read_to_string(page).unwrap();
        let fenced = text.split("\n```").skip(1).step_by(2);
        let blocks: Vec<_> = fenced.map(|block| block.split_once('\n').unwrap().1.to_owned()).collect();
        let page = page.file_stem().unwrap().to_str().unwrap().to_lowercase();
        let steps = fs::read_to_string(format!("{ROOT}/tests/suite/manual/{page}.txt")).unwrap_or_default();
        let (unused, inside, printed) = ((0..blocks.len()).collect(), PathBuf::new(), String::new());
        let mut walk = Self { page, blocks, unused, folder, inside, printed };
        let mut file = String::new();
        steps.lines().for_each(|line| walk.step(line, &mut file));
        let unused: Vec<_> = walk.unused.iter().map(|&index| &walk.blocks[index]).collect();
        assert!(unused.is_empty(), "{}.txt leaves out {unused:#?}", walk.page);
    }

    fn step(&mut self, line: &str, file: &mut String) {
        let inside = |path: &str| self.inside.join(path).to_str().unwrap().to_owned();
        match line.split_once(' ').unwrap_or_default() {
            ("---", path) => {
                *file = inside(path);
                self.folder.write(file, "");
            }
            ("+++", path) => *file = inside(path),
            ("<<<", paths) => {
                let (path, source) = paths.split_once(' ').unwrap();
                let source = Path::new(ROOT).join(source);
                for file in
                    WalkDir::new(&source).into_iter().map(Result::unwrap).filter(|file| file.path().is_file())
                {
                    let below = path_from(&source, file.path());
                    self.folder.write(
                        inside(&format!("{path}/{below}")).trim_end_matches('/'),
                        fs::read(file.path()).unwrap(),
                    );
                }
            }
            ("$", commands) => self.expanded(commands).lines().for_each(|command| self.run(command)),
            (">", text) => {
                let expected = self.expanded(text);
                assert_has(&self.printed, &[&expected]);
            }
            ("!", block) => drop(self.expanded(block.split_once(" # ").expect("a reason").0)),
            _ if file.is_empty() => assert_eq!(line, "", "{}.txt has text outside a file", self.page),
            _ => {
                let text = self.expanded(line);
                self.folder.write(file, format!("{}{text}\n", self.folder.read(file)));
            }
        }
    }

    fn expanded(&mut self, line: &str) -> String {
        let Some(start) = line.trim_start().strip_prefix("@@ ") else { return line.to_owned() };
        let found: Vec<_> = (0..self.blocks.len()).filter(|&at| self.blocks[at].starts_with(start)).collect();
        assert_eq!(found.len(), 1, "the blocks of {} that begin with {start:?}", self.page);
        self.unused.remove(&found[0]);
        self.blocks[found[0]].clone()
    }

    /// A game is played for two seconds, without a window.
    fn run(&mut self, line: &str) {
        let line =
            line.replace("cargo run --release --", "hotcel run").replace("cargo run --release", "hotcel run");
        let words = shell_words::split(&line).unwrap();
        let mut command = match &words.iter().map(String::as_str).collect::<Vec<_>>()[..] {
            ["cd", folder] => return self.inside.push(folder),
            // These are what is running.
            ["cargo", "test" | "install", ..] => return,
            ["hotcel", ..] => self.folder.command(""),
            _ => self.folder.program(&self.folder.path().join(&self.inside).join(&words[0]), ""),
        };
        let plays = words[0] != "hotcel" || words[1] == "run";
        let lacks = |flag: &str| plays && !words.iter().any(|word| word == flag);
        command.args(&words[1..]).args(lacks("--headless").then_some("--headless"));
        command.args((lacks("--ticks") && lacks("--replay")).then_some("--ticks=120"));
        let Finished { status, out, err } =
            Finished::of(command.current_dir(self.folder.path().join(&self.inside)));
        self.printed = out + &err;
        assert!(status == Some(0) && !err.contains("warning:"), "{}: {line}\n{}", self.page, self.printed);
    }
}

#[test]
fn every_block_runs() {
    std::thread::scope(|threads| {
        for page in pages().into_iter().filter(|page| page.file_stem().unwrap() != SHIPPING) {
            threads.spawn(move || Walk::through(&page, Folder::empty()));
        }
    });
}

#[test]
#[ignore = "needs the players that .ci/run builds"]
fn so_do_those_that_pack_for_other_systems() {
    Walk::through(&Path::new(ROOT).join(format!("docs/{SHIPPING}.md")), with_players(Folder::empty()));
}

#[test]
fn every_link_leads_somewhere() {
    let anchor = |heading: &str| {
        let words = heading.trim_start_matches(['#', ' ']).to_lowercase().replace(' ', "-");
        words.replace(|c: char| !c.is_alphanumeric() && !"-_".contains(c), "")
    };
    for page in pages() {
        let text = fs::read_to_string(&page).unwrap();
        let prose: String = text.split("\n```").step_by(2).collect();
        for link in prose.split("](").skip(1).filter_map(|rest| Some(rest.split_once(')')?.0)) {
            let (path, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = if path.is_empty() { page.clone() } else { page.with_file_name(path) };
            let has_heading =
                |text: String| text.lines().any(|line| line.starts_with('#') && anchor(line) == heading);
            let exists =
                target.exists() && (heading.is_empty() || has_heading(fs::read_to_string(&target).unwrap()));
            assert!(exists || link.starts_with("https://"), "{} links to {link}", page.display());
        }
    }
}
