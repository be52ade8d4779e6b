//! The player's own datasheets, in which names are looked up.

mod choices;
mod combine;
mod from_odds;
mod from_roster;
mod index;
mod key;
mod listing;
mod lookup;
mod meaning;
mod naming;
mod old_copy;
mod pasted;
#[cfg(test)]
mod questions;
mod record;
mod sheet;
#[cfg(test)]
pub(super) mod testing;
mod text;
mod wargear;

use std::sync::Arc;

pub use choices::DatasheetChoices;
pub(crate) use combine::{CombinedFaction, CombinedUnit, rule_key};
pub(in crate::import) use from_roster::without_mode;
use index::Indexed;
pub(crate) use index::{DatasheetId, Found};
pub(crate) use key::{key, name_key, words};
pub use listing::{DatasheetEntry, DatasheetSource};
pub(crate) use meaning::Titles;
pub(crate) use naming::{Called, Picked};
pub use pasted::{PastedRule, RuleHolder, RuleKind};
pub(in crate::import) use pasted::{mend_army, mend_roster};
pub(crate) use record::{
    About, Detachment, Enhancement, Faction, GamePhase, Price, Size, SourceKind, Stored, StoredAbility,
    StoredModel, StoredSource, StoredWeapon, Stratagem, Turn,
};
pub(crate) use wargear::{Allowance, Gear, GearLimit, Variant, VariantLimit, WargearOption, WargearRules};

/// The datasheets that a player has added, from rosters, `.odds` files and data sets. A [`Loader`](crate::Loader)
/// hands them to the library. Clones share their contents.
#[derive(Clone, Debug, Default)]
pub struct Datasheets {
    /// In the order in which they were added, after any that are built in.
    sources: Vec<Arc<Indexed>>,
    pasted: Vec<PastedRule>,
}

impl Datasheets {
    /// Whether nothing has been added, and nothing is built in.
    pub fn is_empty(&self) -> bool {
        self.sources.is_empty()
    }

    /// Puts the sources that come with a program under the player's own. They cannot be removed, and
    /// [`to_text`](Self::to_text) leaves them out.
    ///
    /// ```
    /// use std::collections::BTreeMap;
    /// use oddsmith::{Datasheets, Options};
    ///
    /// let (mut shipped, files) = (Datasheets::default(), BTreeMap::from([("a.odds", "unit Wisp\n T3 Sv7+ W1")]));
    /// shipped.add("a.odds", "2026-07-31", &Options::default(), &files)?;
    /// let all = Datasheets::default().with_built_in(shipped);
    /// assert!(all.show("Wisp", &Options::default()).is_ok());
    /// assert_eq!(all.to_text(), Datasheets::default().to_text());
    /// # Ok::<(), oddsmith::Error>(())
    /// ```
    #[must_use]
    pub fn with_built_in(self, mut built_in: Self) -> Self {
        for source in built_in.sources.iter_mut().filter(|it| !it.about.is_built_in) {
            let about = &mut Arc::make_mut(source).about;
            about.is_built_in = true;
            about.name += " (built in)";
        }
        let own = self.sources.into_iter().filter(|it| !it.about.is_built_in);
        Self { sources: built_in.sources.into_iter().chain(own).collect(), pasted: self.pasted }
    }

    /// Adds the sources and the pasted rules of `other`, apart from those that are built in or that it has already.
    pub fn merge(&mut self, mut other: Self) {
        other.sources.retain(|new| !new.about.is_built_in);
        other.sources.retain(|new| self.sources.iter().all(|own| own.about.name != new.about.name));
        self.sources.extend(other.sources);
        self.merge_rules(other.pasted);
    }

    fn has_built_in(&self) -> bool {
        self.sources.iter().any(|it| it.about.is_built_in)
    }

    /// Whether all the player's sources were stored before sources were combined. The last of them then wins.
    fn keeps_order(&self) -> bool {
        let is_set_aside =
            |about: &About| about.is_built_in || (about.is_old_data_set() && self.has_built_in());
        let mut own = self.sources.iter().map(|it| &it.about).filter(|about| !is_set_aside(about)).peekable();
        own.peek().is_some() && own.all(|about| about.kind.is_none())
    }

    /// A source replaces an earlier version of itself. Beside any other of its name, it gets a number.
    pub(crate) fn insert(&mut self, source: StoredSource) -> DatasheetSource {
        let mut new = Indexed::new(source);
        let name = new.about.name.clone();
        let is_same_file =
            |it: &&Arc<Indexed>| !it.about.is_built_in && it.about.path_checksum == new.about.path_checksum;
        if let Some(earlier) = self.sources.iter().find(is_same_file)
            && new.about.path_checksum.is_some()
        {
            new.about.name.clone_from(&earlier.about.name);
        }
        for number in 2.. {
            let Some(at) = self.sources.iter().position(|it| it.about.name == new.about.name) else { break };
            if !self.sources[at].about.is_built_in && new.is_version_of(&self.sources[at]) {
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
