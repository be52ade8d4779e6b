//! How large an expression's answer can be, worked out before any of it is computed.

use super::pool::kept_ranks;
use super::{Comparison, Expr, Faces, Modifier, Operator, Roll, Test};
use crate::error::{Cost, Error, ErrorKind, Limits, Result, grouped, within};

/// Results stay this far inside an `i64`, so that no step on the way can overflow.
const LARGEST: f64 = 1e15;

/// Upper bounds for an expression.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Size {
    pub low: f64,
    pub high: f64,
    pub outcomes: f64,
    /// Of the denominator.
    pub bits: f64,
    dice: f64,
    cost: Cost,
}

impl Size {
    pub(super) fn of(expr: &Expr, limits: &Limits) -> Result<Self> {
        let fold = |parts: &[Expr], pick: fn(f64, f64) -> f64| {
            parts[1..].iter().try_fold(Self::of(&parts[0], limits)?, |a, b| {
                let b = Self::of(b, limits)?;
                a.paired(b, pick(a.low, b.low), pick(a.high, b.high)).checked(limits)
            })
        };
        match expr {
            Expr::Number(number) => Self::die(*number as f64, *number as f64),
            Expr::Roll(roll) => Self::of_roll(roll, limits)?,
            Expr::Negate(inner) => Self::of(inner, limits)?.negated(),
            Expr::Chain(first, rest) => {
                rest.iter().try_fold(Self::of(first, limits)?, |left, (operator, right)| {
                    left.operated(*operator, Self::of(right, limits)?).checked(limits)
                })?
            }
            Expr::Compare(left, _, right) => {
                let lead = Self::of(left, limits)?.operated(Operator::Subtract, Self::of(right, limits)?);
                lead.checked(limits)?.spanning(0.0, 1.0)
            }
            Expr::Min(parts) => fold(parts, f64::min)?,
            Expr::Max(parts) => fold(parts, f64::max)?,
        }
        .checked(limits)
    }

    fn checked(self, limits: &Limits) -> Result<Self> {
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

    pub(super) fn total_cost(self) -> Cost {
        self.cost + Cost::storage(2.0 * self.outcomes, self.bits)
    }

    fn die(low: f64, high: f64) -> Self {
        let outcomes = (high - low + 1.0).max(1.0);
        Self { low, high, outcomes, bits: outcomes.log2(), dice: 0.0, cost: Cost::default() }
    }

    fn spanning(self, low: f64, high: f64) -> Self {
        Self { low, high, outcomes: self.outcomes.min(high - low + 1.0), ..self }
    }

    fn negated(self) -> Self {
        self.spanning(-self.high, -self.low)
    }

    fn plus_cost(self, cost: Cost) -> Self {
        Self { cost: self.cost + cost, ..self }
    }

    /// Every outcome of one meeting every outcome of the other.
    fn paired(self, other: Self, low: f64, high: f64) -> Self {
        let pairs = self.outcomes * other.outcomes;
        let cost = self.cost + other.cost + Cost::products(pairs, self.bits, other.bits);
        Self { low, high, outcomes: pairs, bits: self.bits + other.bits, dice: self.dice + other.dice, cost }
            .spanning(low, high)
    }

    fn operated(self, operator: Operator, other: Self) -> Self {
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
    fn summed(self, fewest: f64, most: f64) -> Self {
        let low = (self.low * fewest).min(self.low * most);
        let high = (self.high * fewest).max(self.high * most);
        let outcomes = (most + 1.0).powf(self.outcomes - f64::from(fewest == most));
        Self { outcomes, bits: self.bits * most, dice: self.dice * most, ..self }.spanning(low, high)
    }

    fn of_roll(roll: &Roll, limits: &Limits) -> Result<Self> {
        let count = Self::of(&roll.count, limits)?;
        let (fewest, most) = (count.low.max(0.0), count.high.max(0.0));
        within("dice", most as u64, limits.dice)?;
        let mut die = Self::of_faces(&roll.faces, limits)?.checked(limits)?;
        let faces = die.outcomes;
        // What follows `!` changes each of its dice, so their number multiplies in last.
        let (exploding, others): (Vec<Modifier>, Vec<_>) =
            roll.modifiers.iter().partition(|modifier| matches!(modifier, Modifier::Explode(_)));
        for modifier in others.into_iter().chain(exploding) {
            die = die.modified(modifier, limits).checked(limits)?;
        }

        let of_handful = roll.split_modifiers().1;
        if of_handful.iter().any(Modifier::rolls_again) {
            die = die.plus_cost(
                Cost::products(faces * die.outcomes * 20.0, die.bits, die.bits)
                    + Cost::storage(faces * die.outcomes, die.bits),
            );
        }
        let sum = if let [Modifier::Select(..), ..] = of_handful {
            let ranks = kept_ranks(most as u32, of_handful);
            let kept = ranks.len() as f64;
            let sum = Self {
                bits: die.bits * most,
                dice: die.dice * most,
                ..die.summed(if fewest == most { kept } else { 0.0 }, kept)
            };
            let at_an_end = ranks.start == 0 || ranks.end == most as u32;
            let cost = if at_an_end
                && of_handful.iter().all(|modifier| matches!(modifier, Modifier::Select(..)))
            {
                let terms =
                    if roll.modifiers.len() == of_handful.len() && matches!(roll.faces, Faces::Numbered(_)) {
                        2.0
                    } else {
                        die.outcomes / 3.0
                    };
                Cost::products(
                    die.outcomes * sum.outcomes * (kept * (terms + 1.0) / 4.0 + 3.0),
                    sum.bits,
                    die.bits,
                ) + Cost::products(die.outcomes * kept * 2.0, sum.bits, most)
            } else {
                let moves = die.outcomes.max(faces) * f64::from(ranks.end).powi(2) / 2.0;
                let spread =
                    if of_handful.iter().any(Modifier::rolls_again) { sum.outcomes / 3.0 } else { 1.0 };
                Cost::products(moves * (sum.outcomes * spread / 3.0 + 100.0), sum.bits / 2.0, sum.bits / 4.0)
                    + Cost::storage(moves / faces * sum.outcomes / 3.0, sum.bits)
            };
            sum.plus_cost(
                cost.repeated(count.outcomes) + Cost::storage(count.outcomes * sum.outcomes, sum.bits),
            )
        } else {
            let sum = die.summed(fewest, most);
            let plain = roll.modifiers.is_empty() && matches!(roll.faces, Faces::Numbered(_));
            let terms = if plain { 3.0 } else { die.outcomes };
            let totals = (sum.high - sum.low + 1.0).min(sum.outcomes * most);
            let steps = match (count.outcomes > 1.0, most < 3.0) {
                (true, _) => sum.outcomes * most / 2.0 * (terms + 9.0),
                (false, true) => die.outcomes * terms.powf(most - 1.0).max(1.0),
                (false, false) => totals * (terms + 8.0) * if plain { 1.0 } else { 2.0 },
            };
            sum.plus_cost(Cost::products(steps, sum.bits, die.bits) + Cost::storage(totals, sum.bits))
        };
        Ok(Self { bits: sum.bits + count.bits, dice: sum.dice + count.dice, ..sum }.plus_cost(count.cost))
    }

    fn of_faces(faces: &Faces, limits: &Limits) -> Result<Self> {
        let die = match faces {
            Faces::Numbered(faces) => Self::die(1.0, (*faces as f64).max(1.0)),
            Faces::Fate => Self::die(-1.0, 1.0),
            Faces::Listed(faces) => {
                let mut die = Self { low: f64::MAX, high: f64::MIN, outcomes: 0.0, ..Self::die(0.0, 0.0) };
                for face in faces {
                    let face = Self::of(face, limits)?;
                    die = Self {
                        outcomes: die.outcomes + face.outcomes,
                        bits: die.bits + face.bits,
                        dice: die.dice.max(face.dice),
                        ..die
                    }
                    .spanning(die.low.min(face.low), die.high.max(face.high))
                    .plus_cost(face.cost);
                }
                Self { bits: die.bits + (faces.len() as f64).log2(), ..die }
            }
        };
        Ok(Self { dice: die.dice.max(1.0), ..die })
    }

    fn modified(self, modifier: Modifier, limits: &Limits) -> Self {
        let next = match modifier {
            Modifier::Select(..) | Modifier::RerollUntilClear(_) => self,
            Modifier::RerollOnce(_) => Self { bits: self.bits * 2.0, ..self },
            Modifier::AtLeast(bound) => {
                self.spanning(self.low.max(bound as f64), self.high.max(bound as f64))
            }
            Modifier::AtMost(bound) => self.spanning(self.low.min(bound as f64), self.high.min(bound as f64)),
            Modifier::CountSuccesses(_) => self.spanning(0.0, 1.0),
            Modifier::Explode(test) | Modifier::Compound(test) => {
                let rolls = f64::from(limits.explosions) + 1.0;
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

impl Modifier {
    /// Whether it can replace a face with a new roll.
    pub(crate) fn rolls_again(&self) -> bool {
        matches!(self, Self::RerollOnce(_) | Self::RerollUntilClear(_) | Self::Compound(_))
    }
}
