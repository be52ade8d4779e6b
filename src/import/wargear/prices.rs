//! What a unit's wargear costs.

use crate::import::datasheet::{Datasheet, Origin};
use crate::import::store::{key, rule_key, without_mode};
use crate::order::Sorting;
use crate::systems::wh40k::Phase;

/// How many it has of each piece of wargear, by key, in order. A weapon that shoots and fights counts once.
pub(in crate::import) fn counted(sheet: &Datasheet) -> Vec<(String, u32)> {
    let mut all: Vec<(String, Option<Phase>, u32)> = Vec::new();
    for (index, weapon) in sheet.weapons.iter().enumerate() {
        let first = &weapon.modes[0].name;
        let name = without_mode(first);
        all.push((rule_key(&name), Some(weapon.phase()), sheet.carried(index)));
    }
    for (index, ability) in sheet.abilities.iter().enumerate().filter(|(_, it)| it.origin == Origin::Wargear)
    {
        let bearers = sheet.bearers(index).into_iter().map(|group| sheet.models[group].count);
        all.push((rule_key(ability.name.as_ref()), None, bearers.fold(0, u32::saturating_add)));
    }
    all.extend(sheet.unresolved.iter().map(|(name, count)| (key(name.as_ref()), None, *count)));
    let total = |name: &String, phase| {
        all.iter().filter(|it| it.0 == *name && it.1 == phase).map(|it| it.2).fold(0, u32::saturating_add)
    };
    let mut counts: Vec<_> = all.iter().map(|(name, phase, _)| (name.clone(), total(name, *phase))).collect();
    counts.order_by(|a, b| b.cmp(a));
    counts.dedup_by(|a, b| a.0 == b.0);
    counts
}

/// What its wargear costs at these `prices`.
pub(in crate::import) fn paid(sheet: &Datasheet, prices: &[(String, i64)]) -> i64 {
    let cost = |(name, count): (String, u32)| {
        let price = prices.iter().find(|(priced, _)| rule_key(priced) == name)?;
        Some(price.1.saturating_mul(count.into()))
    };
    counted(sheet).into_iter().filter_map(cost).fold(0, i64::saturating_add)
}
