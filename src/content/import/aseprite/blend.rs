//! Aseprite's blend modes: the W3C's compositing formulas, on colours that are not premultiplied.

use crate::geom::multiply;

pub const LAST_MODE: u16 = 18;

type Rgb = [f64; 3];

pub fn blend(under: [u8; 4], over: [u8; 4], opacity: u8, mode: u16) -> [u8; 4] {
    let alpha = multiply(over[3], opacity);
    let covering = |color: [u8; 4]| {
        let total = i32::from(alpha) + i32::from(under[3]) - i32::from(multiply(alpha, under[3]));
        let channel = |index: usize| {
            i32::from(under[index])
                + (i32::from(color[index]) - i32::from(under[index])) * i32::from(alpha) / total.max(1)
        };
        [channel(0), channel(1), channel(2), total].map(|level| level as u8)
    };
    if mode == 0 || under[3] == 0 {
        return covering(over);
    }
    let [back, front] = [under, over].map(|color| [0, 1, 2].map(|index| f64::from(color[index]) / 255.0));
    let [red, green, blue] = mixed(back, front, mode).map(|level| (level * 255.0).round() as u8);
    let (plain, full) = (covering(over), covering([red, green, blue, 0]));
    // The mode counts for as much as there is behind, and then once more for as much as there is of both.
    let towards_full = |from: [u8; 4], share: u8| {
        std::array::from_fn(|index| {
            (f32::from(from[index])
                + (f32::from(full[index]) - f32::from(from[index])) * f32::from(share) / 255.0)
                .round() as u8
        })
    };
    towards_full(towards_full(plain, under[3]), multiply(under[3], alpha))
}

fn mixed(back: Rgb, front: Rgb, mode: u16) -> Rgb {
    match mode {
        12 => with_luminosity(with_saturation(front, saturation(back)), luminosity(back)),
        13 => with_luminosity(with_saturation(back, saturation(front)), luminosity(back)),
        14 => with_luminosity(front, luminosity(back)),
        15 => with_luminosity(back, luminosity(front)),
        _ => [0, 1, 2].map(|index| mixed_channel(back[index], front[index], mode)),
    }
}

fn mixed_channel(back: f64, front: f64, mode: u16) -> f64 {
    let screen = |a: f64, b: f64| a + b - a * b;
    let hard_light = |a: f64, b: f64| if b < 0.5 { a * b * 2.0 } else { screen(a, b * 2.0 - 1.0) };
    let divided = |a: f64, b: f64| if a == 0.0 { 0.0 } else { (a / b).min(1.0) };
    match mode {
        1 => back * front,
        2 => screen(back, front),
        3 => hard_light(front, back),
        4 => back.min(front),
        5 => back.max(front),
        6 => divided(back, 1.0 - front),
        7 => 1.0 - divided(1.0 - back, front),
        8 => hard_light(back, front),
        9 if front <= 0.5 => back - (1.0 - 2.0 * front) * back * (1.0 - back),
        9 => {
            back + (2.0 * front - 1.0)
                * (if back <= 0.25 { ((16.0 * back - 12.0) * back + 4.0) * back } else { back.sqrt() } - back)
        }
        10 => (back - front).abs(),
        11 => back + front - 2.0 * back * front,
        16 => back + front,
        17 => back - front,
        _ => divided(back, front),
    }
}

fn luminosity([red, green, blue]: Rgb) -> f64 {
    0.3 * red + 0.59 * green + 0.11 * blue
}

fn extremes([red, green, blue]: Rgb) -> (f64, f64) {
    (red.min(green).min(blue), red.max(green).max(blue))
}

fn saturation(color: Rgb) -> f64 {
    extremes(color).1 - extremes(color).0
}

fn with_saturation(color: Rgb, wanted: f64) -> Rgb {
    color.map(|level| {
        if saturation(color) > 0.0 { (level - extremes(color).0) * wanted / saturation(color) } else { 0.0 }
    })
}

fn with_luminosity(color: Rgb, wanted: f64) -> Rgb {
    let color = color.map(|level| level + wanted - luminosity(color));
    let (least, most) = extremes(color);
    let squeeze = if least < 0.0 { wanted / (wanted - least) } else { 1.0 }
        * if most > 1.0 { (1.0 - wanted) / (most - wanted) } else { 1.0 };
    color.map(|level| wanted + (level - wanted) * squeeze)
}
