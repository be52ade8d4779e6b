//! The answer to a dice expression.

use num_rational::BigRational;
use num_traits::Zero;
use serde::Serialize;

use super::{About, Note, Topic};
use crate::dice::Dice;
use crate::dist::{Dist, as_text};
use crate::error::{Budget, Result, grouped};
use crate::notation::figure::{percent, ratio};

/// The odds of a dice expression.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Roll {
    /// Its result. A comparison gives 1 for yes and 0 for no.
    pub total: Dist,
    /// The chance of yes, if it is a comparison.
    #[serde(serialize_with = "as_text")]
    pub chance: Option<BigRational>,
    /// If dice explode, the chance that the limit on explosions stopped one.
    #[serde(serialize_with = "as_text")]
    pub cut_short: Option<BigRational>,
}

pub(super) fn roll(dice: &Dice, about: &mut About, budget: &Budget) -> Result<Roll> {
    let (total, cut_short) = (dice.distribution_with(budget)?, dice.chance_cut_short(budget.limits)?);
    if let Some(chance) = &cut_short {
        let chance = if !chance.is_zero() && *chance < ratio(1, 1000) {
            format!("about 1 in {}", grouped(chance.recip().round()))
        } else {
            percent(chance, 1)
        };
        let text = format!(
            "A die explodes at most {} times. The chance that this cuts a roll short is {chance}.",
            budget.limits.explosions
        );
        about.notes.push(Note::new(Topic::Policy, text));
    }
    Ok(Roll { chance: dice.is_question().then(|| total.probability(1)), total, cut_short })
}
