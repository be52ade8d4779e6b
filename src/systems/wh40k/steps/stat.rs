//! Characteristics that may be rolled, and their bounds.

use crate::dice::Dice;
use crate::dist::{Poly, UNCAPPED, total};
use crate::error::{Budget, Error, Limits, Result, beyond, within};

#[derive(Clone, Copy)]
pub(super) enum Stat {
    Attacks,
    SustainedHits,
    Strength,
    Damage,
    MortalWounds,
}

impl Stat {
    fn name(self) -> &'static str {
        match self {
            Self::Attacks => "attacks",
            Self::SustainedHits => "Sustained Hits",
            Self::Strength => "Strength",
            Self::Damage => "damage",
            Self::MortalWounds => "mortal wounds",
        }
    }

    /// Refuses a `value` that is more than `slack` times the limit.
    fn check_loosely(self, value: u64, slack: u64, limits: &Limits) -> Result<()> {
        match self {
            Self::Attacks => within(self.name(), value, limits.attacks.saturating_mul(slack)),
            Self::SustainedHits => beyond(self.name(), value, 20 * slack),
            Self::Strength => beyond(self.name(), value, 10_000 * slack),
            Self::Damage | Self::MortalWounds => beyond(self.name(), value, 1_000 * slack),
        }
    }

    pub fn check(self, value: i64, limits: &Limits) -> Result<()> {
        self.check_loosely(value as u64, 1, limits)
    }

    pub fn roll(self, dice: &Dice, budget: &Budget) -> Result<Poly> {
        let roll = match dice.at_a_glance() {
            Some(roll) => roll,
            None => {
                // The bound on an expression can be loose, so it only keeps out what is far too large.
                self.check_loosely(dice.size(budget.limits)?.high as u64, 2, budget.limits)?;
                dice.distribution_within(budget.limits)?.0
            }
        };
        if roll.lowest() < 0 {
            return Err(Error::invalid(format!("the {} can be negative", self.name()))
                .help("put a floor under it, as in `max(0, D6-3)`"));
        }
        self.check(roll.highest(), budget.limits).map(|()| roll)
    }

    /// The best of the values that it is `set` to, or else its `own`.
    pub fn in_force(
        self,
        own: &Dice,
        set: impl Iterator<Item = Dice>,
        budget: &Budget,
    ) -> Result<(Dice, Poly)> {
        match self.best(set, budget)? {
            Some(best) => Ok(best),
            None => Ok((own.clone(), self.roll(own, budget)?)),
        }
    }

    /// Of several copies of an ability that takes dice, the one with the highest mean.
    pub fn best_roll(self, copies: impl Iterator<Item = Dice>, budget: &Budget) -> Result<Option<Box<Poly>>> {
        Ok(self.best(copies, budget)?.map(|(_, roll)| Box::new(roll)))
    }

    /// A `roll` with each of some `bonuses` added to it.
    pub fn plus(self, mut roll: Poly, bonuses: impl Iterator<Item = Dice>, budget: &Budget) -> Result<Poly> {
        for dice in bonuses {
            roll = roll.times(&self.roll(&dice, budget)?, UNCAPPED);
            self.check(roll.highest(), budget.limits)?;
        }
        Ok(roll)
    }

    fn best(self, copies: impl Iterator<Item = Dice>, budget: &Budget) -> Result<Option<(Dice, Poly)>> {
        let mut best: Option<(Dice, Poly)> = None;
        for dice in copies {
            let roll = self.roll(&dice, budget)?;
            if best
                .as_ref()
                .is_none_or(|(_, best)| roll.expectation(i128::from) > best.expectation(i128::from))
            {
                best = Some((dice, roll));
            }
        }
        Ok(best)
    }
}

/// Those of some `results` that are under the mean of a `roll`.
pub(super) fn under_the_mean(roll: &Poly, results: &Poly) -> Poly {
    let mean = roll.expectation(i128::from);
    results.filter(|result| mean.denom() * result < *mean.numer())
}

/// A `roll` that is made again when it is under its mean.
pub(super) fn rerolled_if_low(roll: &Poly) -> Poly {
    let low = under_the_mean(roll, roll);
    total(vec![roll.without(&low), low.map(|_| 0).times(roll, UNCAPPED)]).reduced()
}

/// A modifier never takes a characteristic below 1.
pub(super) fn at_least_one(modified: i64, unmodified: i64) -> i64 {
    modified.max(unmodified.min(1))
}
