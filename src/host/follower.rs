//! A second game that plays the journal on a thread of its own, some way behind, ready to take over.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, Sender, TryRecvError, channel};
use std::sync::{Arc, PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard};
use std::thread::JoinHandle;

use super::watchdog;
use crate::diagnostic::Diagnostic;
use crate::timeline::{Entry, Journal, Replay, Stills};

/// So many are copied out at a time, so that the journal is never held for long.
const BATCH: usize = 256;

#[derive(Clone)]
pub struct SharedJournal(Arc<RwLock<Journal>>);

impl SharedJournal {
    pub fn new(journal: Journal) -> Self {
        Self(Arc::new(journal.into()))
    }

    pub fn read(&self) -> RwLockReadGuard<'_, Journal> {
        self.0.read().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn write(&self) -> RwLockWriteGuard<'_, Journal> {
        self.0.write().unwrap_or_else(PoisonError::into_inner)
    }
}

pub enum Order {
    /// Play up to this tick, and wait there.
    Trail(u64),
    /// Play so many of the journal's entries, then these others, and hand the game over.
    Arrive(usize, Vec<Entry>),
}

pub struct Arrival {
    pub replay: Replay,
    /// Of the ticks that are not in the journal.
    pub stills: Stills,
}

// SAFETY: a game's `Rc`s and its Lua state are reached only through it, and it moves whole, from a thread that then ends.
unsafe impl Send for Arrival {}

/// Its thread ends soon after it is dropped.
pub struct Follower {
    orders: Sender<Order>,
    ticks: Arc<AtomicU64>,
    thread: JoinHandle<Result<Arrival, Diagnostic>>,
}

impl Follower {
    pub fn start(journal: SharedJournal) -> Self {
        let ((orders, inbox), ticks) = (channel(), Arc::new(AtomicU64::new(0)));
        let (progress, thread) = (ticks.clone(), super::workers::roomy_thread("follower"));
        let thread =
            thread.spawn(move || follow(&journal, &inbox, &progress)).expect("the system refused a thread");
        Self { orders, ticks, thread }
    }

    pub fn order(&self, order: Order) {
        // One that has failed says so in `finish`.
        let _ = self.orders.send(order);
    }

    pub fn ticks(&self) -> u64 {
        self.ticks.load(Relaxed)
    }

    pub fn is_finished(&self) -> bool {
        self.thread.is_finished()
    }

    pub fn finish(self) -> Result<Arrival, Diagnostic> {
        self.thread.join().unwrap_or_else(|bug| std::panic::resume_unwind(bug))
    }
}

fn follow(
    journal: &SharedJournal,
    orders: &Receiver<Order>,
    progress: &AtomicU64,
) -> Result<Arrival, Diagnostic> {
    // The frames come first. On Linux this is for the one thread.
    #[cfg(target_os = "linux")]
    let _ = rustix::process::nice(19);
    let start = journal.read().start.clone();
    let first = journal.read().first.clone();
    // What has been played once needs no watchdog, and one would blame a thread that is kept waiting.
    let mut replay = Replay::new(&start, &first, |_| {})
        .map_err(|_| Diagnostic::general("the game did not start again"))?;
    let (mut position, mut order, dropped) =
        (0, Order::Trail(0), || Diagnostic::general("it is no longer wanted"));
    loop {
        let is_there = |position, replay: &Replay| match order {
            Order::Trail(tick) => replay.ticks() >= tick,
            Order::Arrive(length, _) => position >= length,
        };
        let batch: Vec<Entry> = journal.read().entries().iter().skip(position).take(BATCH).cloned().collect();
        for entry in &batch {
            if is_there(position, &replay) {
                break;
            }
            replay.play(entry).map_err(|drift| drift.error())?;
            position += 1;
            progress.store(replay.ticks(), Relaxed);
        }
        order = match (is_there(position, &replay) || batch.is_empty(), order) {
            (true, Order::Arrive(_, tail)) => return arrive(replay, &tail, progress),
            (true, _) => orders.recv().map_err(|_| dropped())?,
            (false, order) => match orders.try_recv() {
                Err(TryRecvError::Empty) => order,
                next => next.map_err(|_| dropped())?,
            },
        };
    }
}

fn arrive(mut replay: Replay, tail: &[Entry], progress: &AtomicU64) -> Result<Arrival, Diagnostic> {
    watchdog::watch(replay.game.scripts().pulse());
    let mut stills = Stills::default();
    for entry in tail {
        replay.play(entry).map_err(|drift| drift.error())?;
        if *entry == Entry::Tick {
            let tick = replay.ticks();
            stills.add(&mut replay.game, tick);
            progress.store(tick, Relaxed);
        }
    }
    Ok(Arrival { replay, stills })
}
