//! A weapon that starts in the middle of the sequence, as in `3 hits S12 AP-3 D2`.

use nom::Parser;
use nom::character::complete::char;
use nom::combinator::opt;

use super::stats::WEAPON;
use crate::error::Limits;
use crate::notation::dice;
use crate::notation::lex::{consumed, phrase, spaced, trim};
use crate::notation::stats::starts_with;
use crate::systems::wh40k::Stage;

/// The first spelling is the one printed.
const WORDS: [(Stage, &[&str]); 3] = [
    (Stage::Hits, &["hits", "hit"]),
    (Stage::Wounds, &["wounds", "wound", "saves", "save"]),
    (Stage::Unsaved, &["unsaved", "unsaved wounds", "unsaved wound", "failed saves", "failed save"]),
];

/// What stands between a weapon's number and its stats.
pub(super) fn counted_word(start: Stage) -> &'static str {
    WORDS.iter().find(|(stage, _)| *stage == start).map_or("@", |(_, words)| words[0])
}

/// The number that `text` starts with, the stage that it counts, and the stats after them.
pub(super) fn split_start<'a>(text: &'a str, limits: &Limits) -> Option<(&'a str, Stage, &'a str)> {
    let (after_number, _) = dice::amount(text, limits).ok()?;

    for (stage, words) in WORDS {
        for word in words {
            let Ok((rest, _)) =
                (spaced(phrase(word)), opt(spaced(char('@').or(char(','))))).parse(after_number)
            else {
                continue;
            };
            let stats = trim(rest);
            if stats.is_empty() || stats.starts_with('[') || starts_with(stats, &WEAPON, limits) {
                return Some((consumed(text, after_number), stage, stats));
            }
        }
    }
    None
}
