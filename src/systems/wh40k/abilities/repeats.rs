//! Effects that a question gives, and that an ability gives already.

use super::offer::reaching;
use crate::systems::Name;
use crate::systems::wh40k::{Effect, Kind, Matchup, Start};

impl Matchup {
    /// Each as the ability has it, with its conditions, and with the name of that ability.
    pub(crate) fn repeats(&self) -> Vec<(&Effect, &Name)> {
        let mut repeats = Vec::new();
        let phases: Vec<_> = self.attackers.iter().flat_map(|side| side.phases()).collect();
        for side in self.sides() {
            let is_target = std::ptr::eq(side, &self.target);
            let typed = side.units().flat_map(|deployed| &deployed.effects).chain(&self.effects);
            let concerns = |effect: &&Effect| {
                effect.rule.entry().kind != Kind::Situation && effect.rule.is_defence() == is_target
            };
            for effect in typed.filter(concerns) {
                let gives = |given: &Effect| {
                    given.rule == effect.rule
                        && given.conditions.iter().all(|condition| condition.switch().is_none())
                        && phases.iter().any(|&phase| given.can_count_in(phase))
                };
                for (ability, clause, _) in reaching(side, &self.stratagems) {
                    if ability.start == Start::On && !self.switches.leave_out(&ability.name) {
                        let given = clause.choices.iter().flatten().find(|given| gives(given));
                        repeats.extend(given.map(|given| (given, &ability.name)));
                    }
                }
            }
        }
        repeats
    }
}
