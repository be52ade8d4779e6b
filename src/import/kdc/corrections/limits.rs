//! The limits on wargear that the cards have, where the data set lets any number of models take it.

use std::collections::BTreeSet;

use super::mend;
use super::table::Fix;
use crate::error::Limits;
use crate::import::store::{Allowance, Size, Stored};
use crate::import::wargear::armourer::Armourer;
use crate::import::wargear::table::{Counts, Swap, WargearTable, count};

fn among(counts: &Counts, group: &[usize]) -> u32 {
    group.iter().map(|&entry| count(counts, entry)).sum()
}

/// `names` are those that the card's weapons have in the data set.
pub(super) fn missing(mut own: Stored, card: &Stored, names: &[String]) -> Vec<Fix> {
    let (limits, mut fixes) = (Limits::default(), Vec::new());
    let table = WargearTable::new(card, &limits);
    let is_extra = |entry: &usize| table.defaults.iter().all(|usual| !usual.contains_key(entry));
    let mut groups = Vec::new();
    for option in table.swaps.chunk_by(|a, b| a.option == b.option) {
        let gained =
            BTreeSet::from_iter(option.iter().flat_map(|swap| swap.gains.keys().copied()).filter(is_extra));
        if own.is_a_squad() && !option[0].per_unit.is_empty() {
            groups.push(Vec::from_iter(gained.iter().copied()));
            groups.extend(gained.into_iter().map(|entry| vec![entry]));
        }
    }
    for group in groups {
        let ours = WargearTable::new(&own, &limits);
        let own_entry = |&entry: &usize| {
            let weapon = card.weapons.iter().position(|it| it.name == table.entries[entry].name);
            let own = ours.named(weapon.map_or(table.entries[entry].name, |at| &names[at]))?;
            ours.defaults.iter().all(|usual| !usual.contains_key(&own)).then_some(own)
        };
        let Some(entries) = group.iter().map(own_entry).collect::<Option<Vec<_>>>() else { continue };
        let sizes =
            Vec::from_iter(own.sizes.iter().map(|size| (size, at_most(&table, &group, size.total()))));
        let largest = sizes.iter().map(|it| it.1).max().unwrap_or(0);
        let by_size = (1..=4)
            .flat_map(|count| [3, 5, 10, 20].map(|models| Allowance { count, per_models: Some(models) }));
        let flat = Allowance { count: largest, per_models: None };
        let fits = |it: &Allowance| sizes.iter().all(|(size, most)| it.of(size.total()) >= *most);
        let total = |it: &Allowance| sizes.iter().map(|(size, _)| it.of(size.total())).sum::<u32>();
        let allowance = [flat].into_iter().chain(by_size).filter(fits).min_by_key(total).unwrap_or(flat);
        if sizes.iter().any(|(size, _)| at_least(&ours, &entries, size) > allowance.of(size.total())) {
            let names = entries.iter().map(|&entry| ours.entries[entry].name.into()).collect();
            let fix = Fix::Most { allowance, names };
            fixes.extend(mend::unit(&mut own, &fix).map(|()| fix));
        }
    }
    fixes
}

/// No unit of so many `models` can have more of a `group` of wargear.
fn at_most(table: &WargearTable, group: &[usize], models: u32) -> u32 {
    let size = table.stored.size(Some(models));
    let of_option = |swaps: &[Swap]| {
        let takers: u32 = swaps[0].kinds.iter().map(|&kind| size.models[kind]).sum();
        let times =
            swaps[0].per_unit.iter().map(|it| it.of(models)).fold(takers * swaps[0].per_model, u32::min);
        times * swaps.iter().map(|swap| among(&swap.gains, group)).max().unwrap_or(0)
    };
    table.swaps.chunk_by(|a, b| a.option == b.option).map(of_option).sum()
}

/// Some unit of this `size` has so many.
fn at_least(table: &WargearTable, group: &[usize], size: &Size) -> u32 {
    let mut unit = Armourer::new(table, size);
    for swap in table.swaps.iter().filter(|swap| among(&swap.gains, group) > among(&swap.loses, group)) {
        while !table.repeats_an_option(swap) && unit.take(swap) {}
    }
    unit.models.iter().map(|model| among(&model.wargear, group)).sum()
}
