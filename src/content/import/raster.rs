//! Ordinary image files, told apart by their bytes. An animated one has its frames side by side in one image.

use std::io::Cursor;

use image::codecs::{gif::GifDecoder, png::PngDecoder, webp::WebPDecoder};
use image::{AnimationDecoder, DynamicImage, Frames, ImageDecoder, ImageFormat, ImageReader, ImageResult};

use super::film::Film;
use crate::content::animation::{Cel, DEFAULT_MS};
use crate::content::images::Image;
use crate::content::values::LONGEST_SIDE;

const MOST_PIXELS: u64 = 8192 * 8192;
/// As in browsers, a frame that claims to be shorter has the usual length.
const SHORTEST_MS: f64 = 11.0;

pub fn check_size([width, height]: [u32; 2]) -> Result<(), String> {
    if width.max(height) > LONGEST_SIDE || u64::from(width) * u64::from(height) > MOST_PIXELS {
        return Err(format!(
            "this image is {width} x {height}; the limit is {LONGEST_SIDE} a side and the area of 8192 x 8192"
        ));
    }
    if width.min(height) == 0 { Err("this image has no pixels".into()) } else { Ok(()) }
}

/// How many columns and rows so many frames take.
pub fn sheet_for(size: [u32; 2], count: usize) -> Result<[u32; 2], String> {
    check_size(size)?;
    let columns = ((count as f64 * f64::from(size[1]) / f64::from(size[0])).sqrt().ceil() as u32)
        .clamp(1, (LONGEST_SIDE / size[0]).min(count as u32).max(1));
    let rows = (count as u32).div_ceil(columns);
    let fits = check_size([columns * size[0], rows.saturating_mul(size[1])]);
    fits.map(|()| [columns, rows]).map_err(|_| {
        format!("its {count} frames of {} x {} take over the area of 8192 x 8192", size[0], size[1])
    })
}

/// Lays frames of one size out, with the first at the top left.
pub fn sheet(
    size: [u32; 2],
    frames: impl ExactSizeIterator<Item = Result<(Image, f64), String>>,
) -> Result<(Image, Film), String> {
    let ([columns, rows], [width, height]) = (sheet_for(size, frames.len())?, size);
    let (mut sheet, mut cels) = (Image::new(columns * width, rows * height), Vec::new());
    for (index, frame) in (0..).zip(frames) {
        let ((image, ms), [x, y]) = (frame?, [index % columns * width, index / columns * height]);
        image::imageops::replace(&mut sheet, &image, x.into(), y.into());
        cels.push(Cel { ms, ..Cel::new(0, [x, y, width, height].map(|pixels| pixels as u16)) });
    }
    Ok((sheet, Film { size, cels, ..Film::default() }))
}

pub fn read(bytes: &[u8]) -> Result<(Image, Film), String> {
    let format = image::guess_format(bytes).ok().filter(ImageFormat::reading_enabled);
    let format = format.ok_or(if bytes.is_empty() {
        "this image is an empty file"
    } else {
        "this is not a PNG, JPEG, GIF, BMP, WebP or QOI image"
    })?;
    let unreadable =
        |error| format!("this is not a whole {} image: {error}", format.extensions_str()[0].to_uppercase());
    // Its decoder makes up what is missing.
    if format == ImageFormat::Jpeg
        && bytes.windows(2).rposition(|pair| pair == [0xff, 0xd9])
            < bytes.windows(2).rposition(|pair| pair == [0xff, 0xda])
    {
        return Err("this is not a whole JPG image: it ends too soon".into());
    }
    let mut decoder =
        ImageReader::with_format(Cursor::new(bytes), format).into_decoder().map_err(unreadable)?;
    let size = decoder.dimensions().into();
    check_size(size)?;

    let mut frames = Vec::new();
    for frame in animation(bytes, format).map_err(unreadable)?.into_iter().flatten() {
        sheet_for(size, frames.len() + 1)?;
        let frame = frame.map_err(unreadable)?;
        let ms = std::time::Duration::from(frame.delay()).as_secs_f64() * 1000.0;
        frames.push(Ok((frame.into_buffer(), if ms < SHORTEST_MS { DEFAULT_MS } else { ms.round() })));
    }
    if !frames.is_empty() {
        return sheet(size, frames.into_iter());
    }
    let orientation = decoder.orientation().map_err(unreadable)?;
    let mut image = DynamicImage::from_decoder(decoder).map_err(unreadable)?;
    image.apply_orientation(orientation);
    let film = Film::still([image.width(), image.height()]);
    Ok((image.into_rgba8(), film))
}

fn animation(bytes: &[u8], format: ImageFormat) -> ImageResult<Option<Frames<'_>>> {
    let reader = Cursor::new(bytes);
    Ok(match format {
        ImageFormat::Gif => Some(GifDecoder::new(reader)?.into_frames()),
        ImageFormat::WebP => {
            Some(WebPDecoder::new(reader)?).filter(WebPDecoder::has_animation).map(WebPDecoder::into_frames)
        }
        ImageFormat::Png => {
            let decoder = PngDecoder::new(reader)?;
            decoder.is_apng()?.then(|| decoder.apng()).transpose()?.map(AnimationDecoder::into_frames)
        }
        _ => None,
    })
}
