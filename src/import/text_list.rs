//! Army lists in plain text, which have names and points and no stats.

use std::sync::LazyLock;

use regex_lite::Regex;

use crate::notation::pattern;

/// Lines that end in points, and nothing of our own notation.
pub(super) fn is_text_list(text: &str) -> bool {
    static POINTS: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"(?i)[(\[][^()\[\]]*\d ?(points|pts)[^()\[\]]*[)\]]"));
    let is_ours = |line: &str| {
        let mut words = line.split_whitespace().map(|word| word.trim_end_matches(['.', ':']).to_lowercase());
        words.next().is_some_and(|first| ["unit", "include", "title"].contains(&&*first))
            || words.any(|word| word == "vs" || word == "versus")
    };
    !text.lines().any(is_ours)
        && text.lines().any(|line| !line.trim_start().starts_with("# ") && POINTS.is_match(line))
}
