//! The patterns in which tables of a player's words are written.
//!
//! A pattern is pieces with spaces between them. A piece is words with `|` between the choices, or a
//! placeholder. `?` after it makes it optional, and `~` before a choice means that no space comes first.
//! In a word, `_` is a space, and `-` is a hyphen, a space or nothing.
//!
//! | Placeholder | Takes | Gives |
//! |---|---|---|
//! | `{n}` | `10`, `ten` | `10` |
//! | `{±n}` | `+1`, `minus one` | `+1`, `-1` |
//! | `{dice}` | the same as `{n}`, `d6+1`, `d6 + 1` | that |
//! | `{roll-up}` | `3+`, `3 up`, `3 or more` | `3` |
//! | `{roll+}` | the same, `3s`, `threes` | `3` |
//! | `{roll}` | the same, or `3` | `3` |
//! | `{minus}` | any dash | nothing |

use crate::error::Limits;
use crate::notation::dice;
use crate::notation::lex::{consumed, is_space};
use crate::systems::is_dash;

const NUMBERS: [&str; 21] = [
    "zero",
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
    "thirteen",
    "fourteen",
    "fifteen",
    "sixteen",
    "seventeen",
    "eighteen",
    "nineteen",
    "twenty",
];

/// How a question opens or closes, which changes nothing: every answer has the mean and the chances.
pub(crate) const ASKING: &str = "what|what's|whats|chance|chances|odds|probability|likelihood|how_likely|\
    how_often|average|avg|mean|expected|on_average|calculate|tell_me|please|pls|thanks|hey|hi";

/// Words that only hold a sentence together.
pub(crate) const GLUE: &str = "the|is|are|it|of|that|which|i|i'm|im|i've|me|my|we|our|you|your|his|her|their|its|they|them|some|for|if|when|so|be";

/// The start of a text, as a pattern took it.
pub(crate) struct Heard<'a> {
    pub rest: &'a str,
    pub values: Vec<String>,
}

impl Heard<'_> {
    /// `template`, with the first value for each `#`.
    pub fn filled(&self, template: &str) -> String {
        template.replace('#', self.values.first().map_or("", String::as_str))
    }
}

pub(crate) fn is_punctuation(c: char) -> bool {
    is_space(c) || ",;/()?!.:".contains(c)
}

/// The longest start of `input` that fits `pattern`, up to the end of a word.
pub(crate) fn hear<'a>(pattern: &str, input: &'a str, limits: &Limits) -> Option<Heard<'a>> {
    pieces(pattern, input, input, limits).filter(|heard| heard.rest.len() < input.len())
}

fn pieces<'a>(pattern: &str, whole: &'a str, input: &'a str, limits: &Limits) -> Option<Heard<'a>> {
    if pattern.is_empty() {
        let follows_roll = consumed(whole, input).ends_with('+') && input.starts_with(char::is_alphabetic);
        let ends = follows_roll || input.chars().next().is_none_or(|c| is_punctuation(c) || c == '[');
        return ends.then(|| Heard { rest: input, values: Vec::new() });
    }
    let (piece, later) = pattern.split_once(' ').unwrap_or((pattern, ""));
    let mut best = if piece.ends_with('?') { pieces(later, whole, input, limits) } else { None };
    let spaced = input.trim_start_matches(is_space);
    if spaced.starts_with(char::is_alphabetic) && consumed(whole, spaced).ends_with(char::is_alphabetic) {
        return best;
    }
    for choice in piece.trim_end_matches('?').split('|') {
        let (choice, start) = choice.strip_prefix('~').map_or((choice, spaced), |touching| (touching, input));
        let is_joined = start.len() < whole.len() && choice.starts_with(char::is_alphabetic);
        let start = start.strip_prefix(is_dash).filter(|_| is_joined).unwrap_or(start);
        let Some((rest, value)) = one_choice(choice, start, limits) else { continue };
        let Some(mut heard) = pieces(later, whole, rest, limits) else { continue };
        if best.as_ref().is_none_or(|best| heard.rest.len() < best.rest.len()) {
            heard.values.splice(0..0, value);
            best = Some(heard);
        }
    }
    best
}

fn one_choice<'a>(choice: &str, input: &'a str, limits: &Limits) -> Option<(&'a str, Option<String>)> {
    let (rest, value) = match choice {
        "{n}" => number(input)?,
        "{±n}" => signed(input)?,
        "{dice}" => amount(input, limits).or_else(|| number(input))?,
        "{roll-up}" => roll_or_more(input)?,
        "{roll+}" => roll(input)?,
        "{roll}" => roll(input).or_else(|| number(input))?,
        "{minus}" => return Some((input.strip_prefix(is_dash)?, None)),
        _ => return Some((word(choice, input)?, None)),
    };
    Some((rest, Some(value)))
}

fn word<'a>(wanted: &str, mut input: &'a str) -> Option<&'a str> {
    for letter in wanted.chars() {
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

fn whole_word<'a>(wanted: &str, input: &'a str) -> Option<&'a str> {
    word(wanted, input).filter(|rest| !rest.starts_with(char::is_alphanumeric))
}

fn number(input: &str) -> Option<(&str, String)> {
    let rest = input.trim_start_matches(|c: char| c.is_ascii_digit());
    if rest.len() < input.len() {
        return Some((rest, consumed(input, rest).into()));
    }
    (0..)
        .zip(NUMBERS)
        .find_map(|(number, name): (u8, _)| Some((whole_word(name, input)?, number.to_string())))
}

fn signed(input: &str) -> Option<(&str, String)> {
    let plus = input.strip_prefix('+').or_else(|| word("plus", input)).map(|rest| (rest, '+'));
    let (rest, sign) =
        plus.or_else(|| Some((input.strip_prefix(is_dash).or_else(|| word("minus", input))?, '-')))?;
    number(rest.trim_start_matches(is_space)).map(|(rest, number)| (rest, format!("{sign}{number}")))
}

fn roll(input: &str) -> Option<(&str, String)> {
    let plurals = (2..).zip(["twos", "threes", "fours", "fives", "sixes"]);
    for (number, name) in plurals {
        if let Some(rest) = whole_word(name, input) {
            return Some((rest, u8::to_string(&number)));
        }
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
    if let Some(addend) = word("_+_", rest).filter(|_| consumed(input, rest).contains(['d', 'D'])) {
        rest = end_of_word(addend);
    }
    let written = consumed(input, rest).trim_end_matches(['?', '!', '.']);
    let (left, _) = dice::amount(written, limits).ok().filter(|_| !written.starts_with(is_dash))?;
    let taken = consumed(written, left);
    Some((&input[taken.len()..], taken.into()))
}
