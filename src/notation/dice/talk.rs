//! Dice in a player's words: `9" charge with a reroll`, `7+ on 2d6`.

use crate::error::Limits;
use crate::notation::lex::trim;
use crate::notation::saying::{ASKING, GLUE, hear, is_punctuation};

const FILLER: &str = "a|an|to|do|does|can|will|with|and|make|making|land|landing|hit|hitting|get|getting|roll|\
    rolls|rolling|rolled|succeed|succeeds|succeeding|pass|passing|successful|result|total|from|out_of|deep-strike";

/// Each with the expression that it means, where `#` is its first value and `$` its second.
const QUESTIONS: &[(&str, &str)] = &[
    ("{n} \"|''|in|inch|inches? charge", CHARGE),
    ("charge|charging of|from|at? {n} \"|''|in|inch|inches? away?", CHARGE),
    ("at_least {n} on|with|from a? {dice}", "$ >= #"),
    ("{n} ~+|~_or_more|~_or_higher|~_or_better|~_or_above|~-up on|with|from a? {dice}", "$ >= #"),
    ("{n} or less|lower|under|below on|with|from a? {dice}", "$ <= #"),
    ("more_than|over|above|beat|beating a? {n} on|with|from a? {dice}", "$ > #"),
    ("less_than|under|below a? {n} on|with|from a? {dice}", "$ < #"),
    ("exactly a? {n} on|with|from a? {dice}", "$ = #"),
    ("6|six on|with a|one|1 d6|die|dice", "D6 = 6"),
    ("at_least_one|any {roll} on|with|from|in {n} dice|d6|d6s", "$D6cs>=# >= 1"),
    ("how_many {roll+} on|with|from|in {n} dice|d6|d6s", "$D6cs>=#"),
];

const CHARGE: &str = "2D6 >= #";

/// Whether a line of a file asks about a charge. It is tried on every line, so most are ruled out at once.
pub(super) fn is_charge(text: &str, limits: &Limits) -> bool {
    text.as_bytes().windows(6).any(|word| word.eq_ignore_ascii_case(b"charge"))
        && expression(text, limits).is_some_and(|expression| expression.contains("2D6"))
}

/// The expression that `text` means, if every word of it is understood.
pub(super) fn expression(text: &str, limits: &Limits) -> Option<String> {
    let (mut rest, mut question) = (text, None);
    let (mut rerolls, mut fails, mut bonus) = (false, false, None);
    loop {
        rest = rest.trim_start_matches(|c| is_punctuation(c) && c != '(');
        if rest.is_empty() {
            break;
        }
        let heard = |pattern| hear(pattern, rest, limits);
        let asked = QUESTIONS.iter().find_map(|&(pattern, meaning)| Some((heard(pattern)?, meaning)));
        if let Some((heard, meaning)) = asked.filter(|_| question.is_none()) {
            let mut second = heard.values.get(1).cloned().unwrap_or_default();
            if !meaning.contains("cs") && !second.is_empty() && !second.contains(['d', 'D']) {
                return None;
            }
            if meaning.contains("cs") && heard.values[0] != "6" && !text.contains('+') {
                // `one 5` is exactly that face, and `5+` is not.
                second += "D6cs=";
                question = Some((heard.filled(&meaning.replace("$D6cs>=", &second)), false));
            } else {
                question = Some((heard.filled(meaning).replace('$', &second), meaning == CHARGE));
            }
            rest = heard.rest;
        } else if let Some(heard) = heard("command|cp? re-roll|re-rolls|re-rolling|re-rolled|re-rollable|rr")
        {
            (rest, rerolls) = (heard.rest, true);
        } else if let Some(heard) =
            heard("{±n} to? the? charge|charges? roll|rolls?").filter(|_| bonus.is_none())
        {
            (rest, bonus) = (heard.rest, Some(heard.filled("#")));
        } else if let Some(heard) = heard("fail|fails|failing|miss|missing") {
            (rest, fails) = (heard.rest, true);
        } else if let Some(heard) = [ASKING, GLUE, FILLER].into_iter().find_map(heard) {
            rest = heard.rest;
        } else if question.is_none() {
            // Words around an expression: `average of 3d6?`.
            let written = trim(rest.trim_end_matches(['?', '.']));
            let is_dice = written.len() < text.len() && written.contains(['d', 'D']);
            (rest, question) = ("", Some((is_dice.then(|| written.into())?, false)));
        } else {
            return None;
        }
    }
    match question? {
        (charge, true) => {
            let roll = if rerolls { "max(2D6, 2D6)" } else { "2D6" };
            let charge = if fails { charge.replace(">=", "<") } else { charge };
            Some(charge.replace("2D6", &format!("{roll}{}", bonus.unwrap_or_default())))
        }
        (other, false) => (!rerolls && !fails && bonus.is_none()).then_some(other),
    }
}
