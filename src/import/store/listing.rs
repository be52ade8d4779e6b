//! What a store holds, as data.

use serde::Serialize;

use super::Datasheets;
use super::index::Indexed;
use super::key::{key, words};
use crate::error::{Error, Result};
use crate::notation::joined;
use crate::order::Sorting;

/// A file that has been added to the [`Datasheets`].
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct DatasheetSource {
    /// That of the file or the data set.
    pub name: String,
    /// 10 or 11.
    pub edition: u8,
    /// How many it has.
    pub datasheets: usize,
    /// As in `stats are from mine.rosz, of 2026-07-31`, with any credit and caveats after that.
    pub note: String,
    /// Whether it came with the program, by [`Datasheets::with_built_in`].
    pub is_built_in: bool,
}

/// One of the [`Datasheets`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct DatasheetEntry {
    /// As its source has it.
    pub name: String,
    /// For a unit of an `.odds` file, its army.
    pub faction: Option<String>,
    /// The number of models and the points of each size, smallest first.
    pub sizes: Vec<(u32, i64)>,
    /// 10 or 11.
    pub edition: u8,
    /// The name of its source.
    pub source: String,
}

impl DatasheetSource {
    pub(super) fn of(Indexed { about, units, .. }: &Indexed) -> Self {
        Self {
            name: about.name.clone(),
            edition: about.edition,
            datasheets: units.len(),
            note: about.note(),
            is_built_in: about.is_built_in,
        }
    }
}

impl Datasheets {
    /// In the order in which they were added.
    pub fn sources(&self) -> Vec<DatasheetSource> {
        self.sources.iter().map(|source| DatasheetSource::of(source)).collect()
    }

    /// By name, those that have every one of the `wanted` words in their name, faction or source.
    pub fn list(&self, wanted: &str) -> Result<Vec<DatasheetEntry>> {
        let (wanted, mut entries) = (words(wanted), Vec::new());
        for unit in self.sources.iter().enumerate().rev().flat_map(|(at, source)| source.units(at)) {
            let about = unit.about();
            let all = key(&format!("{} {} {}", unit.name(), unit.factions().join(" "), about.name));
            if wanted.iter().all(|word| all.contains(word)) {
                entries.push(DatasheetEntry {
                    name: unit.name().into(),
                    faction: unit.factions().first().cloned(),
                    sizes: unit.read()?.sizes.iter().map(|size| (size.total(), size.points)).collect(),
                    edition: about.edition,
                    source: about.name.clone(),
                });
            }
        }
        entries.order_by_key(|entry| entry.name.to_lowercase());
        Ok(entries)
    }

    /// Takes out the source with this name, or else the only one whose name starts with these words.
    pub fn remove(&mut self, name: &str) -> Result<DatasheetSource> {
        let (sources, wanted) = (self.sources(), words(name.rsplit(['/', '\\']).next().unwrap_or(name)));
        let starts = |at: &usize| !wanted.is_empty() && words(&sources[*at].name).starts_with(&wanted);
        let exact = sources.iter().position(|source| source.name == name);
        match (exact, &(0..sources.len()).filter(starts).collect::<Vec<_>>()[..]) {
            (Some(at), _) | (None, &[at]) if sources[at].is_built_in => Err(Error::invalid(format!(
                "`{}` comes with oddsmith, so it cannot be removed",
                sources[at].name
            ))
            .help("a newer source that you add takes its place")),
            (Some(at), _) | (None, &[at]) => Ok(DatasheetSource::of(&self.sources.remove(at))),
            _ if sources.is_empty() => Err(Error::invalid("there are no datasheets to remove")),
            _ => {
                let names = joined(sources.iter().map(|source| format!("`{}`", source.name)), ", ");
                Err(Error::invalid(format!("no one source is called `{name}`"))
                    .help(format!("the sources are {names}")))
            }
        }
    }
}
