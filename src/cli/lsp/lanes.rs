//! Working out answers beside the server. Whatever turns out to be slow moves to a lane of its own.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::{Duration, Instant};

use oddsmith::answer::Monitor;
use oddsmith::{Error, ErrorKind, Result};

/// Work that takes longer is begun again in the slow lane.
const QUICK: Duration = Duration::from_millis(40);
/// Slow work waits for this long a pause in the typing, since large dice cannot be stopped once begun.
const PAUSE: Duration = Duration::from_millis(250);

/// Set once some work is no longer wanted.
#[derive(Clone, Default)]
pub struct Switch(Arc<AtomicBool>);

impl Switch {
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

impl Monitor for Switch {
    fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

struct Until<'a>(&'a Switch, Instant);

impl Monitor for Until<'_> {
    fn is_cancelled(&self) -> bool {
        self.0.is_cancelled() || Instant::now() > self.1
    }
}

/// Gives whether it got to its end.
type Attempt = Box<dyn Fn(&dyn Monitor) -> bool + Send>;

struct Job {
    attempt: Attempt,
    switch: Switch,
    asked: Instant,
}

pub struct Lanes {
    quick: Sender<Job>,
    slow: Sender<Job>,
}

impl Lanes {
    pub fn start() -> Self {
        let ((quick, quick_jobs), (slow, slow_jobs)) = (channel::<Job>(), channel());
        let overflow = slow.clone();
        lane(quick_jobs, move |job| {
            if !(job.attempt)(&Until(&job.switch, Instant::now() + QUICK)) {
                overflow.send(job).ok();
            }
        });
        lane(slow_jobs, |job| {
            std::thread::sleep(PAUSE.saturating_sub(job.asked.elapsed()));
            (job.attempt)(&job.switch);
        });
        Self { quick, slow }
    }

    /// Gives what comes of the `work` to `done`, unless it is cancelled.
    pub fn run<T>(
        &self,
        is_slow: bool,
        switch: &Switch,
        work: impl Fn(&dyn Monitor) -> Result<T> + Send + 'static,
        done: impl Fn(Result<T>) + Send + 'static,
    ) {
        let attempt = Box::new(move |monitor: &dyn Monitor| match guarded(|| work(monitor)) {
            Err(error) if error.kind() == ErrorKind::Cancelled => false,
            result => {
                done(result);
                true
            }
        });
        let lane = if is_slow { &self.slow } else { &self.quick };
        lane.send(Job { attempt, switch: switch.clone(), asked: Instant::now() }).ok();
    }
}

/// Each lane has its own threads, so that quick work never waits for them.
fn lane(jobs: Receiver<Job>, work: impl Fn(Job) + Send + 'static) {
    std::thread::spawn(move || {
        let each = move || jobs.into_iter().filter(|job| !job.switch.is_cancelled()).for_each(work);
        with_own_threads(each);
    });
}

pub fn with_own_threads(work: impl FnOnce() + Send) {
    match rayon::ThreadPoolBuilder::new().stack_size(8 << 20).build() {
        Ok(pool) => pool.install(work),
        Err(_) => work(),
    }
}

/// A fault in one answer must not end the server.
pub fn guarded<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    let fault = |_| Err(Error::new(ErrorKind::Invalid, "oddsmith has a fault here; please report it"));
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(fault)
}
