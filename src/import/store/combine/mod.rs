//! Putting a unit or a faction together from the sources that have it. `docs/armies.md` has the rules.

mod abilities;
mod faction;
mod stats;
#[cfg(test)]
mod tests;
mod unit;

use std::cmp::Reverse;

use super::Datasheets;
use super::record::{About, SourceKind};
use crate::order::Sorting;
pub(crate) use abilities::rule_key;
pub(crate) use faction::CombinedFaction;
pub(crate) use unit::CombinedUnit;

/// What one source has of something.
#[derive(Clone)]
struct Record<'a, T> {
    about: &'a About,
    /// Its source's place in the store.
    place: usize,
    age: Age,
    value: T,
}

/// The greater is the better source. Its fields are in order of weight.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Age {
    is_written: bool,
    is_final: bool,
    date: String,
}

impl Age {
    /// A record with no `date` of its own has that of its source.
    fn of(about: &About, date: &str, is_provisional: bool) -> Self {
        Self {
            is_written: about.kind == Some(SourceKind::Written),
            is_final: !is_provisional && !about.is_old_data_set(),
            date: if date.is_empty() { about.date.clone() } else { date.into() },
        }
    }
}

impl Datasheets {
    /// Puts the newest first, and leaves out each copy of the data set but its latest release.
    fn rank<T>(&self, records: &mut Vec<Record<T>>) {
        let data_sets = records.iter().filter(|it| it.about.is_data_set());
        let latest = data_sets.max_by_key(|it| (it.about.release(), it.place)).map(|it| it.place);
        records.retain(|it| !it.about.is_data_set() || Some(it.place) == latest);
        records.order_by_key(|it| Reverse(it.place));
        if !self.keeps_order() {
            records.order_by(|a, b| b.age.cmp(&a.age));
        }
    }
}

impl About {
    /// What puts copies of the data set in order.
    fn release(&self) -> (bool, &str, Vec<u32>) {
        let numbers = self.version.iter().flat_map(|it| it.split('.')).filter_map(|it| it.parse().ok());
        (!self.is_old_data_set(), &self.date, numbers.collect())
    }
}
