//! `floor` and `ceil`, which other dice programs need because their `/` keeps the fraction.

use nom::Parser;
use nom::bytes::complete::tag_no_case;
use nom::combinator::value;

use crate::dice::{Expr, Operator};
use crate::error::{Error, Result};
use crate::notation::lex::Parsed;

#[derive(Clone, Copy)]
pub(super) enum Rounding {
    Down,
    Up,
}

pub(super) fn function(input: &str) -> Parsed<'_, Rounding> {
    value(Rounding::Down, tag_no_case("floor")).or(value(Rounding::Up, tag_no_case("ceil"))).parse(input)
}

impl Rounding {
    /// `expr` was written as `text`. Here every `/` rounds, so the two agree only if it divides once, last.
    pub fn of(self, expr: Expr, text: &str) -> Result<Expr> {
        let divisions = text.matches(['/', '÷']).count();
        match (self, divisions, quotient(&expr)) {
            (_, 0, _) | (Self::Down, 1, Some(_)) => Ok(expr),
            (Self::Up, 1, Some((dividend, &Expr::Number(divisor @ 1..)))) => {
                let raised =
                    Expr::Chain(dividend.into(), [(Operator::Add, Expr::Number(divisor - 1))].into());
                Ok(Expr::Chain(raised.into(), [(Operator::Divide, Expr::Number(divisor))].into()))
            }
            _ => Err(Error::invalid("`floor` and `ceil` round one division by a number")
                .help("divide last, as in `ceil((d6+1)/2)`")),
        }
    }
}

/// The dividend and the divisor, if the last step is a division.
fn quotient(expr: &Expr) -> Option<(Expr, &Expr)> {
    let Expr::Chain(first, rest) = expr else { return None };
    match rest.split_last()? {
        ((Operator::Divide, divisor), []) => Some((Expr::clone(first), divisor)),
        ((Operator::Divide, divisor), before) => Some((Expr::Chain(first.clone(), before.into()), divisor)),
        _ => None,
    }
}
