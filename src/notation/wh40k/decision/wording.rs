//! The words that open and close a decision.

use num_rational::BigRational;

use crate::error::Result;
use crate::notation::figure::ratio;
use crate::notation::lex::{after_keyword, is_any, through, trim};
use crate::notation::scan::{split_at_char, split_at_words, split_once};
use crate::notation::versus::VERSUS;
use crate::notation::wh40k::matchup::as_name;
use crate::notation::wh40k::phase::split_phase;
use crate::notation::{Catalog, Cursor, Versus};
use crate::systems::wh40k::{Phase, Unit};

const USUAL_PERCENT: i64 = 75;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Verb {
    Plan,
    Cheapest,
    HowMany,
    Rank,
    Review,
}

/// What may close the targets, or what follows `with`.
#[derive(Default)]
pub(super) struct Endings<'a> {
    pub phase: Option<Phase>,
    pub for_kills: Option<&'a str>,
    pub chance: Option<&'a str>,
}

impl<'a> Endings<'a> {
    /// `text` without them.
    pub fn take(&mut self, mut text: &'a str) -> &'a str {
        loop {
            let pieces = split_at_words(text, &["in", "for", "at"]);
            let [_, .., (word, last)] = pieces[..] else { return text };
            let ending = through(text, word, last);
            match &*word.to_lowercase() {
                "in" if is_any(last, &["melee"]) => self.phase = Some(Phase::Melee),
                "for" if is_any(last, &["kills"]) => self.for_kills = Some(ending),
                "at" if self.chance.is_none() && is_chance(last) => self.chance = Some(last),
                _ => return text,
            }
            text = trim(&text[..text.len() - ending.len()]);
        }
    }
}

/// With its `%` or without, so that a missing one is explained.
fn is_chance(text: &str) -> bool {
    text.ends_with('%') || text.chars().all(|c| c.is_ascii_digit() || c == '.')
}

pub(super) fn words_for_vs(text: &str) -> &'static [&'static str] {
    const SPOKEN: [&str; 8] = [
        "into",
        "against",
        "do I need to kill",
        "do I need to destroy",
        "does it take to kill",
        "does it take to destroy",
        "to kill",
        "to destroy",
    ];
    if Versus::is_in(text) { &VERSUS } else { &SPOKEN }
}

/// Its first words, and the rest, unless they are the start of a name.
pub(super) fn opening<'a>(line: &'a str, catalog: &Catalog<Unit>) -> Option<(Verb, &'a str)> {
    let (verb, rest) = None
        .or_else(|| Some((Verb::Plan, after_keyword(line, "plan")?)))
        .or_else(|| Some((Verb::Cheapest, after_keyword(line, "cheapest")?)))
        .or_else(|| Some((Verb::Rank, after_keyword(line, "rank")?)))
        .or_else(|| Some((Verb::Review, after_keyword(line, "review")?)))
        .or_else(|| Some((Verb::HowMany, after_keyword(after_keyword(line, "how")?, "many")?)))?;
    let [(_, attackers), _, ..] = split_at_words(line, words_for_vs(line))[..] else { return None };
    let firsts = [&["then"][..], &["then", "and"]].map(|words| split_at_words(attackers, words)[0].1);
    let is_newer = matches!(verb, Verb::Rank | Verb::Review);
    // A stored file may ask about `Rank and File` by some of its words.
    let names_unit = (firsts.iter().map(|first| as_name(split_phase(first).0)))
        .any(|name| catalog.knows(name) || (is_newer && catalog.has_words(name)));
    let names_weapon = split_once(attackers, ':').is_some()
        && split_at_char(attackers, |c| c == ',').len() == 1
        && !line.contains('%');
    (!names_unit && !names_weapon).then_some((verb, rest))
}

/// From `90%` or `99.5%`.
pub(super) fn wanted(cursor: &Cursor, written: Option<&str>) -> Result<BigRational> {
    let Some(written) = written else { return Ok(ratio(USUAL_PERCENT, 100)) };
    let number = trim(written.strip_suffix('%').unwrap_or_default());
    let (whole, decimals) = number.split_once('.').unwrap_or((number, ""));
    let scale = 10_i64.checked_pow(2 + decimals.len() as u32);
    match (format!("{whole}{decimals}").parse(), scale) {
        (Ok(scaled), Some(scale)) if (1..=scale).contains(&scaled) => Ok(ratio(scaled, scale)),
        _ => Err(cursor
            .error(written, "a chance is in per cent, over 0 and up to 100")
            .help("write it as in `at 90%`")),
    }
}
