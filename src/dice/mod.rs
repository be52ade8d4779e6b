//! Dice expressions as values, and their distributions.

mod estimate;
mod evaluate;
mod expression;
mod plan;
mod pools;
mod readers;
mod roll;
mod scope;
mod size;

use std::sync::Arc;

use num_rational::BigRational;
use num_traits::{One, Zero};

use crate::dist::{Dist, Poly, difference};
use crate::error::{Budget, Limits, Result};
use estimate::Estimator;
use evaluate::{LeftOut, Roller};
pub(crate) use expression::{
    Block, Cards, Comparison, Explosion, Expr, Faces, Modifier, Operator, Reading, Roll, Selection, Test,
};
pub(crate) use roll::kept_ranks;
pub(crate) use size::Size;

/// A dice expression such as `D6+3` or `4d6kh3`. What it prints parses back to an equal one.
///
/// ```
/// let roll: oddsmith::Dice = "2d6 + 1".parse()?;
/// assert_eq!(roll.to_string(), "2D6+1");
/// assert_eq!(roll.distribution()?.mean().to_string(), "8");
/// # Ok::<(), oddsmith::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Dice(pub(crate) Expr);

impl Dice {
    /// `count` fair dice with `faces` faces each, plus `bonus`.
    ///
    /// ```
    /// assert_eq!(oddsmith::Dice::roll(1, 6, 3).to_string(), "D6+3");
    /// ```
    pub fn roll(count: u32, faces: u32, bonus: i32) -> Self {
        let faces = Faces::Numbered(faces.into());
        let roll =
            Expr::Roll(Arc::new(Roll { count: Expr::Number(count.into()), faces, modifiers: Vec::new() }));
        let operator = if bonus < 0 { Operator::Subtract } else { Operator::Add };
        let added = (operator, Expr::Number(bonus.unsigned_abs().into()));
        Self(if bonus == 0 { roll } else { Expr::Chain(roll.into(), [added].into()) })
    }

    /// The exact distribution of the result, under the default limits.
    pub fn distribution(&self) -> Result<Dist> {
        self.distribution_within(&Limits::default())
    }

    /// The exact distribution of the result. It fails past a limit, or if the roll can divide by
    /// zero or never end.
    pub fn distribution_within(&self, limits: &Limits) -> Result<Dist> {
        self.distribution_with(&Budget::new(limits))
    }

    pub(crate) fn distribution_with(&self, budget: &Budget) -> Result<Dist> {
        let limits = budget.limits;
        if let Some(number) = self.fixed() {
            return Ok(Dist::constant(number));
        }
        budget.spend(self.size(limits)?.total_cost())?;
        Roller::new(budget, LeftOut::Nothing).evaluate(&self.0).map(Dist)
    }

    pub(crate) fn size(&self, limits: &Limits) -> Result<Size> {
        Estimator::new(limits).size(&self.0)
    }

    /// The lowest result, or a bound on it if that is above zero.
    pub(crate) fn least(&self, limits: &Limits) -> Result<i64> {
        if let Some(roll) = self.at_a_glance() {
            return Ok(roll.lowest());
        }
        match self.size(limits)?.low {
            low @ 1.0.. => Ok(low as i64),
            _ => Ok(self.distribution_within(limits)?.min()),
        }
    }

    /// The chance that some die would have exploded again, had the limit not stopped it.
    pub(crate) fn chance_cut_short(&self, budget: &Budget) -> Result<Option<BigRational>> {
        self.0.explodes().then(|| self.chance_of(LeftOut::Explosions, budget)).transpose()
    }

    /// The chance of a count of `rolls` that is too long to list, if there can be one.
    pub(crate) fn chance_unlisted(&self, budget: &Budget) -> Result<Option<BigRational>> {
        let has_rolls = self.0.has(|expr| matches!(expr, Expr::Rolls(_)));
        let chance = has_rolls.then(|| self.chance_of(LeftOut::LongCounts, budget)).transpose()?;
        Ok(chance.filter(|chance| !chance.is_zero()))
    }

    fn chance_of(&self, left_out: LeftOut, budget: &Budget) -> Result<BigRational> {
        // It is the work of the distribution again, which was within the limits.
        let rest = Roller::new(&budget.beside(budget.limits), left_out).evaluate(&self.0)?;
        Ok(difference(&BigRational::one(), &rest.expectation(|_| 1)))
    }

    /// The same, with each die that shows 1 rolled again.
    pub(crate) fn rerolling_ones(&self) -> Self {
        Self(self.0.with_each_die(Modifier::RerollOnce(Test(Comparison::Equal, 1))))
    }

    /// The rolls in which no die shows 1, each at its own chance. Its size must have been checked.
    pub(crate) fn without_ones(&self, budget: &Budget) -> Result<Poly> {
        // Those are the rolls that are not cut short if a 1 explodes and no explosion is allowed.
        let exploding = self.0.with_each_die(Modifier::Compound(Some(Test(Comparison::Equal, 1))));
        Roller { explosions: 0, ..Roller::new(budget, LeftOut::Explosions) }.evaluate(&exploding)
    }

    /// The total of so many rolls of it, but no more than `most`.
    pub(crate) fn capped_sum(&self, rolls: u32, most: u32) -> Self {
        let total = match (&self.0, rolls) {
            (_, 1) => self.0.clone(),
            (Expr::Roll(roll), _)
                if roll.count == Expr::Number(1)
                    && matches!(roll.modifiers[..], [] | [Modifier::CountSuccesses(_)]) =>
            {
                Expr::Roll(Arc::new(Roll { count: Expr::Number(rolls.into()), ..Roll::clone(roll) }))
            }
            _ => {
                let faces = Faces::Listed(vec![self.0.clone()]);
                Expr::Roll(Arc::new(Roll { count: Expr::Number(rolls.into()), faces, modifiers: Vec::new() }))
            }
        };
        Self(Expr::Min([Expr::Number(most.into()), total].into()))
    }

    /// The value, if it is a plain number.
    pub(crate) fn fixed(&self) -> Option<i64> {
        match self.0 {
            Expr::Number(number) => Some(number),
            _ => None,
        }
    }

    /// The distribution of a number, or of one ordinary die with or without a bonus, which need no estimate.
    pub(crate) fn at_a_glance(&self) -> Option<Poly> {
        let (die, bonus) = match &self.0 {
            Expr::Number(number) => return Some(Poly::point(*number)),
            Expr::Chain(die, rest) => match rest[..] {
                [(Operator::Add, Expr::Number(bonus @ 0..=100))] => (&**die, bonus),
                _ => return None,
            },
            die => (die, 0),
        };
        let Expr::Roll(roll) = die else { return None };
        match **roll {
            Roll { count: Expr::Number(1), faces: Faces::Numbered(faces @ 1..=20), ref modifiers }
                if modifiers.is_empty() =>
            {
                Some(Poly::uniform(1 + bonus, faces + bonus))
            }
            _ => None,
        }
    }

    /// Whether the result is 1 or 0, for yes or no.
    pub(crate) fn is_question(&self) -> bool {
        self.0.is_question()
    }
}

/// A fixed number.
impl From<u32> for Dice {
    fn from(number: u32) -> Self {
        Self(Expr::Number(number.into()))
    }
}
