//! The answer to a fight in the RPG system.

use super::about::listed_for;
use super::{About, Extras, Label, Outcome, Reading};
use crate::error::{Budget, Result};
use crate::systems::rpg::{Character, Fight};

fn label(character: &Character, stats: String) -> Label {
    let not_modelled = character.notes.clone();
    match &character.name {
        Some(name) => Label {
            name: name.to_string(),
            bare_name: name.to_string(),
            stats: vec![stats],
            not_modelled,
            ..Label::default()
        },
        None => Label { name: stats.clone(), bare_name: stats, not_modelled, ..Label::default() },
    }
}

fn labels(fight: &Fight) -> [Label; 2] {
    [
        label(&fight.attacker, fight.attacker.attack_stats()),
        label(&fight.defender, fight.defender.defence_stats()),
    ]
}

pub(super) fn title(fight: &Fight) -> String {
    labels(fight).map(|label| label.name).join(" vs ")
}

pub(super) fn about(fight: &Fight) -> About {
    let [attacker, target] = labels(fight);
    let listed =
        [listed_for(&attacker.name, &fight.attacker.notes), listed_for(&target.name, &fight.defender.notes)];
    let not_modelled = listed.into_iter().flatten().collect();
    About { attacker, target, phase: "round".into(), not_modelled, ..About::default() }
}

pub(super) fn answer(fight: &Fight, extras: Extras, budget: &Budget) -> Result<(Outcome, Vec<Reading>)> {
    let mut reading = Vec::new();
    if extras.working {
        reading.push(Reading { of: "Attacker".into(), lines: vec![fight.attacker.attack_stats()] });
        reading.push(Reading { of: "Defender".into(), lines: vec![fight.defender.defence_stats()] });
    }
    Ok((Outcome::Fight(fight.resolve(budget)?.into()), reading))
}
