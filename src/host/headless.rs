//! The loop without a window.

use std::process::ExitCode;
use std::time::Duration;

use super::Player;

pub fn play(mut player: Player) -> ExitCode {
    let in_real_time = !player.options.is_a_batch() && !player.options.uncapped;
    while !player.is_over() {
        player.advance();
        let waits = !player.is_over() && (in_real_time || player.is_stopped());
        if waits || player.is_live() {
            player.take_updates(if waits {
                player.until_next_tick().max(Duration::from_micros(200))
            } else {
                Duration::ZERO
            });
        }
    }
    player.finish()
}
