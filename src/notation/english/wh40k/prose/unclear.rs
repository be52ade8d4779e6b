//! What words that are not understood do to a scope.

use super::keywords::{excluding, names_a_faction};
use super::party::{Who, party};
use super::scope::Scope;
use super::topics::CONDITION;
use super::triggers::names_an_attack;
use super::words::{mentions, starts, tails};

/// Whether it is a time at which a player acts unprompted.
fn is_own_time(words: &str) -> bool {
    const TIMES: [&str; 4] = [
        "selected to shoot|fight",
        "your_command|your_movement|any phase",
        "end of your opponent 's fight phase",
        "ends_a_normal|is_set_up",
    ];
    TIMES.iter().any(|time| mentions(words, time)) && !mentions(words, "enemy")
}

/// Words that are not understood make an option, and may name the unit that is meant from here on.
pub(super) fn unclear(scope: &mut Scope, words: &str) {
    (scope.is_option, scope.subject) = (true, None);
    if names_an_attack(words) {
        scope.attack = None;
    }
    let is_selection = mentions(words, "select|choose");
    if !is_selection && starts(words, "each_time|when|after|at|in|during|the_first_time") {
        scope.is_reaction |= !is_own_time(words);
        if mentions(words, "phase") && (!starts(words, "at_the_end") || is_own_time(words)) {
            scope.phase = None;
        }
    }
    if starts(words, "until") {
        scope.phase = None;
    }
    let from = tails(words).find(|rest| starts(rest, "select|choose")).unwrap_or(words);
    let found = tails(from).find_map(|rest| party(rest).ok());
    let Some((rest, mut unit)) = found else { return };
    if unit.who == Who::Any && is_selection && mentions(words, "hit|hits") {
        unit.who = Who::Enemy;
    }
    // Only one's own units are selected by their faction.
    if unit.who == Who::Any && is_selection && unit.tests.iter().any(names_a_faction) {
        unit.who = Who::Friend;
    }
    if matches!(unit.who, Who::Enemy | Who::Friend) {
        unit.tests.extend(tails(rest).find_map(|rest| Some(excluding(rest).ok()?.1)));
    }
    if unit.is_own() && mentions(rest, "leading") {
        unit.who = Who::Unit;
    }
    // "While a unit is pinned" speaks of the one that was pinned.
    let is_general = unit.who == Who::Any && unit.tests.is_empty() && !is_selection;
    // The rest of "within 6 inches of this model" names nobody new.
    let is_remainder = !is_selection && !starts(words, CONDITION) && !starts(words, "you|this|the");
    if mentions(words, "is leading this unit") {
        scope.named.last = Some(Who::Unit.into());
    } else if !is_general && !is_remainder {
        scope.name(&if unit.is_own() && !is_selection { unit } else { unit.narrowed_by(words) });
    }
}
