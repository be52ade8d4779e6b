//! One list against many: how each pairing goes, what it lacks, and what to change.

use std::ops::Range;
use std::sync::Arc;

use num_rational::BigRational;

use super::outfit::{Outfitter, Wanted};
use super::phase_plan::share_removed;
use super::scores::{Scored, Targets};
use crate::error::{Budget, Result};
use crate::order::Sorting;
use crate::systems::Name;
use crate::systems::wh40k::{Edition, Matchup, Phase, Side, has_keyword};

/// How many of the list's units get a swap.
const WEAKEST: usize = 3;
/// Swaps are looked for against this many targets, and then worked out against all.
const SAMPLE: u64 = 6;
/// How many datasheets have their loadouts searched, for each swap.
const SHORTLIST: usize = 2;
const MOST_LOADOUTS: usize = 12;
/// Of one datasheet in a list, unless it is an Epic Hero.
const MOST_COPIES: usize = 3;

#[derive(Clone, Debug)]
pub(crate) struct Review {
    pub ours: Vec<Listed>,
    pub theirs: Vec<Listed>,
    /// Without one, both count.
    pub phase: Option<Phase>,
    /// The datasheets of our list's faction, if there is one list and that is known.
    pub shelf: Vec<Arc<dyn Outfitter>>,
}

#[derive(Clone, Debug)]
pub(crate) struct Listed {
    pub name: Name,
    /// As the question has it, with any switches.
    pub written: String,
    /// Those of its units, among the attackers or the targets.
    pub places: Range<usize>,
}

/// The share of one list that another's best plan removes.
pub(crate) struct Step {
    pub share: BigRational,
    pub is_proved: bool,
}

/// What is found of one list's own units.
pub(crate) struct Findings {
    /// Each unit that has points, in each phase in which it attacks, with its place.
    pub scored: Vec<(usize, Scored)>,
    /// Of those, the better phase of each unit, the lowest score first. Like units count once.
    pub earnings: Vec<usize>,
}

impl Review {
    /// What we remove in shooting and in melee, and then what we lose.
    pub fn pairing(
        [ours, theirs]: [&Listed; 2],
        against: &[Matchup],
        edition: Edition,
        budget: &Budget,
    ) -> Result<Vec<Step>> {
        let us = Vec::from_iter(&against[0].attackers[ours.places.clone()]);
        let them = Vec::from_iter(against[theirs.places.clone()].iter().map(|it| &it.target));
        let plans = [(&us, &them), (&them, &us)].map(|sides| Phase::BOTH.map(|phase| (sides, phase)));
        budget.on_every_core(plans.as_flattened(), |&((attackers, targets), phase), budget| {
            let able = attackers.iter().filter(|side| side.attacks_in(phase));
            let able = Vec::from_iter(able.map(|&side| side.clone().during(phase)));
            let targets = targets.iter().filter(|side| side.has_models());
            let against = targets.map(|&target| against[0].with_sides(able.clone(), target.clone()));
            let (share, is_proved) = share_removed(&Vec::from_iter(against), edition, budget)?;
            Ok(Step { share, is_proved })
        })
    }

    fn phases(&self) -> impl Iterator<Item = Phase> {
        Phase::BOTH.into_iter().filter(|&phase| self.phase.is_none_or(|own| own == phase))
    }

    pub fn findings(&self, units: &[Side], field: &Targets, budget: &Budget) -> Result<Findings> {
        let is_first = |&at: &usize| !units[..at].iter().any(|earlier| earlier.is_like(&units[at]));
        let mut scored = Vec::new();
        for at in (0..units.len()).filter(is_first) {
            for phase in self.phases().filter(|&phase| units[at].attacks_in(phase)) {
                scored.extend(field.scored(units[at].clone().during(phase), budget)?.map(|it| (at, it)));
            }
        }
        let (places, score) = (Vec::from_iter(0..scored.len()), |at: &usize| &scored[*at].1.score);
        let by_unit = places.chunk_by(|&a, &b| scored[a].0 == scored[b].0);
        let mut earnings = Vec::from_iter(by_unit.filter_map(|own| own.iter().copied().max_by_key(score)));
        earnings.order_by_key(score);
        Ok(Findings { scored, earnings })
    }

    /// For those that earn least, other wargear and another datasheet that remove more for no more points.
    /// Each comes with the place in `found` of what it replaces.
    pub fn swaps(
        &self,
        units: &[Side],
        found: &Findings,
        field: &Targets,
        budget: &Budget,
    ) -> Result<Vec<(usize, Scored)>> {
        let weakest = &found.earnings[..found.earnings.len().min(WEAKEST)];
        let Some(dearest) = weakest.iter().map(|&at| found.scored[at].1.points).max() else {
            return Ok(Vec::new());
        };
        let (sample, nobody) = (field.sample(SAMPLE), Side::new(Vec::new()));
        let by_default = budget.on_every_core(&self.shelf, |outfitter, budget| {
            let mut all = Vec::new();
            for phase in self.phases() {
                let wanted = Wanted { phase, models: None, most: 0 };
                all.extend(sample.loadouts((&**outfitter, wanted), &nobody, dearest, budget)?.0);
            }
            all.retain(|it| has_room_for(&it.side, outfitter.name(), units));
            Ok(all)
        })?;
        let swaps = budget.on_every_core(weakest, |&at, budget| {
            let old = &found.scored[at].1;
            let first = old.side.units().next().map(|deployed| &deployed.unit);
            let is_own = |it: &dyn Outfitter| first.is_some_and(|unit| unit.datasheet_name() == *it.name());
            let wanted = |phase, models| Wanted { phase, models, most: MOST_LOADOUTS };
            let mut others = Vec::new();
            for (outfitter, tried) in self.shelf.iter().zip(&by_default).filter(|it| !is_own(&**it.0)) {
                let best = tried.iter().filter(|it| it.points <= old.points).max_by_key(|it| &it.mean);
                others.extend(best.map(|best| (&**outfitter, best)));
            }
            others.order_by(|a, b| b.1.mean.cmp(&a.1.mean));
            let others =
                others.iter().take(SHORTLIST).map(|it| (it.0, wanted(it.1.side.phase_in_use(), None)));
            let models = first.map(|unit| unit.model_count() as u32);
            let own = self.shelf.iter().map(|it| &**it).filter(|it| is_own(*it));
            let own = own.flat_map(|it| self.phases().map(move |phase| (it, wanted(phase, models))));
            let mut swaps = Vec::new();
            for (searches, side) in [(Vec::from_iter(own), &old.side), (Vec::from_iter(others), &nobody)] {
                let mut tried = Vec::new();
                for search in searches {
                    tried.extend(sample.loadouts(search, side, old.points, budget)?.0);
                }
                let Some(best) = tried.into_iter().rev().max_by(|a, b| a.mean.cmp(&b.mean)) else { continue };
                swaps.extend(
                    field.scored(best.side, budget)?.filter(|new| new.mean > old.mean).map(|it| (at, it)),
                );
            }
            Ok(swaps)
        })?;
        Ok(swaps.into_iter().flatten().collect())
    }
}

/// Whether a list of these `units` may take one more of a datasheet.
fn has_room_for(new: &Side, datasheet: &Name, units: &[Side]) -> bool {
    let copies =
        units.iter().flat_map(Side::units).filter(|it| it.unit.datasheet_name() == *datasheet).count();
    copies < if has_keyword(&new.keywords(), "epic hero") { 1 } else { MOST_COPIES }
}
