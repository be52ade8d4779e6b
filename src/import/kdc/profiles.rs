//! Which of a unit's profiles each kind of model has.

use super::bundle::{Kind, Profile, Stat};
use crate::import::store::{key, words};

/// As a line of our notation. A guess between profiles that differ gets a note.
pub(super) fn of(kind: &Kind, profiles: &[Profile], notes: &mut Vec<String>) -> Option<String> {
    let name = kind.profile_name.as_ref().unwrap_or(&kind.name);
    if let Some(profile) = named(name, profiles) {
        return Some(line(profile));
    }
    let likeness = |profile: &&Profile| strsim::sorensen_dice(&key(name), &key(&profile.name));
    let nearest = profiles.iter().rev().max_by(|one, other| likeness(one).total_cmp(&likeness(other)))?;
    if profiles.iter().any(|other| line(other) != line(nearest)) {
        notes.push(format!(
            "`{}` has no profile of its own, so it takes that of `{}`",
            kind.name, nearest.name
        ));
    }
    Some(line(nearest))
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

fn line(profile: &Profile) -> String {
    let mut line = format!("T{} Sv{}+ W{}", profile.toughness, profile.save, profile.wounds);
    if let Some(Stat::Number(inches)) = profile.movement {
        line += &format!(" M{inches}\"");
    }
    if let Some(control) = profile.objective_control {
        line += &format!(" OC{control}");
    }
    if let Some(roll) = profile.leadership {
        line += &format!(" Ld{roll}+");
    }
    let saves = [
        (profile.invuln_sv, ""),
        (profile.invuln_sv_ranged, " against ranged"),
        (profile.invuln_sv_melee, " against melee"),
    ];
    let saves: Vec<_> =
        saves.iter().filter_map(|&(roll, when)| Some(format!("Inv {}+{when}", roll?))).collect();
    if !saves.is_empty() {
        line += &format!(" [{}]", saves.join(", "));
    }
    line
}
