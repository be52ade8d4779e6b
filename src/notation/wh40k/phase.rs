//! `in melee`, after an attacker or a target.

use crate::notation::lex::{is_any, through, trim};
use crate::notation::scan::split_at_words;
use crate::systems::wh40k::Phase;

/// `text` without a closing `in melee`, and the phase that that gives.
pub(super) fn split_phase(text: &str) -> (&str, Option<Phase>) {
    match split_at_words(text, &["in"])[..] {
        [(_, first), .., (word, last)] if is_any(last, &["melee"]) => {
            let through_word = through(text, first, word);
            (trim(&through_word[..through_word.len() - word.len()]), Some(Phase::Melee))
        }
        _ => (text, None),
    }
}
