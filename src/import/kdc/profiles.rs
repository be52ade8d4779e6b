//! Which of a unit's profiles each kind of model has.

use super::bundle::{Kind, Profile, Stat};
use crate::import::store::{key, words};
use crate::systems::wh40k::{Effect, Model, Phase, Rule};

/// A guess between profiles that differ gets a note.
pub(super) fn of(kind: &Kind, profiles: &[Profile], notes: &mut Vec<String>) -> Option<Model> {
    let name = kind.profile_name.as_ref().unwrap_or(&kind.name);
    if let Some(profile) = named(name, profiles) {
        return Some(model(profile));
    }
    let likeness = |profile: &&Profile| strsim::sorensen_dice(&key(name), &key(&profile.name));
    let nearest = profiles.iter().rev().max_by(|one, other| likeness(one).total_cmp(&likeness(other)))?;
    if profiles.iter().any(|other| model(other) != model(nearest)) {
        notes.push(format!(
            "`{}` has no profile of its own, so it takes that of `{}`",
            kind.name, nearest.name
        ));
    }
    Some(model(nearest))
}

/// The one of this name, or else the only one whose name holds it or is part of it.
fn named<'a>(name: &str, profiles: &'a [Profile]) -> Option<&'a Profile> {
    let wanted = words(name);
    let is_within = |part: &[String], whole: &[String]| part.iter().all(|word| whole.contains(word));
    let is_akin = |profile: &&Profile| {
        let own = words(&profile.name);
        is_within(&own, &wanted) || is_within(&wanted, &own)
    };
    match profiles.iter().filter(is_akin).collect::<Vec<_>>()[..] {
        [only] => Some(only),
        ref several => several.iter().copied().find(|profile| words(&profile.name) == wanted),
    }
}

fn model(profile: &Profile) -> Model {
    let mut model = Model::new(profile.toughness, profile.save).wounds(profile.wounds);
    if let Some(Stat::Number(inches)) = profile.movement {
        model.movement = Some(inches);
    }
    model.objective_control = profile.objective_control;
    model.leadership = profile.leadership;
    model.invulnerable = profile.invuln_sv;
    for (roll, phase) in
        [(profile.invuln_sv_ranged, Phase::Shooting), (profile.invuln_sv_melee, Phase::Melee)]
    {
        model.effects.extend(roll.map(|roll| Effect::from(Rule::Invulnerable(roll)).during(phase)));
    }
    model
}
