//! Taking a unit's wargear options, as far as its datasheet allows.

use std::cmp::Reverse;

use super::loadout::{self, ArmedModel, Totals, held};
use super::table::{Counts, Swap, WargearTable, count};
use crate::import::remarks::Remarks;
use crate::import::store::{Size, VariantLimit, WargearRules};
use crate::notation::joined;
use crate::order::Sorting;

#[derive(Clone)]
pub(in crate::import) struct Armourer<'a> {
    table: &'a WargearTable<'a>,
    pub models: Vec<ArmedModel>,
    pub taken: Vec<&'a Swap>,
    /// What the unit is to end up with, as far as that is settled.
    totals: Counts,
}

impl<'a> Armourer<'a> {
    pub fn new(table: &'a WargearTable<'a>, size: &Size) -> Self {
        let kinds = size.models.iter().enumerate().flat_map(|(kind, &count)| vec![kind; count as usize]);
        let models = kinds.map(|kind| ArmedModel::new(kind, table)).collect();
        Self { table, models, taken: Vec::new(), totals: Counts::new() }
    }

    /// What has a count comes first, and the rest goes to as many as may still take it.
    pub fn arm(&mut self, chosen: &[(usize, Option<u32>)], remarks: &mut Remarks) {
        self.totals = chosen.iter().filter_map(|&(entry, count)| Some((entry, count?))).collect();
        let mut order = chosen.to_vec();
        order.order_by_key(|(_, count)| count.is_none());
        let wanted: Counts = chosen.iter().map(|&(entry, _)| (entry, 1)).collect();
        for (entry, total) in order {
            while total.is_none_or(|total| self.has(entry) < total) && self.gain(entry, &wanted) {}
            let unasked = if self.table.is_an_option(entry) { 1 } else { self.models.len() as u32 };
            self.totals
                .insert(entry, total.or(Some(self.has(entry)).filter(|&has| has > 0)).unwrap_or(unasked));
        }

        for (entry, total) in self.totals.clone() {
            while self.has(entry) > total && self.lose(entry) {}
        }

        let unmet = self.totals.iter().filter(|&(&entry, &total)| self.has(entry) != total);
        let unmet = joined(
            unmet.map(|(&entry, total)| format!("{total}x {}", self.table.entries[entry].name)),
            " with ",
        );
        if !unmet.is_empty() {
            let unit_size = self.models.len() as u32;
            remarks.warn(match (self.table.knows_options(), unit_size) {
                (false, _) => format!("nothing says whether it may have {unmet}, or in place of what"),
                (true, 1) => format!("the datasheet does not allow {unmet}"),
                (true, _) => format!("the datasheet does not allow {unmet} in {unit_size} models"),
            });
            self.insist();
            let totals = Totals { counts: &self.totals, is_complete: false, has_unknown: false, unit_size };
            loadout::arm(&mut self.models, &totals, self.table);
        }
    }

    /// Takes the options that are called for whatever their limits, and adds what none can give.
    fn insist(&mut self) {
        for (entry, total) in
            self.totals.clone().into_iter().filter(|&(entry, _)| self.table.is_an_option(entry))
        {
            for swap in self.table.swaps.iter().filter(|swap| swap.gains.contains_key(&entry)) {
                while let Some(taker) = self.taker(swap).filter(|_| self.has(entry) < total) {
                    self.models[taker].take(swap);
                }
            }
            loadout::give(entry, total.saturating_sub(self.has(entry)), &mut self.models, self.table);
        }
    }

    /// Swaps some of an `entry` away, if there is only one thing to take in its place.
    fn lose(&mut self, entry: usize) -> bool {
        let losing: Vec<_> = self.table.swaps.iter().filter(|swap| swap.loses.contains_key(&entry)).collect();
        losing.iter().all(|swap| swap.gains == losing[0].gains)
            && losing.into_iter().any(|swap| self.take(swap))
    }

    fn has(&self, entry: usize) -> u32 {
        self.models.iter().map(|model| count(&model.wargear, entry)).sum()
    }

    /// Gives some model more of an `entry`, if an option allows that, or another option makes way for one.
    fn gain(&mut self, entry: usize, wanted: &Counts) -> bool {
        let table = self.table;
        let mut giving: Vec<_> = table.swaps.iter().filter(|swap| swap.gains.contains_key(&entry)).collect();
        giving.retain(|swap| !table.repeats_an_option(swap));
        // The swap that changes least of what was not asked for comes first.
        let unasked = |counts: &Counts| counts.keys().filter(|it| !wanted.contains_key(it)).count();
        giving.order_by_key(|swap| (unasked(&swap.gains), Reverse(swap.gains.len()), swap.loses.len()));
        if giving.iter().any(|swap| self.take(swap)) {
            return true;
        }
        for swap in giving {
            for first in
                table.swaps.iter().filter(|it| it.gains.keys().any(|gain| swap.loses.contains_key(gain)))
            {
                let mut trial = self.clone();
                if trial.take(first) && trial.take(swap) && trial.has(entry) > self.has(entry) {
                    *self = trial;
                    return true;
                }
            }
        }
        false
    }

    /// Unchanged models go first, and of those the commonest kind.
    fn taker(&self, swap: &Swap) -> Option<usize> {
        let like = |model: &ArmedModel| self.table.stored.sizes[0].models[model.kind];
        let able = (0..self.models.len()).filter(|&at| self.models[at].can_take(swap));
        able.min_by_key(|&at| (self.models[at].changes(), Reverse(like(&self.models[at]))))
    }

    /// The unit after one more `swap`, for each unlike model that may take it.
    pub fn each_way(&self, swap: &'a Swap) -> impl Iterator<Item = Self> {
        let may_take = move |&at: &usize| {
            let model = &self.models[at];
            model.can_take(swap) && !self.models[..at].contains(model) && self.allows(swap, model.kind)
        };
        (0..self.models.len()).filter(may_take).map(move |taker| {
            let mut after = self.clone();
            after.models[taker].take(swap);
            after.taken.push(swap);
            after
        })
    }

    pub fn take(&mut self, swap: &'a Swap) -> bool {
        let Some(taker) = self.taker(swap).filter(|&at| self.allows(swap, self.models[at].kind)) else {
            return false;
        };
        self.models[taker].take(swap);
        self.taken.push(swap);
        true
    }

    /// The most models of a `kind` that its variants let have an `entry`, if they have a say in that.
    fn most_holders(&self, entry: usize, kind: usize, rules: &WargearRules) -> Option<u32> {
        let most = |swap: &Swap| {
            let limits = rules
                .variant_limits
                .iter()
                .filter(|it| swap.variant.is_some_and(|own| it.variants.contains(&own)));
            limits.map(|limit| self.room(limit, kind)).min().unwrap_or(u32::MAX)
        };
        let giving =
            self.table.swaps_for(kind).filter(|it| it.variant.is_some() && it.gains.contains_key(&entry));
        giving.map(most).reduce(u32::saturating_add)
    }

    fn room(&self, limit: &VariantLimit, kind: usize) -> u32 {
        let counted = self.models.iter().filter(|model| !limit.is_by_kind || model.kind == kind);
        limit.allowance.of(counted.count() as u32)
    }

    fn allows(&self, swap: &Swap, kind: usize) -> bool {
        let Some(rules) = &self.table.stored.wargear else { return false };
        let (size, before) = (self.models.len() as u32, held(&self.models));
        let after = swap.applied_to(&before);
        let times = |test: &dyn Fn(&Swap) -> bool| self.taken.iter().filter(|it| test(it)).count() as u32;

        let has_room = match swap.variant {
            None => (rules.options[swap.option].per_unit.iter())
                .all(|allowance| times(&|it| it.option == swap.option) < allowance.of(size)),
            Some(variant) => {
                rules.variant_limits.iter().filter(|it| it.variants.contains(&variant)).all(|limit| {
                    times(&|it| it.variant.is_some_and(|it| limit.variants.contains(&it)))
                        < self.room(limit, kind)
                })
            }
        };
        let has_a_variant = swap.gains.keys().all(|&entry| {
            let holders =
                self.models.iter().filter(|it| it.kind == kind && it.wargear.contains_key(&entry)).count();
            self.table.defaults[kind].contains_key(&entry)
                || self.most_holders(entry, kind, rules).is_none_or(|most| (holders as u32) < most)
        });
        let is_within_limits = rules.limits.iter().all(|limit| {
            let entries = self.table.counts_of(&limit.gear);
            let total = |held: &Counts| entries.keys().map(|&entry| count(held, entry)).sum::<u32>();
            total(&after) <= total(&before).max(limit.allowance.of(size))
        });
        let keeps_totals = self.totals.iter().all(|(&entry, &total)| {
            let (had, has) = (count(&before, entry), count(&after, entry));
            (had.min(total)..=had.max(total)).contains(&has)
        });
        has_room && has_a_variant && is_within_limits && keeps_totals
    }
}
