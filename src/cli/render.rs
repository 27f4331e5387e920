//! `hotcel render`.

use std::path::PathBuf;
use std::process::ExitCode;

use super::Outcome;
use crate::content::png_of;
use crate::devtools::portrait::{self, Refusal};
use crate::files::Files;
use crate::host::{disk, terminal};

#[derive(clap::Args)]
pub struct Render {
    /// An image, or a file of Aseprite's, an atlas packer's, Tiled's or LDtk's
    file: PathBuf,
    /// The picture to write
    #[arg(short, long, value_name = "OUT.png")]
    output: PathBuf,
    /// Which frame of a sprite, from 1
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
    frame: u32,
    /// Which level of an LDtk project [default: the first]
    #[arg(long, value_name = "NAME")]
    level: Option<String>,
}

impl Render {
    pub fn run(self) -> Outcome {
        let files = Files::loose(&self.file)?;
        let (picture, warnings) = match portrait::draw(&files, self.frame as usize, self.level.as_deref()) {
            Ok(drawn) => drawn,
            Err(Refusal::WrongCall(mistake)) => return Err(mistake),
            Err(Refusal::Faults(faults)) => {
                terminal::report(&faults);
                return Ok(ExitCode::FAILURE);
            }
        };
        terminal::report(&warnings);
        let written = disk::replace(&self.output, &png_of(&picture));
        written.map_err(|why| disk::unwritten(&self.output, why))?;
        Ok(ExitCode::SUCCESS)
    }
}
