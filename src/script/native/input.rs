//! The players' input. A player of 0 stands for any.

use crate::content::Buttons;
use crate::script::Simulation;
use crate::world::PADS;

natives! {
    fn is_down(sim, action: u32, player: u32) -> i32 {
        sim.world.input.is_down(buttons(sim, action), player as usize).into()
    }

    fn was_pressed(sim, action: u32, player: u32) -> i32 {
        sim.world.input.was_pressed(buttons(sim, action), player as usize).into()
    }

    fn was_released(sim, action: u32, player: u32) -> i32 {
        sim.world.input.was_released(buttons(sim, action), player as usize).into()
    }

    fn was_repeated(sim, action: u32, player: u32) -> i32 {
        sim.world.input.was_repeated(buttons(sim, action), player as usize, &sim.world.content.settings).into()
    }

    fn strength(sim, action: u32, player: u32) -> f64 {
        sim.world.input.strength(buttons(sim, action), player as usize)
    }

    fn consume(sim, action: u32, player: u32) {
        sim.world.input.consume(buttons(sim, action), player as usize);
    }

    fn has_pad(sim, player: u32) -> i32 {
        (1..=PADS).any(|pad| [0, pad].contains(&(player as usize)) && sim.world.input.frame.devices[pad].is_connected).into()
    }

    fn uses_pad(sim) -> i32 {
        sim.world.input.uses_pad.into()
    }

    fn keyboard_player(sim) -> i32 {
        sim.world.input.keyboard_player as i32
    }

    fn set_keyboard_player(sim, player: u32) {
        sim.world.input.keyboard_player = player as usize;
    }

    fn mouse(sim, axis: u32) -> f64 {
        sim.world.input.frame.mouse[axis as usize % 2]
    }

    fn wheel(sim, axis: u32) -> f64 {
        sim.world.input.frame.wheel[axis as usize % 2]
    }

    fn is_focused(sim) -> i32 {
        (!sim.world.input.frame.is_unfocused).into()
    }
}

fn buttons(sim: &Simulation, action: u32) -> Buttons {
    sim.world
        .input
        .binding_of(action, &sim.world.content.settings)
        .map_or(Buttons::default(), |binding| binding.buttons)
}
