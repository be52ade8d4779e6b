//! The count at each stage of the sequence, as though the first model never ran out.

use num_rational::BigRational;
use num_traits::Zero;

use super::RollNeeded;
use super::attack::{Attack, Batch};
use super::engine::{Spare, Tally, after_save, tally_cost};
use super::plan::Plan;
use super::steps::Harm;
use crate::dist::{Dist, Poly, UNCAPPED, difference, fraction, to_big};
use crate::error::{Budget, Cost, Result, within};

/// A point in the attack sequence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Stage {
    /// Attacks made.
    Attacks,
    /// Hits, sustained ones included.
    Hits,
    /// Wounds, from Lethal Hits too.
    Wounds,
    /// Wounds that are not saved, Devastating Wounds included.
    Unsaved,
    /// Damage after Feel No Pain, before any is lost to overkill.
    Damage,
}

/// The rolls that a batch needs: the lowest and highest, which differ only if its Strength is rolled.
#[derive(Clone, Copy)]
pub(crate) struct Needs {
    pub hit: Option<(i64, i64)>,
    pub wound: Option<(i64, i64)>,
    pub save: Option<RollNeeded>,
    pub feel_no_pain: Option<RollNeeded>,
}

impl Plan {
    fn first_toughness(&self) -> i64 {
        self.queue().toughness(0)
    }

    pub(super) fn needs(&self, batch: &Batch) -> Needs {
        let footings = batch.footings(self.first_toughness());
        let range = |rolls: Vec<i64>| rolls.iter().copied().min().zip(rolls.iter().copied().max());
        let attack = batch.attack.get(footings[0].stronger);
        let group = self.target.first_group(attack.precision);
        Needs {
            hit: range(
                footings
                    .iter()
                    .filter_map(|footing| {
                        Some(batch.attack.get(footing.stronger).hit.as_ref()?.check.success)
                    })
                    .collect(),
            ),
            wound: range(footings.iter().filter_map(|footing| Some(footing.wound?.success)).collect()),
            save: RollNeeded::modified(attack.saves[group]),
            feel_no_pain: RollNeeded::modified(attack.harms[group].feel_no_pain),
        }
    }

    /// What an ordinary wound, and a critical one, count for at `stage`.
    fn events(&self, attack: &Attack, stage: Stage) -> [Poly; 2] {
        let group = self.target.first_group(attack.precision);
        let counts = |harm: &Harm| if stage == Stage::Damage { harm.felt(UNCAPPED) } else { Poly::point(1) };
        let ordinary = after_save(
            counts(&attack.harms[group]),
            if stage >= Stage::Unsaved { attack.saves[group] } else { 7 },
            1..7,
        )
        .reduced();
        let critical =
            attack.devastating.as_ref().map_or_else(|| ordinary.clone(), |harms| counts(&harms[group]));
        [ordinary, critical]
    }

    /// The running total after each batch that `counts`, with each event passed through `adapt`.
    fn running_totals(
        &self,
        stage: Stage,
        counts: fn(&Batch) -> bool,
        adapt: fn(Poly) -> Poly,
        cap: i64,
    ) -> Vec<Poly> {
        let (toughness, fives) = (self.first_toughness(), self.target.models() / 5);
        let mut totals: Vec<Poly> = Vec::new();
        for activation in &self.activations {
            let mut branches = vec![(Spare::BOTH, totals.last().cloned().unwrap_or_else(|| Poly::point(0)))];
            for batch in activation.batches.iter().filter(|batch| counts(batch)) {
                let mut next = Vec::new();
                for footing in batch.footings(toughness) {
                    let attack = batch.attack.get(footing.stronger);
                    let [ordinary, critical] = self.events(attack, stage).map(adapt);
                    let tally = Tally {
                        attacks: batch.attacks(footing.stronger, fives),
                        hit: attack.hit.as_ref().filter(|_| stage >= Stage::Hits),
                        wound: footing.wound.filter(|_| stage >= Stage::Wounds),
                        ordinary: &ordinary,
                        critical: &critical,
                        most_moves: cap,
                        most_held: None,
                    };
                    for (spare, total) in &branches {
                        let total = footing
                            .chance
                            .iter()
                            .fold(total.clone(), |total, chance| total.times(chance, cap));
                        next.extend(
                            tally
                                .counts(*spare)
                                .into_iter()
                                .map(|count| (count.spare, total.times(&count.moves, cap))),
                        );
                    }
                }
                branches = Poly::total_by_key(next);
                totals.push(Poly::total(branches.iter().map(|branch| branch.1.clone()).collect()));
            }
        }
        totals
    }

    /// Over all batches but plain mortal wounds.
    pub(super) fn stage(&self, stage: Stage, budget: &Budget) -> Result<Dist> {
        let (mut cost, mut outcomes, mut bits) = (Cost::default(), 1.0, 0.0);
        for batch in self.all_batches() {
            let attack = batch.attack.get(true);
            let events = self.events(attack, stage);
            let event = events
                .iter()
                .max_by_key(|event| (event.highest(), event.denominator()))
                .unwrap_or(&events[0]);
            let counted = tally_cost(batch, attack, self.target.models() / 5, event, UNCAPPED, None);
            let added = counted.cost + Cost::products(outcomes * counted.moves, bits, counted.bits);
            cost = cost + added.repeated((batch.strength.len() as f64).min(5.0));
            (outcomes, bits) = (outcomes + counted.moves, bits + counted.bits);
        }
        within("outcomes", outcomes as u64, self.limits.outcomes)?;
        budget.spend(cost + Cost::storage(outcomes, bits))?;
        let total = self.running_totals(stage, |batch| !batch.is_mortal(), |event| event, UNCAPPED).pop();
        Ok(total.map_or(Dist::constant(0), Dist))
    }

    /// The mean for each batch. A mean needs no distribution: with every event replaced by
    /// `1 + mean × x`, and powers above `x` dropped, it is the total's weight at `x`.
    pub(super) fn stage_means(&self, stage: Stage) -> Vec<BigRational> {
        let slope = |event: Poly| {
            let whole = event.denominator().clone();
            Poly::from_terms(&[(0, whole.clone()), (1, event.weighted_sum(i128::from).into_parts().1)], whole)
                .reduced()
        };
        let totals = self.running_totals(stage, |_| true, slope, 1);
        increments(totals.iter().map(|total| fraction(to_big(total.weight(1)), total.denominator())))
    }
}

/// What each of a run of totals adds to the one before.
pub(super) fn increments(totals: impl Iterator<Item = BigRational>) -> Vec<BigRational> {
    let mut before = BigRational::zero();
    totals.map(|total| difference(&total, &std::mem::replace(&mut before, total.clone()))).collect()
}
