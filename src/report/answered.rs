//! The digests of a grid, by row and column.

use super::digest::Digest;
use crate::answer::Label;
use crate::workbook;

/// A grid's answers.
pub(super) struct Answered<'a> {
    pub grid: &'a workbook::Grid,
    pub digests: &'a [Digest],
}

/// Takes the answers of the `grids` from the front of the `digests`.
pub(super) fn answered<'a>(grids: &'a [workbook::Grid], digests: &mut &'a [Digest]) -> Vec<Answered<'a>> {
    grids
        .iter()
        .map(|grid| Answered { grid, digests: digests.split_off(..grid.cases.len()).unwrap_or_default() })
        .collect()
}

impl<'a> Answered<'a> {
    pub fn rows(&self) -> impl Iterator<Item = &'a [Digest]> + use<'a> {
        self.digests.chunks(self.grid.columns)
    }

    pub fn is_one_line(&self) -> bool {
        self.grid.columns == 1 || self.grid.columns == self.digests.len()
    }

    /// Only a cell that was answered knows the target's stats.
    pub fn target(&self, column: usize) -> Label {
        let answered = self.rows().map(|row| &row[column]).find(|digest| digest.failure.is_none());
        answered.unwrap_or(&self.digests[column]).about.target.clone()
    }
}
