//! Dice in a player's words: `9" charge with a reroll`, `7+ on 2d6`.

use crate::error::Limits;
use crate::notation::english::saying::{ASKING, GLUE, REROLL, filled, hear, is_punctuation};
use crate::notation::english::{leadership, luck};
use crate::notation::lex::trim;

pub(crate) const EXAMPLES: &str =
    "ask as in `9\" charge`, `7+ on 2d6`, `how many 4+ on 10 dice` or `20 shots BS3+ S4 into MEQ`";

const FILLER: &str = "a|an|to|do|does|can|will|with|and|make|making|land|landing|hit|hitting|get|getting|roll|\
    rolls|rolling|rolled|succeed|succeeds|succeeding|pass|passing|successful|result|total|from|out_of|deep-strike";

/// Each with the expression that it means, where `#` is its first value and `$` its second. The first that fits is taken.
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
    ("at_least_one|any 6|6s|six|sixes on|with|from|in {n} dice|d6|d6s", "#D6cs>=6 >= 1"),
    ("at_least_one|any {roll-up} on|with|from|in {n} dice|d6|d6s", "$D6cs>=# >= 1"),
    ("at_least_one|any {roll} on|with|from|in {n} dice|d6|d6s", "$D6cs=# >= 1"),
    (
        "how_many 6s|sixes do|will|would|should? i|you|we? get|roll|expect? on|with|from|in {n} dice|d6|d6s",
        "#D6cs>=6",
    ),
    (
        "how_many {roll-up} do|will|would|should? i|you|we? get|roll|expect? on|with|from|in {n} dice|d6|d6s",
        "$D6cs>=#",
    ),
    (
        "how_many {roll+} do|will|would|should? i|you|we? get|roll|expect? on|with|from|in {n} dice|d6|d6s",
        "$D6cs=#",
    ),
];

/// The same, where every value is a number and `%` is the third. They are tried second.
const OF_NUMBERS: &[(&str, &str)] = &[
    ("charge roll? need|needs|needing a|an? {n} ~+?", CHARGE),
    ("deep-strike|deep-striking ,? and? i? need|needs|needing a|an? {n} ~+?", CHARGE),
    ("need|needs|needing a|an? {n} ~+? to|for|on make? the|my|a? charge", CHARGE),
    ("{n} dice|d6s ,? how_many {n} ~+|~+s", "#D6cs>=$"),
    (
        "{n} dice|d6s ,? each|every {n} ~+ is|does|deals a|one|1 mortal|mw wound? ,? chance|odds of {n} ~+|or_more",
        "#D6cs>=$ >= %",
    ),
    ("{n} dice|d6s ,? each|every {n} ~+ is|does|deals a|one|1 mortal|mw wound?", "#D6cs>=$"),
    ("2d6 ,? need|needing? a|an? {roll+}", CHARGE),
    ("2d6 ,? need|needing a|an? {roll}", CHARGE),
    ("{n} ~d6 ,? drop|dropping the? lowest ,? chance|odds? of? a|an? {roll+}", "#D6dl1 >= $"),
    ("{n} ~d6 ,? drop|dropping the? lowest ,? i? need|needing a|an? {roll}", "#D6dl1 >= $"),
    ("at_least {n} {n} ~+|~+s on|with|from|in {n} dice|d6|d6s", "%D6cs>=$ >= #"),
    ("at_least {n} 6s|sixes on|with|from|in {n} dice|d6|d6s", "$D6cs>=6 >= #"),
    ("{n} dice ,? chance|odds? of? at_least {n} {n} ~+|~+s", "#D6cs>=% >= $"),
    ("how_many saves do|will? i? fail out_of|of|from {n} on|at a? {roll+}", "#D6cs<$"),
    ("{roll+} save? twice in_a_row?", TWICE),
    ("{n} {roll+} saves|rolls? in_a_row", EVERY_DIE),
    ("advance roll? of? a? {roll+}", ONE_DIE),
    ("{roll+} save?", ONE_DIE),
];

/// A charge, or any other test on two dice.
const CHARGE: &str = "2D6 >= #";
const ONE_DIE: &str = "D6 >= #";
const TWICE: &str = "2D6cs>=# = 2";
const EVERY_DIE: &str = "#D6cs>=$ = #";

/// Whether a line of a file asks about a charge. It is tried on every line, so most are ruled out at once.
pub(crate) fn is_charge(text: &str, limits: &Limits) -> bool {
    text.as_bytes().windows(6).any(|word| word.eq_ignore_ascii_case(b"charge"))
        && expression(text, limits).is_some_and(|expression| expression.contains("2D6"))
}

/// The expression that `text` means, if every word of it is understood.
pub(crate) fn expression(text: &str, limits: &Limits) -> Option<String> {
    if let Some(test) = leadership::expression(text, limits).or_else(|| luck::expression(text, limits)) {
        return Some(test);
    }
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
            let second = heard.values.get(1).cloned().unwrap_or_default();
            if !meaning.contains("cs") && !second.is_empty() && !second.contains(['d', 'D']) {
                return None;
            }
            (rest, question) = (heard.rest, Some((filled(meaning, &heard).replace('$', &second), meaning)));
        } else if let Some((heard, meaning)) = OF_NUMBERS
            .iter()
            .find_map(|&(pattern, meaning)| Some((heard(pattern)?, meaning)))
            .filter(|_| question.is_none())
        {
            // A lone `3+` is a sum cut short, and `9+` does not say of how many dice.
            let is_on_a_die = matches!(heard.values[0].parse(), Ok(2..=6_u8));
            if matches!(meaning, ONE_DIE | TWICE) && !(is_on_a_die && text.contains(' ')) {
                return None;
            }
            let mut filled = meaning.to_owned();
            for (mark, value) in ['#', '$', '%'].into_iter().zip(&heard.values) {
                filled = filled.replace(mark, value);
            }
            (rest, question) = (heard.rest, Some((filled, meaning)));
        } else if let Some(heard) = heard(REROLL) {
            (rest, rerolls) = (heard.rest, true);
        } else if let Some(heard) =
            heard("{±n} to? the? charge|charges? roll|rolls?").filter(|_| bonus.is_none())
        {
            (rest, bonus) = (heard.rest, Some(filled("#", &heard)));
        } else if let Some(heard) = heard("fail|fails|failing|miss|missing") {
            (rest, fails) = (heard.rest, true);
        } else if let Some(heard) = [ASKING, GLUE, FILLER].into_iter().find_map(heard) {
            rest = heard.rest;
        } else if question.is_none() {
            // Words around an expression: `average of 3d6?`.
            let written = trim(rest.trim_end_matches(['?', '.']));
            let is_dice = written.len() < text.len() && written.contains(['d', 'D']);
            (rest, question) = ("", Some((is_dice.then(|| written.into())?, "")));
        } else {
            return None;
        }
    }
    match question? {
        (charge, CHARGE) => {
            let roll = if rerolls { "max(2D6, 2D6)" } else { "2D6" };
            let charge = if fails { charge.replace(">=", "<") } else { charge };
            Some(charge.replace("2D6", &format!("{roll}{}", bonus.unwrap_or_default())))
        }
        (test, ONE_DIE) if bonus.is_none() => {
            let test = if fails { test.replace(">=", "<") } else { test };
            Some(if rerolls { test.replace("D6", "max(D6, D6)") } else { test })
        }
        (all, TWICE | EVERY_DIE) if fails && !rerolls && bonus.is_none() => Some(all.replace(">=", "<")),
        (other, _) => (!rerolls && !fails && bonus.is_none()).then_some(other),
    }
}
