//! The fixes that would make a record of the data set agree with the cards.

use std::collections::BTreeMap;

use super::limits;
use super::mend::{self, namesake, phase};
use super::table::{Fix, Loadout};
use crate::error::Limits;
use crate::import::cards::find_name;
use crate::import::columns;
use crate::import::datasheet::Origin;
use crate::import::names::name_or;
use crate::import::readings::Digest;
use crate::import::remarks::Remarks;
use crate::import::store::{Detachment, Stored, StoredAbility, StoredModel, StoredWeapon, key, rule_key};
use crate::notation::wh40k::read_model;
use crate::systems::wh40k::{Effect, Model, Weapon};

/// Of seven letters, one may be wrong.
const MISTYPED: f64 = 0.85;

/// The sources differ over these on many units, and no rule that touches the dice asks for them.
const IDLE_KEYWORDS: [&str; 3] = ["Explosives", "Frame", "Grenades"];

/// The parts and the rules in which the data set is to stay as it is.
pub(super) struct Kept<'a>(pub Vec<&'a str>);

impl Kept<'_> {
    fn has(&self, name: &str) -> bool {
        self.0.iter().any(|it| rule_key(it) == rule_key(name))
    }
}

pub(super) fn unit(own: &Stored, card: &Stored, kept: &Kept) -> Vec<Fix> {
    let mut fixes = rules(&compared(&own.abilities), &compared(&card.abilities), kept);
    // The data set lists few units' army rules, and the faction's record has them.
    let is_the_armys = |name: &str| {
        let mut all = own.abilities.iter().chain(&card.abilities);
        all.any(|it| it.origin == Origin::ArmyRule && rule_key(&it.name) == rule_key(name))
    };
    fixes.retain(|fix| !matches!(fix, Fix::Rule { name, .. } if is_the_armys(name)));
    let (weapons, names) = weapons(own, card, kept);
    if !kept.has("profiles") {
        fixes.extend(weapons);
        fixes.extend(profiles(own, card));
    }
    fixes.extend(keywords(own, card, kept));
    if !kept.has("loadouts") {
        let mut mended = own.clone();
        fixes.iter().for_each(|fix| _ = mend::unit(&mut mended, fix));
        fixes.extend(loadouts(&mended, card, &names));
    }
    let mut mended = own.clone();
    fixes.iter().for_each(|fix| _ = mend::unit(&mut mended, fix));
    fixes.extend(limits::missing(mended, card, &names));
    fixes
}

/// Core rules count only where they are effects, and Leader texts not at all.
fn compared(abilities: &[StoredAbility]) -> Vec<&StoredAbility> {
    let counts = |it: &&StoredAbility| match it.origin {
        Origin::CoreRule => it.name.parse::<Effect>().is_ok(),
        _ => it.origin != Origin::Leader && !["leader", "support"].contains(&&*key(&it.name)),
    };
    abilities.iter().filter(counts).collect()
}

pub(super) fn rules(own: &[&StoredAbility], cards: &[&StoredAbility], kept: &Kept) -> Vec<Fix> {
    let mut fixes = Vec::new();
    for rule in own.iter().filter(|it| !kept.has(&it.name)) {
        if namesake(&rule.name, cards.iter().copied()).is_none() {
            fixes.push(Fix::Drop(rule.name.clone()));
        }
    }
    for card in cards.iter().filter(|it| !kept.has(&it.name)) {
        let digest = (!card.text.is_empty()).then(|| Digest::of(&card.text));
        let origin = match &card.origin {
            Origin::ArmyRule | Origin::DetachmentRule | Origin::Enhancement => Origin::Datasheet,
            other => other.clone(),
        };
        let is_right = match namesake(&card.name, own.iter().copied()).map(|at| own[at]) {
            Some(rule) => digest.is_none() || (rule.digest == digest && rule.origin == card.origin),
            None => digest.is_none() && origin != Origin::CoreRule,
        };
        if !is_right {
            fixes.push(Fix::Rule { name: card.name.clone(), origin, digest });
        }
    }
    fixes
}

pub(super) fn detachment(own: &Detachment, card: &Detachment, kept: &Kept) -> Vec<Fix> {
    let mut fixes = rules(&Vec::from_iter(&own.rules), &Vec::from_iter(&card.rules), kept);
    for rule in own.stratagems.iter().map(|it| &it.ability).filter(|it| !kept.has(&it.name)) {
        let name = rule.name.clone();
        match nearest(&name, card.stratagems.iter().map(|it| &it.ability)).map(|it| Digest::of(&it.text)) {
            Some(digest) if rule.digest == Some(digest) => {}
            Some(digest) => fixes.push(Fix::Stratagem { name, digest }),
            None => fixes.push(Fix::Drop(name)),
        }
    }
    fixes
}

/// The one of this name, or else one that differs by a slip.
pub(super) fn nearest<'a>(
    name: &str,
    rules: impl Iterator<Item = &'a StoredAbility>,
) -> Option<&'a StoredAbility> {
    let wanted = rule_key(name);
    let scored = rules.map(|it| (strsim::normalized_damerau_levenshtein(&wanted, &rule_key(&it.name)), it));
    scored.filter(|(likeness, _)| *likeness >= MISTYPED).min_by(|a, b| b.0.total_cmp(&a.0)).map(|(_, it)| it)
}

/// What a weapon does, whatever its names and the order of its modes and abilities.
fn facts(weapon: &StoredWeapon) -> (Vec<String>, usize) {
    let (mut remarks, mut modes) = (Remarks::default(), Vec::new());
    for mut mode in weapon.armament(&Limits::default(), &mut remarks).into_iter().flat_map(|it| it.modes) {
        mode.weapon.effects.sort_by_key(|effect| effect.to_string().to_lowercase());
        modes.push(Weapon { name: None, ..mode.weapon }.to_string().to_lowercase());
    }
    modes.sort();
    (modes, remarks.unapplied.len())
}

/// The fixes, and the name that each of the card's weapons then has in the data set.
fn weapons(own: &Stored, card: &Stored, kept: &Kept) -> (Vec<Fix>, Vec<String>) {
    let is_namesake =
        |a: &StoredWeapon, b: &StoredWeapon| key(&a.name) == key(&b.name) && phase(a) == phase(b);
    let unmatched = |one: &'_ Stored, other: &Stored, like: &StoredWeapon| -> Vec<usize> {
        let is_alone = |it: &StoredWeapon| {
            phase(it) == phase(like) && !other.weapons.iter().any(|its| is_namesake(it, its))
        };
        (0..one.weapons.len()).filter(|&at| is_alone(&one.weapons[at])).collect()
    };
    let (mut fixes, mut names) = (Vec::new(), Vec::new());
    for weapon in &card.weapons {
        let mut found: Vec<_> = own.weapons.iter().filter(|it| is_namesake(it, weapon)).collect();
        // Where each has one weapon that the other lacks, those are one under two names.
        if found.is_empty()
            && let (&[spare], [_]) = (&unmatched(own, card, weapon)[..], &unmatched(card, own, weapon)[..])
        {
            found.push(&own.weapons[spare]);
        }
        let old = found.first().map_or(&weapon.name, |it| &it.name);
        // Lists have the card's name, but are read with one that is nearly that.
        let (own_key, card_key) = (key(old), key(&weapon.name));
        let is_near = own_key.starts_with(&card_key)
            || card_key.starts_with(&own_key)
            || strsim::normalized_damerau_levenshtein(&own_key, &card_key) >= MISTYPED;
        let name = if is_near || kept.has(old) { old } else { &weapon.name };
        let is_right = name == old && !found.is_empty() && found.iter().all(|it| facts(it) == facts(weapon));
        if !is_right && !kept.has(old) {
            let modes = weapon.modes.iter().map(|mode| mode.replacen(&weapon.name, name, 1)).collect();
            fixes.push(Fix::Weapon { old: old.clone(), name: name.clone(), modes });
        }
        names.push(name.clone());
    }
    (fixes, names)
}

/// The card's models of this one's name. There are several if some are armed otherwise.
fn counterparts(model: &StoredModel, own: &Stored, card: &Stored) -> Vec<usize> {
    let found = find_name(&model.name, card.models.iter().map(|it| &*it.name));
    let found = found.or((own.models.len() == 1 && card.models.len() == 1).then_some(0));
    let name = found.map(|at| &card.models[at].name);
    (0..card.models.len()).filter(|&at| Some(&card.models[at].name) == name).collect()
}

/// Without M, OC and Ld, which touch no dice.
fn defence(model: &StoredModel) -> Option<Model> {
    let (name, line) = (name_or("", "Model"), model.profile.as_ref()?);
    let stats = columns::read(&name, line, &Limits::default(), &mut Remarks::default(), read_model)?;
    Some(Model { movement: None, objective_control: None, leadership: None, ..stats })
}

fn profiles(own: &Stored, card: &Stored) -> Vec<Fix> {
    let mut fixes = Vec::new();
    for model in &own.models {
        // One that has a name of its own in the data set is among the card's last kind.
        let theirs =
            &card.models[counterparts(model, own, card).first().copied().unwrap_or(card.models.len() - 1)];
        if let Some(profile) = theirs.profile.clone().filter(|_| defence(model) != defence(theirs)) {
            fixes.push(Fix::Profile { model: model.name.clone(), profile });
        }
    }
    fixes.dedup();
    fixes
}

/// A newer datasheet may have gained keywords, so none is taken from one whose profiles are kept.
fn keywords(own: &Stored, card: &Stored, kept: &Kept) -> Vec<Fix> {
    let lacks = |unit: &Stored, keyword: &str| {
        let mut all = unit.keywords.iter().chain(unit.models.iter().flat_map(|model| &model.keywords));
        let counts =
            !kept.has(keyword) && !IDLE_KEYWORDS.contains(&keyword) && key(keyword) != key(&unit.name);
        counts && all.all(|it| key(it) != key(keyword))
    };
    let mut fixes: Vec<_> =
        card.keywords.iter().filter(|it| lacks(own, it)).cloned().map(Fix::Keyword).collect();
    if !kept.has("profiles") {
        fixes.extend(own.keywords.iter().filter(|it| lacks(card, it)).cloned().map(Fix::NoKeyword));
    }
    fixes
}

/// `names` are those of the unit's weapons. The halves of one weapon count once.
fn loadout(model: &StoredModel, unit: &Stored, names: &[String]) -> BTreeMap<String, (u32, String)> {
    let wargear = model.abilities.iter().map(|&it| &unit.abilities[it]).filter(|it| it.is_optional());
    let weapons = model.weapons.iter().map(|(&it, &count)| (count, names[it].clone()));
    wargear.map(|it| (1, it.name.clone())).chain(weapons).map(|item| (rule_key(&item.1), item)).collect()
}

/// `names` are those that the card's weapons have in the data set.
fn loadouts(own: &Stored, card: &Stored, names: &[String]) -> Vec<Fix> {
    let own_names: Vec<_> = own.weapons.iter().map(|it| it.name.clone()).collect();
    let all: Vec<_> = own.models.iter().map(|model| counterparts(model, own, card)).collect();
    let mut fixes = Vec::new();
    for (model, theirs) in own.models.iter().zip(&all) {
        // Where the data set parts one kind into several, nothing says which is which.
        let Some((&last, some)) =
            theirs.split_last().filter(|_| all.iter().filter(|it| *it == theirs).count() == 1)
        else {
            continue;
        };
        let (held, wanted) =
            (loadout(model, own, &own_names), |at: usize| loadout(&card.models[at], card, names));
        let fix = |count, at| Fix::Loadout {
            model: model.name.clone(),
            count,
            loadout: Loadout::from_iter(wanted(at).into_values()),
        };
        let counts = |items: &BTreeMap<String, (u32, String)>| {
            Vec::from_iter(items.iter().map(|(key, it)| (key.clone(), it.0)))
        };
        let has_twice = own.weapons.iter().enumerate().any(|(at, weapon)| {
            let is_twin = |&other: &usize| {
                other < at
                    && key(&own_names[other]) == key(&weapon.name)
                    && phase(&own.weapons[other]) == phase(weapon)
            };
            model.weapons.contains_key(&at) && model.weapons.keys().any(is_twin)
        });
        fixes.extend(some.iter().map(|&at| fix(Some(card.sizes[0].models[at]), at)));
        if has_twice || counts(&held) != counts(&wanted(last)) {
            fixes.push(fix(None, last));
        }
    }
    fixes
}
