//! Battle-shock and Leadership tests in a player's words: `chance of battle-shock on ld 7`.

use std::fmt::Display;

use crate::error::Limits;
use crate::notation::english::saying::{ASKING, GLUE, REROLL, filled, hear, is_punctuation};

#[derive(Clone, Copy, PartialEq)]
enum Word {
    BattleShock,
    Leadership,
    Needed,
    Modifier,
    Reroll,
    Pass,
    Fail,
    /// To make a test is to pass it for some players, and to take it for others.
    Make,
    Not,
    Filler,
}

const WORDS: &[(&str, Word)] = &[
    ("battle-shock|battle-shocks|battle-shocked|battle-shocking", Word::BattleShock),
    ("leadership|ld|morale", Word::Leadership),
    ("{roll}", Word::Needed),
    // `-1 to Leadership` could make the test easier or harder.
    ("{±n} to|on the? test|roll|result", Word::Modifier),
    ("at {±n}", Word::Modifier),
    (REROLL, Word::Reroll),
    ("pass|passes|passing|passed|succeed|succeeds|succeeding", Word::Pass),
    ("fail|fails|failing|failed|failure|miss|missing", Word::Fail),
    ("make|makes|making", Word::Make),
    ("not|don't|dont|doesn't|won't|isn't|aren't|no|avoid|avoids|avoiding|resist|resisting", Word::Not),
    (ASKING, Word::Filler),
    (GLUE, Word::Filler),
    (
        "a|an|to|on|at|with|and|do|does|can|will|am|has|have|unit|squad|guys|led_by|their_last|need|needs|needing",
        Word::Filler,
    ),
    ("test|check|roll|rolling|take|takes|taking|get|gets|getting|being|become|becoming|2d6", Word::Filler),
];

/// The expression that `text` means, if it is such a test and every word of it is understood.
pub(super) fn expression(text: &str, limits: &Limits) -> Option<String> {
    let (test, needed) = Test::with_numbers(text, limits, |_| None)?;
    if let [needed] = &needed[..] { Some(test.against(needed)) } else { None }
}

/// A test, apart from the number that it needs.
pub(super) struct Test {
    roll: String,
    comparison: &'static str,
}

impl Test {
    /// One that gives no number. `unit_at` takes the name that a text opens with, and gives the rest.
    pub fn read<'a>(
        text: &'a str,
        limits: &Limits,
        unit_at: impl FnMut(&'a str) -> Option<&'a str>,
    ) -> Option<Self> {
        let lower = text.to_lowercase();
        let is_a_test = ["shock", "leadership", "morale", "ld "].iter().any(|word| lower.contains(word));
        let (test, needed) = Self::with_numbers(Some(text).filter(|_| is_a_test)?, limits, unit_at)?;
        needed.is_empty().then_some(test)
    }

    pub fn against(&self, needed: impl Display) -> String {
        format!("{} {} {needed}", self.roll, self.comparison)
    }

    fn with_numbers<'a>(
        text: &'a str,
        limits: &Limits,
        mut unit_at: impl FnMut(&'a str) -> Option<&'a str>,
    ) -> Option<(Self, Vec<String>)> {
        let mut words = Vec::new();
        let mut rest = text.trim_start_matches(is_punctuation);
        while !rest.is_empty() {
            let known = match hear("ld|leadership =|:? {roll}", rest, limits) {
                Some(heard) => {
                    words.push((Word::Leadership, String::new()));
                    Some((heard, Word::Needed))
                }
                None => WORDS.iter().find_map(|&(pattern, word)| Some((hear(pattern, rest, limits)?, word))),
            };
            // A number before a name counts its models.
            let may_be_a_name = known.as_ref().is_none_or(|(_, word)| *word == Word::Needed);
            if let Some(after_name) = may_be_a_name.then(|| unit_at(rest)).flatten() {
                rest = after_name.trim_start_matches(is_punctuation);
                continue;
            }
            let (heard, word) = known?;
            words.push((word, filled("#", &heard)));
            rest = heard.rest.trim_start_matches(is_punctuation);
        }
        let values = |wanted| {
            Vec::from_iter(words.iter().filter(|(word, _)| *word == wanted).map(|(_, it)| it.clone()))
        };
        let has = |wanted| !values(wanted).is_empty();
        let fails = match (has(Word::Pass), has(Word::Fail)) {
            _ if !has(Word::BattleShock) && !has(Word::Leadership) => return None,
            (true, true) => return None,
            (false, false) if has(Word::BattleShock) && has(Word::Make) => return None,
            // To be battle-shocked is to fail the test.
            (false, false) => has(Word::BattleShock),
            (_, fails) => fails,
        };
        let (modifier @ ([] | [_]), not @ ([] | [_])) = (&values(Word::Modifier)[..], &values(Word::Not)[..])
        else {
            return None;
        };
        let roll = if has(Word::Reroll) { "max(2D6, 2D6)" } else { "2D6" }.to_owned() + &modifier.concat();
        let comparison = if fails == not.is_empty() { "<" } else { ">=" };
        Some((Self { roll, comparison }, values(Word::Needed)))
    }
}
