//! Plays on without drawing while a frame would show nothing new: the window is minimised, or the game is paused and still.

use std::time::{Duration, Instant};

use super::Player;
use super::display::Display;
use super::pads::Pads;

/// A frame is drawn this often anyway, which covers whatever else may have changed.
const LONGEST_WAIT: Duration = Duration::from_secs(1);
/// How soon an event is noticed.
const GLANCE: Duration = Duration::from_millis(8);

pub struct Idler {
    display: Option<Display>,
    /// Whether the window was hidden, and when that was asked.
    hidden: (bool, Instant),
}

impl Idler {
    /// For the window that is open.
    pub fn new() -> Self {
        let mut display = Display::current();
        Self { hidden: (display.as_mut().is_some_and(Display::is_hidden), Instant::now()), display }
    }

    /// Call it once a frame is on the screen. Returns whether it has waited.
    pub fn wait(&mut self, player: &mut Player, pads: &mut Pads) -> bool {
        let Some(display) = self.display.as_mut().filter(|_| !player.options.uncapped) else { return false };
        if self.hidden.0 || self.hidden.1.elapsed() > LONGEST_WAIT {
            self.hidden = (display.is_hidden(), Instant::now());
        }
        let (shown, started, mut has_waited) = (still_picture(player), Instant::now(), false);
        while (self.hidden.0 || shown.is_some() && shown == still_picture(player))
            && started.elapsed() < LONGEST_WAIT
            && !player.is_over()
        {
            player.take_updates(if self.hidden.0 { player.until_next_tick() } else { GLANCE });
            has_waited = true;
            if display.has_events() {
                break;
            }
            player.read_pads(pads);
            player.advance();
        }
        has_waited
    }
}

/// A checksum of what a paused game shows. `None` if it is not paused, or if more than its quads may move.
fn still_picture(player: &mut Player) -> Option<u32> {
    let is_attended = player.tools.is_open || player.messages().notice.is_some() || player.is_held();
    let (is_at_rest, mut hasher) = (player.is_at_rest(), crc32fast::Hasher::new());
    hasher.update(
        &player.rewind.as_ref().filter(|_| is_at_rest).map_or(0, |rewind| rewind.shown()).to_le_bytes(),
    );
    let game = player.game.as_mut().filter(|_| !is_attended)?;
    if !is_at_rest {
        let world = game.world();
        (world.time.is_paused() && world.content.shaders.is_empty()).then_some(())?;
    }
    for batch in &game.scene().batches {
        hasher.update(bytemuck::cast_slice(&batch.quads));
        hasher.update(bytemuck::cast_slice(&batch.views.map(|view| [view.corner, [view.zoom; 2]])));
    }
    Some(hasher.finalize())
}
