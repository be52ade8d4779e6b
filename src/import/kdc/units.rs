//! A unit of the data set as a stored datasheet.

use std::collections::HashMap;

use super::abilities::Holder;
use super::bundle::{Attachment, Kind, Range, Unit};
use super::tables::Tables;
use super::{abilities, profiles, sizes, weapons};
use crate::import::remarks::push_new;
use crate::import::store::{Stored, StoredModel, StoredOrigin};

pub(super) fn stored(unit: &Unit, tables: &Tables) -> Stored {
    let mut stored = Stored {
        name: unit.name.clone(),
        factions: factions(unit, tables),
        leads: leads(unit, tables),
        ..Stored::default()
    };
    for keyword in unit.keywords.iter().chain(&unit.faction_keywords) {
        push_new(&mut stored.keywords, keyword.clone());
    }
    let (kinds, tiers) = match tables.composition(unit).filter(|found| !found.models.is_empty()) {
        Some(composition) => (composition.models.clone(), &composition.tiers[..]),
        None => (vec![sole_kind(unit, tables, &mut stored.notes)], &[][..]),
    };
    stored.sizes = sizes::of(&kinds, tiers, &unit.points);
    let items = add_items(&mut stored, unit, &kinds, tables);
    let borne_by_all: Vec<_> =
        (0..stored.abilities.len()).filter(|&index| !stored.abilities[index].is_optional()).collect();
    for kind in &kinds {
        let profile = profiles::of(kind, &unit.profiles, &mut stored.notes);
        let mut model = StoredModel { name: kind.name.clone(), profile, ..StoredModel::default() };
        model.abilities.clone_from(&borne_by_all);
        for id in &kind.default_weapon_ids {
            match items.get(id.as_str()) {
                Some(Item::Weapons(indices)) => {
                    indices.clone().for_each(|index| *model.weapons.entry(index).or_default() += 1);
                }
                Some(Item::Ability(index)) => push_new(&mut model.abilities, *index),
                None => push_new(&mut stored.unapplied, format!("{id} (not in the data set)")),
            }
        }
        stored.models.push(model);
    }
    stored
}

/// What an id stands for, by index into the datasheet.
enum Item {
    Weapons(std::ops::Range<usize>),
    Ability(usize),
}

/// Adds every weapon and ability that the unit may have.
fn add_items<'a>(
    stored: &mut Stored,
    unit: &'a Unit,
    kinds: &'a [Kind],
    tables: &Tables,
) -> HashMap<&'a str, Item> {
    let holder = if stored.leads.is_empty() { Holder::Unit } else { Holder::Leader };
    let mut items = HashMap::new();
    for id in &unit.ability_ids {
        let is_wargear = tables.wargear.contains_key(id.as_str());
        match tables.ability(&unit.faction_id, id) {
            Some(ability) => {
                items.insert(id.as_str(), Item::Ability(stored.abilities.len()));
                let origin = if is_wargear { StoredOrigin::Wargear } else { abilities::origin(ability) };
                stored.abilities.push(abilities::stored(&ability.name, ability, origin, holder));
            }
            None => push_new(&mut stored.unapplied, format!("{id} (not in the data set)")),
        }
    }
    for id in unit.weapon_ids.iter().chain(kinds.iter().flat_map(|kind| &kind.default_weapon_ids)) {
        if let Some(weapon) = tables.weapon(&unit.faction_id, id) {
            if !matches!(items.get(id.as_str()), Some(Item::Weapons(_))) {
                let first = stored.weapons.len();
                stored.weapons.extend(weapons::stored(weapon, tables));
                items.insert(id, Item::Weapons(first..stored.weapons.len()));
            }
        } else if let Some(name) =
            tables.wargear.get(id.as_str()).filter(|_| !items.contains_key(id.as_str()))
        {
            items.insert(id, Item::Ability(stored.abilities.len()));
            stored.abilities.push(abilities::unencoded(name, StoredOrigin::Wargear));
        }
    }
    items
}

/// For a unit with no composition. Its weapons may replace one another, so it does not get them all.
fn sole_kind(unit: &Unit, tables: &Tables, notes: &mut Vec<String>) -> Kind {
    let listed: Vec<_> =
        unit.weapon_ids.iter().filter_map(|id| tables.weapon(&unit.faction_id, id)).collect();
    let first =
        |is_melee| listed.iter().find(|it| it.profiles.first().map(weapons::is_melee) == Some(is_melee));
    let carried = [false, true].into_iter().filter_map(first);
    notes.push(if listed.is_empty() {
        "the data set gives it no weapons".into()
    } else {
        "the data set gives it no loadout, so each model has the first ranged and the first melee weapon"
            .into()
    });
    Kind {
        name: unit.name.clone(),
        count: unit.model_count.unwrap_or(Range { min: 1, max: 1 }),
        profile_name: None,
        default_weapon_ids: carried.map(|weapon| weapon.id.clone()).collect(),
    }
}

/// A chapter's units are filed under its parent, with the chapter's keyword. The others are every chapter's.
fn factions(unit: &Unit, tables: &Tables) -> Vec<String> {
    let filed_under = tables.factions.get(unit.faction_id.as_str()).map_or(&unit.faction_id, |it| &it.name);
    let chapters = tables.chapters.get(unit.faction_id.as_str()).into_iter().flatten().map(|it| &it.name);
    if let Some(own) = chapters.clone().find(|name| unit.faction_keywords.contains(name)) {
        return vec![own.clone(), filed_under.clone()];
    }
    let may_take = |name: &&String| !unit.excluded_faction_keywords.iter().flatten().any(|it| it == *name);
    [filed_under].into_iter().chain(chapters.filter(may_take)).cloned().collect()
}

/// An attachment names no faction, so of several for one id, it is those with a unit of the leader's.
fn leads(leader: &Unit, tables: &Tables) -> Vec<String> {
    let with_id = |id: &String| tables.units.get(id.as_str()).into_iter().flatten();
    let is_own = |unit: &&&Unit| unit.faction_id == leader.faction_id;
    let has_own =
        |it: &&&Attachment| it.eligible_bodyguard_ids.iter().flat_map(with_id).any(|unit| is_own(&unit));
    let all = tables.attachments.get(leader.id.as_str()).map_or(&[][..], Vec::as_slice);
    let mut names = Vec::new();
    for attachment in all.iter().filter(|it| all.len() == 1 || has_own(it)) {
        for id in &attachment.eligible_bodyguard_ids {
            let unit = with_id(id).find(is_own).or(with_id(id).next());
            names.extend(unit.map(|unit| unit.name.clone()));
        }
        let keywords = &attachment.eligible_bodyguard_keywords;
        if !keywords.is_empty() {
            let units = tables.units.values().flatten();
            names.extend(units.filter(|unit| has_all(unit, keywords)).map(|unit| unit.name.clone()));
        }
    }
    names.sort();
    names.dedup();
    names
}

/// A unit's name counts as all of them, since some lists of keywords are lists of units.
fn has_all(unit: &Unit, keywords: &[String]) -> bool {
    let own = || unit.keywords.iter().chain(&unit.faction_keywords);
    keywords.contains(&unit.name)
        || keywords.iter().all(|wanted| own().any(|it| it.eq_ignore_ascii_case(wanted)))
}
