//! A weapon's keywords where no brackets set them apart from its name or from each other.

use std::sync::LazyLock;

use super::cell::is_blank;
use crate::error::Limits;
use crate::notation::lex::{is_any, is_space, through};
use crate::notation::scan::{is_quoted, split_at_char};
use crate::notation::wh40k::slips::{is_nearly_an_effect, nearest_effect};
use crate::notation::wh40k::{Place, effect_as_written, read_effects};
use crate::notation::{Cursor, Notes, read_alone};
use crate::systems::is_dash;
use crate::systems::wh40k::{Condition, Kind, Phase, VOCABULARY};

/// Names end in these words too.
const ALSO_IN_NAMES: [&str; 7] = ["Lance", "Blast", "Pistol", "Assault", "Heavy", "Torrent", "Psychic"];

/// On many datasheets, and not in the vocabulary.
const NOT_MODELLED: [&str; 1] = ["Conversion"];

/// In bytes. It bounds the search for a keyword's start.
const LONGEST_KEYWORD: usize = 64;

#[derive(Clone, Copy)]
struct Piece<'a> {
    text: &'a str,
    is_keyword: bool,
}

fn is_gap(c: char) -> bool {
    is_space(c) || matches!(c, ',' | ';')
}

/// The keywords that datasheets give weapons. Their first and last letters rule out most text cheaply.
static PRINTED: LazyLock<Vec<&str>> = LazyLock::new(|| {
    let printed = VOCABULARY.iter().filter(|entry| matches!(entry.kind, Kind::Ability | Kind::Accepted));
    printed.map(|entry| entry.spellings[0]).chain(["Anti"]).chain(NOT_MODELLED).collect()
});

fn is_printed_with(text: &str, part: fn(&[u8]) -> Option<&[u8; 3]>) -> bool {
    let mut parts = PRINTED.iter().filter_map(|keyword| part(keyword.as_bytes()));
    part(text.as_bytes()).is_some_and(|own| parts.any(|part| part.eq_ignore_ascii_case(own)))
}

fn opens_keyword(text: &str) -> bool {
    is_printed_with(text, <[u8]>::first_chunk)
}

fn closes_keyword(text: &str) -> bool {
    text.ends_with(|c: char| c.is_ascii_digit() || c == '+') || is_printed_with(text, <[u8]>::last_chunk)
}

/// Whether `text`, which opens as a keyword does, is one.
fn is_keyword(text: &str, limits: &Limits) -> bool {
    if is_any(text, &NOT_MODELLED) {
        return true;
    }
    let Ok((Some(effect), _)) = read_alone(text, limits, effect_as_written) else { return false };
    // `Heavy melee` is part of a name.
    let has_phase = effect.conditions.iter().any(|condition| matches!(condition, Condition::Phase(_)));
    !has_phase || text.contains(':')
}

/// For any place in `text`, the shortest keyword that ends there.
fn keywords_by_end<'a>(text: &'a str, limits: &Limits) -> impl Fn(usize) -> Option<&'a str> {
    let starts: Vec<_> =
        text.char_indices().map(|(at, _)| at).filter(|&at| opens_keyword(&text[at..])).collect();
    move |end| {
        let before = starts[..starts.partition_point(|&start| start < end)].iter().rev();
        let near = before.take_while(|&&start| end - start <= LONGEST_KEYWORD);
        near.map(|&start| &text[start..end]).find(|keyword| is_keyword(keyword, limits))
    }
}

/// `text` as keywords and other words. It is read from the end, since web pages leave no gap before a keyword.
fn pieces<'a>(text: &'a str, limits: &Limits) -> Vec<Piece<'a>> {
    let keyword_ending_at = keywords_by_end(text, limits);
    let (mut pieces, mut left) = (Vec::new(), text.trim_end_matches(is_gap));
    while !left.is_empty() {
        let piece = keyword_ending_at(left.len()).map(|text| Piece { text, is_keyword: true });
        let piece = piece.unwrap_or_else(|| {
            // An unknown keyword may be run on to a known one, but a blaster has no Blast.
            let ends_keyword = |at: usize| {
                left.len() - at <= LONGEST_KEYWORD
                    && closes_keyword(&left[..at])
                    && keyword_ending_at(at).is_some_and(|found| !is_any(found, &ALSO_IN_NAMES))
            };
            let mut starts = left.char_indices().rev().map(|(at, _)| at);
            let start = starts.find(|&at| left[..at].ends_with(is_gap) || ends_keyword(at));
            Piece { text: &left[start.unwrap_or(0)..], is_keyword: false }
        });
        pieces.push(piece);
        left = left[..left.len() - piece.text.len()].trim_end_matches(is_gap);
    }
    pieces.reverse();
    pieces
}

/// What lies between two slices of `text`.
fn gap<'a>(text: &'a str, first: &str, second: &str) -> &'a str {
    &through(text, first, &second[..0])[first.len()..]
}

/// Each keyword, and each run of other words that no comma parts.
fn grouped<'a>(text: &'a str, pieces: &[Piece<'a>]) -> Vec<&'a str> {
    let mut groups: Vec<Piece> = Vec::new();
    for piece in pieces {
        match groups.last_mut() {
            Some(last)
                if !last.is_keyword
                    && !piece.is_keyword
                    && !gap(text, last.text, piece.text).contains(',') =>
            {
                last.text = through(text, last.text, piece.text);
            }
            _ => groups.push(*piece),
        }
    }
    groups.iter().map(|group| group.text).collect()
}

/// Whether `text` is keywords and no more, but for unknown ones between commas.
pub(super) fn is_keywords(text: &str, limits: &Limits) -> bool {
    // Every line of a unit is asked this, so it stops at the first word that is none.
    let is_known = |item: &&str| {
        let (keyword_ending_at, mut left) = (keywords_by_end(item, limits), item.trim_end_matches(is_gap));
        while let Some(keyword) = keyword_ending_at(left.len()) {
            left = left[..left.len() - keyword.len()].trim_end_matches(is_gap);
        }
        !item.is_empty() && left.is_empty()
    };
    split_at_char(text, |c| c == ',').iter().any(is_known)
}

/// The items of a list, whether or not it has commas.
pub(super) fn separated<'a>(list: &'a str, limits: &Limits) -> Vec<&'a str> {
    let mut items = Vec::new();
    for item in split_at_char(list, |c| c == ',' || c == ';') {
        let pieces = pieces(item, limits);
        let is_whole = || {
            let read = read_alone(item, limits, |cursor, notes, item| {
                read_effects(cursor, notes, &[item], Place::Weapon, false)
            });
            read.map_or(true, |(_, warnings)| warnings.is_empty())
        };
        if pieces.iter().any(|piece| !piece.is_keyword) && (is_nearly_an_effect(item) || is_whole()) {
            items.push(item);
        } else {
            items.extend(grouped(item, &pieces));
        }
    }
    items
}

/// What is before a weapon's columns.
struct Label<'a> {
    text: &'a str,
    pieces: Vec<Piece<'a>>,
    phase: Phase,
    needs_torrent: bool,
}

impl Label<'_> {
    fn gap_before(&self, at: usize) -> Option<&str> {
        Some(gap(self.text, self.pieces.get(at.checked_sub(1)?)?.text, self.pieces.get(at)?.text))
    }

    fn is_in_doubt(&self, at: usize) -> bool {
        let word = self.pieces[at].text;
        let has_comma = |at| self.gap_before(at).is_some_and(|gap| gap.contains(','));
        // `rifleHeavy` is two cells run together.
        let is_run_on = self.gap_before(at) == Some("")
            && word.starts_with(char::is_uppercase)
            && self.pieces[at - 1].text.ends_with(char::is_lowercase);
        let must_be_torrent = self.needs_torrent && is_any(word, &["Torrent"]);
        is_any(word, &ALSO_IN_NAMES) && !(has_comma(at) || has_comma(at + 1) || is_run_on || must_be_torrent)
    }

    /// Whether the keyword `at` is the end of the name, though more keywords follow.
    fn ends_name(&self, at: usize) -> bool {
        let word = self.pieces[at].text;
        let is_repeated = self.pieces[at + 1..].iter().any(|later| later.text.eq_ignore_ascii_case(word));
        let is_mode = self.pieces[at - 1].text.ends_with(is_dash);
        let is_whole_name = at == 1 && self.pieces[0].is_keyword;
        let ends_a_word = self.gap_before(at) == Some("") && self.gap_before(at + 1) != Some("");
        is_repeated
            || is_mode
            || (self.is_in_doubt(at) && (ends_a_word || is_whole_name || !self.suits(word)))
    }

    /// Whether a weapon like this one could have the keyword `word`.
    fn suits(&self, word: &str) -> bool {
        match self.phase {
            Phase::Shooting => !is_any(word, &["Lance"]),
            Phase::Melee => !is_any(word, &["Pistol", "Assault", "Heavy"]),
        }
    }

    /// Where the keywords begin. The first piece is always the name's.
    fn first_keyword(&self, is_listed: bool) -> usize {
        let (pieces, end) = (&self.pieces, self.pieces.len());
        let is_certain = |&at: &usize| {
            let is_one_word = !pieces[at].text.contains(|c: char| is_space(c) || c.is_ascii_digit());
            pieces[at].is_keyword
                && (!is_one_word || self.gap_before(at + 1).is_some_and(|gap| gap.contains(',')))
        };
        let mut first = (1..end).find(is_certain).unwrap_or(end);
        while first > 1 && pieces[first - 1].is_keyword {
            first -= 1;
        }
        if (first..end).all(|at| self.is_in_doubt(at)) && (is_listed || end - first == 1) {
            let is_doubled =
                first + 1 == end && pieces[first - 1].text.eq_ignore_ascii_case(pieces[first].text);
            return if is_doubled && !is_listed { first } else { end };
        }
        // At most the last two words of a name look like keywords, as in `Psychic blast`.
        first + (first..end.min(first + 2)).take_while(|&at| self.ends_name(at)).count()
    }
}

/// A weapon's name, and the keywords after it. `is_listed` says that the row has keywords elsewhere.
pub(super) fn split_name<'a>(
    cursor: &Cursor,
    notes: &mut Notes,
    text: &'a str,
    phase: Phase,
    skill: &str,
    is_listed: bool,
) -> (&'a str, Vec<&'a str>) {
    let label = Label {
        text,
        pieces: pieces(text, cursor.limits),
        phase,
        needs_torrent: is_blank(skill) && !is_listed,
    };
    if is_quoted(text) || label.pieces.is_empty() {
        return (text, Vec::new());
    }
    let first = label.first_keyword(is_listed);
    if !is_listed {
        check_name(cursor, notes, &label, first);
    }
    (through(text, &text[..0], label.pieces[first - 1].text), grouped(text, &label.pieces[first..]))
}

/// Says where a word that changes the odds could be on the wrong side of the cut at `first`.
fn check_name(cursor: &Cursor, notes: &mut Notes, label: &Label, first: usize) {
    let (name, keywords) = label.pieces.split_at(first);
    let matters = |word: &str| label.suits(word) && !is_any(word, &["Pistol", "Assault", "Conversion"]);
    for (at, &Piece { text: word, is_keyword }) in name.iter().enumerate().skip(1) {
        // As in `Twin heavy gun`.
        let describes = at + 1 < first && is_any(word, &["Heavy", "Psychic", "Lance"]);
        let is_read = || keywords.iter().any(|keyword| keyword.text.eq_ignore_ascii_case(word));
        if is_keyword && matters(word) && !describes && !is_read() {
            let help = format!("if it is a keyword, write `[{word}]`; if not, put the name in quotes");
            return notes.hint(cursor.span(word), format!("`{word}` is read as part of the name"), help);
        }
    }
    if let Some(&Piece { text: word, .. }) = keywords.first()
        && label.is_in_doubt(first)
        && is_any(word, &["Blast", "Lance", "Torrent"])
        && !name[first - 1].text.eq_ignore_ascii_case(word)
    {
        let help = "if it is part of the name, put the keywords in square brackets";
        notes.hint(cursor.span(word), format!("`{word}` is read as a keyword"), help);
    }
    for start in first.saturating_sub(3).max(1)..first {
        let end = through(label.text, name[start].text, name[first - 1].text);
        if !name[start..].iter().any(|piece| piece.is_keyword) && is_nearly_an_effect(end) {
            let help = Some(nearest_effect(end)).filter(|help| help.fix.is_some());
            let help = help.unwrap_or("if it is a keyword, put it in square brackets".into());
            return notes.hint(cursor.span(end), format!("`{end}` is read as part of the name"), help);
        }
    }
}
