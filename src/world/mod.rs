//! The level that is being played: entities, tiles, camera and input.
//!
//! It never calls Lua. Each step leaves [`Event`]s, which the game passes on.

mod aging;
mod bodies;
mod camera;
mod clearings;
mod columns;
mod contacts;
mod crowds;
mod entities;
mod events;
mod grid;
mod hitboxes;
mod index;
mod input;
mod matching;
mod merge;
mod motion;
mod particles;
mod query;
mod sight;
mod tiles;
mod time;
mod travel;
mod walls;

use std::collections::BTreeMap;
use std::sync::Arc;

pub use camera::{Camera, Pose};
pub use columns::{Addresses, Columns, Slot};
pub use contacts::{MOST_CONTACTS, TooManyContacts};
pub use entities::Entities;
pub use events::{Event, What};
pub use index::Moves;
pub use input::{Device, Input, InputFrame, PADS, Stick};
pub use merge::{Changeover, Edit, Merge, Tally};
pub use particles::{Burst, Emission, Particle};
pub use sight::MOST_SEARCHED;
pub use walls::Obstacle;

use crate::content::{Content, GroupId, KindId, Level, TileMap};
use crate::geom::Rect;

pub struct World {
    pub content: Arc<Content>,
    pub entities: Entities,
    /// The level's maps, as play has left them.
    pub maps: Vec<TileMap>,
    pub camera: Camera,
    pub input: Input,
    pub particles: particles::Bursts,
    pub events: Vec<Event>,
    /// By entity id, where each persistent entity that has left its level was placed.
    origins: BTreeMap<u64, travel::Origin>,
    level: usize,
    pub time: time::Time,
    tick_seconds: f64,
    /// Slots from here on were spawned in this tick, and have no earlier place.
    first_newcomer: usize,
    contacts: contacts::Contacts,
    crowd: crowds::Crowd,
    index: index::Index,
    solids: walls::Solids,
    /// Kept to save allocating each tick.
    bodies: Vec<Slot>,
    /// By slot, up to the last body's.
    clearings: Vec<clearings::Clearing>,
    /// Where this tick's motion has put each moving solid.
    settled: Vec<(Slot, [f64; 2])>,
    /// The last query's answer.
    found: Vec<Slot>,
}

impl World {
    /// A world with nothing in it, until a level is entered.
    pub fn new(content: Arc<Content>) -> Self {
        let mut world = Self {
            entities: Entities::default(),
            maps: Vec::new(),
            camera: Camera::new(content.settings.size),
            input: Input::default(),
            particles: particles::Bursts::default(),
            events: Vec::new(),
            origins: BTreeMap::new(),
            level: content.start as usize,
            time: time::Time::default(),
            tick_seconds: 1.0 / f64::from(content.settings.tick_rate),
            solids: walls::Solids::default(),
            bodies: Vec::new(),
            clearings: Vec::new(),
            settled: Vec::new(),
            first_newcomer: 0,
            contacts: contacts::Contacts::default(),
            crowd: crowds::Crowd::default(),
            index: index::Index::default(),
            found: Vec::new(),
            content,
        };
        world.keep(&[]);
        world
    }

    pub fn level(&self) -> &Level {
        &self.content.levels[self.level]
    }

    pub fn level_name(&self) -> &str {
        self.content.levels.get_index(self.level).map_or("", |(name, _)| name)
    }

    /// The present tick by a group's clock.
    fn now_for(&self, group: GroupId) -> u32 {
        self.time.clocks[self.content.groups[group as usize].clock()]
    }

    pub fn moves(&self) -> &std::rc::Rc<Moves> {
        &self.index.moves
    }

    /// What `edges` go by.
    fn bounds(&self) -> Rect {
        let bounds = self.level().bounds;
        if bounds.w.is_finite() { bounds } else { self.camera.view([1.0; 2]) }
    }

    fn place(&mut self, index: usize) -> Slot {
        let placement = &self.content.levels[self.level].placements[index];
        let slot = self.entities.spawn(
            placement.blueprint.group,
            &placement.row(),
            self.now_for(placement.blueprint.group),
        );
        self.entities.columns.placement[slot as usize] = index as u32 + 1;
        slot
    }

    /// `None` if there is no such kind, or the world is full.
    pub fn spawn(&mut self, kind: KindId) -> Option<Slot> {
        let (_, blueprint) = self.content.kinds.get_index(kind as usize)?;
        let limit = self.content.settings.limits.entities as usize;
        // Gaps are not closed within a tick, so they have a limit too.
        let has_room = self.entities.count() < limit && self.entities.columns.len() < limit.max(100_000) * 2;
        let now = self.now_for(blueprint.group);
        has_room.then(|| self.entities.spawn(blueprint.group, &blueprint.row, now))
    }

    /// Plays its sprite from the start.
    pub fn restart_animation(&mut self, slot: Slot) {
        if self.entities.columns.is_live(slot) {
            let now = self.now_for(self.entities.columns.group[slot as usize]);
            self.entities.columns.restart_animation(slot, now);
        }
    }

    pub fn remove(&mut self, slot: Slot) {
        if self.entities.columns.is_live(slot) {
            self.entities.remove(slot);
        }
    }

    pub fn begin_tick(&mut self, input: InputFrame) {
        self.time.advance();
        self.camera.size = input.view.unwrap_or(self.content.settings.size);
        self.input.advance(input, self.time.is_in_hit_stop());
        self.camera.was = self.camera.now;
        self.first_newcomer = 0;
        self.settle_newcomers();
    }

    pub fn step_shake(&mut self) {
        self.camera.step_shake(self.time.tick());
    }

    /// Lets this tick's spawns appear where scripts have put them, without sliding there.
    pub fn settle_newcomers(&mut self) {
        self.entities.columns.remember_places(self.first_newcomer);
        self.first_newcomer = self.entities.columns.len();
    }

    /// Closes the gaps that removed entities left, if there are many. Returns whether slots changed.
    pub fn compact(&mut self) -> bool {
        let worthwhile = self.entities.has_many_gaps();
        if worthwhile {
            self.close_gaps();
        }
        worthwhile
    }

    pub fn close_gaps(&mut self) {
        let mut live = std::mem::take(&mut self.found);
        live.clear();
        live.extend(self.entities.live());
        self.keep(&live);
        self.found = live;
    }

    fn keep(&mut self, slots: &[Slot]) {
        self.entities.keep(slots, self.content.groups.len());
        self.contacts.keep(slots);
        self.index.forget();
        self.first_newcomer = slots.len();
    }

    /// Whether an entity's box is wholly outside what the camera sees of its layer.
    pub fn is_offscreen(&self, slot: Slot) -> bool {
        let columns = &self.entities.columns;
        let layer = &self.content.settings.layers[columns.layer[slot as usize] as usize];
        columns.rect(slot).is_outside(&self.camera.view(layer.parallax))
    }
}
