//! From an expression to its distribution. The estimate has already ruled out overflow.

use num_integer::Integer;

use super::plan::{Stage, Walk, stages};
use super::scope::Scope;
use super::{Block, Comparison, Expr, Operator};
use crate::dist::{Poly, UNCAPPED, draws_to_reach};
use crate::error::{Budget, Error, Result};

/// The rolls that are cut short can be left out, so that what is missing measures them.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum LeftOut {
    Nothing,
    Explosions,
    /// Those of `rolls` that are too long to list.
    LongCounts,
}

#[derive(Clone, Copy)]
pub(super) struct Roller<'a> {
    pub explosions: u32,
    pub leaves_out: LeftOut,
    /// The estimate has paid for all but walks and `rolls`, whose size shows only as they go.
    pub budget: &'a Budget<'a>,
    pub scope: Scope<'a, i64>,
}

impl<'a> Roller<'a> {
    pub fn new(budget: &'a Budget<'a>, leaves_out: LeftOut) -> Self {
        Self { explosions: budget.limits.explosions, leaves_out, budget, scope: Scope::EMPTY }
    }

    pub fn evaluate(&self, expr: &Expr) -> Result<Poly> {
        Ok(match expr {
            Expr::Number(number) => Poly::point(*number),
            Expr::Roll(roll) if !roll.keeps_after_exploding() => self.roll(roll)?,
            Expr::Roll(_) | Expr::Group(..) | Expr::Draw(..) | Expr::Read(..) => {
                match self.scope.reading(expr) {
                    Some(value) => Poly::point(value),
                    None => self.walk(&Walk::alone(expr)?)?.marginal(|values| values[0]).0,
                }
            }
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
            Expr::If(parts) => {
                self.truth(&parts[0])?.try_flat_map(|holds| self.evaluate(&parts[2 - holds as usize]))?
            }
            Expr::All(parts) => self.until(0, parts)?,
            Expr::Any(parts) => self.until(1, parts)?,
            Expr::Not(inner) => self.truth(inner)?.map(|holds| 1 - holds),
            Expr::Block(block) => self.block(block)?,
            Expr::Name(name) => Poly::point(self.scope.name(name)?),
            Expr::Named(_, inner) => Self { scope: Scope::EMPTY, ..*self }.evaluate(inner)?,
            Expr::Rolls(parts) => self.rolls(&parts[0], &parts[1])?,
        })
    }

    fn truth(&self, expr: &Expr) -> Result<Poly> {
        Ok(self.evaluate(expr)?.map(|value| (value != 0).into()))
    }

    /// The `decisive` truth if any part has it. Later parts are not rolled, so `r > 0 and 6 / r > 2` is sound.
    fn until(&self, decisive: i64, parts: &[Expr]) -> Result<Poly> {
        parts.iter().try_fold(Poly::point(1 - decisive), |so_far, part| {
            so_far.try_flat_map(
                |truth| if truth == decisive { Ok(Poly::point(truth)) } else { self.truth(part) },
            )
        })
    }

    fn block(&self, block: &Block) -> Result<Poly> {
        let stages = stages(block)?;
        let Some(condition) = &block.given else {
            return self.after(&stages, &|roller| roller.evaluate(&block.value));
        };
        let holding = |roller: &Roller| Ok(roller.truth(condition)?.filter(|holds| holds == 1));
        let kept =
            self.after(&stages, &|roller| holding(roller)?.try_flat_map(|_| roller.evaluate(&block.value)))?;
        let whole = match self.leaves_out {
            LeftOut::Nothing => kept.clone(),
            _ => Self { leaves_out: LeftOut::Nothing, ..*self }.after(&stages, &holding)?,
        };
        if whole.is_zero() {
            return Err(Error::invalid("what follows `given` never holds"));
        }
        let scale = Poly::term(0, &whole.denominator().to_u64_digits(), whole.weight_where(|_| true));
        Ok(kept.times(&scale, UNCAPPED).reduced())
    }

    /// What `last` gives, over every way in which the `stages` can fall.
    fn after(&self, stages: &[Stage], last: &dyn Fn(&Roller) -> Result<Poly>) -> Result<Poly> {
        let Some((stage, rest)) = stages.split_first() else { return last(self) };
        let next =
            |keys, values: &[i64]| Roller { scope: self.scope.with(keys, values), ..*self }.after(rest, last);
        match stage {
            Stage::Roll(key, value) => {
                self.evaluate(value)?.try_flat_map(|value| next(std::slice::from_ref(key), &[value]))
            }
            Stage::Walk(walk) => self.walk(walk)?.try_flat_map(|values| next(&walk.keys, values)),
        }
    }

    fn rolls(&self, goal: &Expr, die: &Expr) -> Result<Poly> {
        let (rolled, whole) =
            (self.evaluate(die)?, Self { leaves_out: LeftOut::Nothing, ..*self }.evaluate(die)?);
        if whole.lowest() < 0 || whole.highest() == 0 {
            return Err(Error::invalid(
                "`rolls` needs a die that can add to the total, and cannot take from it",
            )
            .help("put a floor under it, as in `rolls(20, max(0, d6-2))`"));
        }
        let is_whole = self.leaves_out != LeftOut::LongCounts && rolled == whole;
        self.evaluate(goal)?.try_flat_map(|goal| draws_to_reach(&rolled, goal, is_whole, self.budget))
    }

    fn extreme(&self, parts: &[Expr], pick: fn(i64, i64) -> i64) -> Result<Poly> {
        parts[1..]
            .iter()
            .try_fold(self.evaluate(&parts[0])?, |best, next| Ok(best.combine(&self.evaluate(next)?, pick)))
    }
}

/// Refuses a `count` of dice that can be negative.
pub(super) fn dice_in(count: Poly) -> Result<Poly> {
    if count.lowest() < 0 {
        return Err(
            Error::invalid("the number of dice can be negative").help("use `max(0, ...)` as the count")
        );
    }
    Ok(count)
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
