//! The shape of a file, which every system shares: settings, armies, units and questions.

use nom::Parser;
use nom::character::complete::{char, digit1};
use nom::combinator::recognize;
use nom::multi::separated_list1;

use super::dice::is_expression;
use super::lex::{after_keyword, first_word, phrase, spaced, through, trim, whole};
use super::reader::Reader;
use super::scan::{name, outside, split_at_words, split_comment, split_once};
use super::sweep::first_combination;
use super::versus::Versus;
use super::wh40k::{amended, continues_paste, is_ability_line, is_asked_in_words};
use crate::error::{Error, LONGEST_LINE, Limits, Result, Span, beyond, nearest};
use crate::systems::Name;

/// Each holds the text after its keyword.
#[derive(Clone)]
pub(crate) enum Entry {
    Title(Span),
    Edition(Span),
    System(Span),
    Include(Span),
    Army(Span),
    Unit(Block),
    Amend(Block),
    /// A line that is in no unit.
    Loose(Span),
    Question(Span),
    /// From a comment outside any unit that reads `# not applied: Name`.
    Unapplied(String),
}

#[derive(Clone)]
pub(crate) struct Block {
    pub heading: Span,
    pub body: Vec<Span>,
    /// From comments that read `# not applied: Name`.
    pub unapplied: Vec<String>,
}

impl Block {
    fn new(heading: Span) -> Self {
        Self { heading, body: Vec::new(), unapplied: Vec::new() }
    }
}

/// Not counting empty ones and comments.
const MOST_LINES: u64 = 1_000_000;

type Opener = (&'static str, fn(Span) -> Entry);

const OPENERS: [Opener; 6] = [
    ("title", Entry::Title),
    ("edition", Entry::Edition),
    ("system", Entry::System),
    ("include", Entry::Include),
    ("army", Entry::Army),
    ("unit", |heading| Entry::Unit(Block::new(heading))),
];

/// These open a line of a unit, even one with `vs` in it.
const BODY_KEYWORDS: [&str; 6] = ["note", "grants", "or", "weapon", "art", "gambit"];

pub(super) fn opens_with_keyword(text: &str) -> bool {
    OPENERS
        .iter()
        .map(|opener| opener.0)
        .chain(BODY_KEYWORDS)
        .any(|keyword| after_keyword(text, keyword).is_some())
}

fn is_dice(text: &str, limits: &Limits) -> bool {
    is_expression(text, limits) || first_combination(text).is_some_and(|first| is_expression(&first, limits))
}

pub(crate) fn outline(lines: impl Iterator<Item = Span>, limits: &Limits) -> Result<Vec<Entry>> {
    let (mut entries, mut count) = (Vec::new(), 0);
    for line in lines {
        let (text, comment) = split_comment(line.text());
        let unapplied = comment.strip_prefix("not applied:").map(|name| String::from(trim(name)));
        if text.is_empty() && unapplied.is_none() {
            continue;
        }
        count += 1;
        let sizes = beyond("lines in a file", count, MOST_LINES).and(beyond(
            "bytes in a line",
            text.len() as u64,
            LONGEST_LINE as u64,
        ));
        sizes.map_err(|error| error.at(&line))?;
        let opened = OPENERS
            .iter()
            .find_map(|(keyword, entry)| Some(entry(line.locate(after_keyword(text, keyword)?))))
            .or_else(|| Some(Entry::Amend(Block::new(line.locate(amended(text, limits)?)))));
        let is_question = || {
            !opens_with_keyword(text)
                && (Versus::is_in(text) || is_dice(text, limits) || is_asked_in_words(text, limits))
                && !is_ability_line(text, limits)
        };
        let opens = opened.is_some();
        match (opened, entries.last_mut()) {
            (_, Some(Entry::Unit(block))) if continues_paste(&block.body, text, opens) => {
                block.body.push(line.locate(text))
            }
            (Some(entry), _) => entries.push(entry),
            (_, Some(Entry::Unit(block) | Entry::Amend(block))) if text.is_empty() => {
                block.unapplied.extend(unapplied)
            }
            _ if text.is_empty() => entries.extend(unapplied.map(Entry::Unapplied)),
            _ if is_question() => entries.push(Entry::Question(line.locate(text))),
            (_, Some(Entry::Unit(block) | Entry::Amend(block))) => block.body.push(line.locate(text)),
            _ => entries.push(Entry::Loose(line.locate(text))),
        }
    }
    Ok(entries)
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

impl Reader<'_> {
    pub fn heading(&mut self, text: &str) -> Result<Heading> {
        if split_once(text, ':').is_some_and(|(_, stats)| stats.contains('@')) {
            return Err(self
                .error(text, "a weapon's name cannot begin with `unit` or `army`")
                .help("put its count first, as in `1x`"));
        }
        let pieces = split_at_words(text, &["leads"]);
        let mut own = self.brackets(pieces[0].1)?;
        let (mut leads, mut points) = (None, None);
        if let [_, first, ..] = pieces[..] {
            let led = through(text, first.1, pieces[pieces.len() - 1].1);
            let parts = self.brackets(led)?;
            let led = parts.single(self, led)?;
            let (led, cost) = split_points(led).map_or((led, None), |(led, cost)| (led, Some(cost)));
            (leads, points) = (Some(self.span(led)), cost);
            own.lists.extend(parts.lists);
        }
        if let Some((before, cost)) = own.plain.last().and_then(|last| split_points(last)) {
            own.plain.pop();
            own.plain.extend(Some(before).filter(|before| !before.is_empty()));
            points = Some(cost);
        }
        let written = own.single(self, text)?;
        let lists = own.lists.iter().map(|list| self.span(list)).collect();
        Ok(Heading { name: name(written), place: self.span(written), points, leads, lists })
    }

    /// The error for a line that is neither a question nor part of a unit.
    pub fn stray(&self, text: &str) -> Error {
        // A bracket that is never closed hides any `vs` after it.
        if let Err(error) = self.brackets(text) {
            return error;
        }
        let keywords = OPENERS.iter().map(|opener| opener.0);
        let help = match nearest(first_word(text), keywords) {
            // One slip in the shortest keyword. Any further, and `Rifle` would be taken for `title`.
            Some((keyword, 0.75..)) => format!("did you mean `{keyword}`?"),
            _ if split_points(text).is_some() => "to begin a unit, put `unit` before its name".into(),
            _ => "a question needs `vs` and a target, and stats need a `unit` line above them".into(),
        };
        self.error(text, "this line is not a question, and not part of a unit").help(help)
    }
}

/// The text before a closing `(90 pts)`, and the points.
fn split_points(text: &str) -> Option<(&str, u32)> {
    let (at, _) = outside(text).filter(|&(_, c)| c == '(').last()?;
    let unit = phrase("pts").or(phrase("pt")).or(phrase("points"));
    let cost =
        (char('('), spaced(recognize(separated_list1(char(','), digit1))), spaced(unit), spaced(char(')')));
    let (_, digits, ..) = whole(cost, &text[at..])?;
    Some((trim(&text[..at]), digits.replace(',', "").parse().ok()?))
}
