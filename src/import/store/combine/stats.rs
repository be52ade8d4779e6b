//! One source's profiles and weapons, on the models and the loadouts of another.

use crate::error::Limits;
use crate::import::datasheet::Ability;
use crate::import::names::{head, is_a};
use crate::import::remarks::{Remarks, push_new};
use crate::import::store::key::key;
use crate::import::store::{Stored, StoredAbility, StoredModel, StoredWeapon};
use crate::notation::english::wh40k::prose::{Context, read_ability};
use crate::systems::wh40k::{Phase, Rule, Start};

/// The models of another record that are of this one's kind, whatever they carry.
pub(super) fn counterparts<'a>(model: &StoredModel, other: &'a Stored) -> Vec<&'a StoredModel> {
    let name = key(&head(&model.name));
    let namesakes: Vec<_> = other.models.iter().filter(|it| key(&head(&it.name)) == name).collect();
    if !namesakes.is_empty() {
        return namesakes;
    }
    other.models.iter().filter(|it| is_a(&it.name, &model.name) || is_a(&model.name, &it.name)).collect()
}

/// A roster's record without the models and weapons whose stats may hold a change from their wargear or their
/// enhancement, which another list's unit may not have.
pub(super) fn as_printed(unit: &Stored) -> Stored {
    let is_change =
        |&index: &usize| unit.abilities[index].is_optional() && changes_stats(&unit.abilities[index]);
    let changes: Vec<_> = (0..unit.abilities.len()).filter(is_change).collect();
    let mut printed = unit.clone();
    if changes.is_empty() {
        return printed;
    }
    printed.models.retain(|model| model.abilities.iter().all(|it| !changes.contains(it)));
    for (index, weapon) in printed.weapons.iter_mut().enumerate() {
        if printed.models.iter().all(|model| !model.weapons.contains_key(&index)) {
            weapon.modes.clear();
        }
    }
    printed
}

fn changes_stats(ability: &StoredAbility) -> bool {
    use Rule::*;
    let Ability { name, text, lines, .. } = ability.ability();
    let lines = lines.unwrap_or_else(|| read_ability(&name, &text, Context::default()).abilities);
    lines.iter().filter(|line| line.start == Start::On).flat_map(|line| line.effects()).any(|effect| {
        let rule = &effect.rule;
        matches!(rule, Attacks(_) | Strength(_) | Damage(_) | ImproveAp(_) | LongerRange(_))
            || matches!(rule, BallisticSkill(_) | WeaponSkill(_) | Save(_) | Invulnerable(_))
            || matches!(rule, Wounds(_) | Toughness(_) | SetWounds(_) | SetToughness(_))
    })
}

/// Gives each model of the `unit` the profile and the keywords of its kind in a `newer` record.
pub(super) fn take_profiles(unit: &mut Stored, newer: &Stored) {
    let is_uniform = |it: &Stored| it.models.iter().all(|model| model.profile == it.models[0].profile);
    let old = unit.clone();
    let with_profile =
        |model: &StoredModel| counterparts(model, newer).into_iter().find(|it| it.profile.is_some());
    for model in &mut unit.models {
        let own = with_profile(model);
        // Models that had one profile are taken to have one still.
        let alike = || old.models.iter().filter(|it| it.profile == model.profile).find_map(with_profile);
        let only =
            newer.models.first().filter(|it| it.profile.is_some() && is_uniform(&old) && is_uniform(newer));
        if let Some(theirs) = own.or_else(alike).or(only) {
            model.profile.clone_from(&theirs.profile);
            model.starred_save.clone_from(&theirs.starred_save);
        }
        for keyword in own.iter().flat_map(|it| &it.keywords) {
            push_new(&mut model.keywords, keyword.clone());
        }
    }
    if !newer.keywords.is_empty() {
        // A source may list for the whole unit what only some of its models have.
        let has =
            |model: &StoredModel, keyword: &str| model.keywords.iter().any(|it| key(it) == key(keyword));
        let is_of_some = |keyword: &&String| {
            old.models.iter().any(|it| has(it, keyword)) && !old.models.iter().all(|it| has(it, keyword))
        };
        unit.keywords = newer.keywords.iter().filter(|it| !is_of_some(it)).cloned().collect();
    }
}

/// What tells a weapon from the others of its unit, in any source. One that cannot be read has no phase.
type WeaponKey = (String, Option<Phase>);

pub(super) fn weapon_keys(unit: &Stored) -> Vec<WeaponKey> {
    let phase = |it: &StoredWeapon| Some(it.armament(&Limits::default(), &mut Remarks::default())?.phase());
    unit.weapons.iter().map(|weapon| (key(&weapon.name), phase(weapon))).collect()
}

/// Gives each weapon of the `unit` the profiles that it has in a `newer` record.
pub(super) fn take_weapons(unit: &mut Stored, newer: &Stored) {
    let (own, theirs) = (weapon_keys(unit), weapon_keys(newer));
    for (index, wanted) in own.iter().enumerate().filter(|(_, (_, phase))| phase.is_some()) {
        let namesakes: Vec<_> = (0..theirs.len()).filter(|&it| theirs[it] == *wanted).collect();
        // A sergeant's weapon may have the name of the squad's, and other stats.
        let bearers = unit.models.iter().filter(|model| model.weapons.contains_key(&index));
        let bearers: Vec<_> = bearers.flat_map(|model| counterparts(model, newer)).collect();
        let of_bearer =
            namesakes.iter().find(|it| bearers.iter().any(|model| model.weapons.contains_key(it)));
        let is_alone = own.iter().filter(|it| *it == wanted).count() == 1;
        let found = if is_alone { of_bearer.or(namesakes.first()) } else { of_bearer };
        if let Some(&found) = found {
            unit.weapons[index].modes.clone_from(&newer.weapons[found].modes);
            unit.weapons[index].headings.clone_from(&newer.weapons[found].headings);
        }
    }
}

/// Adds the weapons that only an `other` record has.
pub(super) fn add_weapons(unit: &mut Stored, other: &Stored) {
    let own = weapon_keys(unit);
    for (weapon, key) in other.weapons.iter().zip(weapon_keys(other)) {
        if key.1.is_some() && !own.contains(&key) {
            unit.weapons.push(weapon.clone());
        }
    }
}

/// The weapons that a `unit` carries by default and an `other` record does not have, by index.
pub(super) fn lacked_by(unit: &Stored, other: &Stored) -> Vec<usize> {
    let is_carried = |index: &usize| {
        let is_armed = |at: usize| unit.models[at].weapons.contains_key(index);
        unit.sizes.iter().any(|size| (0..unit.models.len()).any(|at| size.models[at] > 0 && is_armed(at)))
    };
    let theirs: Vec<_> = other.weapons.iter().map(|it| key(&it.name)).collect();
    // Cards have a drone as wargear, without its gun.
    let wargear: Vec<_> =
        other.abilities.iter().filter(|it| it.is_optional()).map(|it| key(&it.name)).collect();
    let is_lacked = |index: &usize| {
        let name = key(&unit.weapons[*index].name);
        !theirs.contains(&name) && !wargear.contains(&name)
    };
    (0..unit.weapons.len()).filter(is_carried).filter(is_lacked).collect()
}
