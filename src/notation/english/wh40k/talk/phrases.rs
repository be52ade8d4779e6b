//! Cutting a line into phrases.
//!
//! A number may belong to the word before it or the one after (`ap 1 damage 2`), so this takes the
//! cut that makes best sense of the whole line.

use super::slang::SLANG;
use super::states::{Subject, find_subjects};
use super::words::{LESS_USUAL, Meaning, OF_LUCK, WORDS};
use crate::error::Limits;
use crate::notation::english::luck;
use crate::notation::english::retold::Piece;
use crate::notation::english::saying::{filled, hear, is_punctuation};
use crate::notation::lex::{consumed, is_space, phrase, trim};
use crate::notation::scan::{outside, quotation};
use crate::notation::wh40k::is_common_keyword;
use crate::notation::wh40k::{AbilityNames, effect_as_written};
use crate::notation::{Catalog, read_alone};
use crate::order::Sorting;
use crate::systems::wh40k::{Condition, Effect, Kind, Rule, Switch, Unit};

/// In an effect or a name.
const MOST_WORDS: usize = 8;

// What a phrase costs. The cheapest cut wins.
const USUAL: u32 = 2;
/// The whole name of a unit or a switch wins over any word.
const EXACT_NAME: u32 = 1;
const UNUSUAL: u32 = 6;
/// `without` and the rest of the line, unless those words mean something else.
const REST_OF_LINE: u32 = 50;
const UNKNOWN: u32 = 100;

#[derive(Clone)]
pub(super) struct Phrase<'a> {
    /// As the player wrote it.
    pub said: &'a str,
    pub meaning: Meaning,
    /// In the notation.
    pub text: String,
    /// Of a state, if the words before it say whose it is.
    pub subject: Option<Subject>,
}

impl<'a> Phrase<'a> {
    pub fn new(said: &'a str, meaning: Meaning, text: impl Into<String>) -> Self {
        Self { said, meaning, text: text.into(), subject: None }
    }

    pub fn piece(&self) -> Piece<'a> {
        (self.text.clone(), self.said)
    }

    /// Its text between `before` and `after`.
    pub fn within(&self, before: &str, after: &str) -> Piece<'a> {
        (format!("{before}{}{after}", self.text), self.said)
    }
}

/// The phrases of `line`, without those that mean nothing.
pub(super) fn phrases<'a>(
    line: &'a str,
    catalog: &Catalog<Unit>,
    abilities: &AbilityNames,
    limits: &Limits,
) -> Vec<Phrase<'a>> {
    let listener = Listener { catalog, abilities, limits, is_about_luck: luck::asks(line) };
    let mut cuts = vec![None; line.len() + 1];
    let mut phrases = Vec::new();
    let mut rest = skip(line);
    listener.cut(rest, &mut cuts);
    while let Some((_, phrase)) = cuts[rest.len()].take() {
        rest = skip(&rest[phrase.said.len()..]);
        phrases.push(phrase);
    }
    find_subjects(line, &mut phrases);
    phrases.retain(|phrase| phrase.meaning != Meaning::Filler);
    phrases
}

fn skip(text: &str) -> &str {
    let text = text.trim_start_matches(is_punctuation);
    // A dash with a space on each side is a pause, unless a number follows.
    let pause = text.strip_prefix(['-', '–', '—']).filter(|rest| rest.starts_with(is_space));
    pause.filter(|rest| !trim(rest).starts_with(|c: char| c.is_ascii_digit())).map_or(text, skip)
}

/// The starts of `text` that are whole words, up to a comma or a bracket.
pub(super) fn openings(text: &str) -> Vec<&str> {
    let text = &text[..text.find([',', ';', '[', '?', ':']).unwrap_or(text.len())];
    let ends =
        text.match_indices(|c| is_space(c) || ")/.!".contains(c)).map(|(at, _)| at).chain([text.len()]);
    let mut openings: Vec<_> = ends.map(|end| trim(&text[..end])).filter(|words| !words.is_empty()).collect();
    openings.dedup();
    openings.truncate(MOST_WORDS);
    openings
}

/// In `anti-vehicle damage 2`, the number is not the Anti roll, and there is no keyword `vehicle damage`.
fn runs_past_its_keyword(condition: &Condition) -> bool {
    let Condition::Target(test) = condition else { return false };
    let mut pairs = test.keywords().filter_map(|keyword| keyword.key().split_once(' '));
    pairs.any(|(first, rest)| is_common_keyword(first) && !is_common_keyword(rest))
}

struct Listener<'l> {
    catalog: &'l Catalog<Unit>,
    abilities: &'l AbilityNames,
    limits: &'l Limits,
    is_about_luck: bool,
}

impl Listener<'_> {
    /// The cost of the best cut of `text`. `cuts` has that and its first phrase, by the length of the text.
    fn cut<'a>(&self, text: &'a str, cuts: &mut [Option<(u32, Phrase<'a>)>]) -> u32 {
        if text.is_empty() {
            return 0;
        }
        if let Some((cost, _)) = cuts[text.len()] {
            return cost;
        }
        let mut readings = self.readings(text);
        // On a tie a value goes with the word before it: `3+ invuln 4+`.
        readings.order_by_key(|(_, phrase)| phrase.said.len());

        for (cost, phrase) in &mut readings {
            *cost += self.cut(skip(&text[phrase.said.len()..]), cuts);
        }
        cuts[text.len()] = readings.into_iter().min_by_key(|(cost, _)| *cost);
        cuts[text.len()].as_ref().map_or(0, |(cost, _)| *cost)
    }

    /// Every phrase that `text` may start with, and its cost.
    fn readings<'a>(&self, text: &'a str) -> Vec<(u32, Phrase<'a>)> {
        let verbatim = |said: &'a str, meaning| Phrase::new(said, meaning, said);
        if let Some((end, ']')) = outside(text).nth(1).filter(|_| text.starts_with('[')) {
            let list = Phrase::new(&text[..=end], Meaning::Effects, &text[1..end]);
            return vec![(USUAL, list)];
        }
        if let Some(length) = quotation(text) {
            return vec![(USUAL, verbatim(&text[..length], Meaning::Name))];
        }
        let mut readings = Vec::new();
        if phrase("without")(text).is_ok() {
            readings.push((REST_OF_LINE, verbatim(text.trim_end_matches(is_punctuation), Meaning::Without)));
        }
        let of_luck = if self.is_about_luck { OF_LUCK } else { &[] };
        for (cost, table) in [(USUAL, of_luck), (USUAL, WORDS), (UNUSUAL, LESS_USUAL)] {
            for &(pattern, meaning, notation) in table {
                let Some(heard) = hear(pattern, text, self.limits) else { continue };
                let filled =
                    if meaning == Meaning::Reroll { notation.into() } else { filled(notation, &heard) };
                readings.push((cost, Phrase::new(consumed(text, heard.rest), meaning, filled)));
            }
        }
        for (pattern, effects) in SLANG {
            let Some(heard) = hear(pattern, text, self.limits) else { continue };
            let effects = filled(effects, &heard);
            let meaning = self.kind_of_effect(&effects).unwrap_or(Meaning::Effects);
            readings.push((USUAL, Phrase::new(consumed(text, heard.rest), meaning, effects)));
        }
        for words in openings(text) {
            if self.catalog.knows(words) {
                readings.push((EXACT_NAME, verbatim(words, Meaning::Name)));
            } else if self.abilities.general(words) == Some(Switch::AsPlayed) {
                // Beside an attacker it is for that side alone, as an effect is.
                readings.push((EXACT_NAME, verbatim(words, Meaning::Effects)));
            } else if self.abilities.is_switch(words) && !(self.is_about_luck && words.starts_with("rolled"))
            {
                readings.push((EXACT_NAME, verbatim(words, Meaning::Situation)));
            } else if words.contains(is_space)
                && phrase("with")(words).is_err()
                && (self.catalog.has_words(words) || self.catalog.may_mean(words))
            {
                readings.push((UNUSUAL, verbatim(words, Meaning::Name)));
            }
            readings.extend(self.kind_of_effect(words).map(|meaning| (USUAL, verbatim(words, meaning))));
        }
        for (_, phrase) in &mut readings {
            let is_effect =
                matches!(phrase.meaning, Meaning::Effects | Meaning::Situation | Meaning::Defence);
            if is_effect && trim(&text[phrase.said.len()..]).starts_with(':') {
                phrase.meaning = Meaning::Refused;
                phrase.text = "put an effect and its condition in square brackets".into();
            }
        }
        let first = text.chars().next().map_or(0, char::len_utf8);
        let end = text[first..].find(|c| is_punctuation(c) || c == '[').map_or(text.len(), |at| first + at);
        readings.push((UNKNOWN, verbatim(&text[..end], Meaning::Unknown)));
        readings
    }

    /// If `words` are an effect in the notation.
    fn kind_of_effect(&self, words: &str) -> Option<Meaning> {
        let Effect { rule, conditions } = read_alone(words, self.limits, effect_as_written).ok()?.0?;
        if matches!(rule, Rule::Anti(_)) && conditions.iter().any(runs_past_its_keyword) {
            return None;
        }
        match rule.entry().kind {
            // In `5+ fnp 4++`, the second roll is an invulnerable save.
            Kind::Defence
                if matches!(rule, Rule::FeelNoPain(_))
                    && words.trim_end_matches('+').len() + 2 == words.len() =>
            {
                None
            }
            Kind::Defence => Some(Meaning::Defence),
            // Outside brackets, `against vehicles` and `in melee` are about the whole question.
            _ if !conditions.is_empty() && !matches!(rule, Rule::Anti(_)) => None,
            Kind::Situation => Some(Meaning::Situation),
            _ => Some(Meaning::Effects),
        }
    }
}
