//! `hotcel new`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{fs, io};

use include_dir::{Dir, DirEntry, include_dir};

use super::Outcome;
use crate::devtools::editor;
use crate::diagnostic::Diagnostic;
use crate::files::{self, Files, SETTINGS};
use crate::game::Builder;
use crate::host::terminal;

static TEMPLATES: Dir = include_dir!("$CARGO_MANIFEST_DIR/examples");

#[derive(clap::Args)]
pub struct New {
    /// The folder to make; its name becomes the game's title
    dir: PathBuf,
    /// The game to start from
    #[arg(long, value_name = "NAME", default_value = "starter", value_parser = template_names())]
    template: String,
}

fn template_names() -> Vec<&'static str> {
    TEMPLATES.dirs().filter_map(|dir| dir.path().to_str()).collect()
}

impl New {
    pub fn run(self) -> Outcome {
        let shown = self.dir.display();
        let mut files = Files::default();
        TEMPLATES
            .get_dir(&self.template)
            .into_iter()
            .for_each(|template| gather(template, template.path(), &mut files));
        let title = std::path::absolute(&self.dir)
            .ok()
            .and_then(|dir| Some(dir.file_name()?.to_string_lossy().into_owned()));
        retitle(&mut files, title.as_deref().unwrap_or("My game"));

        let content = Builder::default().build(&files).expect("a test checks every template").content;
        let for_editors: Vec<_> = editor::settings().into_iter().chain(editor::generated(&content)).collect();
        let for_editors = for_editors.iter().map(|(path, text)| (path.as_str(), text.as_bytes()));
        let all: Vec<(&str, &[u8])> =
            files.iter().map(|(path, bytes)| (path, &bytes[..])).chain(for_editors).collect();

        let is_visible = |entry: &fs::DirEntry| !entry.file_name().to_string_lossy().starts_with('.');
        let has_files =
            fs::read_dir(&self.dir).is_ok_and(|entries| entries.flatten().any(|entry| is_visible(&entry)));
        if has_files || all.iter().any(|(path, _)| self.dir.join(path).exists()) {
            return Err(Diagnostic::general(format!("`{shown}` is not empty"))
                .with_hint("nothing was changed; name a new folder"));
        }
        let written = all.iter().try_for_each(|(path, bytes)| write(&self.dir.join(path), bytes));
        written.map_err(|error| Diagnostic::general(format!("cannot make `{shown}`: {error}")))?;
        terminal::say(format!(
            "made {shown}; play it with: hotcel run {}",
            shell_words::quote(&shown.to_string())
        ));
        Ok(ExitCode::SUCCESS)
    }
}

fn gather(dir: &Dir, root: &Path, files: &mut Files) {
    for entry in dir.entries() {
        match entry {
            DirEntry::Dir(inner) => gather(inner, root, files),
            DirEntry::File(file) => files.insert(&files::path_from(root, file.path()), file.contents()),
        }
    }
}

fn retitle(files: &mut Files, title: &str) {
    let settings =
        files.get(SETTINGS).map(|bytes| String::from_utf8_lossy(bytes).into_owned()).unwrap_or_default();
    let lines = settings.lines().map(|line| match line.starts_with("title =") {
        true => format!("title = {}\n", toml::Value::from(title)),
        false => format!("{line}\n"),
    });
    files.insert(SETTINGS, lines.collect::<String>().into_bytes());
}

fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    path.parent().map(fs::create_dir_all).transpose()?;
    fs::write(path, bytes)
}
