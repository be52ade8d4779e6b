//! The placeholders in tables of a player's words. `words/pattern.rs` explains the rest of a pattern.
//!
//! | Placeholder | Takes | Gives |
//! |---|---|---|
//! | `{n}` | `10`, `ten` | `10` |
//! | `{±n}` | `+1`, `minus one` | `+1`, `-1` |
//! | `{dice}` | the same as `{n}`, `d6+1`, `d6 + 1` | that |
//! | `{roll-up}` | `3+`, `3 up`, `3 or more` | `3` |
//! | `{roll+}` | the same, `3s`, `threes` | `3` |
//! | `{roll}` | the same, or `3` | `3` |
//! | `{-n}` | `-1`, `minus one` | `1` |

use crate::error::Limits;
use crate::notation::dice;
use crate::notation::lex::consumed;
use crate::words::pattern::{Match, after, longest};
use crate::words::{is_dash, is_plural, is_space, number_named, singular};

/// How a question opens or closes, which changes nothing: every answer has the mean and the chances.
pub(crate) const ASKING: &str = "what|what's|whats|chance|chances|odds|probability|likelihood|how_likely|\
    how_often|average|avg|mean|expected|on_average|calculate|tell_me|please|pls|thanks|hey|hi";

/// Words that only hold a sentence together.
pub(crate) const GLUE: &str = "the|is|are|it|of|that|which|i|i'm|im|i've|me|my|we|our|you|your|his|her|their|its|they|them|some|for|if|when|so|be";

/// A re-roll of a test. The `fails` of `re-rolling fails` does not ask for the chance of failing.
pub(crate) const REROLL: &str = "command|cp? re-roll|re-rolls|re-rolling|re-rolled|re-rollable|rr \
    fails|failures|failed|misses|if_i_fail|if_it_fails|on_a_fail|failed_charges|failed_tests?";

/// `template`, with the first value that was heard for each `#`.
pub(crate) fn filled(template: &str, heard: &Match) -> String {
    template.replace('#', heard.values.first().map_or("", String::as_str))
}

pub(crate) fn is_punctuation(c: char) -> bool {
    is_space(c) || ",;/()?!.:".contains(c)
}

/// A word may follow a roll with no space, as in `3+save`.
fn ends_word(taken: &str, rest: &str) -> bool {
    rest.chars()
        .next()
        .is_none_or(|c| is_punctuation(c) || c == '[' || (c.is_alphabetic() && taken.ends_with('+')))
}

/// The longest start of `input` that fits `pattern`, unless that is nothing.
pub(crate) fn hear<'a>(pattern: &str, input: &'a str, limits: &Limits) -> Option<Match<'a>> {
    let placeholder = |name: &str, input| match name {
        "{n}" => number(input),
        "{-n}" => negative(input),
        "{±n}" => signed(input),
        "{dice}" => amount(input, limits).or_else(|| number(input)),
        "{roll-up}" => roll_or_more(input),
        "{roll+}" => roll(input),
        "{roll}" => roll(input).or_else(|| number(input)),
        _ => None,
    };
    longest(pattern, input, ends_word, placeholder).filter(|heard| heard.rest.len() < input.len())
}

fn whole_word<'a>(wanted: &str, input: &'a str) -> Option<&'a str> {
    after(wanted, input).filter(|rest| !rest.starts_with(char::is_alphanumeric))
}

fn number(input: &str) -> Option<(&str, String)> {
    let rest = input.trim_start_matches(|c: char| c.is_ascii_digit());
    if rest.len() < input.len() {
        return Some((rest, consumed(input, rest).into()));
    }
    let rest = input.trim_start_matches(char::is_alphanumeric);
    Some((rest, number_named(consumed(input, rest))?.to_string()))
}

fn negative(input: &str) -> Option<(&str, String)> {
    number(input.strip_prefix(is_dash).or_else(|| after("minus", input))?.trim_start_matches(is_space))
}

fn signed(input: &str) -> Option<(&str, String)> {
    match input.strip_prefix('+').or_else(|| after("plus", input)) {
        Some(rest) => number(rest.trim_start_matches(is_space)).map(|(rest, n)| (rest, format!("+{n}"))),
        None => negative(input).map(|(rest, n)| (rest, format!("-{n}"))),
    }
}

fn roll(input: &str) -> Option<(&str, String)> {
    let rest = input.trim_start_matches(char::is_alphanumeric);
    let word = consumed(input, rest);
    let face = if word.eq_ignore_ascii_case("sixes") { Some(6) } else { number_named(singular(word)) };
    if let Some(face @ 2..=6) = face.filter(|_| is_plural(word)) {
        return Some((rest, face.to_string()));
    }
    let (rest, number) = number(input)?;
    let plural = ["s", "'s"].iter().find_map(|ending| whole_word(ending, rest));
    plural.map(|rest| (rest, number)).or_else(|| roll_or_more(input))
}

fn roll_or_more(input: &str) -> Option<(&str, String)> {
    let (rest, number) = number(input)?;
    let endings = ["+s", "-up", "-ups", "_or_more", "_or_better", "_or_higher"];
    let ending = endings.iter().find_map(|ending| whole_word(ending, rest));
    Some((ending.or_else(|| rest.strip_prefix('+'))?, number))
}

/// A space ends it, or `2 +1 to hit` would be a sum. `d6 + 1`, with two spaces, is one.
fn amount<'a>(input: &'a str, limits: &Limits) -> Option<(&'a str, String)> {
    let end_of_word = |text: &'a str| text.trim_start_matches(|c| !is_space(c) && !",/@".contains(c));
    let mut rest = end_of_word(input);
    if let Some(addend) = after("_+_", rest).filter(|_| consumed(input, rest).contains(['d', 'D'])) {
        rest = end_of_word(addend);
    }
    let written = consumed(input, rest).trim_end_matches(['?', '!', '.']);
    let (left, _) = dice::amount(written, limits).ok().filter(|_| !written.starts_with(is_dash))?;
    let taken = consumed(written, left);
    Some((&input[taken.len()..], taken.into()))
}
