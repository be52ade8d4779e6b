//! Gives models the defences that their abilities always grant. These are part of the bare profiles.

use super::defences::{self, Subject};
use super::notes::Notes;
use super::picks::Pick;
use crate::import::datasheet::{Ability, Datasheet, Models, Profile};
use crate::import::names::{listed, stem};
use crate::systems::wh40k::{Effect, Model, Phase, RollNeeded, Rule};

/// Whether the lines of models and weapons hold all that an ability says.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Taken {
    No,
    AsDefence,
    /// As a choice of weapons, or as the footnote to a save.
    AsProfile,
    /// It is a rule that an export copies from a leader's ability, without the condition.
    Copied,
}

/// One for each of the datasheet's groups of models, unless that has no profile. The `picks` are applied elsewhere.
/// With them comes how each ability was taken.
pub(super) fn protected_models(
    sheet: &Datasheet,
    picks: &[Pick],
    leaders: &[&Datasheet],
    notes: &mut Notes,
) -> (Vec<Option<Model>>, Vec<Taken>) {
    let mut groups = sheet.models.clone();
    let mut taken = Vec::new();
    for (index, ability) in sheet.abilities.iter().enumerate() {
        taken.push(if picks.iter().any(|pick| pick.ability == index) {
            Taken::AsProfile
        } else if is_copied(ability, leaders) {
            Taken::Copied
        } else {
            apply(ability, &sheet.bearers(index), &mut groups, notes)
        });
    }
    let model = |group: Models| {
        let Profile { stats, starred_save } = group.profile?;
        if let Some(save) = starred_save {
            notes
                .remarks
                .warn(format!("the invulnerable save `{save}` has a condition, so it is not applied"));
            notes.remarks.not_applied(&format!("invulnerable save {save}"));
        }
        let keywords = [sheet.keywords.clone(), group.keywords].concat();
        Some(Model { name: Some(group.name), count: group.count, keywords, ..stats })
    };
    (groups.into_iter().map(model).collect(), taken)
}

fn is_copied(rule: &Ability, leaders: &[&Datasheet]) -> bool {
    let gives_it = |ability: &Ability| {
        let words = ability.words();
        !ability.is_rule() && words.contains(rule.name.key()) && words.contains("unit")
    };
    rule.is_rule()
        && rule.name.key().starts_with("feel no pain")
        && leaders.iter().flat_map(|leader| &leader.abilities).any(gives_it)
}

fn apply(ability: &Ability, bearers: &[usize], groups: &mut [Models], notes: &mut Notes) -> Taken {
    let reading = defences::read(ability);
    let (mut complete, mut covered) = (reading.complete, Vec::new());
    for (subject, effects) in &reading.grants {
        let meant = meant_by(subject, bearers, groups, &covered);
        complete &= !meant.is_empty();
        for index in meant {
            if let Some(profile) = &mut groups[index].profile {
                effects.iter().for_each(|effect| protect(profile, effect));
            }
            covered.push(index);
        }
    }
    if let Some(phase) = defences::footnote(ability) {
        for &index in bearers {
            if let Some(profile) = &mut groups[index].profile {
                unstar(profile, phase);
            }
        }
        Taken::AsProfile
    } else if complete {
        Taken::AsDefence
    } else {
        let name = &ability.name;
        let is_a_defence =
            ["invulnerable save", "feel no pain"].iter().any(|start| name.key().starts_with(start));
        if covered.is_empty() && is_a_defence {
            notes
                .remarks
                .warn(format!("`{name}` is not applied, since it is not clear that it always holds"));
        }
        Taken::No
    }
}

/// The groups that a sentence is about. There are none if that cannot be told.
fn meant_by(subject: &Subject, bearers: &[usize], groups: &[Models], covered: &[usize]) -> Vec<usize> {
    let all_but = |others: &[usize]| {
        if others.is_empty() {
            return Vec::new();
        }
        (0..groups.len()).filter(|index| !others.contains(index)).collect()
    };
    match subject {
        Subject::Unit => (0..groups.len()).collect(),
        Subject::Others => all_but(covered),
        Subject::AllBut(name) => all_but(&named(name, groups)),
        Subject::Named(name) => named(name, groups),
        Subject::Bearer => bearers.to_vec(),
    }
}

/// The groups that one name or a list of names is about. There are none if any name is unknown.
fn named(names: &str, groups: &[Models]) -> Vec<usize> {
    let whole = called(names, groups);
    let each: Vec<_> = listed(names).iter().map(|name| called(name, groups)).collect();
    if !whole.is_empty() || each.iter().any(Vec::is_empty) { whole } else { each.concat() }
}

/// The groups called `name`, or else those with it in their names.
fn called(name: &str, groups: &[Models]) -> Vec<usize> {
    let wanted = stem(name);
    let stems: Vec<_> = groups.iter().map(|group| stem(group.name.as_ref())).collect();
    let is_exact = stems.contains(&wanted);
    let fits = |own: &str| if is_exact { own == wanted } else { own.contains(&wanted) };
    (0..groups.len()).filter(|&index| fits(&stems[index])).collect()
}

fn starred_roll(profile: &Profile) -> Option<u8> {
    let roll: u8 = profile.starred_save.as_ref()?.get(..1)?.parse().ok()?;
    RollNeeded::new(roll).ok().map(RollNeeded::get)
}

/// Applies a starred invulnerable save, now that a footnote has said in which `phase`, if only one, it holds.
fn unstar(profile: &mut Profile, phase: Option<Phase>) {
    if let Some(roll) = starred_roll(profile) {
        profile.starred_save = None;
        protect(profile, &phase.into_iter().fold(Effect::from(Rule::Invulnerable(roll)), Effect::during));
    }
}

fn protect(profile: &mut Profile, effect: &Effect) {
    let is_starred = matches!(effect.rule, Rule::Invulnerable(roll) if starred_roll(profile) == Some(roll));
    let best = |held: Option<u8>, roll: u8| Some(held.unwrap_or(u8::MAX).min(roll));
    let model = &mut profile.stats;
    match (&effect.rule, effect.conditions.is_empty()) {
        // The star says that there is a condition, even if the ability's words do not.
        (_, true) if is_starred => {}
        (&Rule::Invulnerable(roll), true) => model.invulnerable = best(model.invulnerable, roll),
        (&Rule::FeelNoPain(roll), true) => model.feel_no_pain = best(model.feel_no_pain, roll),
        _ => {
            if is_starred {
                profile.starred_save = None;
            }
            model.effects.retain(|known| known != effect);
            model.effects.push(effect.clone());
        }
    }
}
