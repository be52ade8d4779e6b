//! What an importer must know of a rule's text, even where its effects are not understood.

use super::markup::words_of;
use super::reading::Context;
use super::status::AbilityStatus;
use super::text::read_ability;
use super::topics::touches_dice;
use super::words::{mentions, say, starts, tails};
use crate::systems::{Name, fold};
use crate::words::stem;

pub(crate) fn may_change_odds(name: &Name, text: &str) -> bool {
    touches_dice(&words_of(name.as_ref()))
        || read_ability(name, text, Context::default()).status != AbilityStatus::NoEffect
}

pub(crate) fn names_rule(text: &str, rule: &Name) -> bool {
    fold(&words_of(text)).contains(&fold(&words_of(rule.as_ref())))
}

/// Whether it says that one of the abilities under a `heading` is picked, or holds at a time.
pub(crate) fn allows_one_of(text: &str, heading: &str) -> bool {
    const MOST_WORDS: usize = 12;
    let stems = |words: &str| fold(words).split(' ').map(stem).collect::<Vec<_>>();
    let mut wanted = stems(&words_of(heading));
    wanted.retain(|word| *word != stem("ability"));
    let names_them = |rest: &str| {
        let mut found = stems(rest);
        found.truncate(MOST_WORDS);
        !wanted.is_empty() && found.windows(wanted.len()).any(|words| words == wanted)
    };
    let words = words_of(text);
    let after_one = |rest| say("select|selects|choose|chooses|pick|picks|only|by one")(rest).ok();
    let is_of_a_unit = |rest: &str| starts(rest, "or_more|enemy|friendly|unit|model");
    tails(&words).filter_map(after_one).any(|(rest, ())| !is_of_a_unit(rest) && names_them(rest))
}

/// Whether it may be what gives a unit the `rule`.
pub(crate) fn gives_to_a_unit(text: &str, rule: &Name) -> bool {
    names_rule(text, rule) && mentions(&words_of(text), "unit|units")
}

/// Whether it is the rule of a whole faction, and not of a detachment.
pub(crate) fn is_army_rule(text: &str) -> bool {
    mentions(&words_of(text), "if your army faction")
}

pub(crate) fn speaks_of_bearer(text: &str) -> bool {
    mentions(&words_of(text), "bearer|bearers")
}

/// Whether it may say which of its models' Toughness a unit has.
pub(crate) fn says_which_toughness(text: &str) -> bool {
    let words = words_of(text);
    let uses_one = |rest: &str| {
        let Ok((object, ())) = say("use|uses|using")(rest) else { return false };
        tails(object).take(12).take_while(|rest| !starts(rest, ".")).any(|rest| starts(rest, "toughness"))
    };
    tails(&words).any(uses_one) || mentions(&words, "has|have a toughness characteristic of")
}
