//! The speakers, opened when a game first has a sound. Without them it runs silent.

#[cfg(target_os = "linux")]
mod alsa;
#[cfg(web)]
mod browser;
mod mixer;

use std::sync::Arc;

pub use mixer::Mixer;

use super::terminal;
use crate::content::Content;
use crate::sound::Command;

#[cfg(target_os = "linux")]
type Output = alsa::Alsa;
#[cfg(web)]
type Output = browser::Browser;
#[cfg(not(any(web, target_os = "linux")))]
type Output = kira::DefaultBackend;

#[derive(Default)]
pub struct Speakers {
    /// `Some(None)` once opening has failed.
    mixer: Option<Option<Mixer<Output>>>,
}

impl Speakers {
    pub fn play(&mut self, content: &Arc<Content>, commands: Vec<Command>) {
        if self.mixer.is_none() && !content.sounds.is_empty() {
            let opened = Mixer::new(Default::default(), content.clone());
            self.mixer =
                Some(opened.inspect_err(|why| terminal::say(format!("the game will be silent: {why}"))).ok());
        }
        if let Some(Some(mixer)) = &mut self.mixer {
            mixer.play(content, commands);
        }
    }

    /// For a game that starts anew.
    pub fn reset(&mut self) {
        self.mixer.iter_mut().flatten().for_each(Mixer::reset);
    }
}
