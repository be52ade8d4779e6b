//! Keeps what only some of a unit's models bear from reaching the rest.

use super::outcome::Outcome;
use super::protection::give;
use crate::import::datasheet::{Ability, Datasheet, Models, Origin};
use crate::systems::Name;
use crate::systems::wh40k::{Condition, Effect, Reach, Start, WeaponTest, WeaponTrait};

/// The indices of the groups that bear an ability, under any of its copies. There are none if that is not known.
pub(super) fn of(ability: &Ability, is_for_one_model: bool, sheet: &Datasheet) -> Vec<usize> {
    let bears_it =
        |group: &Models| group.abilities.iter().any(|&index| sheet.abilities[index].is_copy_of(ability));
    let bearers: Vec<_> = (0..sheet.models.len()).filter(|&index| bears_it(&sheet.models[index])).collect();
    // What is for one model but is listed for all has no known bearer.
    let is_for_one = is_for_one_model || ability.origin == Origin::Enhancement;
    if is_for_one && size(sheet) > 1 && bearers.len() == sheet.models.len() { Vec::new() } else { bearers }
}

fn size(sheet: &Datasheet) -> u64 {
    sheet.models.iter().map(|group| u64::from(group.count)).sum()
}

/// `groups` are the sheet's, as its abilities change them.
pub(super) fn confine(outcome: &mut Outcome, sheet: &Datasheet, bearers: &[usize], groups: &mut [Models]) {
    if size(sheet) <= 1 || bearers.len() == groups.len() {
        return;
    }
    for line in &mut outcome.lines {
        for clause in line.clauses.iter_mut().filter(|clause| clause.reach == Reach::Own) {
            let is_always_on = line.start == Start::On && clause.choices.len() == 1;
            for effects in &mut clause.choices {
                for effect in std::mem::take(effects) {
                    if is_always_on && !bearers.is_empty() && fits_a_model(&effect) {
                        give(&effect, bearers, groups);
                        outcome.is_in_profiles = true;
                    } else if let Some(narrowed) = on_their_weapons(&effect, sheet, bearers) {
                        effects.push(narrowed);
                    } else {
                        outcome.left_out.push(format!("`{effect}`, which only some of the models have"));
                    }
                }
            }
            clause.choices.retain(|effects| !effects.is_empty());
        }
    }
    outcome.lines.retain(|line| line.effects().next().is_some());
}

fn fits_a_model(effect: &Effect) -> bool {
    let rule = &effect.rule;
    let has_switch = effect.conditions.iter().any(|condition| condition.switch().is_some());
    rule.is_defence() && rule.belongs_to_model() && !rule.is_fixed() && !has_switch
}

/// The effect for the bearers' weapons alone. There is none if another model has a weapon of the same name.
fn on_their_weapons(effect: &Effect, sheet: &Datasheet, bearers: &[usize]) -> Option<Effect> {
    if effect.rule.is_defence() || effect.rule.is_dealt_by_the_unit() {
        return None;
    }
    let (mut theirs, mut others): (Vec<&Name>, Vec<&Name>) = Default::default();
    for (index, group) in sheet.models.iter().enumerate() {
        let names = if bearers.contains(&index) { &mut theirs } else { &mut others };
        for weapon in group.weapons.keys().map(|&weapon| &sheet.weapons[weapon]) {
            let rules_it_out =
                |it: &Condition| matches!(it, Condition::Phase(only) if *only != weapon.phase());
            if !effect.conditions.iter().any(rules_it_out) {
                names.extend(weapon.modes.iter().map(|mode| &mode.name));
            }
        }
    }
    let is_shared = |name: &&Name| others.iter().any(|other| other.key().contains(name.key()));
    if theirs.is_empty() || theirs.iter().any(is_shared) {
        return None;
    }
    let any_of = theirs.into_iter().map(|name| WeaponTrait::Named(name.clone())).collect();
    let mut narrowed = effect.clone();
    narrowed.conditions.push(Condition::Weapon(WeaponTest { any_of, negated: false }));
    Some(narrowed)
}
