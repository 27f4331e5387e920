//! The loop with a window: fixed ticks, and a frame for each refresh of the display.

use std::cell::{Cell, RefCell};
use std::panic::{self, AssertUnwindSafe};
use std::process::ExitCode;
use std::rc::Rc;
use std::time::{Duration, Instant};

use macroquad::input::utils::{register_input_subscriber, repeat_all_miniquad_input};
use macroquad::miniquad::conf::{Conf, Icon, LinuxBackend, Platform};
use macroquad::miniquad::window;

use super::Player;
use super::events::{self, Events};
use super::gpu::Gpu;
use super::idling::Idler;
use super::pads::Pads;
use super::rewind::Rewind;
use crate::content::{Content, Scaling, Settings};
use crate::devtools::overlay;
use crate::devtools::tools::{ShowTools, Sight};
use crate::scene::{Presentation, Scene, Viewport};

/// For where vsync is missing or ignored.
const SHORTEST_FRAME: Duration = Duration::from_micros(4000);
const PAUSED_FRAME: Duration = Duration::from_millis(50);
/// A new window is the game's size times the largest whole number that stays within this,
const COMFORTABLE: [u32; 2] = [1280, 800];
/// and no smaller than this, so that an error can be read in it.
const SMALLEST: [u32; 2] = [400, 240];

/// Fails, with the reason, if no window can be opened.
pub fn play(player: Player, show_tools: Option<ShowTools>) -> Result<ExitCode, String> {
    let config = Conf {
        window_title: player.settings().title.replace('\0', ""),
        window_width: window_size(player.settings())[0] as i32,
        window_height: window_size(player.settings())[1] as i32,
        high_dpi: true,
        icon: player.game.as_ref().and_then(|game| window_icon(game.content())),
        platform: Platform {
            linux_backend: linux_backend()?,
            swap_interval: Some((!player.options.uncapped).into()),
            linux_wm_class: "hotcel",
            ..Platform::default()
        },
        ..Conf::default()
    };
    let (player, is_open) = (Rc::new(RefCell::new(player)), Rc::new(Cell::new(false)));

    // miniquad panics when it cannot open a window. Until it has, that is not a bug to report.
    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let frames = {
        let (player, is_open) = (player.clone(), is_open.clone());
        async move {
            panic::set_hook(usual_hook);
            is_open.set(true);
            let mut frames = Frames::new(&player.borrow(), show_tools);
            while frames.next(&mut player.borrow_mut()) {
                macroquad::window::next_frame().await;
            }
        }
    };
    match panic::catch_unwind(AssertUnwindSafe(|| macroquad::Window::from_config(config, frames))) {
        Ok(()) => Ok(player.borrow_mut().finish()),
        Err(bug) if is_open.get() => panic::resume_unwind(bug),
        Err(reason) => {
            let text = reason
                .downcast_ref::<String>()
                .map(String::as_str)
                .or(reason.downcast_ref::<&str>().copied());
            Err(format!("the display cannot be opened ({})", text.unwrap_or("no reason given")))
        }
    }
}

/// miniquad's own fallback from one to the other never gets its turn.
fn linux_backend() -> Result<LinuxBackend, String> {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    match (is_set("DISPLAY") || !cfg!(target_os = "linux"), is_set("WAYLAND_DISPLAY")) {
        (true, _) => Ok(LinuxBackend::X11Only),
        (false, true) => Ok(LinuxBackend::WaylandOnly),
        (false, false) => Err("there is no display".into()),
    }
}

fn window_icon(content: &Content) -> Option<Icon> {
    fn pixels<const BYTES: usize>(content: &Content) -> Option<[u8; BYTES]> {
        content.icon((BYTES as u32 / 4).isqrt())?.into_raw().try_into().ok()
    }
    Some(Icon { small: pixels(content)?, medium: pixels(content)?, big: pixels(content)? })
}

fn window_size(settings: &Settings) -> [u32; 2] {
    let times = (COMFORTABLE[0] / settings.size[0]).min(COMFORTABLE[1] / settings.size[1]).max(1);
    [0, 1].map(|axis| (settings.size[axis] * times).max(SMALLEST[axis]))
}

struct Frames {
    gpu: Gpu,
    pads: Pads,
    idler: Idler,
    show_tools: Option<ShowTools>,
    wheel_units: [f64; 2],
    presentation: Presentation,
    subscriber: usize,
    /// The game's size that the window was last fitted to.
    fitted_to: [u32; 2],
    last_frame: Instant,
}

impl Frames {
    fn new(player: &Player, show_tools: Option<ShowTools>) -> Self {
        Self {
            gpu: Gpu::new(),
            pads: Pads::open(),
            idler: Idler::new(),
            show_tools,
            wheel_units: events::wheel_units(linux_backend() == Ok(LinuxBackend::WaylandOnly)),
            presentation: Presentation::default(),
            subscriber: register_input_subscriber(),
            fitted_to: player.settings().size,
            last_frame: Instant::now(),
        }
    }

    fn present(&mut self, wanted: Presentation) {
        let was = std::mem::replace(&mut self.presentation, wanted);
        if wanted.is_fullscreen != was.is_fullscreen {
            window::set_fullscreen(wanted.is_fullscreen);
        }
        if wanted.hides_cursor != was.hides_cursor {
            window::show_mouse(!wanted.hides_cursor);
        }
    }

    /// Returns whether to go on.
    fn next(&mut self, player: &mut Player) -> bool {
        let has_waited = self.idler.wait(player, &mut self.pads);
        if player.is_over() {
            return false;
        }
        let shortest = match player.is_at_rest() && !player.tools.is_open && !player.tools.pointer.is_down {
            _ if cfg!(web) || has_waited => Duration::ZERO,
            true => PAUSED_FRAME,
            false if player.options.uncapped => Duration::ZERO,
            false => SHORTEST_FRAME,
        };
        player.take_updates(shortest.saturating_sub(self.last_frame.elapsed()));
        self.last_frame = Instant::now();

        if std::mem::replace(&mut self.fitted_to, player.settings().size) != self.fitted_to {
            let [width, height] = window_size(player.settings());
            window::set_window_size(width, height);
        }
        let size = <[f32; 2]>::from(window::screen_size()).map(|side| side.max(1.0) as u32);
        let viewport = Viewport::fit(player.settings(), size);
        let mut events = Events { player, viewport, wheel_units: self.wheel_units };
        repeat_all_miniquad_input(&mut events, self.subscriber);
        events.release_lost_buttons();
        player.input.view = (player.settings().scaling == Scaling::Expand).then_some(viewport.view);

        player.read_pads(&mut self.pads);
        let between = player.advance();
        let still = player.rewind.as_ref().and_then(Rewind::still).cloned();
        let past = still.as_ref().map(|still| (still.scene(), still));
        let (mut tools, mut covered, transport) = (Scene::blank(size), 0.0, player.transport());
        if let Some(game) = &mut player.game {
            let content = still.as_ref().map_or(game.content(), |still| &still.content).clone();
            let scene = past.as_ref().map_or_else(|| game.scene(), |(scene, _)| scene);
            let broken_shaders = self.gpu.prepare(scene, &content);
            self.gpu.draw_game(scene, content.settings.filter, between, &viewport, size);
            self.present(Presentation {
                hides_cursor: game.presentation().hides_cursor && !player.tools.is_open,
                ..game.presentation()
            });
            let past = past.as_ref().map(|(scene, still)| (scene, &still.marks[..]));
            let frame_seconds = self.last_frame.elapsed().as_secs_f64();
            let sight = Sight { game, past, viewport, transport, frame_seconds };
            covered = self.show_tools.map_or(0.0, |show| show(&mut player.tools, sight, &mut tools));
            broken_shaders.into_iter().for_each(|faults| player.report_shaders(faults));
        }
        let mut overlay = Scene::blank(size);
        overlay::show(&player.messages(), covered, &mut overlay);
        // An error's veil goes under the tools, and a notice over them.
        let position = if player.is_stopped() { overlay.batches.len() } else { 0 };
        overlay.batches.splice(position..position, tools.batches);
        self.gpu.draw_overlay(&overlay);
        true
    }
}
