//! Threads that load or play games.

use std::sync::{Mutex, mpsc};
use std::thread;

/// Scripts and the parsers of files need a deep stack.
pub(super) fn roomy_thread(name: &str) -> thread::Builder {
    thread::Builder::new().name(name.into()).stack_size(16 << 20)
}

/// Shares jobs out among the cores. Hands each job's result to `conclude` as soon as it and all before it are done.
pub fn in_order<J: Sync, R: Send>(
    jobs: &[J],
    work: impl Fn(&J) -> R + Sync,
    mut conclude: impl FnMut(&J, R),
) {
    let (senders, results): (Vec<_>, Vec<_>) = jobs.iter().map(|_| mpsc::channel()).unzip();
    let waiting = Mutex::new(jobs.iter().zip(senders));
    let next = || waiting.lock().ok()?.next();
    thread::scope(|scope| {
        for _ in 0..thread::available_parallelism().map_or(1, usize::from).min(jobs.len()) {
            let worker =
                || std::iter::from_fn(next).try_for_each(|(job, result)| result.send(work(job)).ok());
            roomy_thread("worker").spawn_scoped(scope, worker).expect("the system refused a thread");
        }
        let done = results.iter().map_while(|result| result.recv().ok());
        jobs.iter().zip(done).for_each(|(job, result)| conclude(job, result));
    });
}
