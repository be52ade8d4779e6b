//! The player's own datasheets, in which names are looked up.

mod from_odds;
mod from_roster;
mod index;
mod key;
mod listing;
mod lookup;
mod naming;
mod record;
mod sheet;
mod text;
mod wargear;

use std::sync::Arc;

pub(crate) use index::{DatasheetId, Found};
use index::Indexed;
pub(crate) use key::{key, words};
pub use listing::{DatasheetEntry, DatasheetSource};
pub(crate) use naming::names_a_source;
pub(crate) use record::{
    About, Detachment, Enhancement, Faction, GamePhase, Size, Stored, StoredAbility, StoredModel,
    StoredOrigin, StoredSource, StoredWeapon, Stratagem, Turn,
};
pub(crate) use wargear::{Allowance, Gear, GearLimit, Variant, VariantLimit, WargearOption, WargearRules};

/// The datasheets that a player has added, from rosters, `.odds` files and data sets. A [`Loader`](crate::Loader)
/// hands them to the library. Clones share their contents.
#[derive(Clone, Debug, Default)]
pub struct Datasheets {
    /// In the order in which they were added.
    sources: Vec<Arc<Indexed>>,
}

impl Datasheets {
    /// Whether nothing has been added.
    pub fn is_empty(&self) -> bool {
        self.sources.is_empty()
    }

    /// Adds the sources of `other`, apart from those whose name it has already.
    pub fn merge(&mut self, mut other: Self) {
        other.sources.retain(|new| self.sources.iter().all(|own| own.about.name != new.about.name));
        self.sources.extend(other.sources);
    }

    /// It replaces a source of the same name.
    pub(crate) fn insert(&mut self, source: StoredSource) -> DatasheetSource {
        self.sources.retain(|earlier| earlier.about.name != source.about.name);
        self.sources.push(Arc::new(Indexed::new(source)));
        DatasheetSource::of(&self.sources[self.sources.len() - 1])
    }
}
