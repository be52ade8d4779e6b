//! A matchup as it was read: the weapons that attacked, and the models that they met.

use crate::answer::Reading;
use crate::notation::joined;
use crate::systems::wh40k::{Effect, Matchup, Odds, Phase, Side, Weapon};

pub(super) fn reading(matchup: &Matchup, odds: &Odds) -> Vec<Reading> {
    let mut attacks: Vec<_> = odds.weapons().map(spelt_out).collect();
    attacks.extend(matchup.attackers.iter().flat_map(unit_effects));

    let target = odds.target();
    let mut models: Vec<_> = target.groups.iter().map(|group| group.model.to_string()).collect();
    if !target.effects.is_empty() {
        models.push(format!("[{}]", joined(&target.effects, ", ")));
    }
    if !target.can_die() {
        models.push("no Wounds are given, so it never dies and this is raw damage".into());
    }
    let is_used = |phase| matchup.attackers.iter().any(|side| side.uses(phase));
    let phase = match Phase::BOTH.map(is_used) {
        [true, true] => "Shooting, melee",
        [false, true] => "Melee",
        [_, false] => "Shooting",
    };
    vec![Reading { of: phase.into(), lines: attacks }, Reading { of: "Target".into(), lines: models }]
}

fn spelt_out(weapon: &Weapon) -> String {
    match weapon.characteristics().map(|stats| stats.damage.fixed()) {
        None => weapon.to_string(),
        Some(Some(flat)) => format!("{weapon} (flat {flat} damage)"),
        Some(None) => format!("{weapon} (damage is rolled)"),
    }
}

/// What each unit's own attacks have, and what leaders give to all of them.
fn unit_effects(side: &Side) -> Vec<String> {
    let own = side
        .units()
        .map(|part| (format!("{} attacks with", part.unit.name), Vec::from_iter(&part.unit.effects)));
    let line = |(whose, mut effects): (String, Vec<&Effect>)| {
        effects.retain(|effect| !effect.rule.is_defence());
        (!effects.is_empty()).then(|| format!("{whose} [{}]", joined(effects, ", ")))
    };
    own.chain([("the joined unit attacks with".into(), side.grants().collect())]).filter_map(line).collect()
}
