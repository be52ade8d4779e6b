//! The attack sequence, a file for each step. Each turns the rules in force into the dice to roll.

mod attacks;
mod check;
mod damage;
mod hit;
mod save;
mod wound;

use super::assumption::Assumptions;
use super::in_force::InForce;
use super::{Edition, Rule, Weapon};
use crate::dice::Dice;
use crate::dist::Poly;
use crate::error::{Error, Limits, Result, beyond, within};
pub(crate) use attacks::Shots;
pub(crate) use check::{Check, Face};
pub(crate) use damage::Harm;
pub(crate) use hit::HitRoll;
pub(crate) use wound::WoundRoll;

/// What every step needs to know.
pub(super) struct Context<'a> {
    pub edition: Edition,
    pub limits: &'a Limits,
    pub weapon: &'a Weapon,
    pub rules: InForce<'a>,
    pub assumptions: &'a mut Assumptions,
}

impl Context<'_> {
    /// The distribution of a stat, which is from 0 to `most`.
    fn roll(&self, dice: &Dice, what: &str, most: u64) -> Result<Poly> {
        // Of these limits, only the one on attacks can be raised.
        let within = if what == "attacks" { within } else { beyond };
        if dice.fixed().is_none() {
            within(what, dice.size(self.limits)?.high as u64, most.saturating_mul(2))?;
        }
        let roll = dice.distribution_within(self.limits)?;
        if roll.min() < 0 {
            return Err(Error::invalid(format!("the {what} can be negative"))
                .help("put a floor under it, as in `max(0, D6-3)`"));
        }
        within(what, roll.max() as u64, most)?;
        Ok(roll.0)
    }

    /// Of several copies of an ability that takes dice, the one with the highest mean.
    fn best_roll(&self, rule: fn(Dice) -> Rule, what: &str, most: u64) -> Result<Option<Poly>> {
        let rolls =
            self.rules.dice(rule).map(|dice| self.roll(&dice, what, most)).collect::<Result<Vec<_>>>()?;
        Ok(rolls.into_iter().reduce(|best, next| {
            if next.expectation(i128::from) > best.expectation(i128::from) { next } else { best }
        }))
    }

    /// Whether an ability that waits for a `situation` has it.
    fn triggers(&mut self, has_ability: bool, situation: Rule) -> bool {
        let happens = self.rules.table.has(&situation);
        self.assumptions.add_if(has_ability && !happens, super::Assumption::NotIn(situation));
        has_ability && happens
    }
}

/// A modifier never takes a characteristic below 1.
fn at_least_one(modified: i64, unmodified: i64) -> i64 {
    modified.max(unmodified.min(1))
}
