//! Sounds: each file under the name of its path, with any settings that are declared for it.

use std::collections::HashMap;

use kira::sound::static_sound::StaticSoundData;

use super::decoder::Decoder;
use super::names::{Declared, Named, look_up};
use super::settings::Settings;
use super::toml::{At, table};
use super::values::{NotNegative, Positive};
use crate::diagnostic::{Diagnostic, Faults};
use crate::files::{self, Bytes, Files, Role, same_bytes};

/// A longer file is decoded as it plays, where there are threads to do that.
const LONGEST_DECODED_SECONDS: usize = if cfg!(web) { 3600 } else { 10 };
const HIGHEST_RATE: u32 = 384_000;
/// kira never leaves a loop that has no samples.
const SHORTEST_LOOP_SECONDS: f64 = 0.001;

table! {
    /// Settings for a sound. Its name is that of a file, unless it has `from`.
    pub struct SoundTable {
        /// The name of the file that it plays: "hits/soft" is assets/hits/soft.wav.
        from: At<String>,
        /// Multiplies the volume that it is played at. Default: 1.
        volume: NotNegative,
        /// Multiplies the pitch that it is played at. Default: 1.
        pitch: Positive,
        /// Each `sound.play` is up to this share higher or lower, such as 0.1. Default: 0.
        pitch_spread: NotNegative,
        /// For so many seconds after `sound.play`, it is not started again. Default: 0.
        gap: NotNegative,
        /// Default: "sound", or "music" when it is played as music.
        bus: At<String>,
        /// Seconds into it at which each repeat begins, after an introduction. Default: 0.
        loop_start: At<NotNegative>,
    }
}

#[derive(Clone, Debug)]
pub struct Clip {
    bytes: Bytes,
    frames: usize,
    pub seconds: f64,
    /// Its samples, if it is short.
    pub decoded: Option<StaticSoundData>,
}

impl PartialEq for Clip {
    fn eq(&self, other: &Self) -> bool {
        same_bytes(&self.bytes, &other.bytes)
    }
}

impl Clip {
    pub fn decoder(&self) -> Option<Decoder> {
        Decoder::open(&self.bytes, Some(self.frames)).ok()
    }

    fn read(bytes: &Bytes) -> Result<Self, String> {
        let read = || {
            let mut decoder = Decoder::open(bytes, None).map_err(|error| error.to_string())?;
            if !(1000..=HIGHEST_RATE).contains(&decoder.rate) {
                return Err(format!(
                    "it has {} samples a second, and not 1000 to {HIGHEST_RATE}",
                    decoder.rate
                ));
            }
            let (most, mut frames) = (LONGEST_DECODED_SECONDS * decoder.rate as usize, Vec::new());
            let is_short = decoder.length < most;
            while frames.len() < if is_short { most } else { 1 }
                && let Some(more) = decoder.next_frames().map_err(|error| error.to_string())?
            {
                frames.extend(more);
            }
            if frames.is_empty() {
                return Err("it has no samples".into());
            }
            let (count, sample_rate) = (if is_short { frames.len() } else { decoder.length }, decoder.rate);
            let decoded = is_short.then(|| StaticSoundData {
                sample_rate,
                frames: frames.into(),
                settings: Default::default(),
                slice: None,
            });
            Ok(Self {
                bytes: bytes.clone(),
                frames: count,
                seconds: count as f64 / f64::from(sample_rate),
                decoded,
            })
        };
        // The decoders assert on some damaged headers.
        std::panic::catch_unwind(read).unwrap_or(Err("it is damaged".into()))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Sound {
    /// `None` only where a fault has been noted.
    pub clip: Option<Clip>,
    pub volume: f64,
    pub pitch: f64,
    pub pitch_spread: f64,
    pub gap: f64,
    pub bus: Option<String>,
    pub loop_start: f64,
}

/// What the last load decoded, by path.
#[derive(Clone, Default)]
pub struct SoundCache(HashMap<String, Clip>);

pub fn load(
    files: &Files,
    declared: &Declared<SoundTable>,
    settings: &Settings,
    cache: &mut SoundCache,
    faults: &mut Faults,
) -> Named<Sound> {
    let mut earlier = std::mem::take(&mut cache.0);
    let mut of_files = Named::new();
    for (path, bytes) in files.with_role(Role::Sound) {
        let clip = earlier.remove(path).filter(|clip| same_bytes(&clip.bytes, bytes)).or_else(|| {
            let unplayable = |why| Diagnostic::in_file(path, format!("this sound cannot be played: {why}"));
            faults.note(Clip::read(bytes).map_err(|why| {
                unplayable(why).with_hint("sounds are mono or stereo WAV, Ogg Vorbis, MP3 or FLAC")
            }))
        });
        cache.0.extend(clip.clone().map(|clip| (path.to_owned(), clip)));
        of_files.insert(
            files::name_of(path).to_owned(),
            Sound { clip, volume: 1.0, pitch: 1.0, pitch_spread: 0.0, gap: 0.0, bus: None, loop_start: 0.0 },
        );
    }
    let mut sounds = of_files.clone();
    for (name, At { value: table, place }) in declared {
        let Some(table) = table else { continue };
        let file = table.from.clone().unwrap_or(At { value: name.clone(), place: place.clone() });
        let clip = faults
            .note(look_up(&of_files, "sound file", &file))
            .and_then(|id| of_files[id as usize].clip.clone());
        if let Some((start, clip)) = table
            .loop_start
            .as_ref()
            .zip(clip.as_ref())
            .filter(|(start, clip)| start.value.0 > (clip.seconds - SHORTEST_LOOP_SECONDS).max(0.0))
        {
            faults.push(
                start
                    .place
                    .error(format!("this is past the end of the sound, which lasts {:.2} s", clip.seconds)),
            );
        }
        let sound = Sound {
            clip,
            volume: table.volume.map_or(1.0, |volume| volume.0),
            pitch: table.pitch.map_or(1.0, |pitch| pitch.0),
            pitch_spread: table.pitch_spread.map_or(0.0, |spread| spread.0),
            gap: table.gap.map_or(0.0, |gap| gap.0),
            bus: table
                .bus
                .as_ref()
                .filter(|bus| faults.note(look_up(&settings.buses, "bus", bus)).is_some())
                .map(|bus| bus.value.clone()),
            loop_start: table.loop_start.as_ref().map_or(0.0, |start| start.value.0),
        };
        sounds.insert(name.clone(), sound);
    }
    sounds
}
