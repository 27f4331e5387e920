mod aseprite;
mod aseprite_file;
mod atlases;
mod bmfont;
mod corpus;
mod damaged;
mod images;
mod ldtk;
mod tiled;

use hotcel::content::Image;
use hotcel::diagnostic::{Faults, render};
use hotcel::files::Files;
use hotcel::game::Start;

use crate::support::{Play, files};

/// A fixture's game, with one more file.
#[track_caller]
fn play_with(path: &str, bytes: Vec<u8>, fixture: &str) -> Play {
    let mut files = files(fixture);
    files.insert(path, bytes);
    Play::start(files, &Start::default())
}

/// A script that draws sprites at the top of the screen, each as its name, its x and its time.
fn drawing(sprites: &[(&str, u32, f64)]) -> String {
    let calls =
        sprites.iter().map(|(name, x, time)| format!("draw.sprite('{name}', {x}, 0, {{ time = {time} }})"));
    format!(
        "--- scripts/main.lua\nreturn {{ draw = function() {} end }}\n",
        calls.collect::<Vec<_>>().join(" ")
    )
}

/// The errors and warnings of all but the scripts.
fn remarks(files: &Files) -> String {
    let mut faults = Faults::default();
    hotcel::content::load(files, &[], &mut Default::default(), &mut faults);
    render(&faults)
}

/// The pixels that are over 3 levels off in some channel. With `only_drawn`, of those that we draw opaque.
fn mismatches(ours: &Image, theirs: &Image, only_drawn: bool) -> usize {
    let differs = |(ours, theirs): &(&image::Rgba<u8>, &image::Rgba<u8>)| {
        let is_compared = if only_drawn { ours.0[3] == 255 } else { ours.0[3] > 0 || theirs.0[3] > 0 };
        is_compared && ours.0.iter().zip(theirs.0).any(|(ours, theirs)| ours.abs_diff(theirs) > 3)
    };
    ours.pixels().zip(theirs.pixels()).filter(differs).count()
}
