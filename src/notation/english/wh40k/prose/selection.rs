//! An enemy that a unit selects as it attacks. It can always select its own target, so that is no switch.

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{all_consuming, opt, verify};
use nom::sequence::{delimited, terminated};

use super::party::{Party, Who, party};
use super::words::{inches, say};
use crate::systems::wh40k::{Condition, Phase};

/// If the `words` only select an enemy within reach, what must hold for it to be the target in this `phase`.
pub(super) fn selection(words: &str, phase: Phase) -> Option<Vec<Condition>> {
    let enemy = verify(party, |unit: &Party| unit.who == Who::Enemy && !unit.is_picked);
    let reach = alt((
        say("within_engagement_range_of|engaged_with|visible_to").map(|()| None),
        delimited(say("within"), inches, say("of and_visible_to?")).map(Some),
    ));
    let selects = say("you_can? select|choose|for_each up_to? one? visible?");
    let whole = (
        selects,
        enemy,
        say("that_is?"),
        opt(terminated(reach, verify(party, |unit: &Party| unit.who != Who::Friend))),
    );
    let (_, (.., reach)) = all_consuming(whole).parse(words).ok()?;
    // As with a weapon's Range, the target is in reach until the question says that it is not.
    let range = reach.flatten().filter(|_| phase == Phase::Shooting);
    let range = range.and_then(|most| Condition::Beyond(most).negated());
    Some([Condition::Phase(phase)].into_iter().chain(range).collect())
}
