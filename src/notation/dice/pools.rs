//! Pools of unlike dice, hands of cards, and the functions that read them.

use nom::Parser;
use nom::bytes::complete::tag;
use nom::character::complete::{char, one_of};
use nom::combinator::opt;
use nom::multi::separated_list1;
use nom::sequence::{preceded, terminated};

use super::names::word;
use super::{Level, close, comparison, modifier};
use crate::dice::{Cards, Comparison, Expr, Reading};
use crate::error::{Error, beyond};
use crate::notation::lex::{Parsed, consumed, no_match, number, refuse, signed, spaced};

/// Each with an example of its use.
const FUNCTIONS: [(&str, &str); 7] = [
    ("matching", "matching(5d6)"),
    ("straight", "straight(5d6)"),
    ("distinct", "distinct(5d6)"),
    ("count", "count(5d6, >=5)"),
    ("beats", "beats(3d6, 2d6)"),
    ("draw", "draw(5, 4x 1..13)"),
    ("rolls", "rolls(20, d6)"),
];

/// The name and example of the function that `input` begins with, and the text after its bracket.
pub(super) fn function(input: &str) -> Parsed<'_, (&'static str, &'static str)> {
    let (rest, written) = terminated(word, spaced(char('('))).parse(input)?;
    let found = FUNCTIONS.into_iter().find(|(name, _)| name.eq_ignore_ascii_case(written));
    found.map_or_else(|| no_match(input), |found| Ok((rest, found)))
}

impl Level<'_> {
    pub(super) fn pool_function(self, input: &str) -> Parsed<'_, Expr> {
        let (rest, (name, example)) = function(input)?;
        let inner = self.deeper(rest)?.1;
        let (rest, first) = self.required(rest, |input| inner.expression(input))?;
        let misused = |at| {
            refuse(
                at,
                Error::invalid(format!("`{name}` is not written like this"))
                    .help(format!("write it as in `{example}`")),
            )
        };
        let (rest, has_second) = opt(spaced(char(','))).map(|comma| comma.is_some()).parse(rest)?;
        let second = |input| self.required(input, |input| inner.expression(input));
        let (rest, expr) = match (name, has_second) {
            ("matching", false) => (rest, Expr::Read(Reading::Matching, [first].into())),
            ("straight", false) => (rest, Expr::Read(Reading::Straight, [first].into())),
            ("distinct", false) => (rest, Expr::Read(Reading::Distinct, [first].into())),
            ("beats", true) => {
                second(rest).map(|(rest, other)| (rest, Expr::Read(Reading::Beats, [first, other].into())))?
            }
            ("rolls", true) => second(rest).map(|(rest, die)| (rest, Expr::Rolls([first, die].into())))?,
            ("count", true) => match inner.counted_faces(rest) {
                Ok((rest, (sign, bound))) => (rest, Expr::Read(Reading::Count(sign), [first, bound].into())),
                Err(nom::Err::Error(_)) => return misused(rest),
                Err(failure) => return Err(failure),
            },
            ("draw", true) => match separated_list1(spaced(char(',')), cards).parse(rest) {
                Ok((rest, deck)) => (rest, Expr::Draw(first.into(), deck.into())),
                Err(nom::Err::Error(_)) => return misused(rest),
                Err(failure) => return Err(failure),
            },
            _ => return misused(consumed(input, rest)),
        };
        if let Expr::Read(reading, parts) = &expr {
            let pools = if matches!(reading, Reading::Count(_)) { &parts[..1] } else { parts };
            if pools.iter().any(hides_a_pool) {
                let error = Error::invalid(format!(
                    "`{name}` needs a pool, and arithmetic makes one number of these dice"
                ));
                return refuse(
                    input,
                    error
                        .help("list unlike dice in brackets, as in `(2d6, d8)`; `3d{d6+1}` adds to each die"),
                );
            }
        }
        let (rest, expr) = close(rest, ')', expr).or_else(|_| misused(rest))?;
        if name == "draw" { self.kept(rest, vec![expr]) } else { Ok((rest, expr)) }
    }

    /// The `>=5`, `5+` or `1` of `count`. The number may be a name.
    fn counted_faces(self, input: &str) -> Parsed<'_, (Comparison, Expr)> {
        let (rest, sign) = spaced(opt(comparison)).parse(input)?;
        let (rest, bound) = self.negation(rest)?;
        if !bound.descendants().all(|(_, part)| {
            matches!(part, Expr::Number(_) | Expr::Negate(_) | Expr::Name(_) | Expr::Chain(..))
        }) {
            let error = Error::invalid("the faces that are counted cannot be rolled here");
            return refuse(input, error.help("name that roll first: `let t = d6; count(5d6, >=t)`"));
        }
        let (rest, plus) = if sign.is_none() { opt(char('+')).parse(rest)? } else { (rest, None) };
        Ok((
            rest,
            (sign.unwrap_or(if plus.is_some() { Comparison::AtLeast } else { Comparison::Equal }), bound),
        ))
    }

    /// The dice of some `parts`, with any keeping or dropping that `input` begins with.
    pub(super) fn kept(self, input: &str, mut parts: Vec<Expr>) -> Parsed<'_, Expr> {
        let (rest, modifiers) = modifier::of_group(input)?;
        if modifiers.is_empty() && parts.len() == 1 {
            return Ok((rest, parts.remove(0)));
        }
        if parts.len() == 1 && hides_a_pool(&parts[0]) {
            let error =
                Error::invalid("arithmetic makes one number of these dice, so there are none to choose from");
            return refuse(input, error.help("list them with commas, as in `(2d6, d8)kh2`"));
        }
        Ok((rest, Expr::Group(parts.into(), modifiers.into())))
    }
}

/// `matching(2d6 + d8)` would see one die, and always give 1.
fn hides_a_pool(expr: &Expr) -> bool {
    match expr {
        Expr::Named(_, inner) => hides_a_pool(inner),
        Expr::Chain(..) | Expr::Negate(_) | Expr::If(_) | Expr::Block(_) => true,
        _ => false,
    }
}

/// `4x 1..13`, or one copy if no number is given.
fn cards(input: &str) -> Parsed<'_, Cards> {
    let (rest, copies) = spaced(opt(terminated(number, spaced(one_of("xX×"))))).parse(input)?;
    let (rest, (first, last)) =
        (spaced(signed), opt(preceded(spaced(tag("..")), spaced(signed)))).parse(rest)?;
    let (copies, last) = (copies.unwrap_or(1), last.unwrap_or(first));
    match beyond("copies of a card", copies as u64, 1_000_000) {
        Ok(()) => Ok((rest, Cards { copies: copies as u32, faces: first.min(last)..=first.max(last) })),
        Err(error) => refuse(input, error),
    }
}
