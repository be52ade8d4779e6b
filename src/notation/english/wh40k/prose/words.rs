//! Parsers for words and numbers. The input is a sentence's `words`, each of which ends with one space.

use nom::combinator::{map_opt, opt, peek};
use nom::{IResult, Parser};

pub(super) type Parsed<'a, T> = IResult<&'a str, T, ()>;

pub(super) fn word(input: &str) -> Parsed<'_, &str> {
    input.split_once(' ').map(|(word, rest)| (rest, word)).ok_or(nom::Err::Error(()))
}

fn after<'a>(spelling: &[u8], input: &'a str) -> Option<&'a str> {
    let is_same = |(a, b): (&u8, &u8)| a.eq_ignore_ascii_case(b) || (*a, *b) == (b' ', b'_');
    let ends_there = input.as_bytes().get(spelling.len()) == Some(&b' ');
    (ends_there && input.as_bytes().iter().zip(spelling).all(is_same)).then(|| &input[spelling.len() + 1..])
}

/// Words in any case. In a pattern, `a|b_c` is either "a" or "b c", and a closing `?` makes that optional.
pub(super) fn say<'a>(pattern: &'static str) -> impl Fn(&'a str) -> Parsed<'a, ()> + Copy {
    move |mut input| {
        // Most of the time of reading a roster is spent here, so the pattern is walked once, as bytes.
        let mut rest = pattern.as_bytes().trim_ascii_start();
        while !rest.is_empty() {
            let mut found = None;
            let is_optional = loop {
                let length = rest.iter().position(|&byte| byte == b'|' || byte <= b' ').unwrap_or(rest.len());
                let spelling;
                (spelling, rest) = rest.split_at(length);
                if let [b'|', others @ ..] = rest {
                    (found, rest) = (found.or_else(|| after(spelling, input)), others);
                } else {
                    found = found.or_else(|| after(spelling.strip_suffix(b"?").unwrap_or(spelling), input));
                    break spelling.ends_with(b"?");
                }
            };
            input = found.or(is_optional.then_some(input)).ok_or(nom::Err::Error(()))?;
            rest = rest.trim_ascii_start();
        }
        Ok((input, ()))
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

/// The input from each of its words on.
pub(super) fn tails(input: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(input), |rest| Some(word(rest).ok()?.0)).filter(|rest| !rest.is_empty())
}

pub(super) fn mentions(input: &str, pattern: &'static str) -> bool {
    tails(input).any(|rest| starts(rest, pattern))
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
    const NAMES: [&str; 10] = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
    let named = |text: &str| (1..).zip(NAMES).find(|(_, name)| text.eq_ignore_ascii_case(name));
    map_opt(word, |text| digits(text).or(named(text).map(|(number, _)| number))).parse(input)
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
