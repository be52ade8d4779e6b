//! Where a catalog looks for a name that no file has.

use std::rc::Rc;
use std::sync::Arc;

use crate::error::{Diagnostic, Result};
use crate::notation::english::wh40k::names::{Fit, Spoken, Title};
use crate::notation::joined;
use crate::systems::wh40k::decide::Outfitter;
use crate::systems::wh40k::{Wargear, Weapon};
use crate::systems::{Name, UnitId};

pub(crate) trait Resolver<U> {
    /// The unit with this whole `name`, as near as it comes to the `order`. It is `None` if nothing has the
    /// name, and an error if something has it and cannot be used.
    fn resolve(&self, name: &Name, order: &Order) -> Option<Result<Rc<Resolved<U>>>>;

    /// Whether all that has this name came with the program.
    fn is_built_in(&self, name: &Name) -> bool;

    /// Whether its questions are kept in a file or a document, where slang must go on meaning what it did.
    fn is_for_files(&self) -> bool;

    /// Whether it has any [`candidates`](Self::candidates) for these words. This is far quicker.
    fn may_have(&self, words: &str) -> bool;

    /// Every unit that some `words` may stand for. Of those that share a name, the plain one is first.
    fn candidates(&self, words: &str) -> Vec<Candidate>;

    /// Whether the `words` are for wargear, or a weapon's mode, that the unit of this `name` has or may take.
    fn has_wargear(&self, name: &Name, words: &str) -> bool;

    /// The commonest profile of the weapon that the `words` name, with a note on where it is from.
    fn weapon(&self, words: &str) -> Option<(Weapon, Diagnostic)>;

    /// What makes the loadouts of the datasheet with this whole `name`.
    fn outfitter(&self, name: &Name) -> Option<Arc<dyn Outfitter>>;

    /// The name of the faction that the `words` mean, and the whole name of each of its datasheets.
    fn faction(&self, words: &str) -> Option<(Name, Vec<Name>)>;

    /// The faction of a list that has `units` of these names.
    fn faction_with(&self, units: &[Name]) -> Option<Name>;

    /// A name that the `words` are a slip for.
    fn suggestion(&self, words: &str) -> Option<Name>;
}

/// What a question asks of a unit, beside its name.
#[derive(Clone, Default)]
pub(crate) struct Order {
    pub models: Option<u32>,
    pub wargear: Vec<Wargear>,
}

/// A unit, with what is said wherever it is used.
pub(crate) struct Resolved<U> {
    pub id: UnitId,
    pub unit: Arc<U>,
    pub warnings: Vec<Diagnostic>,
    /// What the rules of its army leave out.
    pub unmodelled: Vec<String>,
}

/// A unit that a player's words may stand for.
#[derive(Clone)]
pub(crate) struct Candidate {
    pub name: Name,
    /// Its own comes first, or else the one that the words gave. A file's unit has none.
    pub factions: Vec<Name>,
    /// Whether the words gave its faction.
    pub is_of_faction: bool,
    /// Whether it is a Combat Patrol's, or has been withdrawn.
    pub is_aside: bool,
    pub fit: Fit,
    pub title: Rc<Title>,
    /// Whether it may have several models.
    pub is_a_squad: bool,
    /// The names of the units that it may join.
    pub leads: Vec<Name>,
}

impl Candidate {
    /// As `Faction/Unit`.
    pub fn full_name(&self) -> Name {
        Name::new(&joined(self.factions.iter().take(1).chain([&self.name]), "/"))
    }

    /// Of `all` that some `words` may stand for, those that fit best, and of those the plain ones.
    pub fn likeliest<'a>(words: &str, all: impl IntoIterator<Item = &'a Self>) -> Vec<&'a Self> {
        let rank = |it: &Self| (it.is_aside && it.fit.is_partial, it.fit, it.is_aside, it.is_of_faction);
        let mut all = Vec::from_iter(all);
        let best = all.iter().map(|it| rank(it)).min();
        all.retain(|it| Some(rank(it)) == best);
        Spoken::new(words).plainest(all, |it| &it.title)
    }
}
