//! The built-in datasheets and the player's. The page hands each over once, and it is read when first needed.

use std::cell::{OnceCell, RefCell};
use std::io;

use flate2::read::GzDecoder;
use oddsmith::form::quote;
use oddsmith::{DatasheetEntry, DatasheetSource, Datasheets, Error, ErrorKind, Result};
use serde::Deserialize;
use ts_rs::TS;

use crate::inputs::{Files, file_name, options};
use crate::problem::{Outcome, Problem};
use crate::stored::{Rules, Store, StoredSource};

type Read = OnceCell<Result<Datasheets>>;

thread_local! {
    static OWN: RefCell<(String, Read)> = RefCell::default();
    static BUILT_IN: RefCell<(Vec<u8>, Read)> = RefCell::default();
}

pub fn set(text: String) {
    OWN.set((text, OnceCell::new()));
}

/// From a store that is compressed with gzip.
pub fn set_built_in(packed: &[u8]) {
    BUILT_IN.set((packed.into(), OnceCell::new()));
}

fn read(text: &str) -> Result<Datasheets> {
    if text.is_empty() { Ok(Datasheets::default()) } else { Datasheets::from_text(text) }
}

/// Its sources are marked as built in here, once, since that copies them.
fn unpack(packed: &[u8]) -> Result<Datasheets> {
    if packed.is_empty() {
        return Ok(Datasheets::default());
    }
    let text = io::read_to_string(GzDecoder::new(packed)).map_err(|cause| {
        Error::new(ErrorKind::Io, format!("the built-in datasheets are damaged: {cause}"))
    })?;
    Ok(Datasheets::default().with_built_in(read(&text)?))
}

fn own() -> Result<Datasheets> {
    OWN.with_borrow(|(text, datasheets)| datasheets.get_or_init(|| read(text)).clone())
}

pub fn get() -> Result<Datasheets> {
    let built_in =
        BUILT_IN.with_borrow(|(packed, datasheets)| datasheets.get_or_init(|| unpack(packed)).clone());
    Ok(own()?.with_built_in(built_in?))
}

#[derive(Deserialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Change {
    Add { file: String, date: String },
    Remove { source: String },
    Merge { text: String },
}

/// What the player's would be after the `change`.
pub fn change(change: Change, bytes: &[u8]) -> Outcome<Store> {
    let changed = || {
        let mut datasheets = own()?;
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
