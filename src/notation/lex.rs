//! The smallest parsers, which take text as people type it.

use nom::bytes::complete::take_while;
use nom::character::complete::{one_of, satisfy};
use nom::combinator::{not, opt};
use nom::error::ParseError;
use nom::sequence::{preceded, terminated};
use nom::{IResult, Parser};

use crate::error::{Error, ErrorKind, grouped};
use crate::words::is_dash;
pub(super) use crate::words::is_space;

/// No number that is written out may be larger.
const LARGEST: i64 = 1_000_000_000_000_000;

/// Where a parser stopped. Without an `error`, the text was simply not its sort.
pub(super) struct Fault<'a> {
    pub at: &'a str,
    pub error: Option<Error>,
}

impl<'a> ParseError<&'a str> for Fault<'a> {
    fn from_error_kind(at: &'a str, _: nom::error::ErrorKind) -> Self {
        Self { at, error: None }
    }

    fn append(_: &'a str, _: nom::error::ErrorKind, other: Self) -> Self {
        other
    }
}

pub(super) type Parsed<'a, T> = IResult<&'a str, T, Fault<'a>>;

/// A mistake that no other reading can mend.
pub(super) fn refuse<T>(at: &str, error: Error) -> Parsed<'_, T> {
    Err(nom::Err::Failure(Fault { at, error: Some(error) }))
}

pub(super) fn no_match<T>(at: &str) -> Parsed<'_, T> {
    Err(nom::Err::Error(Fault { at, error: None }))
}

pub(super) fn trim(text: &str) -> &str {
    text.trim_matches(is_space)
}

/// The part of `input` that comes before `rest`.
pub(super) fn consumed<'a>(input: &'a str, rest: &str) -> &'a str {
    &input[..input.len() - rest.len()]
}

/// The stretch of `whole` from the start of `first` to the end of `last`, which are both slices of it.
pub(super) fn through<'a>(whole: &'a str, first: &str, last: &str) -> &'a str {
    let offset = |part: &str| part.as_ptr().addr() - whole.as_ptr().addr();
    &whole[offset(first)..offset(last) + last.len()]
}

pub(super) fn first_word(text: &str) -> &str {
    let text = trim(text);
    text.split(is_space).next().unwrap_or(text)
}

pub(super) fn spaces(input: &str) -> Parsed<'_, &str> {
    take_while(is_space)(input)
}

/// `parser`, after any spaces.
pub(super) fn spaced<'a, T>(
    parser: impl Parser<&'a str, Output = T, Error = Fault<'a>>,
) -> impl Parser<&'a str, Output = T, Error = Fault<'a>> {
    preceded(spaces, parser)
}

pub(super) fn dash(input: &str) -> Parsed<'_, char> {
    satisfy(is_dash)(input)
}

pub(super) fn word_end(input: &str) -> Parsed<'_, ()> {
    not(satisfy(char::is_alphanumeric)).parse(input)
}

pub(super) fn number(input: &str) -> Parsed<'_, i64> {
    let (digits, rest) = input.split_at(input.bytes().take_while(u8::is_ascii_digit).count());
    let with_next =
        |number: i64, digit: u8| Some(10 * number + i64::from(digit - b'0')).filter(|&n| n <= LARGEST);
    match digits.bytes().try_fold(0, with_next) {
        _ if digits.is_empty() => no_match(input),
        Some(number) => Ok((rest, number)),
        None => refuse(digits, too_large(digits)),
    }
}

fn too_large(digits: &str) -> Error {
    let (length, limit) = (grouped(digits.len()), grouped(LARGEST));
    Error::new(
        ErrorKind::Limit,
        format!("over the limit: a number of {length} digits, and the limit is {limit}"),
    )
}

pub(super) fn signed(input: &str) -> Parsed<'_, i64> {
    (opt(dash), number).map(|(minus, number)| if minus.is_some() { -number } else { number }).parse(input)
}

/// `3+`, or just `3`.
pub(super) fn roll(input: &str) -> Parsed<'_, i64> {
    terminated(number, opt(one_of("+"))).parse(input)
}

/// The mark after a distance.
pub(super) fn inch_mark(input: &str) -> Parsed<'_, ()> {
    let quotes = one_of("\"”“″").or(terminated(one_of("'’"), one_of("'’"))).map(drop);
    quotes.or(spaced(phrase("inches"))).or(phrase("in")).parse(input)
}

/// The letters of `words` in any case, whatever the spaces and hyphens between them.
pub(super) fn letters<'a>(words: &str) -> impl Fn(&'a str) -> Parsed<'a, ()> {
    move |input| {
        let mut rest = input;
        for (index, wanted) in words.chars().filter(|c| !matches!(c, ' ' | '-')).enumerate() {
            if index > 0 {
                rest = rest.trim_start_matches(|c| is_space(c) || is_dash(c));
            }
            rest = satisfy(|c| c.eq_ignore_ascii_case(&wanted))(rest)?.0;
        }
        Ok((rest, ()))
    }
}

/// The same, up to the end of a word.
pub(super) fn phrase<'a>(words: &str) -> impl Fn(&'a str) -> Parsed<'a, ()> {
    move |input| terminated(letters(words), word_end).parse(input)
}

/// Whether `text` is one of `phrases` and no more.
pub(super) fn is_any(text: &str, phrases: &[&str]) -> bool {
    phrases.iter().any(|words| whole(letters(words), text).is_some())
}

/// What `parser` makes of `text`, if it takes all of it.
pub(super) fn whole<'a, T>(
    mut parser: impl Parser<&'a str, Output = T, Error = Fault<'a>>,
    text: &'a str,
) -> Option<T> {
    parser.parse(trim(text)).ok().filter(|(rest, _)| rest.is_empty()).map(|(_, value)| value)
}

/// What follows `keyword`, if that is the first word of `text`. A colon may come after it.
pub(super) fn after_keyword<'a>(text: &'a str, keyword: &str) -> Option<&'a str> {
    let (first, rest) = text.split_at_checked(keyword.len())?;
    let ends = || rest.chars().next().is_none_or(|c| is_space(c) || matches!(c, ':' | '['));
    (first.eq_ignore_ascii_case(keyword) && ends()).then(|| trim(trim(rest).trim_start_matches(':')))
}
