//! The legal loadouts of one size of a datasheet that may be its best in one phase.
//!
//! Loadouts differ by what the unit carries in all for that phase. One is passed over if another is no worse in
//! any respect. If there are still too many, each swap is tried alone, and then they are taken best first.

use std::collections::{BTreeMap, BTreeSet};

use num_rational::BigRational;

use super::armourer::Armourer;
use super::loadout::held;
use super::table::{Counts, Swap, WargearTable, count, without};
use crate::dice::Dice;
use crate::error::{Limits, Result};
use crate::import::remarks::Remarks;
use crate::import::store::{Size, Stored, rule_key};
use crate::order::Sorting;
use crate::systems::Name;
use crate::systems::wh40k::decide::Score;
use crate::systems::wh40k::{Phase, Wargear, Weapon};

/// How many ways to spread wargear over the models are looked at, for each loadout that may be tried.
const SPREADS: usize = 12;

/// What a unit carries that matters, and what its options cost.
type Key = (Counts, i64);

pub(in crate::import) struct Search<'a> {
    table: WargearTable<'a>,
    phase: Phase,
    /// Whether weapons may be compared by their stats, as they may unless some rule names one.
    goes_by_stats: bool,
    /// For each entry, whether it changes the attacks or the cost.
    matters: Vec<bool>,
    /// For each entry, whether it has a price or a limit, so that its stats do not settle its worth.
    is_tied: Vec<bool>,
}

impl<'a> Search<'a> {
    pub fn new(
        stored: &'a Stored,
        prices: &[(String, i64)],
        phase: Phase,
        goes_by_stats: bool,
        limits: &Limits,
    ) -> Self {
        let table = WargearTable::new(stored, limits);
        let gear_limits = stored.wargear.iter().flat_map(|rules| &rules.limits);
        let limited = BTreeSet::from_iter(gear_limits.flat_map(|it| table.counts_of(&it.gear).into_keys()));
        let helps = |&ability: &usize| {
            let lines = stored.abilities[ability].ability().lines;
            lines.is_none_or(|lines| lines.iter().flat_map(|it| it.effects()).any(|it| !it.rule.is_defence()))
        };
        let (mut matters, mut is_tied) = (Vec::new(), Vec::new());
        for (at, entry) in table.entries.iter().enumerate() {
            let is_priced = prices.iter().any(|(name, _)| rule_key(name) == rule_key(entry.name));
            let attacks = entry.modes.iter().any(|mode| mode.phase == phase);
            matters.push(is_priced || attacks || entry.abilities.iter().any(helps));
            is_tied.push(is_priced || limited.contains(&at));
        }
        Self { table, phase, goes_by_stats, matters, is_tied }
    }

    /// Gives `score` each loadout as a question asks for it, and says whether the best is sure to be among them.
    pub fn run(&self, size: &Size, most: usize, score: &mut Score<Vec<Wargear>>) -> Result<bool> {
        let (usual, mut tried) =
            (Armourer::new(&self.table, size), BTreeMap::<Key, Option<BigRational>>::new());
        let mut try_out = |unit: &Armourer| -> Result<_> {
            let key = self.key(unit);
            if !tried.contains_key(&key) {
                tried.insert(key.clone(), self.asked(unit, &usual).map(&mut *score).transpose()?);
            }
            Ok(tried[&key].clone())
        };
        let mut top = try_out(&usual)?;
        if most == 0 {
            return Ok(false);
        }
        let swaps = self.useful_swaps();
        if let Some(all) = self.unbeaten(&usual, &swaps, most) {
            return all.iter().try_fold(true, |is_whole, unit| Ok(try_out(unit)?.is_some() && is_whole));
        }
        let (mut promising, mut later) = (Vec::new(), Vec::new());
        for swap in swaps {
            let mut once = usual.clone();
            if !once.take(swap) {
                later.push(swap);
            } else if let gained @ Some(_) = try_out(&once)?
                && (gained > top || self.makes_way(swap))
            {
                promising.push((gained, swap));
            }
        }
        promising.order_by(|a, b| b.0.cmp(&a.0));
        let mut best = usual.clone();
        for swap in promising.into_iter().map(|it| it.1).chain(later) {
            let mut trial = best.clone();
            while trial.take(swap) {}
            let own = try_out(&trial)?;
            if own >= top {
                (best, top) = (trial, own);
            }
        }
        Ok(false)
    }

    fn mattering(&self, counts: &Counts) -> Counts {
        counts
            .iter()
            .filter(|(entry, _)| self.matters[**entry])
            .map(|(&entry, &count)| (entry, count))
            .collect()
    }

    fn key(&self, unit: &Armourer) -> Key {
        (self.mattering(&held(&unit.models)), unit.taken.iter().map(|swap| swap.points).sum())
    }

    /// What a question asks for to get this `unit`, if any can.
    fn asked(&self, unit: &Armourer, usual: &Armourer) -> Option<Vec<Wargear>> {
        let (now, before) = (held(&unit.models), held(&usual.models));
        let totals =
            |entries: Counts| Vec::from_iter(entries.into_keys().map(|it| (it, Some(count(&now, it)))));
        let gained = totals(without(&now, &before));
        let changed = [gained.clone(), totals(without(&before, &now))].concat();
        let gives_it = |chosen: &Vec<_>| {
            let (mut armed, mut remarks) = (usual.clone(), Remarks::default());
            armed.arm(chosen, &mut remarks);
            remarks.warnings.is_empty() && self.key(&armed) == self.key(unit)
        };
        let named =
            |(entry, count): (usize, _)| Wargear { count, name: Name::new(self.table.entries[entry].name) };
        let reversed = Vec::from_iter(gained.iter().rev().copied());
        Some(
            [totals(self.mattering(&without(&now, &before))), gained, reversed, changed]
                .into_iter()
                .find(gives_it)?
                .into_iter()
                .map(named)
                .collect(),
        )
    }

    /// Every loadout that no free swap is sure to better, unless there are more than `most`.
    fn unbeaten<'b>(
        &'b self,
        usual: &Armourer<'b>,
        swaps: &[&'b Swap],
        most: usize,
    ) -> Option<Vec<Armourer<'b>>> {
        let is_upgrade = |swap: &Swap| self.is_free(swap) && self.covers(&swap.gains, &swap.loses);
        let swaps = Vec::from_iter(swaps.iter().map(|&swap| (swap, is_upgrade(swap))));
        let (mut open, mut seen, mut found) = (vec![usual.clone()], BTreeSet::new(), BTreeMap::new());
        while let Some(unit) = open.pop() {
            let mut is_beaten = false;
            for &(swap, is_upgrade) in &swaps {
                for after in unit.each_way(swap) {
                    let mut models = after.models.clone();
                    models.sort_unstable();
                    is_beaten |= is_upgrade;
                    open.extend(seen.insert(models).then_some(after));
                }
            }
            if !is_beaten {
                found.entry(self.key(&unit)).or_insert(unit);
            }
            if found.len() > most || seen.len() > most * SPREADS {
                return None;
            }
        }
        Some(found.into_values().collect())
    }

    /// Without those that gain nothing, or no more than another choice of their option does.
    fn useful_swaps(&self) -> Vec<&Swap> {
        let all = Vec::from_iter(self.table.swaps.iter().filter(|swap| !self.table.repeats_an_option(swap)));
        let is_beaten = |at: usize, swap: &Swap| {
            all.iter().enumerate().any(|(place, other)| {
                (other.option, other.variant, &other.loses) == (swap.option, swap.variant, &swap.loses)
                    && self.is_free(other)
                    && self.covers(&other.gains, &swap.gains)
                    && (place < at || !self.covers(&swap.gains, &other.gains))
            })
        };
        let is_useless = |&(at, swap): &(usize, &&Swap)| {
            self.is_free(swap)
                && !self.makes_way(swap)
                && (self.covers(&swap.loses, &swap.gains) || is_beaten(at, swap))
        };
        all.iter().enumerate().filter(|it| !is_useless(it)).map(|(_, swap)| *swap).collect()
    }

    fn is_free(&self, swap: &Swap) -> bool {
        swap.points == 0 && !swap.gains.keys().chain(swap.loses.keys()).any(|&entry| self.is_tied[entry])
    }

    /// Whether it gives what another swap replaces.
    fn makes_way(&self, swap: &Swap) -> bool {
        let mut others = swap.kinds.iter().flat_map(|&kind| self.table.swaps_for(kind));
        others.any(|other| other.loses.keys().any(|entry| swap.gains.contains_key(entry)))
    }

    /// Whether `these` have, for each of `those` that matters, one that is no worse.
    fn covers(&self, these: &Counts, those: &Counts) -> bool {
        let mut spare = without(these, those);
        self.mattering(&without(those, these)).into_iter().all(|(entry, needed)| {
            let better =
                spare.iter_mut().find(|(own, left)| **left >= needed && self.is_no_worse(**own, entry));
            better.map(|(_, left)| *left -= needed).is_some()
        })
    }

    fn is_no_worse(&self, one: usize, other: usize) -> bool {
        let only_mode = |entry: usize| {
            let entry = &self.table.entries[entry];
            let mut modes = entry.modes.iter().filter(|mode| mode.phase == self.phase);
            modes.next().filter(|_| modes.next().is_none() && entry.abilities.is_empty())
        };
        self.goes_by_stats
            && only_mode(one).zip(only_mode(other)).is_some_and(|(a, b)| has_no_worse_stats(a, b))
    }
}

fn has_no_worse_stats(one: &Weapon, other: &Weapon) -> bool {
    let no_less = |a: &Dice, b: &Dice| a == b || a.fixed().zip(b.fixed()).is_some_and(|(a, b)| a >= b);
    let (Some(ours), Some(theirs)) = (one.characteristics(), other.characteristics()) else { return false };
    (&one.effects, ours.start) == (&other.effects, theirs.start)
        && one.range.unwrap_or(u32::MAX) >= other.range.unwrap_or(u32::MAX)
        && no_less(&one.attacks, &other.attacks)
        && ours.skill <= theirs.skill
        && ours.strength.as_ref().zip(theirs.strength.as_ref()).is_some_and(|(a, b)| no_less(a, b))
        && ours.ap >= theirs.ap
        && no_less(&ours.damage, &theirs.damage)
}
