//! Puts the defences that models always have on their own lines. These are part of the bare profiles.

use crate::import::datasheet::{Models, Profile};
use crate::import::names::{listed, stem};
use crate::notation::english::wh40k::prose::{Clauses, Footnote, ForSome, SomeModels};
use crate::systems::Name;
use crate::systems::wh40k::{Condition, Effect, Reach, RollNeeded, Rule, Start};

/// Whether it is a save, a Feel No Pain or Stealth, with no condition but a phase.
pub(super) fn is_part_of_a_profile(effect: &Effect) -> bool {
    use Rule::*;
    matches!(
        effect.rule,
        Invulnerable(_) | FeelNoPain(_) | FeelNoPainAgainstMortals(_) | FeelNoPainAgainstPsychic(_) | Stealth
    ) && effect.conditions.iter().all(|condition| matches!(condition, Condition::Phase(_)))
}

/// Moves what it can from the `clauses` to the `groups`, and says whether there was any.
/// What a whole unit has stays in its line too, for those who join it.
pub(super) fn move_to_profiles(clauses: &mut Clauses, bearers: &[usize], groups: &mut [Models]) -> bool {
    let bearers = clauses.bearers.as_ref().map_or(bearers.to_vec(), |names| named(names, groups));
    let mut covered = Vec::new();
    let always_on = clauses.lines.iter_mut().filter(|line| line.start == Start::On);
    for clause in always_on.flat_map(|line| &mut line.clauses) {
        let (effects, meant) = match (&mut clause.choices[..], &clause.reach) {
            ([effects], Reach::Own) if !bearers.is_empty() => (effects, bearers.clone()),
            ([effects], Reach::Unit) => (effects, (0..groups.len()).collect()),
            _ => continue,
        };
        for effect in effects.iter().filter(|effect| is_part_of_a_profile(effect)) {
            give(effect, &meant, groups);
            covered.extend(&meant);
        }
        if clause.reach == Reach::Own || clauses.is_a_stat {
            effects.retain(|effect| !is_part_of_a_profile(effect));
        }
    }
    clauses.lines.retain(|line| line.effects().next().is_some());

    let mut others = Vec::new();
    for ForSome { models, effect, sentence } in std::mem::take(&mut clauses.for_some) {
        let meant = match models {
            SomeModels::Named(names) => named(&names, groups),
            SomeModels::AllBut(names) => all_but(&named(&names, groups), groups),
            SomeModels::Others if others.is_empty() => {
                others = all_but(&covered, groups);
                others.clone()
            }
            SomeModels::Others => others.clone(),
        };
        if meant.is_empty() || !is_part_of_a_profile(&effect) {
            clauses.left_out.push(sentence);
        } else {
            give(&effect, &meant, groups);
            covered.extend(meant);
        }
    }
    clauses.left_out.dedup();
    !covered.is_empty()
}

/// There are none if it is not known who is left out.
fn all_but(left_out: &[usize], groups: &[Models]) -> Vec<usize> {
    (0..groups.len()).filter(|index| !left_out.is_empty() && !left_out.contains(index)).collect()
}

/// The groups that one name or a list of names is about. There are none if any name is unknown.
fn named(names: &Name, groups: &[Models]) -> Vec<usize> {
    let whole = called(names.as_ref(), groups);
    let each: Vec<_> = listed(names.as_ref()).iter().map(|name| called(name, groups)).collect();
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
