//! Telling what may be replaced between two markers from the author's own work.
//!
//! The author may have written there on purpose. Or a marker was left open and the next was mistyped,
//! so that the two that remain look like a pair.

use std::sync::LazyLock;

use regex_lite::Regex;

use crate::notation::pattern;
use crate::report::{checksum, released};

/// A placeholder may be this long. A figure or a summary is shorter, and so needs no checksum.
const MOST_WORDS: usize = 12;
const MOST_LETTERS: usize = 100;
const MOST_LINES: usize = 2;

/// What no placeholder has.
static STRUCTURE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(concat!(
        // The remains of a marker, or either end of a comment, however it was typed.
        r"(?im)odds?\W*:|[<\[{]\W*odds|&lt;!|-&gt;|→|< *[-!‐-―−]|[-‐-―−] *>",
        // A second sentence.
        r"|[a-z][.!?]\s+\S|[。！？]\s*\S",
        // A heading, a list, a table or code.
        r"|^#+ |\n[-=]+$|^(?:[-*+]|\d+[.)]) |[|\t]|```|~~~",
        // A picture, a link or a tag.
        r"|!\[|\][(\[:]|\[[\[^]|://|</?[a-z]",
    ))
});

/// Whether replacing `between` would lose only a placeholder, or old odds for the marker's `request`.
pub(super) fn is_replaceable(between: &str, request: &str) -> bool {
    checksum::holds(between)
        .unwrap_or_else(|| is_placeholder(between) || released::is_embedded(&paragraphs(between), request))
}

/// Whether it is at most one short sentence of plain text.
pub(super) fn is_placeholder(between: &str) -> bool {
    let text = match &paragraphs(between)[..] {
        [] => return true,
        [lines] if lines.len() <= MOST_LINES => lines.join("\n"),
        _ => return false,
    };
    let words = text.split_whitespace().filter(|word| word.contains(char::is_alphanumeric)).count();
    let letters = text.chars().filter(|c| c.is_alphabetic()).count();
    words <= MOST_WORDS && letters <= MOST_LETTERS && !STRUCTURE.is_match(&text)
}

/// The lines of each, without the indents and quotation marks of the blocks that they stand in.
fn paragraphs(text: &str) -> Vec<Vec<&str>> {
    let lines = text.split("\r\n").flat_map(|part| part.split(['\n', '\r']));
    let lines: Vec<_> = lines.map(|line| line.trim_start_matches([' ', '\t', '>']).trim()).collect();
    lines.split(|line| line.is_empty()).filter(|lines| !lines.is_empty()).map(Vec::from).collect()
}
