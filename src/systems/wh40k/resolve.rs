//! From a matchup to its odds.

use num_rational::BigRational;
use num_traits::One;

use super::abilities::settle::{Settled, settle};
use super::engine::{Measure, Standing};
use super::setup::plan::Plan;
use super::{Edition, Matchup, Odds};
use crate::dist::difference;
use crate::error::{Budget, Limits, Result};

impl Matchup {
    /// Works out the exact odds, under the default limits.
    pub fn resolve(&self, edition: Edition) -> Result<Odds> {
        self.resolve_within(edition, &Limits::default())
    }

    /// Works out the exact odds. It fails past a limit, or if a stat is out of range.
    pub fn resolve_within(&self, edition: Edition, limits: &Limits) -> Result<Odds> {
        self.resolve_with(edition, &Budget::new(limits))
    }

    pub(crate) fn resolve_with(&self, edition: Edition, budget: &Budget) -> Result<Odds> {
        let (plan, settled) = self.plan(edition, budget)?;
        Ok(Odds::of(plan, budget)?.settled_as(settled))
    }

    /// `None` if it rolls the very dice of some `known` odds, as when a bonus or a switch changes nothing.
    pub(crate) fn resolve_unless_like(&self, known: &Odds, budget: &Budget) -> Result<Option<Odds>> {
        let (plan, settled) = self.plan(known.edition(), budget)?;
        if plan.activations == known.plan.activations && plan.target == known.plan.target {
            return Ok(None);
        }
        Ok(Some(Odds::of(plan, budget)?.settled_as(settled)))
    }

    fn plan(&self, edition: Edition, budget: &Budget) -> Result<(Plan, Option<Settled>)> {
        let settled = settle(self, edition, budget)?;
        let plain = settled.as_ref().map_or(self, |settled| &settled.matchup);
        Ok((Plan::new(plain, edition, budget, 1)?, settled))
    }

    /// The chance that the target is destroyed after the attackers have gone once, twice and so on, for
    /// so many `rounds` or until it `is_enough`. Choices are made as in its `odds`.
    pub(crate) fn destroyed_by_round(
        &self,
        rounds: usize,
        is_enough: impl Fn(&BigRational) -> bool,
        odds: &Odds,
        budget: &Budget,
    ) -> Result<Vec<BigRational>> {
        let plain = odds.settled().map_or(self, |settled| &settled.matchup);
        let plan = Plan::new(plain, odds.edition(), budget, rounds)?;
        let (engine, mut living) = (plan.engine(Measure::Losses, budget), Standing::at(0));
        let mut chances = Vec::new();
        for round in 0..rounds {
            for activation in plan.activations.iter().filter(|activation| activation.round == round) {
                living = engine.activate(activation, &living)?.0;
            }
            chances.push(difference(&BigRational::one(), &living.clone().total().expectation(|_| 1)));
            if is_enough(&chances[round]) {
                break;
            }
        }
        Ok(chances)
    }
}
