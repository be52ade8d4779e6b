//! What binds more loosely than a comparison: `let`, `given`, `if`, `or`, `and` and `not`.

use std::sync::Arc;

use nom::Parser;
use nom::character::complete::char;
use nom::combinator::opt;

use super::names::{check_name, keyword, word};
use super::{Level, close};
use crate::dice::{Block, Expr, Faces};
use crate::error::Error;
use crate::notation::lex::{Parsed, refuse, spaced};

impl Level<'_> {
    /// All that may stand in brackets. In a stat that is no more than a comparison.
    pub(super) fn expression(self, input: &str) -> Parsed<'_, Expr> {
        if self.rolls.is_none() {
            return self.comparison(input);
        }
        let (mut rest, mut names, mut lets) = (input, self.lets.to_vec(), Vec::<(Arc<str>, Expr)>::new());
        let mut depth = self.depth;
        while let Ok((after, (_, name, _))) = (keyword("let"), spaced(word), spaced(char('='))).parse(rest) {
            let level = Level { lets: &names, depth, ..self }.deeper(rest)?.1;
            let is_named_inside = |expr: &Expr| matches!(expr, Expr::Block(it) if it.lets.iter().any(|own| is_same(&own.0, name)));
            if names.iter().any(|own| is_same(own, name))
                || lets.iter().flat_map(|own| own.1.written()).any(is_named_inside)
            {
                return refuse(name, Error::invalid(format!("`{name}` is the name of another roll already")));
            }
            if let Err(error) = check_name(name) {
                return refuse(name, error);
            }
            let (after, value) = level.required(after, |input| level.choice(input))?;
            (rest, depth) = (close(after, ';', ())?.0, level.depth);
            names.push(name.into());
            lets.push((name.into(), value));
        }
        let level = Level { lets: &names, depth, ..self };
        let (rest, value) = if lets.is_empty() {
            level.choice(rest)?
        } else {
            level.required(rest, |input| level.choice(input))?
        };
        let (after, Some(())) = opt(keyword("given")).parse(rest)? else {
            let is_plain = lets.is_empty();
            return Ok((
                rest,
                if is_plain { value } else { Expr::Block(Block { lets, value, given: None }.into()) },
            ));
        };
        let (after, given) = level.required(after, |input| level.choice(input))?;
        if !given
            .written()
            .any(|expr| matches!(expr, Expr::Name(name) if lets.iter().any(|own| own.0 == *name)))
        {
            let error = Error::invalid("`given` must be about a roll that is named in the same brackets");
            return refuse(
                rest,
                error.help("name the roll, and put `given` last: `let r = 2d6; r + 1 given r >= 7`"),
            );
        }
        Ok((after, Expr::Block(Block { lets, value, given: Some(given) }.into())))
    }

    fn choice(self, input: &str) -> Parsed<'_, Expr> {
        let (rest, Some(())) = opt(keyword("if")).parse(input)? else { return self.any(input) };
        let inner = self.deeper(rest)?.1;
        let (rest, condition) = self.required(rest, |input| inner.any(input))?;
        let branch = |input, word: &'static str| match keyword(word).parse(input) {
            Ok((rest, ())) => self.required(rest, |input| inner.choice(input)),
            Err(_) => refuse(
                input,
                Error::invalid(format!("expected `{word}` here"))
                    .help("write `if d20 >= 11 then 2d6 else 0`"),
            ),
        };
        let (rest, holds) = branch(rest, "then")?;
        let (rest, otherwise) = branch(rest, "else")?;
        Ok((rest, Expr::If([condition, holds, otherwise].into())))
    }

    fn any(self, input: &str) -> Parsed<'_, Expr> {
        self.joined(input, "or", Expr::Any, |input| {
            self.joined(input, "and", Expr::All, |input| self.denial(input))
        })
    }

    fn joined<'a>(
        self,
        input: &'a str,
        word: &'static str,
        build: fn(Arc<[Expr]>) -> Expr,
        part: impl Fn(&'a str) -> Parsed<'a, Expr>,
    ) -> Parsed<'a, Expr> {
        let (mut rest, first) = part(input)?;
        let mut parts = vec![first];
        while let (after, Some(())) = opt(keyword(word)).parse(rest)? {
            let (after, next) = self.required(after, &part)?;
            if is_never_a_question(&next) || is_never_a_question(&parts[0]) {
                let error = Error::invalid(format!(
                    "`{word}` joins two questions, and here it has a plain number or roll"
                ));
                return refuse(
                    rest,
                    error.help("write each in full, as in `let r = d6; r = 1 or r = 6`; `+` adds"),
                );
            }
            parts.push(next);
            rest = after;
        }
        Ok((rest, if parts.len() == 1 { parts.remove(0) } else { build(parts.into()) }))
    }

    fn denial(self, input: &str) -> Parsed<'_, Expr> {
        let (rest, Some(())) = opt(keyword("not")).parse(input)? else { return self.comparison(input) };
        let inner = self.deeper(rest)?.1;
        let (rest, denied) = self.required(rest, |input| inner.denial(input))?;
        Ok((rest, Expr::Not(denied.into())))
    }
}

pub(super) fn is_same(name: &str, other: &str) -> bool {
    name.chars().flat_map(char::to_lowercase).eq(other.chars().flat_map(char::to_lowercase))
}

/// `r = 1 or 2` and `d6 and d8` would always hold, which is never what was meant.
fn is_never_a_question(expr: &Expr) -> bool {
    match expr {
        Expr::Roll(roll) => matches!(roll.faces, Faces::Numbered(_)) && roll.modifiers.is_empty(),
        _ => matches!(expr, Expr::Number(_)),
    }
}
