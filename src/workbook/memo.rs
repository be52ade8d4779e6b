//! What has been read of `.odds` files, kept for the next workbook.

use std::collections::{HashMap, VecDeque};
use std::fmt;
use std::sync::{Arc, Mutex, PoisonError};

use crate::import::AbilityReading;
use crate::notation::{Block, Entry, Noted};
use crate::systems::wh40k::Unit;

/// Enough for a field of armies, each with its corrections.
const MOST_FILES: usize = 64;

/// Remembers the last `.odds` files that were read with it as [`Options::memo`](crate::Options::memo), so that
/// many questions about the same units read them once. A file that has changed is read again. Clones share
/// what they remember, and should be used with the same limits.
#[derive(Clone, Default)]
pub struct Memo(Arc<Mutex<VecDeque<Arc<Remembered>>>>);

type ReadUnit = Noted<(Unit, Vec<AbilityReading>)>;

pub(super) struct Remembered {
    name: String,
    bytes: Vec<u8>,
    pub entries: Vec<Entry>,
    /// By where each starts.
    units: Mutex<HashMap<usize, ReadUnit>>,
}

impl Memo {
    pub(super) fn find(&self, name: &str, bytes: &[u8]) -> Option<Arc<Remembered>> {
        let mut files = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let at = files.iter().position(|file| file.name == name && file.bytes == bytes)?;
        let file = files.remove(at)?;
        files.push_front(file.clone());
        Some(file)
    }

    pub(super) fn add(&self, name: &str, bytes: Vec<u8>, entries: Vec<Entry>) -> Arc<Remembered> {
        let file = Arc::new(Remembered { name: name.into(), bytes, entries, units: Mutex::default() });
        let mut files = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        files.push_front(file.clone());
        files.truncate(MOST_FILES);
        file
    }
}

impl Remembered {
    pub fn unit(&self, block: &Block, read: impl FnOnce() -> ReadUnit) -> ReadUnit {
        let mut units = self.units.lock().unwrap_or_else(PoisonError::into_inner);
        units.entry(block.heading.range.start).or_insert_with(read).clone()
    }
}

impl fmt::Debug for Memo {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Memo").finish_non_exhaustive()
    }
}
