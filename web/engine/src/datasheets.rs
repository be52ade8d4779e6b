//! The player's datasheets. The page hands over their text once, and it is read when first needed.

use std::cell::{OnceCell, RefCell};

use oddsmith::form::quote;
use oddsmith::{DatasheetEntry, DatasheetSource, Datasheets, Result};
use serde::Deserialize;
use ts_rs::TS;

use crate::inputs::{Files, file_name, options};
use crate::problem::{Outcome, Problem};
use crate::stored::{Rules, Store, StoredSource};

thread_local! {
    static HELD: RefCell<(String, OnceCell<Result<Datasheets>>)> = RefCell::default();
}

pub fn set(text: String) {
    HELD.set((text, OnceCell::new()));
}

fn read(text: &str) -> Result<Datasheets> {
    if text.is_empty() { Ok(Datasheets::default()) } else { Datasheets::from_text(text) }
}

pub fn get() -> Result<Datasheets> {
    HELD.with_borrow(|(text, datasheets)| datasheets.get_or_init(|| read(text)).clone())
}

#[derive(Deserialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Change {
    Add { file: String, date: String },
    Remove { source: String },
    Merge { text: String },
}

/// What they would be after the `change`.
pub fn change(change: Change, bytes: &[u8]) -> Outcome<Store> {
    let changed = || {
        let mut datasheets = get()?;
        match change {
            Change::Add { file, date } => {
                let file = file_name(&file);
                datasheets.add(&file, &date, &options(None), &Files::one(&file, bytes)).map(drop)?;
            }
            Change::Remove { source } => datasheets.remove(&source).map(drop)?,
            Change::Merge { text } => datasheets.merge(read(&text)?),
        }
        let entries = datasheets.list("")?;
        let sources = datasheets.sources().into_iter().map(|source| listed(source, &entries)).collect();
        Ok(Store { text: datasheets.to_text(), sources })
    };
    changed().map_err(Problem::unplaced)
}

fn listed(source: DatasheetSource, entries: &[DatasheetEntry]) -> StoredSource {
    let own: Vec<_> = entries.iter().filter(|entry| entry.source == source.name).collect();
    let mut units = Vec::new();
    for namesakes in own.chunk_by(|a, b| a.name == b.name) {
        units.extend(namesakes.iter().map(|entry| match &entry.faction {
            Some(faction) if namesakes.len() > 1 => format!("{}/{}", quote(faction), quote(&entry.name)),
            _ => quote(&entry.name),
        }));
    }
    let rules = if source.edition == 10 { Rules::Tenth } else { Rules::Eleventh };
    StoredSource { name: source.name, rules, note: source.note, units }
}
