//! What a game wants heard, as data. Nothing comes back from the speakers, so sound never changes the game.

/// More in one tick could not be told apart, and would only fill memory.
const MOST_PLAYS_A_TICK: usize = 256;

/// One playing of a sound.
pub type VoiceId = u64;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mix {
    /// A share of the amplitude.
    pub volume: f64,
    /// A share of the speed.
    pub pitch: f64,
    /// From -1, left, to 1.
    pub pan: f64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Voice {
    pub sound: String,
    /// Unless the sound is declared with one.
    pub bus: String,
    pub mix: Mix,
    pub looping: bool,
}

/// Fades are in seconds.
#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    Play { id: VoiceId, voice: Voice, fade: f64 },
    Remix { id: VoiceId, mix: Mix, fade: f64 },
    Stop { id: VoiceId, fade: f64 },
    SetBus { bus: String, volume: f64 },
}

#[derive(Default)]
pub struct Outbox {
    commands: Vec<Command>,
    one_shots: usize,
}

impl Outbox {
    pub fn send(&mut self, command: Command) {
        let is_one_shot = matches!(&command, Command::Play { voice, .. } if !voice.looping);
        self.one_shots += usize::from(is_one_shot);
        if (!is_one_shot || self.one_shots <= MOST_PLAYS_A_TICK)
            && self.commands.len() < MOST_PLAYS_A_TICK * 256
        {
            self.commands.push(command);
        }
    }

    pub fn take(&mut self) -> Vec<Command> {
        std::mem::take(self).commands
    }
}
