//! Telling the author's own text from what may be replaced between two markers.
//!
//! If a marker is left open and the next is mistyped or lost, the two that remain look like a pair.
//! Only what lies between them shows that they are not.

use std::sync::LazyLock;

use regex_lite::Regex;

use crate::notation::pattern;

/// More than any summary has, and enough for a placeholder.
const MOST_WORDS: usize = 12;

/// Either end of a comment, however it was typed. What `embed` writes has its `<` and `>` escaped.
static COMMENT: LazyLock<Regex> = LazyLock::new(|| pattern(r"< *[-!‐-―−]|[-‐-―−] *>"));
/// A paragraph that `embed` writes: a table, its title, legend or notes, or a chart.
static WRITTEN: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r#"(?s)\A(?:(?:\|[^\n]*\n)+|(?:<b>.*</b>|.*░.*█.*|<sub>.*</sub>|!\[.*\]\(\S*\.svg\)|<img src="\S*\.svg".*>)\n)\z"#,
    )
});
/// The sentence that a decision begins with.
static ADVICE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(concat!(
        r"\A(?:Put .* to destroy it.*(?:points|wounds) on average|Put .*: \d+ points, and .* to destroy it",
        r"|Do not count on it: all together have .*%|Bring \d+ of “.*”: .* to destroy .*",
        r"|An? \w+ trade for .* to be wiped out)\.\n\z",
    ))
});
/// What no figure or placeholder has: a marker's remains, a second sentence, a heading, a list or a cell.
static SIGNS: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"(?im)odds?\W*:|[<\[{]\W*odds|&lt;!|-&gt;|→|[a-z][.!?]\s+\S|^#+ |\n(?:[-*+]|\d+\.) |\|")
});

/// Whether replacing `between` would lose more than old odds or a short placeholder.
pub(super) fn is_prose(between: &str) -> bool {
    let paragraphs = paragraphs(between);
    let starts_line = between.trim_start_matches([' ', '\t']).starts_with(['\n', '\r']);
    let is_written = |paragraph: &String| {
        WRITTEN.is_match(paragraph) && (starts_line || paragraph.starts_with(['!', '<']))
    };
    match &paragraphs[..] {
        _ if COMMENT.is_match(between) => true,
        all if all.iter().all(is_written) => false,
        [only] if ADVICE.is_match(only) => false,
        [only] => SIGNS.is_match(only) || words(only) > MOST_WORDS,
        _ => true,
    }
}

fn words(text: &str) -> usize {
    text.split_whitespace().filter(|word| word.starts_with(char::is_alphabetic)).count()
}

/// Without the indents and quotation marks of the blocks that they stand in. Each line ends in `\n`.
fn paragraphs(text: &str) -> Vec<String> {
    let text = text.replace("\r\n", "\n");
    let lines: Vec<_> =
        text.split(['\n', '\r']).map(|line| line.trim_start_matches([' ', '\t', '>']).trim()).collect();
    let paragraphs = lines.split(|line| line.is_empty()).filter(|lines| !lines.is_empty());
    paragraphs.map(|lines| lines.join("\n") + "\n").collect()
}
