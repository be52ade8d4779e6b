//! How lucky a roll was: `I rolled 3 on 2d6, how unlucky was that?`

use crate::error::Limits;
use crate::notation::english::saying::{GLUE, hear, is_punctuation};

pub(crate) const HOW_LUCKY: &str = "how|was|is_that|was_that|was_i|am_i? un-lucky|unlikely|lucky \
    was|is|am|were? that|this|it|i|we?";

/// Each with the dice that it means, where `#`, `$` and `%` are its values, and which of those was rolled.
const ROLLS: &[(&str, &str, usize)] = &[
    ("{n} 6|6s|six|sixes on|with|from|in|out_of {n} dice|d6|d6s", "$D6cs>=6", 0),
    ("{n} 1|1s|ones on|with|from|in|out_of {n} dice|d6|d6s", "$D6cs=1", 0),
    ("{n} {roll-up} on|with|from|in|out_of {n} dice|d6|d6s", "%D6cs>=$", 0),
    ("{n} on|for the|my|a charge roll?", "2D6", 0),
    ("{n} on|with|from a? {dice}", "$", 0),
    ("{dice} ,? and? i? only? rolled|got a|an? {n}", "#", 1),
];

/// Whether the `text` asks how lucky something was.
pub(crate) fn asks(text: &str) -> bool {
    let text = text.to_lowercase();
    text.contains("lucky") || text.contains("unlikely")
}

/// The chance of a roll that is as bad or worse. For one that is called lucky, it is as good or better.
pub(super) fn expression(text: &str, limits: &Limits) -> Option<String> {
    let (mut rest, mut roll) = (Some(text).filter(|text| asks(text))?, None);
    let comparison = if text.to_lowercase().replace("unlucky", "").contains("lucky") { ">=" } else { "<=" };
    loop {
        rest = rest.trim_start_matches(is_punctuation);
        if rest.is_empty() {
            return roll;
        }
        let heard = |pattern| hear(pattern, rest, limits);
        let said = ROLLS.iter().find_map(|&(pattern, dice, rolled)| Some((heard(pattern)?, dice, rolled)));
        rest = match said.filter(|_| roll.is_none()) {
            Some((heard, dice, rolled)) => {
                let fill = |dice: String, (mark, value): (char, &String)| dice.replace(mark, value);
                let dice = ['#', '$', '%'].into_iter().zip(&heard.values).fold(dice.into(), fill);
                roll = Some(format!("{dice} {comparison} {}", heard.values[rolled]))
                    .filter(|it| it.contains(['d', 'D']));
                heard.rest
            }
            None => [HOW_LUCKY, GLUE, "only|just|rolled|got|a|an"].into_iter().find_map(heard)?.rest,
        };
    }
}
