//! Work and memory, counted as they are spent.
//!
//! Whatever is about to do big arithmetic says what that will cost, from the sizes of the numbers in
//! its hands. No clock is read, so the same question is refused, or not, on every machine.

use std::cell::Cell;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use super::{Cost, Error, ErrorKind, Limits, Result, within};
use crate::parallel::in_parallel;

/// Nanoseconds of work between one look at the cancel switch and the next.
const BETWEEN_LOOKS: f64 = 2e6;
/// Bytes that a run really needs for each one counted, with the allocator's slack and the text of the results.
const OVERHEAD: f64 = 1.5;

/// What the answers of one run share: its memory, and the means to stop it.
pub(crate) struct Account<'a> {
    megabytes: AtomicU64,
    most_megabytes: u64,
    is_cancelled: &'a (dyn Fn() -> bool + Sync),
}

impl<'a> Account<'a> {
    pub fn new(is_cancelled: &'a (dyn Fn() -> bool + Sync)) -> Self {
        Self { megabytes: AtomicU64::new(0), most_megabytes: u64::MAX, is_cancelled }
    }

    /// Its answers are crowded past this much between them, even if their limits allow more.
    pub fn with_room_for(self, megabytes: u64) -> Self {
        Self { most_megabytes: megabytes, ..self }
    }

    pub fn budget<'b>(&'b self, limits: &'b Limits) -> Budget<'b> {
        let mut budget = Budget::new(limits);
        budget.account = Some(self);
        budget
    }
}

/// What one answer has spent.
pub(crate) struct Budget<'a> {
    pub limits: &'a Limits,
    account: Option<&'a Account<'a>>,
    nanoseconds: Cell<f64>,
    next_look: Cell<f64>,
    bytes_held: Cell<f64>,
    /// The most that it has needed. Freed memory is seldom given back, so this stays taken to the end.
    megabytes_taken: Cell<u64>,
    was_crowded: Cell<bool>,
}

impl<'a> Budget<'a> {
    /// For an answer that is a run by itself.
    pub fn new(limits: &'a Limits) -> Self {
        let (nanoseconds, next_look, bytes_held, megabytes_taken, was_crowded) = Default::default();
        Self { limits, account: None, nanoseconds, next_look, bytes_held, megabytes_taken, was_crowded }
    }

    /// A fresh budget in the same run, under other `limits`.
    pub fn beside<'b>(&'b self, limits: &'b Limits) -> Budget<'b> {
        self.account.map_or_else(|| Budget::new(limits), |account| account.budget(limits))
    }

    /// The results of `work` on each item, on every core. What each spends is counted here.
    pub fn on_every_core<T: Sync, U: Send>(
        &self,
        items: &[T],
        work: impl Fn(&T, &Budget) -> Result<U> + Sync + Send,
    ) -> Result<Vec<U>> {
        let (limits, account, start) = (self.limits, self.account, self.nanoseconds.get());
        let (spent, was_crowded) = (AtomicU64::new(0), AtomicBool::new(false));
        let results = in_parallel(items, |item| {
            let own = account.map_or_else(|| Budget::new(limits), |account| account.budget(limits));
            let before = start + spent.load(Ordering::Relaxed) as f64;
            own.nanoseconds.set(before);
            let result = own.spend(Cost::default()).and_then(|()| work(item, &own));
            spent.fetch_add((own.nanoseconds.get() - before) as u64, Ordering::Relaxed);
            was_crowded.fetch_or(own.was_crowded(), Ordering::Relaxed);
            result
        });
        self.was_crowded.set(self.was_crowded() || was_crowded.into_inner());
        self.spend(Cost { nanoseconds: spent.into_inner() as f64, bytes: 0.0 })?;
        results.into_iter().collect()
    }

    /// Pays for work that is about to be done. Its memory is needed only while it lasts.
    pub fn spend(&self, cost: Cost) -> Result<()> {
        self.foresee(cost)?;
        let spent = self.nanoseconds.get() + cost.nanoseconds;
        self.nanoseconds.set(spent);
        if spent >= self.next_look.get() {
            self.next_look.set(spent + BETWEEN_LOOKS);
            if self.account.is_some_and(|account| (account.is_cancelled)()) {
                return Err(Error::new(ErrorKind::Cancelled, "the work was cancelled"));
            }
        }
        self.make_room(cost.bytes)
    }

    /// Refuses now what is sure to be refused later.
    pub fn foresee(&self, cost: Cost) -> Result<()> {
        let seconds = (self.nanoseconds.get() + cost.nanoseconds) / 1e9;
        if seconds <= self.limits.seconds as f64 {
            return Ok(());
        }
        within("seconds of work", seconds.ceil() as u64, self.limits.seconds)
    }

    /// Counts the memory of `cost` as in use, until the result is dropped.
    pub fn hold(&self, cost: Cost) -> Result<Reservation<'_>> {
        let mut held = Reservation { budget: self, bytes: 0.0 };
        held.add(cost).map(|()| held)
    }

    /// Whether it was refused memory only because other answers had it. Alone, it may finish.
    pub fn was_crowded(&self) -> bool {
        self.was_crowded.get()
    }

    fn make_room(&self, bytes: f64) -> Result<()> {
        let needed = ((self.bytes_held.get() + bytes) * OVERHEAD / 1e6) as u64;
        let taken = self.megabytes_taken.get();
        if needed <= taken {
            return Ok(());
        }
        within("MB of memory", needed, self.limits.memory_megabytes)?;
        self.megabytes_taken.set(needed);
        let Some(account) = self.account else { return Ok(()) };
        let others = account.megabytes.fetch_add(needed - taken, Ordering::Relaxed) - taken;
        within("MB of memory", others + needed, self.limits.memory_megabytes.min(account.most_megabytes))
            .inspect_err(|_| self.was_crowded.set(true))
    }
}

impl Drop for Budget<'_> {
    fn drop(&mut self) {
        if let (Some(account), taken @ 1..) = (self.account, self.megabytes_taken.get()) {
            account.megabytes.fetch_sub(taken, Ordering::Relaxed);
        }
    }
}

impl Cost {
    /// The same work again, in as much memory again.
    pub fn twice(self) -> Self {
        Self { nanoseconds: 2.0 * self.nanoseconds, bytes: 2.0 * self.bytes }
    }
}

/// Memory in use.
pub(crate) struct Reservation<'a> {
    budget: &'a Budget<'a>,
    bytes: f64,
}

impl Reservation<'_> {
    pub fn add(&mut self, cost: Cost) -> Result<()> {
        self.bytes += cost.bytes;
        self.budget.bytes_held.set(self.budget.bytes_held.get() + cost.bytes);
        self.budget.make_room(0.0)
    }
}

impl Drop for Reservation<'_> {
    fn drop(&mut self) {
        self.budget.bytes_held.set(self.budget.bytes_held.get() - self.bytes);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn megabytes(amount: f64) -> Cost {
        Cost { bytes: amount * 1e6 / OVERHEAD, nanoseconds: 0.0 }
    }

    #[test]
    fn work_adds_up() {
        let limits = Limits::default();
        let (budget, half_a_minute) = (Budget::new(&limits), Cost { nanoseconds: 30e9, bytes: 0.0 });
        assert_eq!([(); 3].map(|()| budget.spend(half_a_minute).is_ok()), [true, true, false]);
    }

    #[test]
    fn work_on_every_core_adds_up_too() {
        let limits = Limits::default();
        let (budget, third) = (Budget::new(&limits), Cost { nanoseconds: 20e9, bytes: 0.0 });
        assert_eq!(
            [(); 2].map(|()| budget.on_every_core(&[(); 2], |(), own| own.spend(third)).is_ok()),
            [true, false]
        );
    }

    #[test]
    fn memory_adds_up_only_while_it_is_held() {
        let limits = Limits::default();
        let budget = Budget::new(&limits);
        let held = budget.hold(megabytes(1_500.0)).unwrap();
        assert!(budget.spend(megabytes(1_500.0)).is_err() && !budget.was_crowded());
        drop(held);
        assert!(budget.spend(megabytes(1_500.0)).is_ok());
    }

    #[test]
    fn the_answers_of_a_run_share_its_memory() {
        let (limits, account) = (Limits::default(), Account::new(&|| false));
        let (first, second) = (account.budget(&limits), account.budget(&limits));
        first.spend(megabytes(1_500.0)).unwrap();
        assert!(second.spend(megabytes(1_500.0)).is_err() && second.was_crowded());
        drop((first, second));
        assert!(account.budget(&limits).spend(megabytes(1_500.0)).is_ok());
    }

    #[test]
    fn a_cancelled_run_does_no_more_work() {
        let (limits, account) = (Limits::default(), Account::new(&|| true));
        assert_eq!(account.budget(&limits).spend(Cost::default()).unwrap_err().kind(), ErrorKind::Cancelled);
    }
}
