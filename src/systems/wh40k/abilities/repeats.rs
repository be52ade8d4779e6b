//! Effects that a question gives, and that an ability gives already.

use super::offer::reaching;
use crate::systems::Name;
use crate::systems::wh40k::{Effect, Kind, Matchup, Start};

/// Each comes as the ability has it, with its conditions, and with the name of that ability.
pub(crate) fn repeats(matchup: &Matchup) -> Vec<(&Effect, &Name)> {
    let mut repeats = Vec::new();
    let phases: Vec<_> = matchup.attackers.iter().flat_map(|side| side.phases()).collect();
    for side in matchup.sides() {
        let is_target = std::ptr::eq(side, &matchup.target);
        let typed = side.units().flat_map(|deployed| &deployed.effects).chain(&matchup.effects);
        let concerns = |effect: &&Effect| {
            effect.rule.entry().kind != Kind::Situation && effect.rule.is_defence() == is_target
        };
        for effect in typed.filter(concerns) {
            let gives = |given: &Effect| {
                given.rule == effect.rule
                    && given.conditions.iter().all(|condition| condition.switch().is_none())
                    && phases.iter().any(|&phase| given.can_count_in(phase))
            };
            for (ability, clause, _) in reaching(side, &matchup.stratagems) {
                if ability.start == Start::On && !matchup.switches.leave_out(&ability.name) {
                    let given = clause.choices.iter().flatten().find(|given| gives(given));
                    repeats.extend(given.map(|given| (given, &ability.name)));
                }
            }
        }
    }
    repeats
}
