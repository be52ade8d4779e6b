//! Upper bounds for an expression, and what each kind of arithmetic does to them.

use super::{Comparison, Explosion, Modifier, Operator, Test};
use crate::error::{Cost, Error, ErrorKind, Limits, Result, grouped, within};

/// Results stay this far inside an `i64`, so that no step on the way can overflow.
const LARGEST: f64 = 1e15;
/// Starting on any part of an expression takes about as long as this many products.
pub(super) const PRODUCTS_IN_A_BRANCH: f64 = 20.0;

/// Upper bounds for an expression.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Size {
    pub low: f64,
    pub high: f64,
    pub outcomes: f64,
    /// Of the denominator.
    pub bits: f64,
    pub(super) dice: f64,
    pub(super) cost: Cost,
}

impl Size {
    pub(super) fn checked(self, limits: &Limits) -> Result<Self> {
        within("dice", self.dice as u64, limits.dice)?;
        within("outcomes", self.outcomes as u64, limits.outcomes)?;
        let largest = self.high.max(-self.low);
        if largest > LARGEST {
            let message =
                format!("over the limit: a result of {largest:e}, and the limit is {}", grouped(LARGEST));
            return Err(Error::new(ErrorKind::Limit, message));
        }
        limits.check_cost(self.total_cost())?;
        Ok(self)
    }

    pub fn cost_of_printing(self) -> Cost {
        Cost::products(self.outcomes * 4.0, self.bits, self.bits)
    }

    pub fn total_cost(self) -> Cost {
        self.cost + Cost::storage(2.0 * self.outcomes, self.bits)
    }

    pub(super) fn die(low: f64, high: f64) -> Self {
        let outcomes = (high - low + 1.0).max(1.0);
        Self { low, high, outcomes, bits: outcomes.log2(), dice: 0.0, cost: Cost::default() }
    }

    pub(super) fn spanning(self, low: f64, high: f64) -> Self {
        Self { low, high, outcomes: self.outcomes.min(high - low + 1.0), ..self }
    }

    /// A number within its bounds that has been rolled already.
    pub(super) fn known(self) -> Self {
        Self { outcomes: 1.0, bits: 0.0, ..Self::die(self.low, self.high) }
    }

    /// With a result within the bounds of `next` for each of its outcomes.
    pub(super) fn followed_by(self, next: Self) -> Self {
        let each = next.cost + Cost::products(PRODUCTS_IN_A_BRANCH + next.outcomes, next.bits, self.bits);
        let all =
            each.repeated(self.outcomes) + Cost::storage(self.outcomes * (next.outcomes + 6.0), next.bits);
        let (bits, dice) = (self.bits + next.bits, self.dice + next.dice);
        Self { outcomes: self.outcomes * next.outcomes, bits, dice, cost: self.cost + all, ..next }
            .spanning(next.low, next.high)
    }

    /// A die that may also be one of those that an `explosion` adds.
    pub(super) fn with_further_dice(self, explosion: Explosion) -> Self {
        let less = explosion.penalty() as f64;
        Self { outcomes: self.outcomes * (1.0 + less), ..self }.spanning(self.low - less, self.high)
    }

    /// One or the other.
    pub(super) fn either(self, other: Self) -> Self {
        let (outcomes, bits) = (self.outcomes + other.outcomes, self.bits + other.bits);
        Self { outcomes, bits, dice: self.dice.max(other.dice), ..self }
            .spanning(self.low.min(other.low), self.high.max(other.high))
            .plus_cost(other.cost)
    }

    pub(super) fn negated(self) -> Self {
        self.spanning(-self.high, -self.low)
    }

    pub(super) fn plus_cost(self, cost: Cost) -> Self {
        Self { cost: self.cost + cost, ..self }
    }

    /// Every outcome of one meeting every outcome of the other.
    pub(super) fn paired(self, other: Self, low: f64, high: f64) -> Self {
        let pairs = self.outcomes * other.outcomes;
        let cost = self.cost + other.cost + Cost::products(pairs, self.bits, other.bits);
        Self { low, high, outcomes: pairs, bits: self.bits + other.bits, dice: self.dice + other.dice, cost }
            .spanning(low, high)
    }

    pub(super) fn operated(self, operator: Operator, other: Self) -> Self {
        match operator {
            Operator::Add => self.added(other),
            Operator::Subtract => self.added(other.negated()),
            Operator::Multiply => {
                let corners = [
                    self.low * other.low,
                    self.low * other.high,
                    self.high * other.low,
                    self.high * other.high,
                ];
                self.paired(
                    other,
                    corners.into_iter().fold(f64::MAX, f64::min),
                    corners.into_iter().fold(f64::MIN, f64::max),
                )
            }
            Operator::Divide if other.low >= 1.0 => {
                let ends = |end: f64| [(end / other.low).floor(), (end / other.high).floor()];
                let ([a, b], [c, d]) = (ends(self.low), ends(self.high));
                self.paired(other, a.min(b), c.max(d))
            }
            Operator::Divide => self.paired(other, self.low.min(-self.high), self.high.max(-self.low)),
        }
    }

    fn added(self, other: Self) -> Self {
        let sum = self.paired(other, self.low + other.low, self.high + other.high);
        let dense = |side: Self| side.outcomes >= 400.0 && side.high - side.low < 2.0 * side.outcomes;
        if !dense(self) || !dense(other) {
            return sum;
        }
        // Two long polynomials are multiplied as two long integers, by Toom-Cook.
        let words = |side: Self| side.outcomes * (sum.bits / 64.0 + 1.0);
        let (short, long) = (words(self).min(words(other)), words(self).max(words(other)));
        let packed = Cost::products(long * short.powf(0.47) * 3.0, 0.0, 0.0)
            + Cost::storage(8.0 * sum.outcomes, sum.bits);
        Self { cost: self.cost + other.cost + packed, ..sum }
    }

    /// The sum of from `fewest` to `most` such dice, apart from the cost of adding them.
    pub(super) fn summed(self, fewest: f64, most: f64) -> Self {
        let low = (self.low * fewest).min(self.low * most);
        let high = (self.high * fewest).max(self.high * most);
        let outcomes = (most + 1.0).powf(self.outcomes - f64::from(fewest == most));
        Self { outcomes, bits: self.bits * most, dice: self.dice * most, ..self }.spanning(low, high)
    }

    pub(super) fn modified(self, modifier: Modifier, limits: &Limits) -> Self {
        let next = match modifier {
            Modifier::Select(..) | Modifier::RerollUntilClear(_) => self,
            Modifier::RerollOnce(_) => Self { bits: self.bits * 2.0, ..self },
            Modifier::AtLeast(bound) => {
                self.spanning(self.low.max(bound as f64), self.high.max(bound as f64))
            }
            Modifier::AtMost(bound) => self.spanning(self.low.min(bound as f64), self.high.min(bound as f64)),
            Modifier::CountSuccesses(_) => self.spanning(0.0, 1.0),
            Modifier::Explode(_, test) | Modifier::Compound(test) => {
                let rolls = longest_chain(modifier, limits);
                let exploding = match test {
                    None | Some(Test(Comparison::Equal, _)) => 1.0,
                    Some(_) => self.outcomes,
                };
                let chain = Self { dice: self.dice, ..self.summed(1.0, rolls) };
                chain.plus_cost(Cost::products(
                    rolls * (chain.outcomes * (exploding + 2.0) + self.outcomes * 40.0),
                    chain.bits,
                    self.bits,
                ))
            }
        };
        next.plus_cost(Cost::products(4.0 * next.outcomes, next.bits, next.bits))
    }
}

/// The most dice that one can become.
pub(super) fn longest_chain(modifier: Modifier, limits: &Limits) -> f64 {
    match modifier {
        Modifier::Explode(Explosion::Once, _) => 2.0,
        _ => f64::from(limits.explosions) + 1.0,
    }
}
