//! Which of a datasheet's kinds of model a list means by a name.

use super::name_key;
use crate::import::store::{Stored, words};
use crate::import::wargear::table::WargearTable;

/// A model's own name, and the wargear that follows it, as in `Walker with Banner (Rifle)`.
pub(super) fn split(name: &str) -> (&str, &str) {
    let marks = [" with ", " With ", " w/", " W/", "("];
    let found = marks.iter().filter_map(|mark| Some((name.find(mark)?, mark.len()))).min();
    found.map_or((name, ""), |(at, length)| (&name[..at], &name[at + length..]))
}

/// The names of the datasheet's models and of their variants, each with its kind.
fn names(stored: &Stored) -> impl Iterator<Item = (usize, &str)> {
    let variants = stored.wargear.iter().flat_map(|rules| &rules.variants);
    let kinds = stored.models.iter().map(|model| model.name.as_str()).enumerate();
    kinds.chain(variants.map(|variant| (variant.model, variant.name.as_str())))
}

pub(super) fn is_named(name: &str, stored: &Stored) -> bool {
    let own = name_key(split(name).0);
    names(stored).any(|(_, known)| name_key(split(known).0) == own)
}

/// Whether it ends as the name of one of the datasheet's models does: `Walker` for `Mist Walker`.
pub(super) fn is_akin(name: &str, stored: &Stored) -> bool {
    names(stored).any(|(_, known)| have_one_noun(name, known))
}

pub(super) fn have_one_noun(one: &str, other: &str) -> bool {
    words(split(one).0).last() == words(split(other).0).last()
}

/// The kind with this name, or else with its last word. Where names settle nothing, it is a kind that may be
/// this numerous, and that can have the most of these `weapons`.
pub(super) fn find(name: &str, count: u32, weapons: &[usize], table: &WargearTable) -> usize {
    let stored = table.stored;
    let (whole, own) = (name_key(name), words(split(name).0));
    let fit = |&(kind, known): &(usize, &str)| {
        let theirs = words(split(known).0);
        let by_name = (name_key(known) == whole, theirs == own, theirs.last() == own.last());
        let shared = theirs.iter().filter(|word| own.contains(word)).count();
        let most = stored.sizes.iter().map(|size| size.models[kind]).max().unwrap_or(0);
        let can_have = |weapon: &&usize| {
            table.defaults[kind].contains_key(weapon)
                || table.swaps_for(kind).any(|swap| swap.gains.contains_key(weapon))
        };
        let is_plain = split(known).1.is_empty();
        (by_name, most >= count, shared, weapons.iter().filter(can_have).count(), is_plain, most)
    };
    let all: Vec<_> = names(stored).collect();
    all.into_iter().rev().max_by_key(fit).map_or(0, |(kind, _)| kind)
}
