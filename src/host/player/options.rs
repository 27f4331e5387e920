//! The flags of `hotcel run`, which a packed game takes too.

use std::path::PathBuf;
use std::time::SystemTime;

use crate::game::Start;

#[derive(Clone, Debug, Default, clap::Args)]
pub struct Options {
    /// Start in this level
    #[arg(long, value_name = "NAME")]
    pub level: Option<String>,
    /// Fix the random seed, and the date that the game sees
    #[arg(long, value_name = "N", allow_hyphen_values = true)]
    pub seed: Option<i128>,
    /// Exit after N ticks; an error then ends the run instead of pausing it
    #[arg(long, value_name = "N")]
    pub ticks: Option<u64>,
    /// No window and no sound: flat out with --ticks or --replay, otherwise in real time and reloading
    #[arg(long)]
    pub headless: bool,
    /// One tick a frame, without vsync, a frame limiter or rewind history
    #[arg(long)]
    pub uncapped: bool,
    /// On exit, write the last tick's picture at the game's size
    #[arg(long, value_name = "F.png")]
    pub screenshot: Option<PathBuf>,
    /// On exit, write the last ten seconds as an animation
    #[arg(long, value_name = "F.gif")]
    pub gif: Option<PathBuf>,
    /// Write the seed, the saves and the input to a file
    #[arg(long, value_name = "F")]
    pub record: Option<PathBuf>,
    /// Play a recording back, with its own level, seed and saves
    #[arg(long, value_name = "F")]
    pub replay: Option<PathBuf>,
    /// Run the scripts without compiling them; the game is the same, only slower
    #[arg(long)]
    pub no_jit: bool,
    #[arg(skip)]
    pub is_packed: bool,
}

impl Options {
    /// Whether it runs as fast as it can to a known end, with no one at the keys.
    pub fn is_a_batch(&self) -> bool {
        self.headless && (self.ticks.is_some() || self.replay.is_some())
    }

    /// Without saves.
    pub(super) fn start(&self) -> Start {
        let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
        let by_the_clock = || {
            let utc_offset = chrono::Local::now().offset().local_minus_utc();
            Start { seed: now.as_nanos() as u64, time: now.as_secs(), utc_offset, ..Start::default() }
        };
        Start {
            level: self.level.clone(),
            ..self.seed.map_or_else(by_the_clock, |seed| Start::fixed(seed as u64))
        }
    }
}
