//! Looks into a game between ticks, and lets its maker change it.

use serde::{Deserialize, Serialize};

use super::Game;
use crate::script::{Profile, Scripts, digest_bytes};
use crate::world::Slot;

/// So that a digest takes the same short time in any game.
const MOST_DIGESTED: usize = 4096;

/// A line of Lua from the console or the inspector.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Command {
    pub line: String,
    /// The id of the entity that it knows as `it`.
    pub subject: Option<u64>,
}

impl Game {
    /// The same for the same state, on any system. Recordings hold these, so what goes into one must never change.
    pub fn digest(&self) -> u32 {
        let (of_scripts, world) = (self.scripts.digest(), self.world());
        let (columns, mut bytes) = (&world.entities.columns, world.level_name().as_bytes().to_vec());
        let [x, y] = world.camera.now.position;
        bytes.extend(
            [of_scripts.into(), world.entities.count() as f64, x, y].into_iter().flat_map(digest_bytes),
        );
        for slot in world.entities.live().take(MOST_DIGESTED).map(|slot| slot as usize) {
            for column in [
                &columns.id,
                &columns.x,
                &columns.y,
                &columns.vx,
                &columns.vy,
                &columns.angle,
                &columns.health,
            ] {
                bytes.extend(digest_bytes(column[slot]));
            }
            let sprite = world.content.sprites.get_index(columns.sprite[slot] as usize);
            bytes.extend(sprite.map_or("", |(name, _)| name).as_bytes());
        }
        crc32fast::hash(&bytes)
    }

    /// Gives its values, or its error.
    pub fn command(&mut self, command: &Command) -> Result<String, String> {
        let subject = self.slot_of(command.subject);
        self.scene_is_current = false;
        self.with_scripts(|scripts| scripts.command(&command.line, subject))
    }

    pub fn slot_of(&self, id: Option<u64>) -> Option<Slot> {
        self.world().entities.with_id(id?)
    }

    pub fn scripts(&self) -> &Scripts {
        &self.scripts
    }

    /// What has been timed since the last call.
    pub fn take_profile(&mut self) -> Profile {
        let profile = &mut self.sim.borrow_mut().profile;
        let taken = std::mem::take(profile);
        profile.stopwatch = taken.stopwatch;
        taken
    }
}
