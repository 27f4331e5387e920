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

/// Of a run of commands, those that still count at its end: loops that go on, and the buses' volumes.
#[derive(Default)]
pub struct Lasting(pub Vec<Command>);

impl Extend<Command> for Lasting {
    fn extend<I: IntoIterator<Item = Command>>(&mut self, commands: I) {
        for command in commands {
            match command {
                Command::Play { id, voice, .. } if voice.looping => {
                    self.0.push(Command::Play { id, voice, fade: 0.0 })
                }
                Command::Play { .. } => {}
                Command::Stop { id, .. } => {
                    self.0.retain(|kept| !matches!(kept, Command::Play { id: own, .. } if *own == id))
                }
                Command::Remix { id, mix, .. } => self.0.iter_mut().for_each(|kept| match kept {
                    Command::Play { id: own, voice, .. } if *own == id => voice.mix = mix,
                    _ => {}
                }),
                Command::SetBus { ref bus, .. } => {
                    self.0.retain(|kept| !matches!(kept, Command::SetBus { bus: own, .. } if own == bus));
                    self.0.push(command);
                }
            }
        }
    }
}
