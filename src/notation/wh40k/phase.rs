//! `in melee`, after an attacker or a target.

use crate::notation::lex::{is_any, through, trim};
use crate::notation::scan::split_at_words;
use crate::systems::wh40k::Phase;

/// `text` without a closing `in melee`, and the phase that that gives.
pub(super) fn split_phase(text: &str) -> (&str, Option<Phase>) {
    before_ending(text, "melee").map_or((text, None), |rest| (rest, Some(Phase::Melee)))
}

/// The same for `in its best phase`, and whether it has that.
pub(super) fn split_best_phase(text: &str) -> (&str, bool) {
    before_ending(text, "its best phase").map_or((text, false), |rest| (rest, true))
}

fn before_ending<'a>(text: &'a str, ending: &str) -> Option<&'a str> {
    let [(_, first), .., (word, last)] = split_at_words(text, &["in"])[..] else { return None };
    let through_word = through(text, first, word);
    is_any(last, &[ending]).then(|| trim(&through_word[..through_word.len() - word.len()]))
}
