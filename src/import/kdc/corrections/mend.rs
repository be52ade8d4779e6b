//! What each fix does to a record. `None` says that it does not fit that record.

use super::table::{Entry, Fix, Kind, Loadout};
use crate::error::Limits;
use crate::import::datasheet::Origin;
use crate::import::readings::Digest;
use crate::import::remarks::{Remarks, push_new};
use crate::import::store::{
    Faction, Gear, GearLimit, Stored, StoredAbility, StoredModel, StoredWeapon, Variant, key, rule_key,
};
use crate::systems::wh40k::Phase;

pub(super) fn unit(unit: &mut Stored, fix: &Fix) -> Option<()> {
    match fix {
        Fix::Rule { name, origin, digest } => set_ability(unit, rule(name, origin.clone(), *digest)),
        Fix::Drop(name) => {
            while let Some(index) = unit.abilities.iter().position(|it| it.name == *name) {
                unit.remove_ability(index);
            }
        }
        Fix::Weapon { old, name, modes } => {
            let new = StoredWeapon { name: name.clone(), modes: modes.clone(), ..StoredWeapon::default() };
            let (wanted, mut is_known) = (phase(&new)?, false);
            for weapon in
                unit.weapons.iter_mut().filter(|it| key(&it.name) == key(old) && phase(it) == Some(wanted))
            {
                (*weapon, is_known) =
                    (StoredWeapon { headings: weapon.headings.clone(), ..new.clone() }, true);
            }
            unit.weapons.extend((!is_known).then_some(new));
        }
        Fix::Profile { model, profile } => {
            for kind in kinds(unit, model)? {
                unit.models[kind].profile = Some(profile.clone());
            }
            // The reader's notes are of its guesses, which are settled now.
            unit.notes.clear();
        }
        Fix::Loadout { model, count, loadout } => {
            let kind = kinds(unit, model)?[0];
            let kind = count.map_or(kind, |count| split(unit, kind, count));
            unit.models[kind] = armed(unit, kind, loadout)?;
        }
        Fix::Keyword(keyword) => push_new(&mut unit.keywords, keyword.clone()),
        Fix::NoKeyword(keyword) => unit.keywords.retain(|it| it != keyword),
        Fix::Only { keyword, model } => {
            let kind = kinds(unit, model)?[0];
            let keyword = unit.keywords.remove(unit.keywords.iter().position(|it| it == keyword)?);
            unit.models[kind].keywords.push(keyword);
        }
        Fix::Brings { wargear, mode } => bring(unit, wargear, mode)?,
        Fix::Most { allowance, names } => {
            let gear = |name: &String| {
                let weapon = unit.weapons.iter().position(|it| it.name == *name).map(Gear::Weapon);
                weapon.or_else(|| unit.abilities.iter().position(|it| it.name == *name).map(Gear::Ability))
            };
            let gear = names.iter().map(gear).collect::<Option<_>>()?;
            unit.wargear.as_mut()?.limits.push(GearLimit { gear, allowance: *allowance });
        }
        Fix::Copy(_) | Fix::Keep(_) => {}
        Fix::Stratagem { .. } => return None,
    }
    Some(())
}

/// Says in which parts a unit was corrected, if in any.
pub(super) fn note(unit: &mut Stored, fixes: &[&Fix]) {
    let mut parts = Vec::new();
    for fix in fixes {
        let part = match fix {
            Fix::Rule { .. } | Fix::Drop(_) => "rules",
            Fix::Weapon { .. } | Fix::Brings { .. } => "weapons",
            Fix::Profile { .. } => "stats",
            Fix::Loadout { .. } => "loadout",
            Fix::Most { .. } => "wargear limits",
            Fix::Keyword(_) | Fix::NoKeyword(_) | Fix::Only { .. } => "keywords",
            Fix::Stratagem { .. } | Fix::Copy(_) | Fix::Keep(_) => continue,
        };
        push_new(&mut parts, part);
    }
    parts.sort_unstable();
    if !parts.is_empty() {
        unit.notes.push(format!("oddsmith corrects the data set's {}", parts.join(", ")));
    }
}

pub(super) fn phase(weapon: &StoredWeapon) -> Option<Phase> {
    Some(weapon.armament(&Limits::default(), &mut Remarks::default())?.phase())
}

fn rule(name: &str, origin: Origin, digest: Option<Digest>) -> StoredAbility {
    StoredAbility { name: name.into(), origin, digest, ..StoredAbility::default() }
}

/// The place of the rule with this name, with or without its tag.
pub(super) fn namesake<'a>(
    name: &str,
    rules: impl Iterator<Item = &'a StoredAbility> + Clone,
) -> Option<usize> {
    let wanted = rule_key(name);
    rules
        .clone()
        .position(|it| it.name == name)
        .or_else(|| rules.map(|it| rule_key(&it.name)).position(|it| it == wanted))
}

/// Returns its place.
fn set_rule(rules: &mut Vec<StoredAbility>, new: StoredAbility) -> usize {
    let index = namesake(&new.name, rules.iter()).unwrap_or(rules.len());
    rules.resize(rules.len().max(index + 1), StoredAbility::default());
    rules[index] = new;
    index
}

fn set_ability(unit: &mut Stored, new: StoredAbility) {
    let was_optional =
        namesake(&new.name, unit.abilities.iter()).is_none_or(|it| unit.abilities[it].is_optional());
    let is_optional = new.is_optional();
    let index = set_rule(&mut unit.abilities, new);
    for model in &mut unit.models {
        if !is_optional {
            push_new(&mut model.abilities, index);
        } else if !was_optional {
            model.abilities.retain(|&it| it != index);
        }
    }
}

/// There is at least one.
fn kinds(unit: &Stored, name: &str) -> Option<Vec<usize>> {
    let kinds: Vec<_> =
        (0..unit.models.len()).filter(|&it| key(&unit.models[it].name) == key(name)).collect();
    (!kinds.is_empty()).then_some(kinds)
}

/// Makes `count` models of a kind a kind of their own, with the same options. Returns that.
fn split(unit: &mut Stored, kind: usize, count: u32) -> usize {
    let new = unit.models.len();
    unit.models.push(unit.models[kind].clone());
    for size in &mut unit.sizes {
        let taken = count.min(size.models[kind]);
        size.models[kind] -= taken;
        size.models.push(taken);
    }
    let Some(rules) = &mut unit.wargear else { return new };
    for option in rules.options.iter_mut().filter(|option| option.models.contains(&kind)) {
        option.models.push(new);
    }
    for at in 0..rules.variants.len() {
        if rules.variants[at].model == kind {
            let limits = rules.variant_limits.iter_mut().filter(|limit| limit.variants.contains(&at));
            limits.for_each(|limit| limit.variants.push(rules.variants.len()));
            rules.variants.push(Variant { model: new, ..rules.variants[at].clone() });
        }
    }
    new
}

fn armed(unit: &Stored, kind: usize, loadout: &Loadout) -> Option<StoredModel> {
    let mut model = unit.models[kind].clone();
    model.weapons.clear();
    model.abilities.retain(|&it| !unit.abilities[it].is_optional());
    for (count, name) in loadout {
        let mut phases = Vec::new();
        for (index, weapon) in unit.weapons.iter().enumerate().filter(|(_, it)| key(&it.name) == key(name)) {
            if !phases.contains(&phase(weapon)) {
                phases.push(phase(weapon));
                model.weapons.insert(index, *count);
            }
        }
        match namesake(name, unit.abilities.iter()).filter(|&it| unit.abilities[it].is_optional()) {
            Some(ability) => push_new(&mut model.abilities, ability),
            None if phases.is_empty() => return None,
            None => {}
        }
    }
    Some(model)
}

/// A weapon that has the name of some wargear comes with it in a list.
fn bring(unit: &mut Stored, wargear: &str, mode: &str) -> Option<()> {
    let gun = key(mode.split(':').next()?);
    if unit.weapons.iter().any(|it| key(&it.name) == gun || key(&it.name) == key(wargear)) {
        return None;
    }
    let ability = StoredAbility { lines: Some(Vec::new()), ..rule(wargear, Origin::Wargear, None) };
    let index = set_rule(&mut unit.abilities, ability);
    for model in unit.models.iter_mut().filter(|model| model.abilities.contains(&index)) {
        model.weapons.insert(unit.weapons.len(), 1);
    }
    unit.weapons.push(StoredWeapon {
        name: wargear.into(),
        modes: vec![mode.into()],
        ..StoredWeapon::default()
    });
    Some(())
}

/// For an entry of an army, a detachment or an enhancement.
pub(super) fn faction(entry: &Entry, factions: &mut [Faction]) -> Option<()> {
    let faction = factions.iter_mut().find(|it| it.name == entry.faction)?;
    let (rules, mut stratagems, origin) = match entry.kind {
        Kind::Army => (&mut faction.rules, None, Origin::ArmyRule),
        Kind::Detachment => {
            let detachment = faction.detachments.iter_mut().find(|it| it.name == entry.name)?;
            (&mut detachment.rules, Some(&mut detachment.stratagems), Origin::DetachmentRule)
        }
        Kind::Enhancement | Kind::Unit => {
            let [Fix::Rule { name, digest, .. }] = &entry.fixes[..] else { return None };
            for enhancement in faction.enhancements.iter_mut().filter(|it| it.ability.name == entry.name) {
                enhancement.ability = rule(name, Origin::Enhancement, *digest);
            }
            return Some(());
        }
    };
    for fix in &entry.fixes {
        match fix {
            Fix::Rule { name, digest, .. } => _ = set_rule(rules, rule(name, origin.clone(), *digest)),
            Fix::Stratagem { name, digest } => {
                let stratagem = stratagems.as_mut()?.iter_mut().find(|it| it.ability.name == *name)?;
                stratagem.ability = rule(name, origin.clone(), Some(*digest));
            }
            Fix::Drop(name) => {
                rules.retain(|it| it.name != *name);
                stratagems.iter_mut().for_each(|all| all.retain(|it| it.ability.name != *name));
            }
            Fix::Keep(_) => {}
            _ => return None,
        }
    }
    Some(())
}
