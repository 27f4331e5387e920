//! A real window, on an X server of its own.

use std::process::Command;

use hotcel::content::Image;
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{ConnectionExt, ImageFormat};

use super::folder::{Finished, Folder, Running, eventually};

pub struct Window {
    pub run: Running,
    pub id: u32,
    pub display: String,
    _server: Running,
}

impl Window {
    pub fn open(game: &Folder, words: &str) -> Self {
        Self::of(&mut game.command(words))
    }

    pub fn of(command: &mut Command) -> Self {
        let server = Running::start(Command::new("Xvfb").args([
            "-displayfd",
            "1",
            "-noreset",
            "-nolisten",
            "tcp",
            "-screen",
            "0",
            "1400x1000x24",
        ]));
        let number: u32 =
            eventually(|| server.log().lines().find_map(|line| line.parse().ok())).expect("Xvfb starts");
        let display = format!(":{number}");
        let run = Running::start(command.env("DISPLAY", &display).env("ALSA_CONFIG_PATH", "alsa.conf"));
        let mut window = Self { run, id: 0, display, _server: server };
        let found = eventually(|| window.xdotool("search --onlyvisible --class hotcel").trim().parse().ok());
        window.id = found.unwrap_or_else(|| panic!("no window opened: {}", window.run.log()));
        window.xdotool(&format!("windowfocus --sync {}", window.id));
        window
    }

    pub fn xdotool(&self, words: &str) -> String {
        Finished::of(Command::new("xdotool").args(words.split(' ')).env("DISPLAY", &self.display)).out
    }

    pub fn resize(&self, width: u32, height: u32) {
        self.xdotool(&format!("windowsize --sync {} {width} {height}", self.id));
    }

    pub fn picture(&self) -> Image {
        let (connection, _) = x11rb::connect(Some(&self.display)).unwrap();
        let size = connection.get_geometry(self.id).unwrap().reply().unwrap();
        let root = connection.setup().roots[0].root;
        let request = connection.get_image(
            ImageFormat::Z_PIXMAP,
            root,
            size.x,
            size.y,
            size.width,
            size.height,
            u32::MAX,
        );
        let pixels = request
            .unwrap()
            .reply()
            .unwrap()
            .data
            .chunks(4)
            .flat_map(|bgr| [bgr[2], bgr[1], bgr[0], 255])
            .collect();
        Image::from_raw(size.width.into(), size.height.into(), pixels).unwrap()
    }

    #[track_caller]
    pub fn wait_until(&self, what: &str, holds: impl Fn(&Image) -> bool) {
        if eventually(|| holds(&self.picture()).then_some(())).is_none() {
            let kept = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{what}.png"));
            self.picture().save(&kept).unwrap();
            panic!("the window never showed {what}; see {}\n{}", kept.display(), self.run.log());
        }
    }

    #[track_caller]
    pub fn wait_for_pixel(&self, [x, y]: [u32; 2], color: [u8; 4]) {
        self.wait_until(&format!("{color:?} at {x} {y}"), |picture| {
            picture.get_pixel_checked(x, y).is_some_and(|pixel| pixel.0 == color)
        });
    }
}
