//! What a sheet keeps of each answer.

use super::answers::Summary;
use crate::answer::{About, Answer, Failures, Job, Label};
use crate::error::{Error, Result};
use crate::workbook;

pub(super) struct Entry {
    pub about: About,
    pub summary: Summary,
    pub failure: Option<Error>,
}

impl Entry {
    pub fn of(job: &Job, answer: Result<Answer>) -> Self {
        match answer {
            Ok(answer) => Self { summary: Summary::of(&answer.outcome), about: answer.about, failure: None },
            Err(error) => Self {
                summary: Summary::of_failure(&error),
                about: About::of(job.case),
                failure: Some(error),
            },
        }
    }
}

/// Fails if any of the `entries` did.
pub(super) fn check(jobs: &[Job], entries: &[Entry]) -> Result<()> {
    let mut failures = Failures::default();
    for (job, entry) in jobs.iter().zip(entries) {
        entry.failure.iter().for_each(|error| failures.add(job, error));
    }
    failures.check()
}

/// A grid's answers.
pub(super) struct Answered<'a> {
    pub grid: &'a workbook::Grid,
    pub entries: &'a [Entry],
}

/// Takes the answers of the `grids` from the front of the `entries`.
pub(super) fn answered<'a>(grids: &'a [workbook::Grid], entries: &mut &'a [Entry]) -> Vec<Answered<'a>> {
    grids
        .iter()
        .map(|grid| Answered { grid, entries: entries.split_off(..grid.cases.len()).unwrap_or_default() })
        .collect()
}

impl<'a> Answered<'a> {
    pub fn rows(&self) -> impl Iterator<Item = &'a [Entry]> + use<'a> {
        self.entries.chunks(self.grid.columns)
    }

    pub fn is_one_line(&self) -> bool {
        self.grid.columns == 1 || self.grid.columns == self.entries.len()
    }

    /// Only a cell that was answered knows the target's stats.
    pub fn target(&self, column: usize) -> Label {
        let answered = self.rows().map(|row| &row[column]).find(|entry| entry.failure.is_none());
        answered.unwrap_or(&self.entries[column]).about.target.clone()
    }
}
