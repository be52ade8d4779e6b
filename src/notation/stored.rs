//! The names that a catalog has from the player's datasheets.

use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;

use super::Notes;
use super::cursor::Cursor;
use crate::error::{Diagnostic, Result};
use crate::systems::{Name, fold};

pub(crate) struct StoredNames<U> {
    /// Only those that the questions have, as they spell them. One that cannot be used has the reason.
    named: HashMap<String, Result<Rc<StoredName<U>>>>,
    /// For suggestions.
    pub all_names: Vec<Name>,
}

/// The unit with this many models, if its datasheet has such a size.
type Sizer<U> = dyn Fn(&Cursor, &Notes, u32) -> Option<Result<StoredUnit<U>>>;

pub(crate) struct StoredName<U> {
    pub usual: StoredUnit<U>,
    pub sized: Box<Sizer<U>>,
}

/// A unit, with what is said wherever it is used.
pub(crate) struct StoredUnit<U> {
    pub unit: Arc<U>,
    pub notes: Vec<Diagnostic>,
    pub unmodelled: Vec<String>,
}

impl<U> Default for StoredNames<U> {
    fn default() -> Self {
        Self { named: HashMap::new(), all_names: Vec::new() }
    }
}

fn spelling(text: &str) -> String {
    fold(text).replace('"', "")
}

impl<U> StoredNames<U> {
    pub fn insert(&mut self, written: &str, stored: Result<Rc<StoredName<U>>>) {
        self.named.insert(spelling(written), stored);
    }

    pub(super) fn get(&self, text: &str) -> Option<Result<&StoredName<U>>> {
        if self.named.is_empty() {
            return None;
        }
        Some(self.named.get(&spelling(text))?.as_deref().map_err(Clone::clone))
    }

    /// `unit` as a question takes it. A stored one comes at the size of its `models`, and the `reader`
    /// is told where it is from.
    pub(super) fn take(
        &self,
        cursor: &Cursor,
        notes: &mut Notes,
        unit: &Arc<U>,
        models: Option<u32>,
    ) -> Result<Arc<U>> {
        let mut all = self.named.values().flatten();
        let Some(stored) = all.find(|stored| Arc::ptr_eq(&stored.usual.unit, unit)) else {
            return Ok(unit.clone());
        };
        let sized = models.and_then(|models| (stored.sized)(cursor, notes, models)).transpose()?;
        let StoredUnit { unit, notes: said, unmodelled } = sized.as_ref().unwrap_or(&stored.usual);
        for note in said {
            if notes.warnings.iter().all(|said| said.message() != note.message()) {
                notes.warnings.push(note.clone());
            }
        }
        notes.unmodelled_of_datasheets.extend_from_slice(unmodelled);
        Ok(unit.clone())
    }
}
