//! The budget of one answer, and of the further questions that its extras ask.

use std::cell::Cell;

use super::{Extra, Monitor};
use crate::error::{Budget, ErrorKind, Limits, Result};

/// Extras work out some twenty more matchups, so each gets this share of the time allowed.
const SHARES: u64 = 20;

/// Whether an answer shares the memory with others that are being worked out at the same time.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Memory {
    Shared,
    Whole,
}

pub(super) struct Work<'a> {
    pub budget: Budget<'a>,
    pub monitor: &'a dyn Monitor,
    memory: Memory,
    extra_was_crowded: Cell<bool>,
}

impl<'a> Work<'a> {
    pub fn new(budget: Budget<'a>, memory: Memory, monitor: &'a dyn Monitor) -> Self {
        Self { budget, monitor, memory, extra_was_crowded: Cell::new(false) }
    }

    /// Whether the outcome depended on other answers, so that it must be worked out again alone.
    pub fn was_crowded(&self) -> bool {
        self.memory == Memory::Shared && (self.budget.was_crowded() || self.extra_was_crowded.get())
    }

    /// Being refused does not fail the answer, but being cancelled or crowded does. What makes no sense is absent.
    pub fn extra<T>(&self, work: impl FnOnce(&Budget) -> Result<T>) -> Result<Extra<T>> {
        let whole = self.budget.limits;
        let limits = Limits { seconds: whole.seconds.div_ceil(SHARES), ..whole.clone() };
        let budget = self.budget.beside(&limits);
        let result = work(&budget);
        self.extra_was_crowded.set(self.extra_was_crowded.get() || budget.was_crowded());
        match result {
            Err(error) if error.kind() == ErrorKind::Cancelled || self.was_crowded() => Err(error),
            Err(error) if error.kind() == ErrorKind::Limit => Ok(Extra::OverLimit),
            result => Ok(result.map_or(Extra::Absent, Extra::Found)),
        }
    }
}
