//! The web build, in Chromium.

use std::collections::BTreeMap;
use std::io::{Cursor, Read, Write};
use std::path::Path;

use super::{PLAY_THROUGHS, PROBE, with_players};
use crate::support::folder::{Finished, Folder, Running};
use crate::support::window::Window;
use crate::support::{RED, assert_has, wav};

/// The console's lines go to standard error.
fn browse(folder: &Folder, address: &str) -> Window {
    let words = "--class=hotcel --user-data-dir=.browser --window-size=1280,800 --window-position=0,0 --enable-logging=stderr \
        --use-angle=swiftshader --enable-unsafe-swiftshader --test-type --no-first-run --disable-quic \
        --disable-background-networking --disable-component-update --disable-sync";
    let is_root = Finished::of(&mut folder.program(Path::new("id"), "-u")).out.trim() == "0";
    let mut command = folder.program(Path::new("chromium"), words);
    Window::of(command.args(is_root.then_some("--no-sandbox")).arg(format!("--app=http://{address}/")))
}

fn unzipped(folder: &Folder, game: &Path) -> BTreeMap<String, Vec<u8>> {
    Finished::of(folder.command("pack --target web -o a.zip").arg(game)).with_status(0);
    let mut archive =
        zip::ZipArchive::new(Cursor::new(std::fs::read(folder.join("a.zip")).unwrap())).unwrap();
    let files = (0..archive.len()).map(|index| {
        let (mut file, mut bytes) = (archive.by_index(index).unwrap(), Vec::new());
        file.read_to_end(&mut bytes).unwrap();
        (String::from_utf8_lossy(file.name_raw()).into_owned(), bytes)
    });
    files.collect()
}

/// Serves a pack, with some script in place of that which starts the game. Gives the address.
fn host(mut site: BTreeMap<String, Vec<u8>>, start: &str) -> String {
    let page = String::from_utf8(site["page.js"].clone()).unwrap();
    assert!(page.contains("if (player.callMain([]))"));
    site.insert(
        "page.js".into(),
        page.replace("if (player.callMain([]))", &format!("{start}; if (player.callMain([]))")).into(),
    );
    site.insert(String::new(), site["index.html"].clone());
    let server = tiny_http::Server::http("127.0.0.1:0").unwrap();
    let address = server.server_addr().to_string();
    std::thread::spawn(move || {
        for request in server.incoming_requests() {
            let bytes = site.get(&request.url()[1..]).cloned().unwrap_or_default();
            let _ = request.respond(tiny_http::Response::from_data(bytes));
        }
    });
    address
}

#[test]
#[ignore = "needs Chromium, Xvfb and the web player"]
fn a_served_game_draws_as_the_desktop_does_takes_input_and_keeps_its_save() {
    let game = with_players(Folder::new(PROBE));
    let mut server = Running::start(&mut game.command("serve --port 0"));
    server.wait_for("reloading the page");
    let address = server.log().split("http://").nth(1).unwrap().split('/').next().unwrap().to_owned();
    assert!(address.starts_with("127.0.0.1:"));
    for (host, path, status) in [
        ("localhost", "/page.js", "200"),
        ("example.test", "/page.js", "404"),
        ("localhost", "/../game.toml", "404"),
    ] {
        let (mut stream, mut answer) = (std::net::TcpStream::connect(&address).unwrap(), String::new());
        write!(stream, "GET {path} HTTP/1.0\r\nHost: {host}\r\n\r\n").unwrap();
        stream.read_to_string(&mut answer).unwrap();
        assert_eq!(answer.split(' ').nth(1), Some(status));
    }

    game.hotcel("--headless --ticks 1 --screenshot a.png").with_status(0);
    let (desktop, mut window) =
        (image::open(game.join("a.png")).unwrap().into_rgba8(), browse(&game, &address));
    window.wait_until("the desktop's picture", |picture| {
        let is_alike = |(x, y, pixel): (u32, u32, &image::Rgba<u8>)| {
            picture
                .get_pixel_checked(x * 8 + 4, y * 8 + 4)
                .is_some_and(|own| own.0.iter().zip(pixel.0).all(|(a, b)| a.abs_diff(b) <= 2))
        };
        desktop.enumerate_pixels().all(is_alike)
    });
    assert_has(&window.xdotool(&format!("getwindowname {}", window.id)), &["Fish & <b>Ch"]);
    window.xdotool("mousemove 100 100 click 1");
    window.run.wait_for("fired by mouse:left");
    window.xdotool("key space");
    window.run.wait_for("fired by space");
    window.xdotool("sleep 0.5 key ctrl+r");
    window.run.wait_for("run 2");
    window.wait_for_pixel([670, 410], RED);
    window.resize(640, 400);
    window.wait_for_pixel([335, 205], RED);
}

#[test]
#[ignore = "needs Chromium, Xvfb and the web player"]
fn a_touch_and_a_pad_reach_the_game_and_sound_begins_with_a_click() {
    let game = with_players(Folder::new(&PROBE.replace("print('run ' .. runs)", "music.play('long')")));
    game.write("assets/long.wav", wav(440.0, 11.0));
    let devices = "
        navigator.getGamepads = () => [null, { axes: [0, 0, 0, 0], buttons: [{ value: 1 }] }];
        addEventListener('wheel', () => {
          navigator.getGamepads = () => [null, null];
          const changedTouches = [new Touch({ identifier: 1, target: canvas })];
          setTimeout(() => ['touchstart', 'touchend'].forEach((name) => canvas.dispatchEvent(new TouchEvent(name, { changedTouches }))), 500);
        });
        const usual = AudioBuffer.prototype.getChannelData;
        AudioBuffer.prototype.getChannelData = function (side) {
          const samples = usual.call(this, side);
          queueMicrotask(() => Math.max(...samples) > 0.4 && console.log('heard'));
          return samples;
        }";
    let mut window = browse(&game, &host(unzipped(&game, game.path()), devices));
    window.run.wait_for("fired by pad:south");
    window.xdotool("mousemove 90 90 click 4");
    window.run.wait_for("fired by mouse:left");
    assert!(!window.run.log().contains("\"heard"));
    window.xdotool("mousemove 100 100 click 1");
    window.run.wait_for("\"heard");
}

/// With `--nocapture`, it tells how long each took.
#[test]
#[ignore = "needs Chromium, Xvfb and the web player"]
fn each_samples_play_through_reaches_the_same_state() {
    for sample in PLAY_THROUGHS.iter() {
        let folder = with_players(Folder::empty());
        let start = format!(
            "player.FS.writeFile('a.replay', new Uint8Array({:?}));
             const began = performance.now();
             player.callMain(['--headless', '--replay', 'a.replay']);
             return console.log(`took ${{Math.round(performance.now() - began)}} ms`)",
            sample.recording
        );
        let mut window = browse(&folder, &host(unzipped(&folder, &sample.game), &start));
        // The longest takes more than one wait.
        (0..10).find_map(|_| crate::support::folder::eventually(|| window.run.log().find("\"took ")));
        window.run.wait_for(&sample.ending);
        assert!(!window.run.log().contains("drifted"), "{}", window.run.log());
        println!(
            "{}: {}, {}",
            sample.game.display(),
            sample.ending,
            window.run.log().split('"').find(|part| part.starts_with("took")).unwrap()
        );
    }
}
