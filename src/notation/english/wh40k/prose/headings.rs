//! The names that stand before the parts of a rule.

use super::topics::{CONDITION, touches_dice};
use super::words::{clause, mentions, say, starts, tails};

const MOST_WORDS: usize = 6;

/// One word of a text, as it was written.
pub(super) struct Word<'a> {
    pub text: &'a str,
    pub starts_line: bool,
    pub starts_paragraph: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Heading {
    /// All that follows is under it, up to the next.
    Above,
    /// It has a colon, and its part ends with its line.
    InFront,
}

/// Words that have a capital only at the start of a sentence.
const OPENERS: &str = "Each Every Whenever When While Whilst Until If Once In At On You This The All Add Subtract \
    Improve Worsen Re-roll Select Friendly Ranged Melee Psychic Weapons Attacks Models Units";

fn has_capital(word: &str) -> bool {
    // A cost such as `[2CP]` may end a name.
    let is_cost = word.strip_prefix('[').is_some_and(|cost| cost.starts_with(|c: char| c.is_ascii_digit()));
    is_cost || word.trim_start_matches('(').starts_with(char::is_uppercase)
}

pub(super) fn opens_sentence(word: &str) -> bool {
    OPENERS.split(' ').any(|opener| opener == word)
}

/// Whether the words of a line in bold type are a heading, and no rule.
pub(super) fn is_name(words: &str) -> bool {
    !touches_dice(words) && !mentions(words, ":|has|have|only") || words.ends_with("! ")
}

/// A line without the number that it has in a table, as in `2 - Steady Aim` or `2. Steady Aim`.
pub(super) fn without_number(line: &str) -> &str {
    let rest = line.trim_start().strip_prefix(|c: char| c.is_ascii_digit());
    let name = rest.and_then(|rest| rest.strip_prefix(" - ").or(rest.strip_prefix(". ")));
    name.map(str::trim_start).filter(|name| has_capital(name)).unwrap_or(line)
}

fn fits_a_name(word: &str) -> bool {
    has_capital(word) && !word.ends_with(['.', ',', ';', ':'])
        || ["of", "the", "and", "to", "in", "from", "a"].contains(&word)
}

/// The length of the heading that the `words` start with, if it has no colon.
///
/// It is a line of its own. In a list whose line breaks are lost, it is the capitals before a sentence starts.
pub(super) fn heading(words: &[Word], is_in_list: bool) -> Option<usize> {
    let most = words.iter().take(MOST_WORDS).take_while(|word| fits_a_name(word.text)).count();
    let mut ends = (1..=most.min(words.len() - 1)).filter(|&end| has_capital(words[end - 1].text));
    if !has_capital(words[0].text) {
        return None;
    }
    if let Some(end) = ends.clone().find(|&end| words[end].starts_line) {
        return (has_capital(words[end].text) || words[end].text == "■").then_some(end);
    }
    let opens = |at: usize| opens_sentence(words[at].text);
    // "Torrent Weapons" is a subject.
    let is_subject =
        |end: usize| end == 1 && matches!(words[end].text, "Weapons" | "Attacks" | "Models" | "Units");
    ends.rfind(|&end| is_in_list && opens(end) && !opens(end - 1) && !is_subject(end))
}

/// What follows a heading with a colon, as in `Steady Aim: add 1 to the Hit roll`.
pub(super) fn after_heading(words: &str) -> Option<&str> {
    let (rest, heading) = clause(words, |_| false);
    let is_name = tails(heading).count() <= MOST_WORDS
        && !starts(heading, "or")
        && !mentions(heading, "'s melee|ranged? attacks")
        && (!starts(heading, CONDITION) || heading.split_whitespace().all(has_capital))
        && !mentions(heading, "has|have|can|roll|select|choose|gain|gains|following");
    say(":")(rest).ok().filter(|_| is_name).map(|(rest, ())| rest)
}
