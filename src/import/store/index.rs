//! A source as it is held: names at hand, and each record as JSON until it is wanted.

use std::collections::HashSet;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::key::key;
use super::record::{About, Stored, StoredAbility, StoredSource};
use crate::error::{Error, Result};
use crate::import::names::name_or;

#[derive(Clone, Debug)]
pub(super) struct Indexed {
    pub about: About,
    pub factions: Vec<Row>,
    pub units: Vec<Row>,
}

#[derive(Clone, Debug)]
pub(super) struct Row {
    pub key: String,
    pub name: String,
    /// A unit's factions, or a faction's aliases.
    pub others: Vec<String>,
    pub json: String,
}

/// A datasheet's place in its store.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct DatasheetId {
    pub(super) source: usize,
    pub(super) row: usize,
}

/// A datasheet that has been found, and not yet read.
#[derive(Clone, Copy)]
pub(crate) struct Found<'a> {
    pub(super) id: DatasheetId,
    pub(super) source: &'a Indexed,
    pub(super) row: &'a Row,
}

impl Indexed {
    pub fn new(StoredSource { about, factions, units }: StoredSource) -> Self {
        Self {
            about,
            factions: factions.iter().map(|it| Row::new(&it.name, &it.aliases, it)).collect(),
            units: units.iter().map(|it| Row::new(&it.name, &it.factions, it)).collect(),
        }
    }

    /// `source` is its own place in the store.
    pub fn units(&self, source: usize) -> impl Iterator<Item = Found<'_>> {
        (0..self.units.len()).map(move |row| self.unit(DatasheetId { source, row }))
    }

    pub fn unit(&self, id: DatasheetId) -> Found<'_> {
        Found { id, source: self, row: &self.units[id.row] }
    }

    /// Whether it may take the place of an `earlier` source of its name, as it is from the same file. Where a
    /// path is not known, it must have one of the earlier's units.
    pub fn is_version_of(&self, earlier: &Self) -> bool {
        let keys: HashSet<_> = self.units.iter().map(|row| &row.key).collect();
        let is_kept = |row: &Row| self.about.edition == earlier.about.edition && keys.contains(&row.key);
        match self.about.path_checksum.zip(earlier.about.path_checksum) {
            Some((own, other)) => own == other,
            None => earlier.units.iter().any(is_kept),
        }
    }
}

impl Row {
    fn new(name: &str, others: &[String], record: &impl Serialize) -> Self {
        let on_one_line = |name: &str| name_or(name, "Unit").to_string();
        Self {
            key: key(name),
            name: on_one_line(name),
            others: others.iter().map(|other| on_one_line(other)).collect(),
            json: serde_json::to_string(record).expect("a record is plain data"),
        }
    }

    pub fn has_other(&self, wanted: &str) -> bool {
        self.others.iter().any(|other| key(other) == wanted)
    }

    pub fn read<T: DeserializeOwned>(&self) -> Result<T> {
        serde_json::from_str(&self.json).map_err(|cause| damaged(&self.name, &cause.to_string()))
    }
}

pub(super) fn damaged(name: &str, cause: &str) -> Error {
    Error::invalid(format!("the stored datasheet of `{name}` is damaged: {cause}"))
        .help("add its source again")
}

impl<'a> Found<'a> {
    pub fn name(&self) -> &'a str {
        &self.row.name
    }

    pub fn key(&self) -> &'a str {
        &self.row.key
    }

    /// Its own comes first.
    pub fn factions(&self) -> &'a [String] {
        &self.row.others
    }

    pub fn about(&self) -> &'a About {
        &self.source.about
    }

    /// Every index in it is in range, and it has a size.
    pub fn read(&self) -> Result<Stored> {
        let mut stored: Stored = self.row.read()?;
        if self.about().is_old_data_set() {
            stored.abilities.iter_mut().for_each(StoredAbility::doubt_lines);
        }
        let has_sizes = !stored.sizes.is_empty()
            && stored.sizes.iter().all(|size| size.models.len() == stored.models.len());
        let has_wargear = stored.models.iter().all(|model| {
            model.weapons.keys().all(|&weapon| weapon < stored.weapons.len())
                && model.abilities.iter().all(|&ability| ability < stored.abilities.len())
        });
        let (models, weapons, abilities) =
            (stored.models.len(), stored.weapons.len(), stored.abilities.len());
        let has_options = stored.wargear.as_ref().is_none_or(|it| it.fits(models, weapons, abilities));
        if has_sizes && has_wargear && has_options {
            Ok(stored)
        } else {
            Err(damaged(self.name(), "its parts do not agree"))
        }
    }
}
