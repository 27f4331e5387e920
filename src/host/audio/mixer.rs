//! Carries out a game's sound commands with kira, and follows edits to its sounds.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use kira::backend::Backend;
use kira::sound::PlaybackState;
use kira::sound::static_sound::StaticSoundHandle;
use kira::track::{TrackBuilder, TrackHandle};
use kira::{AudioManager, AudioManagerSettings, Decibels, Easing, Tween};

use crate::content::{Content, MASTER_BUS, Sound};
use crate::sound::{Command, Voice, VoiceId};

/// Any quicker, and a change would click.
const QUICKEST_FADE: f64 = 0.005;

enum Handle {
    Decoded(StaticSoundHandle),
    #[cfg(not(web))]
    Streamed(kira::sound::streaming::StreamingSoundHandle<symphonia::core::errors::Error>),
}

/// kira's two kinds of handle have the same methods, but no trait.
macro_rules! either {
    ($handle:expr, $name:ident => $action:expr) => {
        match $handle {
            Handle::Decoded($name) => $action,
            #[cfg(not(web))]
            Handle::Streamed($name) => $action,
        }
    };
}

pub struct Mixer<B: Backend> {
    manager: AudioManager<B>,
    content: Arc<Content>,
    tracks: HashMap<String, TrackHandle>,
    /// What scripts have set. It multiplies what `game.toml` declares.
    bus_volumes: HashMap<String, f64>,
    playing: HashMap<VoiceId, (Voice, Handle)>,
}

impl<B: Backend> Mixer<B> {
    pub fn new(backend_settings: B::Settings, content: Arc<Content>) -> Result<Self, B::Error> {
        let (capacities, main_track_builder) = Default::default();
        let settings = AudioManagerSettings {
            capacities,
            main_track_builder,
            internal_buffer_size: 128,
            backend_settings,
        };
        let manager = AudioManager::new(settings)?;
        let mut mixer = Self {
            manager,
            content,
            tracks: HashMap::new(),
            bus_volumes: HashMap::new(),
            playing: HashMap::new(),
        };
        mixer.level_buses();
        Ok(mixer)
    }

    pub fn play(&mut self, content: &Arc<Content>, commands: Vec<Command>) {
        self.playing
            .retain(|_, (_, handle)| either!(handle, handle => handle.state()) != PlaybackState::Stopped);
        if !Arc::ptr_eq(content, &self.content) {
            self.follow_edits(content);
        }
        for command in commands {
            match command {
                Command::Play { id, voice, fade } => drop(self.start(id, voice, 0.0, fade)),
                Command::Stop { id, fade } => self.stop(id, fade),
                Command::Remix { id, mix, fade } => {
                    self.playing.entry(id).and_modify(|(voice, _)| voice.mix = mix);
                    self.remix(id, fade);
                }
                Command::SetBus { bus, volume } => {
                    self.bus_volumes.insert(bus, volume);
                    self.level_buses();
                }
            }
        }
    }

    pub fn reset(&mut self) {
        self.playing.keys().copied().collect::<Vec<_>>().into_iter().for_each(|id| self.stop(id, 0.0));
        self.bus_volumes.clear();
        self.level_buses();
    }

    /// A loop whose file was edited goes on from the same point of the new one.
    fn follow_edits(&mut self, content: &Arc<Content>) {
        let old = std::mem::replace(&mut self.content, content.clone());
        self.level_buses();
        let voices = self
            .playing
            .iter()
            .map(|(&id, (voice, handle))| (id, voice.clone(), either!(handle, handle => handle.position())));
        for (id, voice, position) in voices.collect::<Vec<_>>() {
            let [before, after] = [&old, content].map(|content| {
                content.sounds.get(&voice.sound).map(|sound| (&sound.clip, &sound.bus, sound.loop_start))
            });
            if before == after || !voice.looping {
                self.remix(id, 0.0);
            } else {
                self.stop(id, 0.0);
                self.start(id, voice, position, 0.0);
            }
        }
    }

    fn level_buses(&mut self) {
        for (bus, declared) in &self.content.settings.buses {
            let level = decibels(declared * self.bus_volumes.get(bus).unwrap_or(&1.0));
            if bus == MASTER_BUS {
                self.manager.main_track().set_volume(level, over(0.0));
            }
            // What is played straight on the master bus has had its volume once already.
            let level = if bus == MASTER_BUS { Decibels::IDENTITY } else { level };
            match self.tracks.get_mut(bus) {
                Some(track) => track.set_volume(level, over(0.0)),
                None => self.tracks.extend(
                    self.manager
                        .add_sub_track(TrackBuilder::new().volume(level))
                        .map(|track| (bus.clone(), track)),
                ),
            }
        }
    }

    /// A bus plays 128 sounds at once, and lets further ones go unheard.
    fn start(&mut self, id: VoiceId, voice: Voice, position: f64, fade: f64) -> Option<()> {
        let sound = self.content.sounds.get(&voice.sound)?;
        let (clip, track) =
            (sound.clip.as_ref()?, self.tracks.get_mut(sound.bus.as_ref().unwrap_or(&voice.bus))?);
        let (volume, pitch, pan) = levels(sound, &voice);
        let rise = Tween { easing: Easing::OutPowi(4), ..over(fade) };
        macro_rules! play {
            ($data:expr) => {{
                let data = $data
                    .volume(volume)
                    .playback_rate(pitch)
                    .panning(pan)
                    .start_position(position % clip.seconds);
                let data = data.fade_in_tween((fade > 0.0).then_some(rise));
                track.play(if voice.looping { data.loop_region(sound.loop_start..) } else { data }).ok()?
            }};
        }
        let handle = match &clip.decoded {
            Some(decoded) => Handle::Decoded(play!(decoded)),
            #[cfg(not(web))]
            None => Handle::Streamed(play!(kira::sound::streaming::StreamingSoundData::from_decoder(
                clip.decoder()?
            ))),
            #[cfg(web)]
            None => return None,
        };
        self.playing.insert(id, (voice, handle));
        Some(())
    }

    fn remix(&mut self, id: VoiceId, fade: f64) -> Option<()> {
        let (voice, handle) = self.playing.get_mut(&id)?;
        let (volume, pitch, pan) = levels(self.content.sounds.get(&voice.sound)?, voice);
        either!(handle, handle => {
            handle.set_volume(volume, over(fade));
            handle.set_playback_rate(pitch, over(fade));
            handle.set_panning(pan, over(fade));
        });
        Some(())
    }

    fn stop(&mut self, id: VoiceId, fade: f64) {
        // kira fades in decibels. Eased this way, a cross-fade has no hole in its middle.
        if let Some((_, mut handle)) = self.playing.remove(&id) {
            either!(&mut handle, handle => handle.stop(Tween { easing: Easing::InPowi(4), ..over(fade) }));
        }
    }
}

fn levels(sound: &Sound, voice: &Voice) -> (Decibels, f64, f32) {
    (
        decibels(sound.volume * voice.mix.volume),
        (sound.pitch * voice.mix.pitch).clamp(0.01, 16.0),
        voice.mix.pan as f32,
    )
}

fn decibels(amplitude: f64) -> Decibels {
    Decibels((20.0 * amplitude.log10() as f32).clamp(Decibels::SILENCE.0, 40.0))
}

fn over(seconds: f64) -> Tween {
    Tween { duration: Duration::from_secs_f64(seconds.clamp(QUICKEST_FADE, 1e6)), ..Tween::default() }
}
