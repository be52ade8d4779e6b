//! The choices of a fight, each made once for the attacker's blow and the target's reply.

use std::cmp::Reverse;
use std::sync::Arc;

use super::offer::reaching;
use super::rivals::rival_switches;
use super::search::{Search, Ways, best_picks};
use super::slot::{Role, Slot};
use super::switched::attackers_switches;
use crate::error::{Budget, Result};
use crate::systems::wh40k::{Ability, Clause, Edition, Effect, Matchup, Part, Phase};

/// A clause with several choices that reaches one side.
struct OpenClause<'a> {
    role: Role,
    ability: &'a Ability,
    clause: &'a Clause,
    slot: Slot,
}

/// The fight with every choice made, or `None` if it has none. `turn_round` gives the reply to a blow.
///
/// A side chooses by the attacker's blow, as in any matchup. Where that is a tie, it chooses by the reply at full size.
pub(crate) fn choose_for_both_blows(
    fight: &Matchup,
    turn_round: impl Fn(&Matchup) -> Result<Matchup>,
    edition: Edition,
    budget: &Budget,
) -> Result<Option<(Matchup, Search)>> {
    let (rivals, clauses) = (rival_switches(fight), open_clauses(fight));
    let mut ways: Vec<Ways> = rivals.iter().map(|rivals| rivals.ways()).collect();
    ways.extend(clauses.iter().map(|open| (open.role, open.clause.choices.len())));
    if ways.is_empty() {
        return Ok(None);
    }
    let with = |picks: &[usize]| {
        let mut fight = with_own_stratagems(fight);
        for (rivals, &pick) in rivals.iter().zip(picks) {
            rivals.keep_only(pick, &mut fight);
        }
        for (open, &pick) in clauses.iter().zip(&picks[rivals.len()..]) {
            open.keep_only(pick, &mut fight);
        }
        fight
    };
    let (picks, search) = best_picks(&ways, |picks| {
        let mean = |blow: &Matchup| blow.resolve_with(edition, budget).map(|odds| odds.damage().mean());
        let fight = with(picks);
        Ok((mean(&fight)?, Reverse(mean(&turn_round(&fight)?)?)))
    })?;
    Ok(Some((with(&picks), search)))
}

fn open_clauses(fight: &Matchup) -> Vec<OpenClause<'_>> {
    let matters = |effect: &Effect| effect.can_count_in(Phase::Melee) || effect.rule.is_about_striking();
    let mut open = Vec::new();
    for role in [Role::Attacker(0), Role::Target] {
        let side = fight.side(role);
        let switches = attackers_switches(fight, side);
        for (ability, clause, slot) in reaching(side, &fight.stratagems) {
            let is_on = switches.have_on(ability);
            if is_on && clause.choices.len() > 1 && clause.choices.iter().flatten().any(matters) {
                open.push(OpenClause { role, ability, clause, slot });
            }
        }
    }
    open
}

/// Each side gets its own copy of what is for any unit, so that the two can choose differently.
fn with_own_stratagems(fight: &Matchup) -> Matchup {
    let mut fight = fight.clone();
    let stratagems = std::mem::take(&mut fight.stratagems);
    for part in fight.attackers[0].parts.iter_mut().chain(&mut fight.target.parts) {
        if let Part::Unit(deployed) = part {
            let unit = Arc::make_mut(&mut deployed.unit);
            unit.of_army = unit.of_army.iter().chain(stratagems.iter()).cloned().collect();
        }
    }
    fight
}

impl OpenClause<'_> {
    /// Every choice becomes the one that is picked. Their number stays, so that the answer still says what was picked.
    fn keep_only(&self, pick: usize, fight: &mut Matchup) {
        let made = vec![self.clause.choices[pick].clone(); self.clause.choices.len()];
        for (index, part) in fight.side_mut(self.role).parts.iter_mut().enumerate() {
            let Part::Unit(deployed) = part else { continue };
            let unit = Arc::make_mut(&mut deployed.unit);
            if !matches!(self.slot, Slot::Own(_)) {
                // It counts once only while all its copies are alike.
                for copy in
                    self.copies(&mut unit.abilities).chain(self.copies(Arc::make_mut(&mut unit.of_army)))
                {
                    copy.choices.clone_from(&made);
                }
            } else if self.slot.part() == Some(index)
                && let Some(own) =
                    self.copies(&mut unit.abilities).find(|copy| copy.reach == self.clause.reach)
            {
                own.choices.clone_from(&made);
            }
        }
    }

    fn copies<'a>(&self, abilities: &'a mut [Ability]) -> impl Iterator<Item = &'a mut Clause> {
        let is_it = |other: &&mut Ability| other.name == self.ability.name;
        let clauses = abilities.iter_mut().filter(is_it).flat_map(|ability| &mut ability.clauses);
        clauses.filter(|clause| clause.choices == self.clause.choices)
    }
}
