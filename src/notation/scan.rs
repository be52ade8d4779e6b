//! Quotes and brackets: cutting a line into pieces outside them, and quoting a name that would be cut.

use super::keyword::opens_with_keyword;
use super::lex::{is_space, trim};
use crate::systems::Name;

fn is_quote(c: char) -> bool {
    matches!(c, '"' | '“' | '”' | '„')
}

/// The length of the quotation that `text` starts with. A doubled quote mark inside it stands for one.
pub(super) fn quotation(text: &str) -> Option<usize> {
    let mut chars = text.char_indices().peekable();
    chars.next_if(|&(_, c)| is_quote(c))?;
    while let Some((at, c)) = chars.next() {
        if is_quote(c) && chars.next_if(|&(_, next)| is_quote(next)).is_none() {
            return Some(at + c.len_utf8());
        }
    }
    None
}

/// The characters outside quotes. A quote opens only at the start of a word, so `24"` is none.
pub(super) fn unquoted(text: &str) -> impl Iterator<Item = (usize, char)> {
    let (mut resume, mut can_close) = (0, true);
    text.char_indices().filter(move |&(at, c)| {
        if is_quote(c) && at >= resume && can_close && starts_word(text, at) {
            let length = quotation(&text[at..]);
            can_close = length.is_some();
            resume = at + length.unwrap_or(0);
        }
        at >= resume
    })
}

fn starts_word(text: &str, at: usize) -> bool {
    let follows_non = text.as_bytes()[at.saturating_sub(4)..at].eq_ignore_ascii_case(b"non-");
    follows_non
        || text[..at]
            .chars()
            .next_back()
            .is_none_or(|previous| is_space(previous) || "([,/".contains(previous))
}

/// The characters outside quotes and brackets, and the outermost brackets themselves.
pub(crate) fn outside(text: &str) -> impl Iterator<Item = (usize, char)> {
    let mut depth = 0_usize;
    unquoted(text).filter(move |&(_, c)| {
        depth = depth.saturating_sub(matches!(c, ')' | ']' | '}').into());
        let is_outside = depth == 0;
        depth += usize::from(matches!(c, '(' | '[' | '{'));
        is_outside
    })
}

/// A line's text and its comment.
pub(crate) fn split_comment(line: &str) -> (&str, &str) {
    let mark = unquoted(line).find(|&(_, c)| c == '#');
    let (text, comment) = line.split_at(mark.map_or(line.len(), |(at, _)| at));
    (trim(text), trim(comment.trim_start_matches('#')))
}

/// The text before and after the first `separator`.
pub(super) fn split_once(text: &str, separator: char) -> Option<(&str, &str)> {
    let (at, _) = outside(text).find(|&(_, c)| c == separator)?;
    Some((trim(&text[..at]), trim(&text[at + separator.len_utf8()..])))
}

pub(crate) fn split_at_char(text: &str, is_separator: impl Fn(char) -> bool) -> Vec<&str> {
    let mut start = 0;
    let cuts = outside(text).filter(|&(_, c)| is_separator(c)).map(|(at, c)| (at, c.len_utf8()));
    cuts.chain([(text.len(), 0)])
        .map(|(at, length)| trim(&text[std::mem::replace(&mut start, at + length)..at]))
        .collect()
}

/// The pieces between any of `words`. Each piece but the first comes with the word before it.
pub(crate) fn split_at_words<'a>(text: &'a str, words: &[&str]) -> Vec<(&'a str, &'a str)> {
    let (mut pieces, mut before, mut start) = (Vec::new(), &text[..0], 0);
    let mut starts_word = true;
    for (at, c) in outside(text) {
        let is_here = |word: &&str| {
            let (found, rest) = text[at..].split_at_checked(word.len())?;
            (found.eq_ignore_ascii_case(word) && rest.chars().next().is_none_or(is_space)).then_some(found)
        };
        if starts_word
            && at >= start
            && let Some(word) = words.iter().find_map(is_here)
        {
            pieces.push((before, trim(&text[start..at])));
            (before, start) = (word, at + word.len());
        }
        starts_word = is_space(c) || matches!(c, ']' | ')');
    }
    pieces.push((before, trim(&text[start..])));
    pieces
}

pub(super) fn is_quoted(text: &str) -> bool {
    quotation(text) == Some(text.len())
}

/// `text` without its quote marks, if it is all one quotation.
pub(crate) fn unquote(text: &str) -> String {
    if !is_quoted(text) {
        return text.into();
    }
    let mut chars = text.chars();
    let _marks = (chars.next(), chars.next_back());
    let mut doubled = false;
    let first_of_pair = |c: &char| {
        doubled = is_quote(*c) && !doubled;
        doubled || !is_quote(*c)
    };
    chars.filter(first_of_pair).collect()
}

pub(super) fn name(text: &str) -> Name {
    Name::new(&unquote(text))
}

pub(crate) fn quoted(text: &str) -> String {
    let doubled = text.chars().flat_map(|c| std::iter::repeat_n(c, 1 + usize::from(is_quote(c))));
    format!("\"{}\"", doubled.collect::<String>())
}

/// A name, in quotes unless it is sure to be read back without them.
pub(crate) fn quote(name: &Name) -> String {
    const WORDS: [&str; 11] =
        ["and", "then", "vs", "vs.", "versus", "with", "without", "using", "melee", "leads", "mortal"];
    let text = name.as_ref();
    let mut depth = 0;
    let is_plain = |c: char| {
        depth += i32::from(c == '(') - i32::from(c == ')');
        depth >= 0 && (c.is_alphanumeric() || " ()-–'’.+&!/".contains(c))
    };
    let plain = text.starts_with(char::is_alphabetic) && text.chars().all(is_plain) && depth == 0;
    let reads_as_more = opens_with_keyword(text)
        || split_at_words(text, &WORDS).len() > 1
        || text
            .rsplit_once('(')
            .is_some_and(|(_, last)| trim(last).starts_with(|c: char| c.is_ascii_digit()));
    if plain && !reads_as_more { text.into() } else { quoted(text) }
}
