//! A running game. Input goes in; a scene, printed text and faults come out.
//!
//! It knows nothing of windows, disks or clocks: the same files, seed and input give the same game.

mod build;
mod inspect;
mod reload;
mod tick;

use std::cell::{Ref, RefCell, RefMut};
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

pub use build::{Build, Builder};
pub use inspect::Command;
pub use reload::Reloaded;

use crate::content::{Content, Image};
use crate::diagnostic::Faults;
use crate::save::Store;
use crate::scene::{self, Presentation, Scene};
use crate::script::{Circumstances, Pulse, Scripts, Simulation};
use crate::sound;
use crate::world::{Event, Merge, Slot, World};

/// What comes from outside as a game starts.
#[derive(Clone, Debug, Default)]
pub struct Start {
    /// In place of the game's first level.
    pub level: Option<String>,
    pub seed: u64,
    /// What `os.time` starts at, in seconds since 1970.
    pub time: u64,
    /// Seconds that the player's clock is ahead of UTC.
    pub utc_offset: i32,
    pub saves: Store,
    /// Whether the JIT is off. The game is the same either way.
    pub interprets: bool,
}

impl Start {
    /// The same game in every run: its date is in the year 2000.
    pub fn fixed(seed: u64) -> Self {
        Self { seed, time: 946_684_800, ..Self::default() }
    }
}

pub struct Game {
    scripts: Scripts,
    sim: Rc<RefCell<Simulation>>,
    build: Build,
    first_level: usize,
    /// The errors that have paused it.
    faults: Faults,
    scene: Scene,
    scene_is_current: bool,
    /// Swapped with the world's list, so that Lua reads it while the world is not borrowed.
    events: Vec<Event>,
}

impl Game {
    /// Runs the scripts' top levels. `watch` gets the chance to set a watchdog before any of them.
    pub fn load(build: Build, start: &Start, watch: impl FnOnce(&Arc<Pulse>)) -> Result<Self, Faults> {
        let first_level = build.first_level(start.level.as_deref())?;
        let sim =
            Rc::new(RefCell::new(Simulation::new(build.content.clone(), start.seed, start.saves.clone())));
        let mut scripts = Scripts::new(
            sim.clone(),
            Circumstances { time: start.time, utc_offset: start.utc_offset, compiles: !start.interprets },
        )?;
        watch(scripts.pulse());
        scripts.stage(&build.program, Some(&build.content))?;
        scripts.commit(build.program.clone(), &Merge::default());
        let (scene, faults) = (Scene::blank(build.content.settings.size), scripts.take_faults());
        Ok(Self {
            scripts,
            sim,
            build,
            first_level,
            faults,
            scene,
            scene_is_current: false,
            events: Vec::new(),
        })
    }

    /// Enters the first level. Call it once, before the first tick.
    pub fn start(&mut self) {
        self.enter(self.first_level, false);
        self.faults.extend(self.scripts.take_faults());
    }

    /// Enters the present level anew, keeping `game.state` and the game's script.
    pub fn restart_level(&mut self) {
        let level = self.content().levels.get_index_of(self.world().level_name());
        self.leave();
        self.scripts.resume();
        self.enter(level.unwrap_or_default(), true);
        self.sim.borrow_mut().canvas.clear();
        (self.faults, self.scene_is_current) = (self.scripts.take_faults(), false);
    }

    /// Enters a level between two ticks.
    pub fn go_now(&mut self, level: &str) {
        if let Some(level) = self.content().levels.get_index_of(level) {
            self.enter(level, false);
            self.sim.borrow_mut().canvas.clear();
            self.scene_is_current = false;
            self.faults.extend(self.scripts.take_faults());
        }
    }

    /// Runs some Lua between two ticks. An error in it pauses the game.
    pub fn with_scripts<T>(&mut self, run: impl FnOnce(&Scripts) -> T) -> T {
        let result = run(&self.scripts);
        self.faults.extend(self.scripts.take_faults());
        result
    }

    /// Lets go of all but the persistent entities, and returns those of them that have a name.
    fn leave(&mut self) -> BTreeMap<String, Slot> {
        self.scripts.leave_level();
        // Their `on_leave`, for what they were touching, may spawn more.
        self.step(World::end_broken_contacts);
        self.scripts.leave_level();
        self.world_mut().close_gaps();
        self.scripts.compact();
        self.scripts.named()
    }

    fn enter(&mut self, level: usize, again: bool) {
        let named = self.leave();
        let placed = self.world_mut().enter(level, &named);
        self.scripts.enter_level(&placed, again);
    }

    pub fn presentation(&self) -> Presentation {
        self.sim.borrow().presentation
    }

    pub fn files(&self) -> &crate::files::Files {
        &self.build.files
    }

    pub fn content(&self) -> &Arc<Content> {
        &self.build.content
    }

    pub fn world(&self) -> Ref<'_, World> {
        Ref::map(self.sim.borrow(), |sim| &sim.world)
    }

    fn world_mut(&self) -> RefMut<'_, World> {
        RefMut::map(self.sim.borrow_mut(), |sim| &mut sim.world)
    }

    /// While there are any, ticks do nothing. A reload clears them.
    pub fn faults(&self) -> &Faults {
        &self.faults
    }

    pub fn has_quit(&self) -> bool {
        self.sim.borrow().quit
    }

    /// What scripts have printed since the last call.
    pub fn take_printed(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.sim.borrow_mut().printed)
    }

    /// Each slot that has been written since the last call, with its file's bytes.
    pub fn take_saves(&mut self) -> BTreeMap<String, Vec<u8>> {
        self.sim.borrow_mut().saves.take_writes()
    }

    /// What scripts have wanted heard since the last call.
    pub fn take_sounds(&mut self) -> Vec<sound::Command> {
        self.sim.borrow_mut().sounds.take()
    }

    /// Bytes that Lua holds, garbage included.
    pub fn lua_memory(&self) -> usize {
        self.scripts.memory()
    }

    /// The last tick's picture. It is put together only when it is asked for.
    pub fn scene(&mut self) -> &Scene {
        if !std::mem::replace(&mut self.scene_is_current, true) {
            let sim = self.sim.borrow();
            self.scene.compose(&sim.world, &sim.canvas, &sim.shading);
        }
        &self.scene
    }

    /// The last tick's picture as pixels, drawn without a GPU.
    pub fn screenshot(&mut self) -> Image {
        let content = self.content().clone();
        scene::rasterise(self.scene(), &content.images, content.settings.filter, 1.0)
    }
}
