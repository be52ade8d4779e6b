//! The parts of a line: points, counts, names with commas between them, and a remark at its end.

use std::sync::LazyLock;

use regex_lite::Regex;

use crate::notation::pattern;

const NUMBER: &str = r"\d{1,3}(?:[,. ']\d{3})+|\d+";
const POINTS: &str = "(?:points?|pts?|punkte|pkt|puntos|punti)";

/// A text, around its first points in brackets.
pub(super) struct Priced<'a> {
    pub before: &'a str,
    pub points: u32,
    /// `(+10 pts)`.
    pub is_extra: bool,
    pub after: &'a str,
}

pub(super) fn priced(text: &str) -> Option<Priced<'_>> {
    static PRICE: LazyLock<Regex> =
        LazyLock::new(|| pattern(&format!(r"(?i)[(\[] ?(\+)? ?({NUMBER}) ?{POINTS}\.? ?[)\]]")));
    let found = PRICE.captures(text)?;
    let whole = found.get(0)?;
    let (before, after) = (text[..whole.start()].trim(), text[whole.end()..].trim());
    Some(Priced { before, points: number(&found[2]), is_extra: found.get(1).is_some(), after })
}

/// The first number of `1,990pts` or `1990 / 2000 pts`.
pub(super) fn total(text: &str) -> Option<u32> {
    static TOTAL: LazyLock<Regex> =
        LazyLock::new(|| pattern(&format!(r"(?i)^[(\[]?({NUMBER})(?: ?/ ?(?:{NUMBER}))? ?(?:{POINTS}|$)")));
    TOTAL.captures(text).map(|found| number(&found[1]))
}

fn number(text: &str) -> u32 {
    text.replace(|c: char| !c.is_ascii_digit(), "").parse().unwrap_or(u32::MAX)
}

/// `5x Name`, `5× Name` or `Name x5`.
pub(super) fn counted(text: &str) -> (Option<u32>, &str) {
    static BEFORE: LazyLock<Regex> = LazyLock::new(|| pattern(r"^(\d+) ?(?:[xX] |× ?)"));
    static AFTER: LazyLock<Regex> = LazyLock::new(|| pattern(r" (?:x|× ?)(\d+)$"));
    if let Some(found) = BEFORE.captures(text) {
        return (Some(number(&found[1])), &text[found[0].len()..]);
    }
    match AFTER.captures(text) {
        Some(found) => (Some(number(&found[1])), &text[..text.len() - found[0].len()]),
        None => (None, text),
    }
}

/// `5 Name`.
pub(super) fn numbered(text: &str) -> Option<(u32, &str)> {
    let (count, rest) = text.split_once(' ')?;
    count.bytes().all(|byte| byte.is_ascii_digit()).then(|| (number(count), rest))
}

/// `5 with Rifle, Knife`.
pub(super) fn each_with(text: &str) -> Option<(u32, &str)> {
    let (count, rest) = numbered(text)?;
    Some((count, rest.get(5..).filter(|_| rest[..5].eq_ignore_ascii_case("with "))?))
}

/// Splits at the commas that are outside brackets.
pub(super) fn pieces(text: &str) -> Vec<&str> {
    let mut depth = 0_usize;
    let ends_piece = |c: char| {
        match c {
            '(' | '[' => depth += 1,
            ')' | ']' => depth = depth.saturating_sub(1),
            _ => {}
        }
        c == ',' && depth == 0
    };
    text.split(ends_piece).map(str::trim).filter(|piece| !piece.is_empty()).collect()
}

/// What comes before an arrow, a dash, a link, stats, or brackets that hold a sentence.
pub(super) fn before_remark(text: &str) -> &str {
    static REMARK: LazyLock<Regex> = LazyLock::new(|| {
        let marks = r" ?(?:<|←|→|-+>|=>|//|https?:|www\.)| (?:-+|–|—|#|\|) | [@*]";
        let stats = r" \+ ?\d| (?:S|STR|AP|DM|DMG) ?-?\d+\b";
        let sentence =
            r" \((?:[a-z]|[^()]*(?:[!?@]|\d\+ |\d (?:DM|AP|[Dd]am)|\b(?:I|my|is|for|to|goes|will)\b))";
        pattern(&format!("{marks}|{stats}|{sentence}"))
    });
    REMARK.find(text).map_or(text, |remark| &text[..remark.start()])
}

/// Whether it has words that no name has.
pub(super) fn is_sentence(text: &str) -> bool {
    const WORDS: [&str; 13] =
        ["it", "I'm", "I’m", "my", "is", "are", "This", "this", "these", "goes", "will", "would", "maybe"];
    let is_prose = |word: &str| WORDS.contains(&word) || word == "I" && text.starts_with("I ");
    text.contains('?') || text.split(' ').any(is_prose)
}

pub(super) fn before_bracket(text: &str) -> &str {
    text.split(['(', '[']).next().unwrap_or_default().trim()
}
