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
    /// If `rolls` has no end, the chance of a count that is too long to list. Those counts stand together
    /// at their own mean.
    #[serde(serialize_with = "as_text")]
    pub unlisted: Option<BigRational>,
}

pub(super) fn roll(dice: &Dice, about: &mut About, budget: &Budget) -> Result<Roll> {
    let total = dice.distribution_with(budget)?;
    let (cut_short, unlisted) = (dice.chance_cut_short(budget)?, dice.chance_unlisted(budget)?);
    if let Some(chance) = &cut_short {
        let text = format!(
            "A die explodes at most {} times. The chance that this cuts a roll short is {}.",
            budget.limits.explosions,
            slight(chance)
        );
        about.notes.push(Note::new(Topic::Policy, text));
    }
    if let Some(chance) = &unlisted {
        let text = format!(
            "The rolls may go on without end. The longest counts, whose chance is {}, are not listed one by one: \
             they stand together at their own mean, so that the mean count is exact.",
            slight(chance)
        );
        about.notes.push(Note::new(Topic::Policy, text));
    }
    Ok(Roll { chance: dice.is_question().then(|| total.probability(1)), total, cut_short, unlisted })
}

fn slight(chance: &BigRational) -> String {
    if !chance.is_zero() && *chance < ratio(1, 1000) {
        format!("about 1 in {}", grouped(chance.recip().round()))
    } else {
        percent(chance, 1)
    }
}
