//! Before the first step: whether a weapon attacks at all.

use crate::systems::wh40k::effects::in_force::InForce;
use crate::systems::wh40k::results::assumption::Assumptions;
use crate::systems::wh40k::{Assumption, Effect, Rule, Weapon};

/// The `rules` are those of the `effects` that hold. A weapon that is left out is noted, with the reason.
pub(in crate::systems::wh40k) fn may_attack(
    weapon: &Weapon,
    effects: &[&Effect],
    rules: &InForce,
    assumptions: &mut Assumptions,
) -> bool {
    if weapon.count == 0 {
        return false;
    }
    let is_hunter = effects.iter().any(|effect| effect.rule == Rule::Hunter);
    let is_indirect = rules.is_shooting() && rules.table.has(&Rule::Indirect);
    let distance = if rules.is_shooting() { rules.table.distance() } else { None };
    let reason = if is_hunter && !rules.has(Rule::Hunter) {
        Assumption::NotItsQuarry
    } else if is_indirect && (!rules.has(Rule::IndirectFire) || rules.has(Rule::Torrent)) {
        Assumption::NotIndirect
    } else if rules.is_shooting() && rules.table.has(&Rule::Engaged) && !shoots_while_engaged(rules) {
        Assumption::Engaged
    } else if rules.is_shooting() && rules.table.has(&Rule::TargetEngaged) && !shoots_at_the_engaged(rules) {
        Assumption::TargetEngaged
    } else if distance.zip(rules.table.range).is_some_and(|(distance, range)| range < distance) {
        Assumption::OutOfRange
    } else {
        if distance.is_some() && weapon.range.is_none() && weapon.characteristics().is_some() {
            assumptions.add(Assumption::NoRange(weapon.clone()));
        }
        return true;
    };
    assumptions.add(reason(weapon.clone()));
    false
}

fn shoots_while_engaged(rules: &InForce) -> bool {
    if rules.facts.weapon.characteristics().is_none() {
        true
    } else if rules.facts.bearer.is_monster_or_vehicle() {
        !rules.has(Rule::Blast(0))
    } else {
        rules.is_sidearm()
    }
}

/// A shooter that is engaged as well is taken to be in the same fight.
fn shoots_at_the_engaged(rules: &InForce) -> bool {
    let is_exposed = rules.facts.target.may_be_monster_or_vehicle() || rules.table.has(&Rule::Engaged);
    rules.facts.weapon.characteristics().is_none() || (is_exposed && !rules.has(Rule::Blast(0)))
}
