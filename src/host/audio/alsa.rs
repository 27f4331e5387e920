//! Output on Linux. ALSA's library is loaded at run time, so that neither building nor starting needs it.
//! PulseAudio and PipeWire take its default device.

use std::ffi::{c_char, c_int, c_long, c_uint, c_ulong, c_void};
use std::sync::atomic::{AtomicPtr, Ordering::Relaxed};
use std::time::{Duration, Instant};

use kira::backend::{Backend, Renderer};
use libloading::Library;

const RATE: u32 = 48_000;
const CHANNELS: usize = 2;
const FRAMES_A_WRITE: usize = 256;
const LATENCY_MICROSECONDS: c_uint = 40_000;
// From alsa/pcm.h.
const STREAM_PLAYBACK: c_int = 0;
const FORMAT_S16_LE: c_int = 2;
const ACCESS_RW_INTERLEAVED: c_int = 3;

type Pcm = *mut c_void;

#[derive(Default)]
pub struct DefaultDevice;

pub struct Alsa(Option<Device>);

/// It stays open until the process ends.
struct Device {
    pcm: AtomicPtr<c_void>,
    write: unsafe extern "C" fn(Pcm, *const u8, c_ulong) -> c_long,
    recover: unsafe extern "C" fn(Pcm, c_int, c_int) -> c_int,
}

impl Backend for Alsa {
    type Settings = DefaultDevice;
    type Error = &'static str;

    fn setup(_: DefaultDevice, _: usize) -> Result<(Self, u32), Self::Error> {
        let device = Device::open().map_err(|_| "the library libasound is not installed")?;
        Ok((Self(Some(device.ok_or("there is no sound device")?)), RATE))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), Self::Error> {
        let device = self.0.take().ok_or("the device is in use")?;
        std::thread::spawn(move || device.play(renderer));
        Ok(())
    }
}

impl Device {
    fn open() -> Result<Option<Self>, libloading::Error> {
        extern "C" fn say_nothing() {}
        // SAFETY: these are the signatures in alsa/pcm.h and alsa/error.h, and the library is never unloaded.
        unsafe {
            let library = &*Box::leak(Box::new(Library::new("libasound.so.2")?));
            library.get::<unsafe extern "C" fn(extern "C" fn()) -> c_int>("snd_lib_error_set_handler")?(
                say_nothing,
            );
            let open = library.get::<unsafe extern "C" fn(*mut Pcm, *const c_char, c_int, c_int) -> c_int>(
                "snd_pcm_open",
            )?;
            let configure =
                library
                    .get::<unsafe extern "C" fn(Pcm, c_int, c_int, c_uint, c_uint, c_int, c_uint) -> c_int>(
                        "snd_pcm_set_params",
                    )?;
            let (write, recover) = (*library.get("snd_pcm_writei")?, *library.get("snd_pcm_recover")?);
            let mut pcm = std::ptr::null_mut();
            let is_open = open(&mut pcm, c"default".as_ptr(), STREAM_PLAYBACK, 0) >= 0
                && configure(
                    pcm,
                    FORMAT_S16_LE,
                    ACCESS_RW_INTERLEAVED,
                    CHANNELS as c_uint,
                    RATE,
                    1,
                    LATENCY_MICROSECONDS,
                ) >= 0;
            Ok(is_open.then(|| Self { pcm: AtomicPtr::new(pcm), write, recover }))
        }
    }

    fn play(self, mut renderer: Renderer) {
        let mut samples = [0.0; FRAMES_A_WRITE * CHANNELS];
        let (started, mut played) = (Instant::now(), Duration::ZERO);
        loop {
            renderer.on_start_processing();
            renderer.process(&mut samples, CHANNELS as u16);
            let bytes = samples.map(|sample| ((sample * f32::from(i16::MAX)) as i16).to_le_bytes());
            // SAFETY: the device is open, only this thread uses it, and the buffer has that many frames.
            unsafe {
                let written = (self.write)(
                    self.pcm.load(Relaxed),
                    bytes.as_flattened().as_ptr(),
                    FRAMES_A_WRITE as c_ulong,
                );
                if written < 0 {
                    (self.recover)(self.pcm.load(Relaxed), written as c_int, 1);
                }
            }
            // A real device sets the pace. One that takes samples at any rate, or has gone, must not take a whole core.
            played += Duration::from_secs(FRAMES_A_WRITE as u64) / RATE;
            std::thread::sleep(
                played.mul_f64(0.98).saturating_sub(started.elapsed() + Duration::from_millis(200)),
            );
        }
    }
}
