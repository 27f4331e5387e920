use std::io::Cursor;

use hotcel::content::Image;
use image::codecs::gif::GifEncoder;
use image::{Delay, DynamicImage, Frame, ImageFormat};

use super::{drawing, play_with, remarks};
use crate::support::{BLUE, RED, assert_has, files};

pub const FORMATS: [ImageFormat; 6] = [
    ImageFormat::Png,
    ImageFormat::Jpeg,
    ImageFormat::Gif,
    ImageFormat::Bmp,
    ImageFormat::WebP,
    ImageFormat::Qoi,
];

/// Red on the left and blue on the right.
pub fn flag(format: ImageFormat) -> Vec<u8> {
    let image = DynamicImage::from(Image::from_fn(32, 16, |x, _| if x < 16 { RED } else { BLUE }.into()));
    let mut bytes = Cursor::new(Vec::new());
    image.into_rgb8().write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

#[test]
fn each_format_is_a_sprite_whatever_its_extension_claims() {
    for format in FORMATS {
        for extension in [format.extensions_str()[0], "PNG"] {
            let mut play =
                play_with(&format!("assets/flag.{extension}"), flag(format), &drawing(&[("flag", 0, 0.0)]));
            play.run(1);
            let seen = [play.pixel(2, 2), play.pixel(29, 2)].concat();
            assert!(
                seen.iter().zip([RED, BLUE].concat()).all(|(a, b)| a.abs_diff(b) <= 3),
                "{format:?}: {seen:?}"
            );
        }
    }
}

#[test]
fn half_of_each_is_an_error() {
    for format in FORMATS {
        let (mut files, whole) = (files(""), flag(format));
        files.insert("assets/flag.png", whole[..whole.len() * 3 / 4].to_vec());
        assert_has(&remarks(&files), &["assets/flag.png", "not a whole"]);
    }
}

#[test]
fn an_animated_gif_plays() {
    let mut bytes = Vec::new();
    let frame = |(color, ms): ([u8; 4], u32)| {
        Frame::from_parts(Image::from_pixel(1, 1, color.into()), 0, 0, Delay::from_numer_denom_ms(ms, 1))
    };
    GifEncoder::new(&mut bytes).encode_frames([(RED, 300), (BLUE, 50)].map(frame)).unwrap();
    let mut play = play_with(
        "assets/lamp.gif",
        bytes,
        &drawing(&[("lamp", 0, 0.29), ("lamp", 1, 0.31), ("lamp", 2, 0.36)]),
    );
    play.run(1);
    assert_eq!(play.picture(3, 1), "RBR");
}
