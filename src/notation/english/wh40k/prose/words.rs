//! Parsers for words and numbers. The input is a sentence's `words`, each of which ends with one space.

use nom::combinator::{map_opt, opt, peek};
use nom::{IResult, Parser};

use crate::words::number_named;
use crate::words::pattern::longest;

pub(super) type Parsed<'a, T> = IResult<&'a str, T, ()>;

pub(super) fn word(input: &str) -> Parsed<'_, &str> {
    input.split_once(' ').map(|(word, rest)| (rest, word)).ok_or(nom::Err::Error(()))
}

/// The most words that fit `pattern`, which `words/pattern.rs` explains.
pub(super) fn say<'a>(pattern: &'static str) -> impl Fn(&'a str) -> Parsed<'a, ()> + Copy {
    let may_end = |taken: &str, rest: &str| taken.is_empty() || rest.starts_with(' ');
    move |input| {
        let rest = longest(pattern, input, may_end, |_, _| None).ok_or(nom::Err::Error(()))?.rest;
        Ok((rest.strip_prefix(' ').unwrap_or(rest), ()))
    }
}

/// The value of the first pattern that comes next.
pub(super) fn one_of<'a, T: Clone>(table: &[(&'static str, T)], input: &'a str) -> Parsed<'a, T> {
    let found = table.iter().find_map(|(pattern, value)| Some((say(pattern)(input).ok()?.0, value.clone())));
    found.ok_or(nom::Err::Error(()))
}

pub(super) fn starts(input: &str, pattern: &'static str) -> bool {
    say(pattern)(input).is_ok()
}

pub(super) fn is_whole(input: &str, pattern: &'static str) -> bool {
    say(pattern)(input) == Ok(("", ()))
}

/// The input from each of its words on.
pub(super) fn tails(input: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(input), |rest| Some(word(rest).ok()?.0)).filter(|rest| !rest.is_empty())
}

/// Most of the time of reading a roster is spent here, so only words with a fitting first letter are tried.
pub(super) fn mentions(input: &str, pattern: &'static str) -> bool {
    let bit = |text: &str| text.bytes().next().map_or(0, |byte| 1_u32 << (byte % 32));
    let first_piece = pattern.split(' ').next().unwrap_or(pattern);
    let is_optional = first_piece.ends_with('?');
    let initials = first_piece.split('|').fold(0, |bits, choice| bits | bit(choice));
    tails(input).any(|rest| (is_optional || initials & bit(rest) != 0) && starts(rest, pattern))
}

/// What was read to get from `input` to `rest`.
pub(super) fn between<'a>(input: &'a str, rest: &str) -> &'a str {
    &input[..input.len() - rest.len()]
}

/// The words up to the next comma, colon or semicolon outside brackets, or to where `stop` says.
pub(super) fn clause(input: &str, stop: impl Fn(&str) -> bool) -> (&str, &str) {
    let mut depth = 0_usize;
    for rest in tails(input) {
        if depth == 0 && rest.len() < input.len() && (starts(rest, ",|;|:") || stop(rest)) {
            return (rest, between(input, rest));
        }
        depth = (depth + usize::from(starts(rest, "("))).saturating_sub(starts(rest, ")").into());
    }
    ("", input)
}

fn digits(text: &str) -> Option<u32> {
    text.parse::<u8>().ok().filter(|_| !text.starts_with('+')).map(u32::from)
}

pub(super) fn number(input: &str) -> Parsed<'_, u32> {
    map_opt(word, |text| digits(text).or_else(|| number_named(text))).parse(input)
}

pub(super) fn inches(input: &str) -> Parsed<'_, u32> {
    (number, say("\"")).map(|(inches, ())| inches).parse(input)
}

/// `4+`, or `6`.
pub(super) fn roll(input: &str) -> Parsed<'_, u32> {
    map_opt(word, |text| digits(text.strip_suffix('+').or((text == "6").then_some(text))?)).parse(input)
}

/// `2-5`, `4+` or `3`, as the least and the most.
pub(super) fn span(input: &str) -> Parsed<'_, (u32, u32)> {
    let read = |text: &str| match (text.strip_suffix('+'), text.split_once('-')) {
        (Some(least), _) => Some((digits(least)?, u32::MAX)),
        (_, Some((least, most))) => digits(least).zip(digits(most)),
        _ => digits(text).zip(digits(text)),
    };
    map_opt(word, read).parse(input)
}

/// Whether the words are there, taking them if so.
pub(super) fn maybe<'a>(pattern: &'static str) -> impl Parser<&'a str, Output = bool, Error = ()> {
    opt(say(pattern)).map(|found| found.is_some())
}

pub(super) fn before<'a>(pattern: &'static str) -> impl Parser<&'a str, Output = (), Error = ()> {
    peek(say(pattern))
}

/// What stands between the items of a list that means all of them.
pub(super) fn and(input: &str) -> Parsed<'_, ()> {
    say(",_and|,|and|/|&")(input)
}
