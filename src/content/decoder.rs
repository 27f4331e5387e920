//! Decodes a sound file, whole or as it plays.
//!
//! kira's own decoder believes a file's stated length, and spins for ever on one that is shorter.

use std::io::Cursor;

use kira::Frame;
use symphonia::core::codecs::audio::AudioDecoder;
use symphonia::core::codecs::audio::well_known::CODEC_ID_MP3;
use symphonia::core::errors::Error;
use symphonia::core::formats::{FormatReader, TrackType};
use symphonia::core::io::MediaSourceStream;
use symphonia::core::packet::Packet;

use crate::files::Bytes;

pub struct Decoder {
    reader: Box<dyn FormatReader>,
    codec: Box<dyn AudioDecoder>,
    track: u32,
    pub rate: u32,
    /// In frames.
    pub length: usize,
}

/// A file without the ID3 tag at its start, whose picture could pass for sound.
struct Untagged(Bytes);

impl AsRef<[u8]> for Untagged {
    fn as_ref(&self) -> &[u8] {
        let [b'I', b'D', b'3', _, _, _, a, b, c, d, rest @ ..] = &self.0[..] else { return &self.0 };
        let length = [a, b, c, d].into_iter().fold(0, |length, digit| length << 7 | usize::from(*digit));
        rest.get(length..).unwrap_or_default()
    }
}

impl Decoder {
    /// Without a `length`, it is found out.
    pub fn open(bytes: &Bytes, length: Option<usize>) -> Result<Self, Error> {
        let source =
            MediaSourceStream::new(Box::new(Cursor::new(Untagged(bytes.clone()))), Default::default());
        let (hint, for_formats, for_tags) = Default::default();
        let reader = symphonia::default::get_probe().probe(&hint, source, for_formats, for_tags)?;
        let lacking = || Error::Unsupported("it has no sound");
        let track = reader.default_track(TrackType::Audio).ok_or_else(lacking)?;
        let format = track.codec_params.as_ref().and_then(|format| format.audio()).ok_or_else(lacking)?;
        // An MP3's is often a guess from its size.
        let stated = track.num_frames.filter(|_| format.codec != CODEC_ID_MP3).map(|frames| frames as usize);
        let mut decoder = Self {
            codec: symphonia::default::get_codecs().make_audio_decoder(format, &Default::default())?,
            track: track.id,
            rate: format.sample_rate.filter(|&rate| rate > 0).ok_or_else(lacking)?,
            length: length.or(stated).unwrap_or(0),
            reader,
        };
        if length.or(stated).is_some() {
            return Ok(decoder);
        }
        let packets = std::iter::from_fn(|| decoder.next_packet().ok()?);
        Self::open(
            bytes,
            Some(packets.map(|packet| packet.dur.get() as usize).fold(0, usize::saturating_add)),
        )
    }

    fn next_packet(&mut self) -> Result<Option<Packet>, Error> {
        let mut packets = std::iter::from_fn(|| self.reader.next_packet().transpose());
        packets
            .find(|packet| packet.as_ref().map_or(true, |packet| packet.track_id == self.track))
            .transpose()
    }

    /// `None` at the end.
    pub fn next_frames(&mut self) -> Result<Option<Vec<Frame>>, Error> {
        let Some(packet) = self.next_packet()? else { return Ok(None) };
        let (decoded, mut samples) = (self.codec.decode(&packet)?, Vec::new());
        let channels @ 1..=2 = decoded.num_planes() else {
            return Err(Error::Unsupported("it is neither mono nor stereo"));
        };
        decoded.copy_to_vec_interleaved::<f32>(&mut samples);
        Ok(Some(samples.chunks(channels).map(|frame| Frame::new(frame[0], frame[channels - 1])).collect()))
    }
}

#[cfg(not(web))]
impl kira::sound::streaming::Decoder for Decoder {
    type Error = Error;

    fn sample_rate(&self) -> u32 {
        self.rate
    }

    fn num_frames(&self) -> usize {
        self.length
    }

    /// What is damaged or missing is silent.
    fn decode(&mut self) -> Result<Vec<Frame>, Error> {
        Ok(self.next_frames().ok().flatten().unwrap_or_else(|| vec![Frame::ZERO; 1024]))
    }

    fn seek(&mut self, frame: usize) -> Result<usize, Error> {
        use symphonia::core::formats::{SeekMode, SeekTo};
        use symphonia::core::units::Timestamp;

        let to = SeekTo::Timestamp { ts: Timestamp::new(frame as i64), track_id: self.track };
        let reached = self.reader.seek(SeekMode::Accurate, to)?.actual_ts.get();
        self.codec.reset();
        Ok(reached.clamp(0, frame as i64) as usize)
    }
}
