//! Dice expressions. `grammar/dice.ebnf` has the grammar.

mod choice;
mod hints;
mod modifier;
mod names;
mod pools;
mod print;
mod rounding;

use std::str::FromStr;
use std::sync::Arc;

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{tag, tag_no_case};
use nom::character::complete::{char, one_of};
use nom::combinator::{opt, value};
use nom::multi::separated_list1;
use nom::sequence::preceded;

use super::cursor::Cursor;
use super::lex::{Parsed, consumed, dash, first_word, is_space, no_match, number, refuse, spaced, trim};
use super::{Notes, english, read_alone, read_strictly};
use crate::dice::{Comparison, Dice, Expr, Faces, Operator, Roll};
use crate::dist::Dist;
use crate::error::{Diagnostic, Error, Limits, Result};
pub(crate) use names::{Rolls, definition};
use names::{keyword, word};
pub(super) use print::operand;

const EXAMPLES: &str = "dice look like `D6+3`, `4d6kh3` or `2d6 >= 9`";

/// The parser at one depth of nesting.
#[derive(Clone, Copy)]
struct Level<'l> {
    limits: &'l Limits,
    depth: usize,
    /// `None` in a stat, which has only rolls and arithmetic.
    rolls: Option<&'l Rolls>,
    /// The names that a `let` has given by here.
    lets: &'l [Arc<str>],
}

/// An expression with no comparison outside brackets, as a stat has.
pub(super) fn amount<'a>(input: &'a str, limits: &Limits) -> Parsed<'a, Dice> {
    Level::new(limits, None).sum(input).map(|(rest, expr)| (rest, Dice(expr)))
}

/// Whether `text` is an expression, or goes wrong as only an expression can.
pub(crate) fn is_expression(text: &str, rolls: &Rolls, limits: &Limits) -> bool {
    let is_written = match Level::new(limits, Some(rolls)).expression(text) {
        Ok((rest, _)) if trim(rest).is_empty() => true,
        Err(nom::Err::Failure(_)) if text.chars().all(could_be_dice) => true,
        _ => opens_as_only_dice_do(text, rolls),
    };
    is_written || english::dice::is_charge(text, limits)
}

/// Whether `text` has one of the forms that are written in words, which a sentence or a name could be taken for.
pub(crate) fn is_worded_expression(text: &str, rolls: &Rolls, limits: &Limits) -> bool {
    let is_worded = |part: &Expr| {
        matches!(
            part,
            Expr::Named(..)
                | Expr::Block(_)
                | Expr::If(_)
                | Expr::Read(..)
                | Expr::Draw(..)
                | Expr::Rolls(_)
                | Expr::All(_)
                | Expr::Any(_)
                | Expr::Not(_)
        )
    };
    match Level::new(limits, Some(rolls)).expression(text) {
        Ok((rest, expr)) if trim(rest).is_empty() => expr.written().any(is_worded),
        _ => opens_as_only_dice_do(text, rolls),
    }
}

fn opens_as_only_dice_do(text: &str, rolls: &Rolls) -> bool {
    let is_sum =
        rolls.find(text).is_some_and(|(rest, _)| trim(rest).starts_with(['+', '-', '*', '/', '<', '>', '=']));
    let is_let = (keyword("let"), spaced(word), spaced(char('='))).parse(text).is_ok();
    let is_call = pools::function(text).is_ok_and(|(rest, _)| !consumed(text, rest).contains(is_space));
    let is_choice =
        (keyword("if"), spaced(opt(char('('))), spaced(|input| amount(input, &Limits::default())))
            .parse(text)
            .is_ok()
            && text.contains(['<', '>', '=', '≥', '≤']);
    (is_sum || is_let || is_call || is_choice) && !text.contains(['@', ':', '"', '”'])
}

fn could_be_dice(c: char) -> bool {
    !(c.is_alphabetic() || "@:\"”[".contains(c)) || "acdfhiklmnorsx".contains(c.to_ascii_lowercase())
}

pub(crate) fn read_dice(cursor: &Cursor, notes: &mut Notes, text: &str, rolls: &Rolls) -> Result<Dice> {
    dice_as_written(cursor, notes, text, rolls).or_else(|error| {
        let retold = english::dice::expression(text, cursor.limits);
        retold.and_then(|expression| dice_as_written(cursor, notes, &expression, rolls).ok()).ok_or(error)
    })
}

/// An expression that is in no file.
fn read_lone_dice(cursor: &Cursor, notes: &mut Notes, text: &str) -> Result<Dice> {
    read_dice(cursor, notes, text, &Rolls::default())
}

fn dice_as_written(cursor: &Cursor, notes: &mut Notes, text: &str, rolls: &Rolls) -> Result<Dice> {
    let level = Level::new(cursor.limits, Some(rolls));
    match cursor.attempt(level.expression(text))? {
        Some((rest, expr)) if trim(rest).is_empty() => {
            names::check_size(&expr)?;
            names::describe(cursor, text, rolls);
            for hint in hints::hints(&expr, text) {
                notes.hint(cursor.span(text), hint.message, hint.help);
            }
            Ok(Dice(expr))
        }
        Some((rest, _)) => {
            let extra = first_word(rest);
            Err(cursor.error(extra, format!("`{extra}` does not belong in a dice expression")).help(EXAMPLES))
        }
        None => {
            let is_sentence = text.split_whitespace().count() > 2;
            let help = if is_sentence { english::dice::EXAMPLES } else { EXAMPLES };
            Err(match level.unknown_name(text) {
                Some((name, error)) => error.at(&cursor.span(name)),
                None => cursor.error(text, "expected a number or dice").help(help),
            })
        }
    }
}

impl<'l> Level<'l> {
    fn new(limits: &'l Limits, rolls: Option<&'l Rolls>) -> Self {
        Self { limits, depth: 0, rolls, lets: &[] }
    }

    fn deeper(self, at: &str) -> Parsed<'_, Self> {
        match self.limits.check_depth(self.depth + 1) {
            Ok(()) => Ok((at, Self { depth: self.depth + 1, ..self })),
            Err(error) => refuse(&at[..at.chars().next().map_or(0, char::len_utf8)], error),
        }
    }

    fn comparison(self, input: &str) -> Parsed<'_, Expr> {
        let (rest, left) = self.sum(input)?;
        let (rest, Some(sign)) = opt(spaced(comparison)).parse(rest)? else { return Ok((rest, left)) };
        let (rest, right) = self.required(rest, |input| self.sum(input))?;
        if spaced(comparison).parse(rest).is_ok() {
            return refuse(
                rest,
                Error::invalid("comparisons do not chain")
                    .help("write each, as in `let r = d6; r > 1 and r < 6`"),
            );
        }
        Ok((rest, Expr::Compare(left.into(), sign, right.into())))
    }

    fn sum(self, input: &str) -> Parsed<'_, Expr> {
        let sign =
            |input| alt((value(Operator::Add, char('+')), value(Operator::Subtract, dash))).parse(input);
        self.chain(input, sign, |input| self.product(input))
    }

    fn product(self, input: &str) -> Parsed<'_, Expr> {
        let sign = |input| {
            alt((value(Operator::Multiply, one_of("*×")), value(Operator::Divide, one_of("/÷")))).parse(input)
        };
        self.chain(input, sign, |input| self.negation(input))
    }

    fn negation(self, input: &str) -> Parsed<'_, Expr> {
        let (rest, minus) = spaced(opt(dash)).parse(input)?;
        if minus.is_none() {
            return self.primary(rest);
        }
        let (rest, inner) = self.deeper(rest)?.1.negation(rest)?;
        Ok((rest, Expr::Negate(inner.into())))
    }

    fn primary(self, input: &str) -> Parsed<'_, Expr> {
        if self.rolls.is_some() {
            if let (rest, Some(named)) = opt(|input| self.name(input)).parse(input)? {
                let after_space = rest.trim_start_matches(is_space);
                return self
                    .kept(if modifier::is_keeping(after_space) { after_space } else { rest }, vec![named]);
            }
            if let (rest, Some(read)) = opt(|input| self.pool_function(input)).parse(input)? {
                return Ok((rest, read));
            }
        }
        if input.starts_with(|c: char| c.is_alphabetic() && !matches!(c, 'd' | 'D')) {
            return self.function(input);
        }
        let (rest, count) =
            opt(alt((number.map(Expr::Number), preceded(char('('), |input| self.bracketed(input)))))
                .parse(input)?;
        let (rest, Some(faces)) = opt(preceded(one_of("dD"), |input| self.faces(input))).parse(rest)? else {
            return count.map_or_else(|| no_match(input), |count| Ok((rest, count)));
        };
        let (rest, modifiers) = modifier::modifiers(rest, count.as_ref())?;
        Ok((rest, Expr::Roll(Arc::new(Roll { count: count.unwrap_or(Expr::Number(1)), faces, modifiers }))))
    }

    fn function(self, input: &str) -> Parsed<'_, Expr> {
        let extreme = alt((
            value(Expr::Min as fn(_) -> _, tag_no_case("min")),
            value(Expr::Max as fn(_) -> _, tag_no_case("max")),
        ));
        if let (rest, Some((build, _))) = opt((extreme, spaced(char('(')))).parse(input)? {
            let (rest, parts) = self.list(rest, ')')?;
            return Ok((rest, build(parts.into())));
        }
        let (inside, (rounding, _)) = (rounding::function, spaced(char('('))).parse(input)?;
        let (rest, expr) = self.group(inside)?;
        match rounding.of(expr, consumed(inside, rest)) {
            Ok(rounded) => Ok((rest, rounded)),
            Err(error) => refuse(consumed(input, rest), error),
        }
    }

    fn faces(self, input: &str) -> Parsed<'_, Faces> {
        let listed = preceded(char('{'), |input| self.list(input, '}')).map(Faces::Listed);
        alt((
            number.map(Faces::Numbered),
            value(Faces::Numbered(100), char('%')),
            value(Faces::Fate, one_of("fF")),
            listed,
            preceded(char('('), |input| self.worked_out_faces(input)),
        ))
        .parse(input)
    }

    /// The `2*3)` of `2d(2*3)`.
    fn worked_out_faces(self, input: &str) -> Parsed<'_, Faces> {
        let (rest, faces) = self.group(input)?;
        let written = consumed(input, rest);
        if faces.has(|part| matches!(part, Expr::Roll(_) | Expr::Draw(..) | Expr::Name(_))) {
            let error = Error::invalid("the number of faces cannot be rolled");
            return refuse(written, error.help("list each die as a face, as in `d{d4,d6}`"));
        }
        match Dice(faces).distribution_within(self.limits) {
            Ok(faces) => Ok((rest, Faces::Numbered(faces.min().max(0)))),
            Err(error) => refuse(written, error),
        }
    }

    /// After an opening bracket: an expression, or some pools that may be kept from.
    fn bracketed(self, input: &str) -> Parsed<'_, Expr> {
        if self.rolls.is_none() {
            return self.group(input);
        }
        let (rest, parts) = self.list(input, ')')?;
        self.kept(rest, parts)
    }

    fn group(self, input: &str) -> Parsed<'_, Expr> {
        let (rest, inner) = self.deeper(input)?;
        let (rest, expr) = self.required(rest, |input| inner.expression(input))?;
        close(rest, ')', expr)
    }

    fn list(self, input: &str, bracket: char) -> Parsed<'_, Vec<Expr>> {
        let (rest, inner) = self.deeper(input)?;
        let (rest, parts) =
            separated_list1(spaced(char(',')), |input| self.required(input, |input| inner.expression(input)))
                .parse(rest)?;
        close(rest, bracket, parts)
    }

    fn chain<'a>(
        self,
        input: &'a str,
        sign: impl Fn(&'a str) -> Parsed<'a, Operator>,
        term: impl Fn(&'a str) -> Parsed<'a, Expr>,
    ) -> Parsed<'a, Expr> {
        let (mut rest, first) = term(input)?;
        let (mut sign, mut more) = (opt(spaced(sign)), Vec::new());
        while let (after, Some(operator)) = sign.parse(rest)? {
            let next;
            (rest, next) = self.required(after, &term)?;
            more.push((operator, next));
        }
        Ok((rest, if more.is_empty() { first } else { Expr::Chain(first.into(), more.into()) }))
    }

    fn required<'a>(self, input: &'a str, term: impl Fn(&'a str) -> Parsed<'a, Expr>) -> Parsed<'a, Expr> {
        match term(input) {
            Err(nom::Err::Error(_)) => {
                let expected = || (input, Error::invalid("expected a number or dice here").help(EXAMPLES));
                let (at, error) = self.unknown_name(input).unwrap_or_else(expected);
                refuse(at, error)
            }
            other => other,
        }
    }
}

fn comparison(input: &str) -> Parsed<'_, Comparison> {
    alt((
        value(Comparison::AtLeast, tag(">=").or(tag("≥"))),
        value(Comparison::AtMost, tag("<=").or(tag("≤"))),
        value(Comparison::Unequal, tag("!=").or(tag("≠"))),
        value(Comparison::Equal, tag("==").or(tag("="))),
        value(Comparison::Greater, tag(">")),
        value(Comparison::Less, tag("<")),
    ))
    .parse(input)
}

fn close<T>(input: &str, bracket: char, inside: T) -> Parsed<'_, T> {
    match spaced(char(bracket)).parse(input) {
        Ok((rest, _)) => Ok((rest, inside)),
        Err(_) => refuse(input, Error::invalid(format!("expected `{bracket}` here"))),
    }
}

impl Dice {
    /// Parses an expression under your own limits, and gives any warnings.
    ///
    /// ```
    /// let mut limits = oddsmith::Limits::default();
    /// limits.depth = 1;
    /// assert!(oddsmith::Dice::parse_within("((D6))", &limits).is_err());
    /// ```
    pub fn parse_within(text: &str, limits: &Limits) -> Result<(Self, Vec<Diagnostic>)> {
        read_alone(text, limits, read_lone_dice)
    }
}

impl FromStr for Dice {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        read_strictly(text, read_lone_dice)
    }
}

impl FromStr for Dist {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        read_strictly(text, |cursor, notes, text| read_lone_dice(cursor, notes, text)?.distribution())
    }
}
