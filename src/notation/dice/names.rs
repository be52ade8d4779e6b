//! The names of rolls: those of a `let`, and those of a file's `roll` lines.

use std::collections::HashMap;
use std::sync::Arc;

use nom::Parser;
use nom::bytes::complete::take_while;
use nom::character::complete::satisfy;
use nom::combinator::{recognize, verify};

use super::choice::is_same;
use super::modifier::is_keeping;
use super::{Level, amount, read_dice};
use crate::dice::Expr;
use crate::error::{Error, Help, Limits, Meaning, Result, Span, beyond, nearest};
use crate::notation::lex::{
    Parsed, after_keyword, consumed, first_word, is_space, no_match, spaced, trim, whole,
};
use crate::notation::{Cursor, Notes, defined_twice, joined};
use crate::systems::Name;

/// The words of the notation, which no roll may be called.
const KEYWORDS: [&str; 8] = ["let", "if", "then", "else", "and", "or", "not", "given"];
const MOST_WORDS: usize = 6;
/// Rolls that each use the one before twice would otherwise double without end.
const MOST_PARTS: usize = 100_000;
const DEEPEST: usize = 256;

/// The rolls that a workbook's files name, by their names in lower case.
#[derive(Clone, Debug, Default)]
pub(crate) struct Rolls(HashMap<String, (Expr, Span)>);

impl Rolls {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Reads a `roll` line, which may use the rolls that are here already.
    pub fn define(&mut self, cursor: &Cursor, notes: &mut Notes, text: &str) -> Result<()> {
        let (name, written) =
            definition(text).ok_or_else(|| Error::invalid("write it as in `roll Blast: 2d6`"))?;
        let (spelt, place) =
            (joined(name.split(is_space).filter(|word| !word.is_empty()), " "), cursor.span(name));
        spelt.split(' ').try_for_each(check_name).map_err(|error| error.at(&place))?;
        beyond("words in the name of a roll", spelt.split(' ').count() as u64, MOST_WORDS as u64)?;
        if let Some((_, first)) = self.0.get(&spelt.to_lowercase()) {
            return Err(defined_twice(&Name::new(&spelt), first, &place));
        }
        cursor.keywords([first_word(text)]);
        place.means(|| Meaning::Roll(Some(place.clone())));
        let named = Expr::Named(spelt.as_str().into(), Arc::new(read_dice(cursor, notes, written, self)?.0));
        self.0.insert(spelt.to_lowercase(), (named, place));
        Ok(())
    }

    /// The roll with the longest name that `input` begins with.
    pub(super) fn find<'a>(&self, input: &'a str) -> Option<(&'a str, Expr)> {
        let (mut rest, mut name, mut found) = (input, String::new(), None);
        for _ in 0..if self.is_empty() { 0 } else { MOST_WORDS } {
            let Ok((after, word)) = spaced(word).parse(rest) else { break };
            (rest, name) = (
                after,
                if name.is_empty() { word.to_lowercase() } else { format!("{name} {}", word.to_lowercase()) },
            );
            found = self.0.get(&name).map(|(named, _)| (rest, named.clone())).or(found);
        }
        found
    }

    pub fn names(&self) -> Vec<&str> {
        let mut names: Vec<_> = self.0.values().map(|(_, place)| place.text()).collect();
        names.sort_unstable();
        names
    }
}

/// The name and the expression of a line such as `roll Blast: 2d6`.
pub(crate) fn definition(text: &str) -> Option<(&str, &str)> {
    let (name, written) = after_keyword(text, "roll")?.split_once(':')?;
    let is_name = name.split(is_space).all(|part| part.is_empty() || whole(word, part).is_some());
    is_name.then(|| (trim(name), trim(written)))
}

/// Tells an editor what each word is, of a `text` that has been read as an expression.
pub(super) fn describe(cursor: &Cursor, mut text: &str, rolls: &Rolls) {
    while let Some(start) = text.find(char::is_alphanumeric) {
        text = &text[start..];
        let after_word = text.trim_start_matches(|c: char| c.is_alphanumeric() || c == '_');
        let own = consumed(text, after_word);
        let (rest, meaning) = match rolls.find(text) {
            Some((rest, Expr::Named(name, _))) => {
                (rest, Meaning::Roll(rolls.0.get(&name.to_lowercase()).map(|it| it.1.clone())))
            }
            _ if KEYWORDS.iter().any(|keyword| is_same(keyword, own)) => (after_word, Meaning::Keyword),
            _ if own.starts_with(|c: char| c.is_ascii_digit()) || check_name(own).is_err() => {
                (after_word, Meaning::Value)
            }
            _ if trim(after_word).starts_with('(') || is_keeping(own) => (after_word, Meaning::Keyword),
            _ => (after_word, Meaning::Roll(None)),
        };
        cursor.means(consumed(text, rest), || meaning);
        text = rest;
    }
}

/// Refuses an expression that is too large once each name is written out.
pub(super) fn check_size(expr: &Expr) -> Result<()> {
    if !expr.written().any(|part| matches!(part, Expr::Named(..))) {
        return Ok(());
    }
    for (count, (depth, _)) in expr.descendants().enumerate() {
        beyond("parts in a roll, with its names written out", count as u64 + 1, MOST_PARTS as u64)?;
        beyond("levels in a roll, with its names written out", depth as u64, DEEPEST as u64)?;
    }
    Ok(())
}

pub(super) fn word(input: &str) -> Parsed<'_, &str> {
    recognize((satisfy(char::is_alphabetic), take_while(|c: char| c.is_alphanumeric() || c == '_')))
        .parse(input)
}

pub(super) fn keyword<'a>(wanted: &'static str) -> impl Fn(&'a str) -> Parsed<'a, ()> {
    move |input| spaced(verify(word, |found: &str| found.eq_ignore_ascii_case(wanted))).map(drop).parse(input)
}

pub(super) fn check_name(name: &str) -> Result<()> {
    let is_dice = whole(|input| amount(input, &Limits::default()), name).is_some();
    if is_dice || KEYWORDS.iter().any(|keyword| is_same(keyword, name)) {
        return Err(Error::invalid(format!("`{name}` means something already, so it cannot be a name")));
    }
    Ok(())
}

impl Level<'_> {
    pub(super) fn name(self, input: &str) -> Parsed<'_, Expr> {
        let (rest, written) = word(input)?;
        let of_let =
            self.lets.iter().find(|name| is_same(name, written)).map(|name| (rest, Expr::Name(name.clone())));
        let found = of_let.or_else(|| self.rolls?.find(input));
        found.filter(|(rest, _)| !rest.starts_with('(')).map_or_else(|| no_match(input), Ok)
    }

    /// The mistake, if `input` begins with a word where there are names that it could have been.
    pub(super) fn unknown_name(self, input: &str) -> Option<(&str, Error)> {
        let names: Vec<_> = self.lets.iter().map(|name| &**name).chain(self.rolls?.names()).collect();
        let (_, written) = spaced(word).parse(input).ok().filter(|_| !names.is_empty())?;
        check_name(written).ok()?;
        let help = match nearest(written, names) {
            Some((name, 0.5..)) => Help::meant(name),
            _ => "name it first, as in `let r = 2d6;`, or with a line such as `roll Blast: 2d6`".into(),
        };
        Some((written, Error::invalid(format!("there is no roll called `{written}`")).help(help)))
    }
}
