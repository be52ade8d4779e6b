//! What one cell or line of a datasheet looks like.

use nom::Parser;
use nom::character::complete::{char, one_of};
use nom::combinator::opt;

use crate::error::Span;
use crate::notation::lex::{after_keyword, inch_mark, is_any, is_space, number, phrase, spaced, trim, whole};
use crate::notation::scan::split_at_words;
use crate::systems::{fold, is_dash};

/// In a row of either kind.
pub(super) const COLUMNS: usize = 6;

/// The part of a datasheet that a heading opens.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Section {
    Tables,
    Abilities,
    Core,
    Keywords,
    /// Text that gives no odds, such as who may carry what.
    Other,
}

const SECTIONS: [(Section, &[&str]); 5] = [
    (Section::Tables, &["Ranged Weapons", "Melee Weapons", "Weapons", "Models", "Characteristics"]),
    (
        Section::Abilities,
        &["Abilities", "Faction", "Faction Abilities", "Wargear Abilities", "Datasheet Abilities"],
    ),
    (Section::Core, &["Core", "Core Abilities"]),
    (Section::Keywords, &["Keywords", "Faction Keywords"]),
    (Section::Other, &["Unit Composition", "Wargear Options", "Points", "Led By", "Stratagems"]),
];

pub(super) fn section(text: &str) -> Option<Section> {
    let heading = text.trim_matches(|c| is_margin(c) || "*:".contains(c));
    SECTIONS.iter().find(|(_, headings)| is_any(heading, headings)).map(|(section, _)| *section)
}

/// What stands between cells: spaces, or the bars of a Markdown table.
pub(super) fn is_margin(c: char) -> bool {
    is_space(c) || c == '|'
}

pub(super) fn is_blank(column: &str) -> bool {
    column.chars().all(is_dash) || column.eq_ignore_ascii_case("N/A")
}

pub(super) fn is_distance(column: &str) -> bool {
    is_blank(column)
        || is_any(column, &["Melee"])
        || whole((number, opt(char('+')), opt(inch_mark), opt(char('+'))), column).is_some()
}

pub(super) fn is_value(column: &str) -> bool {
    let is_amount = column.chars().all(|c| c.is_ascii_digit() || is_dash(c) || "dD+* ".contains(c));
    is_blank(column) || (is_amount && column.contains(|c: char| c.is_ascii_digit() || c == '*'))
}

/// Whether a line holds one column's value and no more.
pub(super) fn is_cell(text: &str) -> bool {
    is_distance(text) || is_roll(text) || (is_value(text) && (text.contains('+') || !text.contains(' ')))
}

/// `4+`, `4++`, `4+*` or `4+ (Ranged)`.
pub(super) fn is_roll(text: &str) -> bool {
    let text = text.strip_suffix(')').and_then(|text| text.split_once('(')).map_or(text, |(roll, _)| roll);
    whole((one_of("23456"), char('+'), opt(char('+')), opt(spaced(char('*')))), text).is_some()
}

/// `(⌀32mm)`.
pub(super) fn is_base_size(text: &str) -> bool {
    text.starts_with('(') && text.ends_with("mm)")
}

/// `5 models`, `90 points`, or both.
pub(super) fn is_price(text: &str) -> bool {
    let mut words = text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()).peekable();
    text.starts_with(|c: char| c.is_ascii_digit())
        && words.peek().is_some()
        && words.all(|word| is_any(word, &["model", "models", "pts", "points"]))
}

/// The number in `x4`, `4x` or `(x4)`.
pub(super) fn count(word: &str) -> Option<i64> {
    let word = word.strip_prefix('(').and_then(|word| word.strip_suffix(')')).unwrap_or(word);
    let after = (one_of("xX×"), spaced(number)).map(|(_, count)| count);
    whole(after.or((number, spaced(one_of("xX×"))).map(|(count, _)| count)), word)
}

/// The stats that a line of column titles names, in lower case. `None` for any other line.
pub(super) fn titles(text: &str) -> Option<Vec<&'static str>> {
    const STATS: [&str; 14] =
        ["m", "t", "sv", "w", "ld", "oc", "insv", "range", "a", "bs", "ws", "s", "ap", "d"];
    const OTHERS: [&str; 9] =
        ["name", "unit", "model", "ranged", "melee", "weapon", "weapons", "keywords", "abilities"];
    let mut stats = Vec::new();
    for word in text.split(|c| is_margin(c) || c == '*').filter(|word| !word.is_empty()) {
        let word = if is_any(word, &["BS/WS", "WS/BS"]) { "bs" } else { word };
        match STATS.iter().find(|title| word.eq_ignore_ascii_case(title)) {
            Some(title) => stats.push(*title),
            None if is_any(word, &OTHERS) => {}
            None => return None,
        }
    }
    Some(stats).filter(|stats| !stats.is_empty())
}

/// Whether `text` holds the usual column titles, whatever else it holds.
pub(super) fn is_header(text: &str) -> bool {
    let words = fold(&text.replace('|', " "));
    ["a bs s ap d", "a ws s ap d", "m t sv w ld oc"].iter().any(|titles| words.contains(titles))
}

/// Whether `text` reads as the words of a rule, and not as stats or a question.
pub(super) fn is_sentence(text: &str) -> bool {
    let has = |words: &[&str]| split_at_words(text, words).len() > 1;
    text.ends_with(['.', ':'])
        && has(&["this", "that", "the", "each", "can", "is", "has", "have", "only"])
        && !has(&["vs", "vs.", "versus", "@"])
}

/// Whether a line opens with one of a unit's own words, which no datasheet has.
pub(super) fn is_notation(text: &str) -> bool {
    ["note", "grants", "or", "also", "ability", "option"]
        .iter()
        .any(|word| after_keyword(text, word).is_some())
}

/// What stands beside the words `Invulnerable Save`.
pub(super) fn beside_save(text: &str) -> Option<&str> {
    let title = |text| {
        ["Invulnerable Save", "Invuln Save", "Invuln"].iter().find_map(|words| phrase(words)(text).ok())
    };
    let after = title(text).map(|(rest, ())| rest.trim_start_matches(|c| is_space(c) || c == ':'));
    let (first, rest) = text.split_once(is_space).unwrap_or_default();
    after.or((is_roll(first) && title(trim(rest)).is_some_and(|(rest, ())| rest.is_empty())).then_some(first))
}

/// Whether `text` belongs to a datasheet pasted in the lines `above`, though by itself it would end the unit.
pub(crate) fn continues_paste(above: &[Span], text: &str, opens_an_entry: bool) -> bool {
    if text.is_empty() {
        return false;
    }
    if is_any(text, &["Unit Composition", "Unit Composition:"]) {
        return above.iter().rev().any(|line| section(line.text()).is_some() || is_header(line.text()));
    }
    if is_cell(text) {
        return !is_value(text) || is_blank(text) || text == "*" || is_roll(text) || awaits_value(above);
    }
    // `Drill` begins as dice do.
    let is_name = text.chars().all(|c| c.is_alphabetic()) && !is_any(text, &["dF"]);
    !opens_an_entry
        && (is_name
            || is_base_size(text)
            || is_sentence(text)
            || titles(text).is_some()
            || count(text).is_some())
}

/// Whether the last of `lines` are a column's title, a size of unit, or some of a row's cells.
fn awaits_value(lines: &[Span]) -> bool {
    let cells = lines.iter().rev().take(COLUMNS).take_while(|line| is_cell(line.text())).count();
    let awaits_price = |text: &str| is_price(text) && !text.contains(['p', 'P']);
    let is_title = |line: &Span| titles(line.text()).is_some();
    match lines.split_at(lines.len() - cells) {
        (before, []) => before.last().is_some_and(|line| is_title(line) || awaits_price(line.text())),
        ([.., size], [_]) if awaits_price(size.text()) => false,
        ([.., value, title], [_]) if is_cell(value.text()) && is_title(title) => false,
        (_, [first, ..]) => cells < COLUMNS && !is_roll(first.text()),
    }
}
