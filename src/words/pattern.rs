//! The patterns in which every table of English is written, and their matcher.
//!
//! A pattern is pieces with spaces between them. A piece is words in any case, with `|` between the choices.
//! `?` after it makes it optional, and `~` before a choice means that no space comes first.
//! In a word, `_` is a space, and `-` is a hyphen, a space or nothing. A choice in braces is a placeholder,
//! which the caller reads. So `re-roll the? hit|wound_rolls` fits `Reroll the hit` and `re roll wound rolls`.

use super::{is_dash, is_space};

/// The start of a text, as a pattern took it.
pub(crate) struct Match<'a> {
    pub rest: &'a str,
    /// What the placeholders gave, in order.
    pub values: Vec<String>,
}

/// The longest start of `text` that fits `pattern`.
///
/// `may_end` is given what was taken and what is left, and says whether a word ends there.
/// `placeholder` is given one, such as `{n}`, and a text. It returns the rest of the text, and the value.
pub(crate) fn longest<'a>(
    pattern: &str,
    text: &'a str,
    may_end: fn(&str, &str) -> bool,
    placeholder: impl Fn(&str, &'a str) -> Option<(&'a str, String)>,
) -> Option<Match<'a>> {
    Matcher { text, may_end, placeholder }.pieces(pattern, text)
}

/// What follows one word of a pattern, if `input` starts with it.
pub(crate) fn after<'a>(word: &str, mut input: &'a str) -> Option<&'a str> {
    for letter in word.chars() {
        input = match letter {
            '_' => input.strip_prefix(is_space)?.trim_start_matches(is_space),
            '-' => input.strip_prefix(|c| is_space(c) || is_dash(c)).unwrap_or(input),
            '\'' => input.strip_prefix(['\'', '’'])?,
            '"' => input.strip_prefix(['"', '”', '“', '″'])?,
            _ => input.strip_prefix(|c: char| c.eq_ignore_ascii_case(&letter))?,
        };
    }
    Some(input)
}

struct Matcher<'a, P> {
    text: &'a str,
    may_end: fn(&str, &str) -> bool,
    placeholder: P,
}

impl<'a, P: Fn(&str, &'a str) -> Option<(&'a str, String)>> Matcher<'a, P> {
    /// `input` is what the pieces before `pattern` have left of the text.
    fn pieces(&self, pattern: &str, input: &'a str) -> Option<Match<'a>> {
        if pattern.is_empty() {
            return (self.may_end)(self.before(input), input)
                .then(|| Match { rest: input, values: Vec::new() });
        }
        let spaced = input.trim_start_matches(is_space);
        // A hyphen may join a word to the piece before it, as in `10-man`.
        let word = spaced.strip_prefix(is_dash).filter(|_| spaced.len() < self.text.len()).unwrap_or(spaced);
        let initial = word.bytes().next().unwrap_or_default();
        let mut best: Option<Match> = None;
        let mut choices = pattern;
        // This loop is tried on every word of a rule's text, so it walks the pattern once, as bytes.
        loop {
            let end = choices.bytes().position(|byte| byte == b'|' || byte == b' ').unwrap_or(choices.len());
            let (choice, others) = choices.split_at(end);
            let taken = match choice.as_bytes() {
                [first, ..] if !first.is_ascii_alphabetic() => self.sign(choice, input, spaced),
                [first, ..] if first.eq_ignore_ascii_case(&initial) => self.choice(choice, word),
                _ => None,
            };
            if let Some((rest, value)) = taken
                && let Some(mut found) = self.pieces(later_pieces(others), rest)
                && best.as_ref().is_none_or(|best| found.rest.len() < best.rest.len())
            {
                found.values.splice(0..0, value);
                best = Some(found);
            }
            match others.strip_prefix('|') {
                Some(next) => choices = next,
                None if choice.ends_with('?') => {
                    let without = self.pieces(later_pieces(others), input);
                    return without.into_iter().chain(best).min_by_key(|found| found.rest.len());
                }
                None => return best,
            }
        }
    }

    /// A choice that does not start with a letter.
    fn sign(&self, choice: &str, input: &'a str, spaced: &'a str) -> Option<(&'a str, Option<String>)> {
        match choice.strip_prefix('~') {
            Some(touching) => self.choice(touching, input),
            None => self.choice(choice, spaced),
        }
    }

    fn choice(&self, choice: &str, input: &'a str) -> Option<(&'a str, Option<String>)> {
        let choice = choice.strip_suffix('?').unwrap_or(choice);
        let (rest, value) = if choice.starts_with('{') {
            (self.placeholder)(choice, input).map(|(rest, value)| (rest, Some(value)))?
        } else {
            (after(choice, input)?, None)
        };
        let cuts_word =
            rest.starts_with(char::is_alphabetic) && self.before(rest).ends_with(char::is_alphabetic);
        (!cuts_word).then_some((rest, value))
    }

    fn before(&self, rest: &str) -> &'a str {
        &self.text[..self.text.len() - rest.len()]
    }
}

/// The pieces after the one that `pattern` starts inside.
fn later_pieces(pattern: &str) -> &str {
    pattern.bytes().position(|byte| byte == b' ').map_or("", |end| pattern[end..].trim_ascii_start())
}

#[test]
fn the_longest_fit_ends_with_a_word() {
    let cases = [
        ("re-roll the? hit|wound_rolls", "Reroll the hit twice", Some(" twice")),
        ("re-roll the? hit|wound_rolls", "re roll wound  rolls", Some("")),
        ("hit|hit_rolls", "hit rolls of 1", Some(" of 1")),
        ("the? the end", "the end", Some("")),
        ("hit roll?", "hit roll.", Some(" roll.")),
        ("hit", "hits", None),
        ("hit rolls", "hitrolls", None),
        ("half", "half-strength", None),
        ("10 man", "10-man squad", Some(" squad")),
        ("4 ~++", "4++ save", Some(" save")),
        ("4 ~++", "4 ++", None),
    ];
    let may_end = |_: &str, rest: &str| rest.is_empty() || rest.starts_with(' ');
    for (pattern, text, rest) in cases {
        assert_eq!(
            longest(pattern, text, may_end, |_, _| None).map(|found| found.rest),
            rest,
            "{pattern}: {text}"
        );
    }
}
