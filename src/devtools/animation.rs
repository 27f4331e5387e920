//! The last seconds of play as a GIF.

use std::io::Write;

use crate::content::Image;
use crate::scene;
use crate::timeline::{Still, Stills};

const SECONDS: u64 = 10;
/// In hundredths of a second. Browsers slow down frames that are much shorter.
const SHORTEST_FRAME: u64 = 3;
/// From 1 to 30, for a frame of over 256 colours.
const PALETTE_SPEED: i32 = 20;

pub fn picture_of(still: &Still) -> Image {
    scene::rasterise(&still.scene(), &still.content.images, still.content.settings.filter, 1.0)
}

pub fn write_gif(stills: &Stills, last: u64, out: impl Write) -> Result<(), Box<dyn std::error::Error>> {
    let newest = stills.at(last).ok_or("there is no picture yet")?;
    let (rate, (width, height)) =
        (u64::from(newest.content.settings.tick_rate), picture_of(newest).dimensions());
    let mut chosen: Vec<_> = stills
        .between((last + 1).saturating_sub(SECONDS * rate), last)
        .map(|still| (still.tick * 100 / rate, still))
        .collect();
    chosen.dedup_by(|later, kept| later.0 < kept.0 + SHORTEST_FRAME);
    let ends = chosen.iter().skip(1).map(|(start, _)| *start).chain([(last + 1) * 100 / rate]);

    let mut encoder = gif::Encoder::new(out, width.try_into()?, height.try_into()?, &[])?;
    encoder.set_repeat(gif::Repeat::Infinite)?;
    let mut shown = Image::new(width, height);
    for ((start, still), end) in chosen.iter().zip(ends) {
        // What has not changed is left clear, which packs to almost nothing.
        let (picture, mut changes) = (picture_of(still), Image::new(width, height));
        for (x, y, pixel) in picture.enumerate_pixels().filter(|&(x, y, _)| x < width && y < height) {
            if std::mem::replace(&mut shown[(x, y)], *pixel) != *pixel {
                changes[(x, y)] = *pixel;
            }
        }
        let frame = gif::Frame::from_rgba_speed(width as u16, height as u16, &mut changes, PALETTE_SPEED);
        encoder.write_frame(&gif::Frame {
            delay: (end - start).max(SHORTEST_FRAME) as u16,
            dispose: gif::DisposalMethod::Keep,
            ..frame
        })?;
    }
    Ok(encoder.into_inner()?.flush()?)
}
