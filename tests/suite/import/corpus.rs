//! Real editors' files, against the pictures that those editors made. They are other people's work, kept outside the project.

use std::path::{Path, PathBuf};

use hotcel::devtools::portrait::{self, Refusal};
use hotcel::diagnostic::render;
use hotcel::files::Files;

use super::mismatches;
use crate::support::folder::ROOT;

fn corpus() -> PathBuf {
    Path::new(ROOT).join("../shared/corpus")
}

fn check(row: &str) -> Result<(), String> {
    let [kind, file, expected, frame, width, height, features] = row.split('\t').collect::<Vec<_>>()[..]
    else {
        panic!("{row}")
    };
    let level = features.split(',').find_map(|feature| feature.strip_prefix("level="));
    let files = Files::loose(&corpus().join(file)).map_err(|error| render(&[error]))?;
    let (ours, _) = portrait::draw(&files, frame.parse().map_or(1, |frame: usize| frame + 1), level)
        .map_err(|refusal| match refusal {
            Refusal::WrongCall(mistake) => render(&[mistake]),
            Refusal::Faults(faults) => render(&faults),
        })?;
    let size = format!("{} x {}", ours.width(), ours.height());
    if kind != "atlas" && !width.is_empty() && size != format!("{width} x {height}") {
        return Err(format!("it is {size}, not {width} x {height}"));
    } else if expected.is_empty() {
        return Ok(());
    }
    // LDtk paints a level's background, which `render` leaves clear.
    let theirs = image::open(corpus().join(expected)).unwrap().into_rgba8();
    assert!(ours.pixels().filter(|pixel| pixel.0[3] == 255).count() > 5000 || kind != "ldtk");
    match mismatches(&ours, &theirs, kind == "ldtk") {
        0 => Ok(()),
        count => Err(format!("{count} pixels differ in frame {frame}")),
    }
}

#[test]
#[ignore = "needs the corpus beside the checkout"]
fn every_file_loads_and_matches_its_editors_picture() {
    let manifest =
        std::fs::read_to_string(corpus().join("MANIFEST.tsv")).expect("the corpus is in ../shared/corpus");
    let rows: Vec<&str> = manifest.lines().skip(1).collect();
    let failures: Vec<String> = rows
        .iter()
        .filter_map(|row| Some(format!("{}: {}", row.split('\t').nth(1)?, check(row).err()?)))
        .collect();
    assert!(rows.len() > 200 && failures.is_empty(), "{}", failures.join("\n"));
}
