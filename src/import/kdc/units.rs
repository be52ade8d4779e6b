//! A unit of the data set as a stored datasheet.

use std::collections::HashSet;

use super::abilities::Holder;
use super::bundle::{AbilityId, Attachment, Kind, Range, Unit, WargearOption};
use super::tables::Tables;
use super::tree::Owner;
use super::wargear::{self, GearById};
use super::{abilities, dates, profiles, sizes, weapons};
use crate::import::army_rules;
use crate::import::datasheet::Origin;
use crate::import::names::name_or;
use crate::import::remarks::push_new;
use crate::import::squad::index_of;
use crate::import::store::{Gear, Stored, StoredModel, key};
use crate::systems::wh40k::Omission;

/// The keyword of the units that lack the rule which the rest of their faction has.
const WITHOUT_ARMY_RULE: &str = "Anathema Psykana";

/// A Combat Patrol's copy of a unit is left out if it has the name of the unit itself.
pub(super) fn all(units: &[Unit], tables: &Tables) -> Vec<Stored> {
    let is_plain = |unit: &&Unit| !unit.game_modes.is_combat_patrol();
    let plain: HashSet<_> = units.iter().filter(is_plain).map(|unit| key(&unit.name)).collect();
    let kept = units.iter().filter(|unit| is_plain(unit) || !plain.contains(&key(&unit.name)));
    kept.map(|unit| stored(unit, tables)).collect()
}

fn stored(unit: &Unit, tables: &Tables) -> Stored {
    let (date, is_provisional) = dates::of_unit(unit, tables);
    let mut stored = Stored {
        name: unit.name.clone(),
        factions: factions(unit, tables),
        leads: leads(unit, tables),
        date,
        is_provisional,
        is_combat_patrol: unit.game_modes.is_combat_patrol(),
        prices: sizes::prices(unit),
        wargear_prices: wargear::prices(unit, tables),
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
    let options = tables.options(unit);
    let by_id = add_gear(&mut stored, unit, &kinds, options.as_deref().unwrap_or_default(), tables);
    // Without a composition, nothing says what the options start from.
    if tables.composition(unit).is_some() {
        stored.wargear = options.map(|options| wargear::rules(unit, &kinds, &options, &by_id));
    }
    let borne_by_all: Vec<_> =
        (0..stored.abilities.len()).filter(|&index| !stored.abilities[index].is_optional()).collect();
    for kind in &kinds {
        let profile = profiles::of(kind, &unit.profiles, &mut stored.notes).map(|model| model.to_string());
        let mut model = StoredModel { name: kind.name.clone(), profile, ..StoredModel::default() };
        model.abilities.clone_from(&borne_by_all);
        for id in &kind.default_weapon_ids {
            let Some(gear) = by_id.get(id.as_str()) else {
                push_new(&mut stored.unapplied, Omission::LeftOut(name_or(id, "Weapon")).to_string());
                continue;
            };
            for gear in gear {
                match *gear {
                    Gear::Weapon(index) => *model.weapons.entry(index).or_default() += 1,
                    Gear::Ability(index) => push_new(&mut model.abilities, index),
                }
            }
        }
        stored.models.push(model);
    }
    stored
}

/// Adds every weapon and ability that the unit may have.
fn add_gear<'a>(
    stored: &mut Stored,
    unit: &'a Unit,
    kinds: &'a [Kind],
    options: &[&'a WargearOption],
    tables: &Tables,
) -> GearById<'a> {
    let mut ids: Vec<_> = unit.weapon_ids.iter().collect();
    for kind in kinds {
        ids.extend(&kind.default_weapon_ids);
        ids.extend(kind.loadout_variants.iter().flat_map(|variant| &variant.weapon_ids));
    }
    for option in options {
        ids.extend(option.choices().flatten().chain(&option.replaces));
    }
    let owner = if stored.leads.is_empty() { Owner::Unit } else { Owner::Leader };
    let holder = Holder { owner, faction: &unit.faction_id, name: Some(&unit.name) };
    let mut by_id = GearById::new();
    for &id in &ids {
        if let Some(weapon) = tables.weapon(&unit.faction_id, id).filter(|_| !by_id.contains_key(id.as_str()))
        {
            let first = stored.weapons.len();
            stored.weapons.extend(weapons::stored(weapon, tables, &mut stored.unapplied));
            by_id.insert(id, (first..stored.weapons.len()).map(Gear::Weapon).collect());
        }
    }
    for listed in &unit.ability_ids {
        add_ability(stored, listed, &ids, &mut by_id, holder, tables);
    }
    add_army_rules(stored, holder, tables);
    for id in ids {
        if let (None, Some(name)) = (by_id.get(id.as_str()), tables.wargear.get(id.as_str())) {
            // Its ability may have another id.
            let index =
                stored.abilities.iter().position(|it| key(&it.name) == key(name)).unwrap_or_else(|| {
                    stored.abilities.push(abilities::stored(name, None, Origin::Wargear, holder, tables));
                    stored.abilities.len() - 1
                });
            stored.abilities[index].origin = Origin::Wargear;
            by_id.insert(id, vec![Gear::Ability(index)]);
        }
    }
    by_id
}

/// `carried` has the ids of all that the unit may carry.
fn add_ability<'a>(
    stored: &mut Stored,
    listed: &'a AbilityId,
    carried: &[&String],
    by_id: &mut GearById<'a>,
    holder: Holder,
    tables: &Tables,
) {
    let id = listed.id();
    let (rating, item) = match listed {
        // This part of Damaged touches no dice, and its number is no number of wounds.
        _ if id == "damaged-objective-control" => return,
        AbilityId::Plain(_) => (None, None),
        AbilityId::Detailed { value, wargear, .. } => (value.as_ref(), wargear.as_ref()),
    };
    let Some(record) = tables.ability(holder.faction, id) else {
        return push_new(&mut stored.unapplied, format!("{id} (not in the data set)"));
    };
    let item = item.filter(|item| carried.contains(item));
    let mut ability = abilities::of_unit(record, rating, holder, tables);
    if item.is_some() || tables.wargear.contains_key(id) {
        ability.origin = Origin::Wargear;
    }
    // Several items may have one ability.
    let gear = Gear::Ability(index_of(ability, &mut stored.abilities));
    match item {
        Some(item) => by_id.entry(item).or_default().push(gear),
        None => _ = by_id.entry(id).or_insert(vec![gear]),
    }
}

/// An army rule that is a unit's own to use, such as Martial Ka'tah, is listed only under the faction.
fn add_army_rules(stored: &mut Stored, holder: Holder, tables: &Tables) {
    if stored.keywords.iter().any(|keyword| keyword == WITHOUT_ARMY_RULE) {
        return;
    }
    let ids = tables.factions.get(holder.faction).into_iter().flat_map(|faction| &faction.faction_rule_ids);
    for rule in ids.filter_map(|id| tables.ability(holder.faction, id)) {
        let known = army_rules::named(&name_or(&rule.name, ""));
        let is_listed = stored.abilities.iter().any(|ability| ability.name == rule.name);
        if !is_listed && known.is_some_and(|known| known.holder == army_rules::Holder::Unit) {
            stored.abilities.push(abilities::stored(
                &rule.name,
                Some(rule),
                Origin::ArmyRule,
                holder,
                tables,
            ));
        }
    }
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
        default_weapon_ids: carried.map(|weapon| weapon.id.clone()).collect(),
        ..Kind::default()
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
