//! Facts that the 40kdc data set lacks or has wrong. Each holds only while the record that it mends is unchanged.

#[cfg(test)]
mod compare;
#[cfg(test)]
mod limits;
mod mend;
mod pins;
#[cfg(test)]
mod remake;
mod table;
#[cfg(test)]
mod tests;

use std::sync::LazyLock;

use crate::import::store::{Stored, StoredSource, key};
use crate::order::Sorting;
pub(super) use pins::Pins;
use table::{Entry, Fix, Kind};

static TABLE: LazyLock<Vec<Entry>> = LazyLock::new(|| {
    table::parse(include_str!("../../../../data/corrections.txt")).expect("the table of corrections is valid")
});

/// Returns how many entries of the table still hold.
pub(super) fn correct(data_set: &mut StoredSource, pins: &Pins) -> usize {
    apply(&TABLE.iter().collect::<Vec<_>>(), data_set, pins).len()
}

/// Cards leave out who in a unit is a Character and what drones carry, as the data set does. These facts are
/// given to each card that is silent on them.
pub(in crate::import) fn complete(cards: &mut [Stored]) {
    complete_from(&TABLE, cards);
}

fn complete_from(table: &[Entry], cards: &mut [Stored]) {
    for entry in table.iter().filter(|entry| entry.is_written && entry.kind == Kind::Unit) {
        let fixes = entry.fixes.iter().filter(|fix| matches!(fix, Fix::Only { .. } | Fix::Brings { .. }));
        let fixes: Vec<_> = fixes.collect();
        if !fixes.is_empty()
            && let Some(at) = find_unit(cards, &entry.faction, &entry.name)
        {
            let held: Vec<_> =
                fixes.into_iter().filter(|fix| mend::unit(&mut cards[at], fix).is_some()).collect();
            mend::note(&mut cards[at], &held);
        }
    }
}

/// What was written goes first, since the rest was made from its result. Returns the entries that held.
fn apply<'a>(entries: &[&'a Entry], source: &mut StoredSource, pins: &Pins) -> Vec<&'a Entry> {
    let mut entries = entries.to_vec();
    entries.order_by_key(|entry| (!entry.is_written, entry.copied_from().is_none()));
    let mut mended = vec![Vec::new(); source.units.len()];
    entries.retain(|entry| {
        let is_pinned = entry.pin.is_some() && entry.pin == pin_of(entry, source, pins);
        is_pinned
            && match entry.kind {
                Kind::Unit => apply_to_unit(entry, &mut source.units, &mut mended),
                _ => mend::faction(entry, &mut source.factions),
            }
            .is_some()
    });
    for (unit, fixes) in source.units.iter_mut().zip(mended) {
        mend::note(unit, &fixes);
    }
    entries
}

/// An entry holds whole or not at all. `mended` has the fixes that each unit has had.
fn apply_to_unit<'a>(
    entry: &'a Entry,
    units: &mut Vec<Stored>,
    mended: &mut Vec<Vec<&'a Fix>>,
) -> Option<()> {
    let at = find_unit(units, entry.copied_from().unwrap_or(&entry.faction), &entry.name)?;
    let mut unit = units[at].clone();
    entry.fixes.iter().try_for_each(|fix| mend::unit(&mut unit, fix))?;
    if entry.copied_from().is_none() {
        units[at] = unit;
        mended[at].extend(&entry.fixes);
    } else if find_unit(units, &entry.faction, &entry.name).is_none() {
        let (faction, original) = (key(&entry.faction), &mut units[at]);
        // A chapter's copy has the chapter's parent too, and takes the original's place in the chapter.
        let parent =
            original.factions.iter().any(|it| key(it) == faction).then(|| original.factions[0].clone());
        original.factions.retain(|it| key(it) != faction);
        units.push(Stored { factions: [entry.faction.clone()].into_iter().chain(parent).collect(), ..unit });
        mended.push(mended[at].iter().copied().chain(&entry.fixes).collect());
    }
    Some(())
}

fn find_unit(units: &[Stored], faction: &str, name: &str) -> Option<usize> {
    let name = key(name);
    units.iter().position(|it| it.factions.first().is_some_and(|own| own == faction) && key(&it.name) == name)
}

/// The checksum that the record of an entry has now.
fn pin_of(entry: &Entry, source: &StoredSource, pins: &Pins) -> Option<u32> {
    let faction = entry.copied_from().unwrap_or(&entry.faction);
    let of = |faction: &str| pins.get(entry.kind, faction, &entry.name);
    // A chapter's units are filed under its parent.
    let parent = source.factions.iter().find(|it| it.name == faction).and_then(|it| it.parent.as_deref());
    of(faction).or_else(|| of(parent.filter(|_| entry.kind == Kind::Unit)?))
}
