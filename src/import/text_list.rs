//! Army lists in plain text, which have names and points and no stats.

use std::sync::LazyLock;

use regex_lite::Regex;

use crate::error::Limits;
use crate::notation::pattern;
use crate::notation::wh40k::is_model_or_weapon;

/// Lines that end in points, and nothing of our own notation.
pub(super) fn is_text_list(text: &str, limits: &Limits) -> bool {
    static POINTS: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"(?i)[(\[][^()\[\]]*\d ?(points|pts)[^()\[\]]*[)\]]"));
    let has_points = |line: &str| !line.trim_start().starts_with("# ") && POINTS.is_match(line);
    // Stats show that it is a file of ours, even if its `unit` lines were forgotten.
    !text.lines().any(has_our_words)
        && text.lines().any(has_points)
        && !text.lines().any(|line| is_model_or_weapon(line, limits))
}

fn has_our_words(line: &str) -> bool {
    let mut words = line.split_whitespace().map(|word| word.trim_end_matches(['.', ':']).to_lowercase());
    words.next().is_some_and(|first| ["unit", "include", "title"].contains(&&*first))
        || words.any(|word| word == "vs" || word == "versus")
}
