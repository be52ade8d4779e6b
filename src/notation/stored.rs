//! The names that a catalog has from the player's datasheets.

use std::collections::HashMap;
use std::sync::Arc;

use super::{Named, Notes};
use crate::error::{Diagnostic, Result};
use crate::systems::{Name, Origin, UnitId, fold};

pub(crate) struct StoredNames<U> {
    datasheets: Vec<StoredName<U>>,
    /// Only the names that the questions have, as they spell them. One that cannot be used has the reason.
    named: HashMap<String, Result<UnitId>>,
    /// For suggestions.
    pub all_names: Vec<Name>,
}

/// The unit with this many models, if its datasheet has such a size.
type Sizer<U> = dyn Fn(u32) -> Option<Result<StoredUnit<U>>>;

pub(crate) struct StoredName<U> {
    pub usual: StoredUnit<U>,
    pub sized: Box<Sizer<U>>,
}

/// A unit, with what is said wherever it is used.
pub(crate) struct StoredUnit<U> {
    pub unit: Arc<U>,
    pub warnings: Vec<Diagnostic>,
    pub unmodelled: Vec<String>,
}

impl<U> Default for StoredNames<U> {
    fn default() -> Self {
        Self { datasheets: Vec::new(), named: HashMap::new(), all_names: Vec::new() }
    }
}

fn spelling(text: &str) -> String {
    fold(text).replace('"', "")
}

impl<U> StoredNames<U> {
    pub fn add(&mut self, datasheet: StoredName<U>) -> UnitId {
        self.datasheets.push(datasheet);
        UnitId { origin: Origin::Datasheets, index: self.datasheets.len() - 1 }
    }

    pub fn add_spelling(&mut self, written: &str, unit: Result<UnitId>) {
        self.named.insert(spelling(written), unit);
    }

    /// Each at its usual size.
    pub fn units(&self) -> impl Iterator<Item = &U> {
        self.datasheets.iter().map(|datasheet| &*datasheet.usual.unit)
    }

    pub(super) fn find(&self, name: &Name) -> Option<Result<Named<'_, U>>> {
        let found = self.named.get(&spelling(name.as_ref()))?.clone();
        Some(found.map(|id| Named::Unit(id, &self.datasheets[id.index].usual.unit)))
    }

    /// `unit` as a question takes it. A stored one comes with notes on where it is from. If its datasheet
    /// has a size with that many `models`, it is made anew at that size, and so has no id.
    pub(super) fn take(
        &self,
        notes: &mut Notes,
        id: UnitId,
        unit: &Arc<U>,
        models: Option<u32>,
    ) -> Result<(Option<UnitId>, Arc<U>)> {
        if id.origin != Origin::Datasheets {
            return Ok((Some(id), unit.clone()));
        }
        let datasheet = &self.datasheets[id.index];
        let sized = models.and_then(&datasheet.sized).transpose()?;
        let StoredUnit { unit, warnings, unmodelled } = sized.as_ref().unwrap_or(&datasheet.usual);
        warnings.iter().for_each(|warning| notes.say_once(warning.clone()));
        notes.unmodelled_of_datasheets.extend(unmodelled.iter().cloned());
        Ok((sized.is_none().then_some(id), unit.clone()))
    }
}
