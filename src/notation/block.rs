//! The lines of one unit, and the heading that opens a unit or an army.

use nom::Parser;
use nom::character::complete::{char, digit1};
use nom::combinator::recognize;
use nom::multi::separated_list1;

use super::brackets::split_brackets;
use super::cursor::Cursor;
use super::lex::{phrase, spaced, through, trim, whole};
use super::remark::Remark;
use super::scan::{name, outside, split_at_words, split_once};
use crate::error::{Limits, Result, Span};
use crate::systems::Name;

#[derive(Clone)]
pub(crate) struct Block {
    pub heading: Span,
    pub body: Vec<Span>,
    pub remarks: Vec<Remark>,
}

impl Block {
    pub(super) fn new(heading: Span) -> Self {
        Self { heading, body: Vec::new(), remarks: Vec::new() }
    }
}

/// What follows `unit` or `army`.
#[derive(Clone)]
pub(crate) struct Heading {
    pub name: Name,
    pub place: Span,
    pub points: Option<u32>,
    pub leads: Option<Span>,
    /// What is in each pair of square brackets.
    pub lists: Vec<Span>,
}

pub(crate) fn read_heading(line: &Span, limits: &Limits) -> Result<Heading> {
    Cursor::on(line, limits, heading)
}

fn heading(cursor: &Cursor, text: &str) -> Result<Heading> {
    if split_once(text, ':').is_some_and(|(_, stats)| stats.contains('@')) {
        return Err(cursor
            .error(text, "a weapon's name cannot begin with `unit` or `army`")
            .help("put its count first, as in `1x`"));
    }
    let pieces = split_at_words(text, &["leads"]);
    let mut own = split_brackets(cursor, pieces[0].1)?;
    let (mut leads, mut points) = (None, None);
    if let [_, first, ..] = pieces[..] {
        cursor.keywords([first.0]);
        let led = through(text, first.1, pieces[pieces.len() - 1].1);
        let parts = split_brackets(cursor, led)?;
        let led = parts.single(cursor, led)?;
        let (led, cost) = split_points(led).map_or((led, None), |(led, cost)| (led, Some(cost)));
        (leads, points) = (Some(cursor.span(led)), cost);
        own.lists.extend(parts.lists);
    }
    if let Some((before, cost)) = own.plain.last().and_then(|last| split_points(last)) {
        own.plain.pop();
        own.plain.extend(Some(before).filter(|before| !before.is_empty()));
        points = Some(cost);
    }
    let written = own.single(cursor, text)?;
    let lists = own.lists.iter().map(|list| cursor.span(list)).collect();
    Ok(Heading { name: name(written), place: cursor.span(written), points, leads, lists })
}

/// The text before a closing `(90 pts)`, and the points.
pub(super) fn split_points(text: &str) -> Option<(&str, u32)> {
    let (at, _) = outside(text).filter(|&(_, c)| c == '(').last()?;
    let unit = phrase("pts").or(phrase("pt")).or(phrase("points"));
    let cost =
        (char('('), spaced(recognize(separated_list1(char(','), digit1))), spaced(unit), spaced(char(')')));
    let (_, digits, ..) = whole(cost, &text[at..])?;
    Some((trim(&text[..at]), digits.replace(',', "").parse().ok()?))
}
