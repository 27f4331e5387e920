use hotcel::content::Filter;
use hotcel::scene::rasterise;

use crate::support::{Play, WHITE};

/// An 8 x 8 entity in a level of 100 x 100, on a screen of 32 x 32.
fn watching(keys: &str, init: &str) -> Play {
    Play::new(&format!(
        "--- assets/a.toml\nentities.a.sprite = 'dot'\n--- levels/one.toml\nsize = [100, 100]\nspawn = [{{ kind = 'a', name = 'a', {keys} }}]\n\
         --- scripts/main.lua\nreturn {{ init = function(self) local a = world.find('a') {init} end, draw = function() print(camera.x, camera.y) end }}"
    ))
}

#[test]
fn it_follows_within_bounds_and_a_dead_zone() {
    let path = |keys: &str, options: &str| watching(keys, &format!("camera.follow(a, {options})")).run(3);
    assert_eq!(path("vx = 60", "nil"), "-11 -12|-10 -12|-9 -12");
    assert_eq!(path("x = 78, vx = 60", "{ bounds = true }"), "67 0|68 0|68 0");
    assert_eq!(
        path("x = 50", "{ bounds = { 10, 10, 20, 90 }, offset = { 0, 30 } }"),
        "4 18|4 18|4 18",
        "what is narrower than the view is centred"
    );
    assert_eq!(path("vx = 120", "{ dead_zone = { 8, 8 } }"), "-12 -12|-12 -12|-10 -12");
    assert_eq!(
        watching("vx = 0", "camera.follow(a, { smoothing = 1 / 60 }) a.x = 16").run(3),
        "-4 -12|0 -12|2 -12"
    );
}

#[test]
fn what_it_follows_does_not_shimmer_between_ticks() {
    let mut play = watching("vx = 37.3, vy = -11.9, w = 7", "camera.follow(a)");
    let images = play.game.content().images.clone();
    let mut corners = std::collections::BTreeSet::new();
    for frame in 0..200 {
        play.run(1);
        let picture = rasterise(play.game.scene(), &images, Filter::Nearest, (frame % 7) as f32 / 7.0 + 0.01);
        corners
            .extend(picture.enumerate_pixels().find(|(.., pixel)| pixel.0 == WHITE).map(|(x, y, _)| (x, y)));
    }
    assert_eq!(corners.len(), 1, "{corners:?}");
}

#[test]
fn zoom_enlarges_the_world_and_narrows_the_view() {
    let mut play = watching("x = 17, sprite = 'strip'", "camera.zoom = 2 print(a.offscreen) camera.x = 14");
    assert_eq!(play.run(1), "true|14 0");
    assert_eq!(play.picture(16, 1), "......RRRRRRRRGG");
}

#[test]
fn a_shake_moves_only_the_picture_and_dies_away() {
    let mut play = watching("x = 10, y = 10", "camera.shake(5, 0.5) camera.shake(1, 99)");
    let still = watching("x = 10, y = 10", "").picture(32, 32);
    let moved: Vec<bool> = (0..40).map(|_| play.run(1) == "0 0" && play.picture(32, 32) != still).collect();
    assert!(
        moved[..10].iter().filter(|&&moved| moved).count() >= 8 && !moved[30..].contains(&true),
        "{moved:?}"
    );
}
