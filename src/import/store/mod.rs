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

use index::Indexed;
pub(crate) use index::{DatasheetId, Found};
pub(crate) use key::{key, words};
pub use listing::{DatasheetEntry, DatasheetSource};
pub(crate) use record::{
    About, Detachment, Enhancement, Faction, GamePhase, Size, Stored, StoredAbility, StoredModel,
    StoredSource, StoredWeapon, Stratagem, Turn,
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

    /// A source replaces an earlier version of itself. Beside any other of its name, it gets a number.
    pub(crate) fn insert(&mut self, source: StoredSource) -> DatasheetSource {
        let mut new = Indexed::new(source);
        let name = new.about.name.clone();
        let is_same_file = |it: &&Arc<Indexed>| it.about.path_checksum == new.about.path_checksum;
        if let Some(earlier) = self.sources.iter().find(is_same_file)
            && new.about.path_checksum.is_some()
        {
            new.about.name.clone_from(&earlier.about.name);
        }
        for number in 2.. {
            let Some(at) = self.sources.iter().position(|it| it.about.name == new.about.name) else { break };
            if new.is_version_of(&self.sources[at]) {
                self.sources.remove(at);
                break;
            }
            new.about.name = format!("{name} ({number})");
        }
        let added = DatasheetSource::of(&new);
        self.sources.push(Arc::new(new));
        added
    }
}
