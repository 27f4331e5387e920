//! These listen to the samples that the mixer makes.

use std::sync::mpsc::{Sender, channel};

use hotcel::diagnostic::render;
use hotcel::game::{Builder, Start};
use hotcel::host::audio::Mixer;
use kira::backend::{Backend, Renderer};

use crate::support::{Play, assert_has, faults_of, files, wav};

const RATE: usize = 48_000;

/// Hands its renderer to the test.
struct Capture(Sender<Renderer>);

impl Backend for Capture {
    type Settings = Sender<Renderer>;
    type Error = ();

    fn setup(sender: Sender<Renderer>, _: usize) -> Result<(Self, u32), ()> {
        Ok((Self(sender), RATE as u32))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), ()> {
        self.0.send(renderer).map_err(drop)
    }
}

struct Listener {
    play: Play,
    mixer: Mixer<Capture>,
    renderer: Renderer,
}

/// Of the left and the right channel.
type Heard = [Vec<f32>; 2];

impl Listener {
    /// `beep` is 1000 Hz for 0.2 s, `low` 500 Hz for 0.2 s, and `long` 2000 Hz for 11 s.
    fn new(more: &str, init: &str) -> Self {
        let mut files = files(&format!(
            "--- levels/one.toml\n--- scripts/main.lua\nreturn {{ init = function(self) {init} end }}\n{more}"
        ));
        for (name, hertz, seconds) in [("beep", 1000.0, 0.2), ("low", 500.0, 0.2), ("long", 2000.0, 11.0)] {
            files.insert(&format!("assets/{name}.wav"), wav(hertz, seconds));
        }
        files.insert("assets/as/ogg.ogg", &include_bytes!("tones/1000.ogg")[..]);
        files.insert("assets/as/mp3.mp3", &include_bytes!("tones/1000.mp3")[..]);
        files.insert("assets/as/flac.flac", &include_bytes!("tones/1000.flac")[..]);
        let (play, (sender, receiver)) = (Play::start(files, &Start::default()), channel());
        Self {
            mixer: Mixer::new(sender, play.game.content().clone()).unwrap(),
            renderer: receiver.recv().unwrap(),
            play,
        }
    }

    /// Plays for some tenths of a second, and gives the last of them.
    fn hear(&mut self, tenths: usize) -> Heard {
        let mut samples = vec![0.0; RATE / 10 * 2];
        for _ in 0..tenths {
            for of_a_tick in samples.chunks_mut(RATE / 60 * 2) {
                self.play.run(1);
                let commands = self.play.game.take_sounds();
                self.mixer.play(self.play.game.content(), commands);
                self.renderer.on_start_processing();
                self.renderer.process(of_a_tick, 2);
            }
        }
        [0, 1].map(|channel| samples.iter().copied().skip(channel).step_by(2).collect())
    }
}

/// The amplitude of one frequency, in hundredths of the files' own.
fn level(samples: &[f32], hertz: f64) -> i32 {
    let phase = |index: usize| index as f64 * hertz / RATE as f64 * std::f64::consts::TAU;
    let part = |wave: fn(f64) -> f64| {
        samples.iter().enumerate().map(|(index, &sample)| f64::from(sample) * wave(phase(index))).sum::<f64>()
    };
    (part(f64::sin).hypot(part(f64::cos)) / samples.len() as f64 * 400.0).round() as i32
}

#[track_caller]
fn assert_levels([left, _]: &Heard, expected: &[(f64, i32)]) {
    for &(hertz, wanted) in expected {
        assert!(
            (level(left, hertz) - wanted).abs() <= 6,
            "{hertz} Hz is at {}, not {wanted}",
            level(left, hertz)
        );
    }
}

/// A stream is decoded on a thread of its own, so only the tenths of a second that are heard count.
#[track_caller]
fn assert_high_tone_outlasts(listener: &mut Listener, tenths: usize) {
    let mut tenths_heard = 0;
    let outlasted = crate::support::folder::eventually(|| {
        tenths_heard += usize::from(level(&listener.hear(1)[0], 2000.0) > 90);
        (tenths_heard > tenths).then_some(())
    });
    assert!(outlasted.is_some(), "{tenths_heard}");
}

#[test]
fn volume_pitch_and_pan() {
    assert_levels(&Listener::new("", "sound.play('beep')").hear(1), &[(1000.0, 100)]);
    assert_levels(&Listener::new("", "sound.play('beep')").hear(4), &[(1000.0, 0)]);
    assert_levels(
        &Listener::new("", "sound.play('beep', { volume = 0.5, pitch = 1.5 })").hear(1),
        &[(1000.0, 0), (1500.0, 50)],
    );
    let [left, right] = Listener::new("", "sound.play('beep', { pan = 1 })").hear(1);
    assert!(level(&left, 1000.0) == 0 && level(&right, 1000.0) >= 100);
}

#[test]
fn a_declared_gap_thins_a_sound_out_and_a_spread_varies_its_pitch() {
    let thrice = "for _ = 1, 3 do sound.play('beep', { volume = 0.3 }) end";
    assert_levels(&Listener::new("", thrice).hear(1), &[(1000.0, 90)]);
    assert_levels(
        &Listener::new("--- assets/a.toml\nsounds.beep.gap = 0.1", thrice).hear(1),
        &[(1000.0, 30)],
    );
    let [heard, _] = Listener::new("--- assets/a.toml\nsounds.beep.pitch_spread = 0.25", thrice).hear(1);
    let tones = (80..=125).filter(|tens| level(&heard, f64::from(tens * 10)) > 15).count();
    assert!(tones >= 3 && level(&heard, 1000.0) < 15, "{tones}");
}

#[test]
fn every_format_plays() {
    for format in ["ogg", "mp3", "flac"] {
        assert_levels(&Listener::new("", &format!("sound.play('as/{format}')")).hear(3), &[(1000.0, 100)]);
    }
}

#[test]
fn declarations_and_buses_multiply() {
    let more = "--- game.toml\nscript = 'main'\nbuses = { voices = 0.5, master = 0.8 }\n--- assets/a.toml\nsounds.high = { from = 'beep', pitch = 3, volume = 0.5, bus = 'voices' }";
    let mut listener = Listener::new(
        more,
        "sound.play('high', { loop = true }) sound.play('beep') music.play('low') sound.set_volume('music', 0.5) print(sound.volume('music'))",
    );
    assert_levels(&listener.hear(2), &[(3000.0, 20), (1000.0, 80), (500.0, 40)]);
}

#[test]
fn a_loop_can_be_changed_and_ends_with_its_level_but_music_goes_on() {
    let init = "local voice = sound.play('beep', { loop = true }) music.play('low')
                self:after(1, function() voice:set({ volume = 0.3 }) music.play('low') end) self:after(2, function() game.go('one') end)";
    let mut listener = Listener::new("", init);
    assert_levels(&listener.hear(9), &[(1000.0, 100), (500.0, 100)]);
    assert_levels(&listener.hear(9), &[(1000.0, 30), (500.0, 100)]);
    assert_levels(&listener.hear(9), &[(1000.0, 0), (500.0, 100)]);
}

#[test]
fn music_cross_fades_without_a_hole() {
    let mut listener = Listener::new(
        "",
        "music.play('low') self:after(0.5, function() music.play('beep', { fade = 1.1 }) end) self:after(2, function() music.stop() end)",
    );
    let [midway, _] = listener.hear(11);
    assert!(
        [500.0, 1000.0].iter().all(|&hertz| (50..80).contains(&level(&midway, hertz))),
        "{}",
        level(&midway, 500.0)
    );
    assert_levels(&listener.hear(7), &[(500.0, 0), (1000.0, 100)]);
    assert_levels(&listener.hear(4), &[(1000.0, 0)]);
}

#[test]
fn a_long_piece_is_streamed_and_loops() {
    let mut listener = Listener::new("", "music.play('long')");
    assert!(listener.play.game.content().sounds["long"].clip.as_ref().unwrap().decoded.is_none());
    // Its decoder has a thread of its own, and a tenth for which that was late is silent.
    assert_high_tone_outlasts(&mut listener, 120);
}

#[test]
fn saves_change_what_is_playing() {
    let mut listener = Listener::new("--- assets/a.toml\nsounds.low.volume = 1", "music.play('low')");
    listener.hear(1);
    listener.play.edit("assets/a.toml", "1", "0.5");
    assert_levels(&listener.hear(2), &[(500.0, 50)]);
    listener.play.files.insert("assets/low.wav", wav(250.0, 0.2));
    listener.play.reload();
    assert_levels(&listener.hear(2), &[(500.0, 0), (250.0, 50)]);
}

#[test]
fn mistakes_are_named() {
    let with_beep = |fixture: &str| {
        let mut files = files(fixture);
        files.insert("assets/beep.wav", wav(1000.0, 0.2));
        files
    };
    assert_has(
        &faults_of(&with_beep("--- assets/half.ogg\nnot a sound")),
        &["assets/half.ogg", "cannot be played"],
    );
    let declared =
        "--- assets/a.toml\nsounds.bep.volume = 1\nsounds.beep = { bus = 'musik', loop_start = 3 }";
    assert_has(&faults_of(&with_beep(declared)), &["`beep`?", "`music`?", "lasts 0.20 s"]);
    let never_run =
        "--- scripts/a.lua\nreturn function() sound.play('bep') music.play('beep', { volum = 1 }) end";
    assert_has(&render(&Builder::check(&with_beep(never_run)).1), &["unknown sound `bep`", "`volume`?"]);
    assert_has(
        &Listener::new("", "sound.play('beep', { pan = 2 })").play.faults_after(0),
        &["main.lua:1", "from -1 to 1"],
    );
}

#[test]
fn a_damaged_header_is_a_fault_or_plays_and_never_a_panic() {
    for (index, byte) in (0..44).flat_map(|index| [(index, 0), (index, 255)]) {
        let (mut files, mut bytes) = (files(""), wav(1000.0, 0.01));
        bytes[index] = byte;
        files.insert("assets/a.wav", bytes);
        match Builder::default().build(&files) {
            Ok(build) => assert!(build.content.sounds["a"].clip.as_ref().unwrap().seconds > 0.0),
            Err(faults) => assert_has(&render(&faults), &["assets/a.wav"]),
        }
    }
}

#[test]
fn an_mp3_is_as_long_as_its_sound_however_short_or_tagged() {
    let seconds = |bytes: &[u8]| {
        let mut files = files("");
        files.insert("assets/a.mp3", bytes);
        Play::start(files, &Start::default()).game.content().sounds["a"].clip.as_ref().unwrap().seconds
    };
    let tone = &include_bytes!("tones/1000.mp3")[..];
    let (one, many) = (seconds(tone), tone.repeat(40));
    assert!(seconds(&tone[..tone.len() / 2]) < one * 0.6 && one * 40.0 > 10.0);
    // Two megabytes of picture before it, and some more behind.
    let tagged = [b"ID3\x04\0\0\x01\0\0\0", &vec![0xff; 1 << 21][..], &many, &[0; 30_000]].concat();
    assert!((seconds(&tagged) - one * 40.0).abs() < 0.1, "{} and {one}", seconds(&tagged));
}

#[test]
fn a_streamed_piece_that_was_cut_short_still_loops() {
    let mut listener = Listener::new("", "self:after(0, function() music.play('long') end)");
    listener.play.files.insert("assets/long.wav", &wav(2000.0, 11.0)[..48_000]);
    listener.play.reload();
    assert_high_tone_outlasts(&mut listener, 15);
}

#[test]
fn a_loop_needs_some_samples() {
    let mut files = files("--- assets/a.toml\nsounds.a.loop_start = 0.99999");
    files.insert("assets/a.wav", wav(440.0, 1.0));
    assert_has(&faults_of(&files), &["assets/a.toml:1", "past the end"]);
}
