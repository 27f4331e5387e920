//! Finds mistakes in scripts from their text alone, also in code that has never run.
//!
//! An error is something that would fail if it ran. A warning is a guess.

mod calls;
mod spelling;
mod survey;
mod syntax;

use crate::content::Content;
use crate::diagnostic::Faults;
use crate::script::Program;

use survey::Survey;
use syntax::File;

pub fn scripts(content: &Content, program: &Program) -> Faults {
    let files: Vec<File> = program.iter().map(|(name, script)| File::new(name, script, content)).collect();
    let survey = Survey::of(&files, content);
    let mut faults = Faults::default();
    for file in &files {
        let mut found = Faults::default();
        calls::check(file, content, program, &survey, &mut found);
        spelling::check(file, &survey, &mut found);
        // Other people's libraries have their own habits.
        faults.extend(found.into_iter().filter(|fault| fault.is_error() || !file.is_library));
    }
    faults
}
