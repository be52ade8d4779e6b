//! From an expression to its distribution. The estimate has already ruled out overflow.

use num_integer::Integer;

use super::{Comparison, Expr, Operator};
use crate::dist::{Poly, UNCAPPED};
use crate::error::{Error, Result};

pub(super) struct Roller {
    pub explosions: u32,
    /// Leaves out the rolls that the explosion limit cuts short, so that what is missing measures them.
    pub drop_cut_rolls: bool,
}

impl Roller {
    pub fn evaluate(&self, expr: &Expr) -> Result<Poly> {
        Ok(match expr {
            Expr::Number(number) => Poly::point(*number),
            Expr::Roll(roll) => self.roll(roll)?,
            Expr::Negate(inner) => negated(&self.evaluate(inner)?),
            Expr::Chain(first, rest) => {
                rest.iter().try_fold(self.evaluate(first)?, |left, (operator, right)| {
                    operate(&left, *operator, &self.evaluate(right)?)
                })?
            }
            Expr::Compare(left, comparison, right) => {
                compare(&self.evaluate(left)?, *comparison, &self.evaluate(right)?)
            }
            Expr::Min(parts) => self.extreme(parts, i64::min)?,
            Expr::Max(parts) => self.extreme(parts, i64::max)?,
        })
    }

    fn extreme(&self, parts: &[Expr], pick: fn(i64, i64) -> i64) -> Result<Poly> {
        parts[1..]
            .iter()
            .try_fold(self.evaluate(&parts[0])?, |best, next| Ok(best.combine(&self.evaluate(next)?, pick)))
    }
}

pub(super) fn negated(poly: &Poly) -> Poly {
    poly.map(|outcome| -outcome)
}

fn operate(left: &Poly, operator: Operator, right: &Poly) -> Result<Poly> {
    Ok(match operator {
        Operator::Add => left.times(right, UNCAPPED),
        Operator::Subtract => left.times(&negated(right), UNCAPPED),
        Operator::Multiply => left.combine(right, |a, b| a * b),
        Operator::Divide if right.exponents().contains(&0) => {
            return Err(Error::invalid("this can divide by zero")
                .help("make the divisor at least 1, as in `max(1, D6-1)`"));
        }
        Operator::Divide => left.combine(right, |a, b| Integer::div_floor(&a, &b)),
    })
}

fn compare(left: &Poly, comparison: Comparison, right: &Poly) -> Poly {
    left.times(&negated(right), UNCAPPED).map(|lead| comparison.holds(lead, 0).into())
}
