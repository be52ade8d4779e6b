//! Puts the defences that models always have on their own lines. These are part of the bare profiles.

use super::bearers::{self, among};
use super::outcome::Outcome;
use crate::import::datasheet::{Datasheet, Models, Profile};
use crate::notation::english::wh40k::prose::{Footnote, is_named_for_a_defence};
use crate::systems::wh40k::{Condition, Effect, Reach, RollNeeded, Rule, SomeModels, Start};

/// Whether it is a save, a Feel No Pain or Stealth, with no condition but a phase, or which models have it.
pub(super) fn is_part_of_a_profile(effect: &Effect) -> bool {
    use Rule::*;
    matches!(
        effect.rule,
        Invulnerable(_) | FeelNoPain(_) | FeelNoPainAgainstMortals(_) | FeelNoPainAgainstPsychic(_) | Stealth
    ) && effect.conditions.iter().all(|condition| matches!(condition, Condition::Phase(_) | Condition::On(_)))
}

/// Moves what it can from the lines to the `groups`. What a whole unit has stays in its line too, for those who join it.
pub(super) fn move_to_profiles(outcome: &mut Outcome, sheet: &Datasheet, groups: &mut [Models]) {
    let bearers = bearers::of(&outcome.source, &outcome.lines, sheet);
    let is_a_stat = is_named_for_a_defence(&outcome.source.name);
    let always_on = outcome.lines.iter_mut().filter(|line| line.start == Start::On);
    for clause in always_on.flat_map(|line| &mut line.clauses) {
        let ([effects], Reach::Own | Reach::Unit) = (&mut clause.choices[..], &clause.reach) else {
            continue;
        };
        effects.retain(|effect| {
            let meant = who_has(effect, &clause.reach, &bearers, sheet);
            if meant.is_empty() || !is_part_of_a_profile(effect) {
                return true;
            }
            give(&effect.clone().on_any_model(), &meant, groups);
            outcome.is_in_profiles = true;
            clause.reach == Reach::Unit && !is_a_stat
        });
    }
    outcome.lines.retain(|line| line.clauses.is_empty() || line.effects().next().is_some());
}

/// The indices of the sheet's groups that have an `effect`. There are none if that is not known.
fn who_has(effect: &Effect, reach: &Reach, bearers: &[usize], sheet: &Datasheet) -> Vec<usize> {
    let is_the_bearers = *reach == Reach::Own && !effect.is_on_some_models();
    let mut meant = if is_the_bearers { bearers.to_vec() } else { (0..sheet.models.len()).collect() };
    for models in effect.models() {
        match models {
            SomeModels::Bearer(_) => meant.retain(|index| bearers.contains(index)),
            SomeModels::Others(_) => meant.retain(|index| !bearers.is_empty() && !bearers.contains(index)),
            _ => meant.retain(|index| among(models, sheet, &sheet.models).contains(index)),
        }
    }
    meant
}

fn starred_roll(profile: &Profile) -> Option<u8> {
    let roll: u8 = profile.starred_save.as_ref()?.get(..1)?.parse().ok()?;
    RollNeeded::new(roll).ok().map(RollNeeded::get)
}

/// Applies the starred invulnerable saves that a footnote explains.
pub(super) fn unstar(footnote: Footnote, bearers: &[usize], groups: &mut [Models]) {
    for &bearer in bearers {
        let Some(profile) = &mut groups[bearer].profile else { continue };
        let Some(roll) = starred_roll(profile) else { continue };
        profile.starred_save = None;
        let save = Effect::from(Rule::Invulnerable(roll));
        match footnote {
            Footnote::OnlyIn(phase) => protect(profile, &save.during(phase)),
            Footnote::AlwaysHolds => protect(profile, &save),
        }
    }
}

/// `meant` are indices into the `groups`.
pub(super) fn give(effect: &Effect, meant: &[usize], groups: &mut [Models]) {
    for &index in meant {
        if let Some(profile) = &mut groups[index].profile {
            protect(profile, effect);
        }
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
