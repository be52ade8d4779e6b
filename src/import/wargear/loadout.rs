//! Works out what each model carries, where a list gives only totals.
//!
//! Every model starts with its default wargear. The datasheet's swaps are then taken until the totals are
//! met, so `1x Hail gun` costs one model the rifle that it replaces, and no other weapon. Whatever no swap
//! explains is put right last, since the list is right even where the datasheet is out of date.

use std::cmp::Reverse;

use super::table::{Counts, Swap, WargearTable, add, count, without};
use crate::order::Sorting;

/// No option lets one model take more, so a damaged one cannot make the search long.
const MOST_PER_MODEL: u32 = 8;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::import) struct ArmedModel {
    /// An index into the datasheet's models.
    pub kind: usize,
    pub wargear: Counts,
    /// The options that it has taken, by number.
    options: Vec<usize>,
    /// What those options replaced.
    swapped_away: Vec<usize>,
}

/// What a list says that some models have between them.
pub(in crate::import) struct Totals<'a> {
    pub counts: &'a Counts,
    /// Whether they have no weapon that it does not name.
    pub is_complete: bool,
    /// Whether it also names something that the datasheet lacks, which may be a weapon under another name.
    pub has_unknown: bool,
    /// The number of models in the whole unit.
    pub unit_size: u32,
}

impl ArmedModel {
    pub fn new(kind: usize, table: &WargearTable) -> Self {
        Self { kind, wargear: table.defaults[kind].clone(), options: Vec::new(), swapped_away: Vec::new() }
    }

    /// How many options it has taken.
    pub fn changes(&self) -> usize {
        self.options.len()
    }

    pub fn take(&mut self, swap: &Swap) {
        self.options.push(swap.option);
        self.swapped_away.extend(swap.loses.keys());
        // Models that have taken the same options in another order are then equal.
        self.options.sort_unstable();
        self.swapped_away.sort_unstable();
        self.wargear = swap.applied_to(&self.wargear);
    }

    pub fn can_take(&self, swap: &Swap) -> bool {
        let taken = self.options.iter().filter(|&&option| option == swap.option).count() as u32;
        swap.kinds.contains(&self.kind)
            && taken < swap.per_model
            && without(&swap.loses, &self.wargear).is_empty()
    }

    /// How many fewer weapons it has than by default, of those that are `alike`.
    fn lack(&self, table: &WargearTable, alike: impl Fn(usize) -> bool) -> i64 {
        let total = |counts: &Counts| -> i64 {
            counts.iter().filter(|(entry, _)| alike(**entry)).map(|(_, &count)| i64::from(count)).sum()
        };
        total(&table.defaults[self.kind]) - total(&self.wargear)
    }
}

impl Totals<'_> {
    /// How many they must have, if the list says. Even a complete one may omit wargear that is no weapon.
    fn wanted(&self, entry: usize, table: &WargearTable) -> Option<u32> {
        self.counts.get(&entry).copied().or((self.is_complete && table.is_weapon(entry)).then_some(0))
    }

    /// Whether a swap brings models that have `held` nearer to the totals, and takes nothing past them.
    fn call_for(&self, swap: &Swap, held: &Counts, table: &WargearTable) -> bool {
        let has_room = |(&entry, &gained): (&usize, &u32)| {
            self.wanted(entry, table).is_none_or(|wanted| count(held, entry).saturating_add(gained) <= wanted)
        };
        let is_spare = |(&entry, &lost): (&usize, &u32)| {
            count(held, entry).saturating_sub(lost) >= count(self.counts, entry)
        };
        swap.gains.keys().any(|entry| self.counts.contains_key(entry))
            && swap.gains.iter().all(has_room)
            && swap.loses.iter().all(is_spare)
    }
}

pub(in crate::import) fn arm(models: &mut [ArmedModel], totals: &Totals, table: &WargearTable) {
    // The swap that assumes least comes first, and then the one that explains most.
    let mut swaps: Vec<_> = table.swaps.iter().collect();
    swaps.order_by_key(|swap| {
        let assumed = swap.gains.keys().filter(|entry| !totals.counts.contains_key(entry)).count();
        let size = |counts: &Counts| counts.values().copied().fold(0, u32::saturating_add);
        (assumed, Reverse((size(&swap.gains), size(&swap.loses))))
    });
    // One swap may replace what another gave. A list may also take more than the datasheet allows.
    for heeds_limits in [true, false] {
        for swap in &swaps {
            let allowed = swap.per_unit.iter().map(|allowance| allowance.of(totals.unit_size)).min();
            take(swap, allowed.filter(|_| heeds_limits).unwrap_or(u32::MAX), models, totals, table);
        }
    }
    let held = held(models);
    for (&entry, &total) in &held {
        remove(entry, total.saturating_sub(totals.wanted(entry, table).unwrap_or(total)), models);
    }
    for (entry, missing) in without(totals.counts, &held) {
        for bearer in give(entry, missing, models, table) {
            remove_replaced(entry, &mut models[bearer], totals, table);
        }
    }
    share_melee_weapons(models, table);
    for model in models {
        finish(model, totals, table);
    }
}

pub(super) fn held(models: &[ArmedModel]) -> Counts {
    let mut held = Counts::new();
    for (&entry, &count) in models.iter().flat_map(|model| &model.wargear) {
        add(&mut held, entry, count);
    }
    held
}

/// Takes a swap as often as the totals call for it, and at `most` so often. Unchanged models go first.
fn take(swap: &Swap, mut most: u32, models: &mut [ArmedModel], totals: &Totals, table: &WargearTable) {
    if swap.gains.keys().all(|entry| !totals.counts.contains_key(entry)) {
        return;
    }
    let mut held = held(models);
    let mut order: Vec<_> = (0..models.len()).rev().collect();
    order.order_by_key(|&index| models[index].options.len());
    for &index in order.iter().cycle().take(order.len() * swap.per_model.min(MOST_PER_MODEL) as usize) {
        if most == 0 || !totals.call_for(swap, &held, table) {
            return;
        }
        let model = &mut models[index];
        if model.can_take(swap) {
            model.take(swap);
            (held, most) = (swap.applied_to(&held), most - 1);
        }
    }
}

/// The last models lose it first, so that several losses fall on the same ones.
fn remove(entry: usize, mut spare: u32, models: &mut [ArmedModel]) {
    for model in models.iter_mut().rev() {
        let lost = spare.min(count(&model.wargear, entry));
        model.wargear = without(&model.wargear, &Counts::from([(entry, lost)]));
        spare -= lost;
    }
}

/// Gives wargear to the models that lack a weapon like it, and then evenly. Returns who got some.
pub(in crate::import) fn give(
    entry: usize,
    mut left: u32,
    models: &mut [ArmedModel],
    table: &WargearTable,
) -> Vec<usize> {
    let lack = |model: &ArmedModel| model.lack(table, |other| table.share_a_phase(entry, other));
    let mut order: Vec<_> = (0..models.len()).rev().collect();
    order.order_by_key(|&index| {
        let model = &models[index];
        let lack_of_any = model.lack(table, |other| table.is_weapon(other));
        (-lack(model), count(&model.wargear, entry), -lack_of_any, model.options.len())
    });
    let size = models.len() as u32;
    let mut shares = vec![0; models.len()];
    if size > 0 && !left.is_multiple_of(size) {
        for (share, &index) in shares.iter_mut().zip(&order) {
            *share = lack(&models[index]).clamp(0, left.into()) as u32;
            left -= *share;
        }
    }
    let mut bearers = Vec::new();
    for (turn, (share, index)) in shares.into_iter().zip(order).enumerate() {
        let share = share + left / size + u32::from((turn as u32) < left % size);
        add(&mut models[index].wargear, entry, share);
        bearers.extend((share > 0).then_some(index));
    }
    bearers
}

/// A weapon that no swap explains stands in for the unlisted ones of its phase, unless they are fixed.
fn remove_replaced(weapon: usize, model: &mut ArmedModel, totals: &Totals, table: &WargearTable) {
    let kind = model.kind;
    model.wargear.retain(|&other, _| {
        totals.counts.contains_key(&other)
            || !table.share_a_phase(weapon, other)
            || table.is_fixed(other, kind)
    });
}

/// A datasheet may have as an addition what is really a swap. No model has a spare while another has none.
fn share_melee_weapons(models: &mut [ArmedModel], table: &WargearTable) {
    let melee = |model: &ArmedModel| -> Vec<usize> {
        model.wargear.keys().copied().filter(|&entry| table.entries[entry].is_main_melee).collect()
    };
    let mut unarmed: Vec<_> = (0..models.len()).filter(|&index| melee(&models[index]).is_empty()).collect();
    for giver in 0..models.len() {
        if let [_, .., spare] = melee(&models[giver])[..]
            && let Some(taker) = unarmed.pop()
            && let Some(count) = models[giver].wargear.remove(&spare)
        {
            add(&mut models[taker].wargear, spare, count);
        }
    }
}

fn finish(model: &mut ArmedModel, totals: &Totals, table: &WargearTable) {
    let defaults = &table.defaults[model.kind];
    // A model that cannot fight has its melee weapon under another name in the list, or left out of it.
    let is_main_melee = |entry: &usize| table.entries[*entry].is_main_melee;
    let can_fight = |entry: &usize| is_main_melee(entry) || (table.is_melee(*entry) && !totals.has_unknown);
    if !model.wargear.keys().any(can_fight) {
        let is_wanted = |entry: &usize| totals.has_unknown || !model.swapped_away.contains(entry);
        model.wargear.extend(defaults.iter().filter(|(entry, _)| is_main_melee(entry) && is_wanted(entry)));
    }
    // Without options, nothing says whether unlisted wargear went with a weapon that is gone.
    let has_lost_a_weapon = without(defaults, &model.wargear).keys().any(|&entry| table.is_weapon(entry));
    if has_lost_a_weapon && !table.knows_options() {
        model.wargear.retain(|&entry, _| table.is_weapon(entry) || totals.counts.contains_key(&entry));
    }
}
